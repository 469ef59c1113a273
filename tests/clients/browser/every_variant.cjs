// Each shipped variant is played to its end, by clicking only what the page marks.
/* global document */
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { inPage, WILDZERO } = require("./harness.cjs");

/** Runs in the page, which is quicker. */
async function clickToTheEnd() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  let seed = 1;
  const clickAny = (selector) => all(selector)[(seed = (seed * 16807) % 2147483647) % all(selector).length]?.click();
  const wait = () => new Promise((resolve) => setTimeout(resolve, 2));
  const status = document.getElementById("status");
  while (!/^(You win|wildzero wins|Draw)/.test(status.textContent) && document.getElementById("error").hidden) {
    const [board] = all("#boards .board");
    if (/^(Your move|Pick)/.test(status.textContent)) {
      clickAny("#boards .movable, #boards .offered, #others button");
      clickAny("#boards .target");
      clickAny("#choice[open] #choices button");
    }
    while (board.isConnected && document.getElementById("error").hidden) await wait();
  }
}

inPage("every-variant: it is played to an end that is told in words", async (page, user) => {
  // Replies come at once.
  await page.addInitScript("{ const later = setTimeout; globalThis.setTimeout = (work, delay) => later(work, delay < 500 ? 0 : delay); }");
  const { variants } = JSON.parse(execFileSync(WILDZERO, ["variants", "--json"]));
  for (const { name } of variants) {
    await user.begin(name, { level: 4, fen: name === "empty-board" ? "3qk3/8/8/8/8/8/8/4K3 w" : "" });
    await page.evaluate(clickToTheEnd);
    assert.equal(await page.textContent("#error"), "", name);
    assert.match(await page.textContent("#instructions"), /^[A-Z].* .*\.$/, name);
    assert.doesNotMatch(await page.innerText("#game aside"), /\b(roll|card|gift|try|pick|bearer|wall):\S/, name);
  }
});
