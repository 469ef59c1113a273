// Watching runs, and their self-play.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { home, inPage, PHONE, WILDZERO } = require("./harness.cjs");

const TRACK = "run=runs%2Fatomic&variant=atomic";

inPage("runs: a live run's games arrive, its table keeps its scroll, and it stops", async (page, user) => {
  const flags = "train atomic --time 5m --threads 1 --set rating.interval_seconds=1 --set rating.games=4";
  const train = spawn(WILDZERO, flags.split(" "), { cwd: home, stdio: "ignore" });
  const ended = once(train, "exit");
  try {
    while (!fs.existsSync(path.join(home, "runs/atomic/coordinator/run.wzrun"))) await page.waitForTimeout(100);
    await user.open(`games?${TRACK}`);
    const newest = page.locator("#game-list a").first();
    const first = await newest.innerText();
    await page.locator("#game-list a:first-child", { hasNotText: new RegExp(`^${first.split("\n")[0]}\\D`) }).waitFor();
    await page.click("#run-bar >> text=Curves");
    await user.sees("#live", "Live");
    await page.locator("tr.best").waitFor();
    await page.locator("#dashboard .wide").evaluate((box) => (box.scrollLeft = 30));
    await page.locator("#figures", { hasNotText: await page.textContent("#figures") }).waitFor();
    assert.equal(await page.locator("#dashboard .wide").evaluate((box) => box.scrollLeft), 30);
  } finally {
    train.kill();
    await ended;
  }
  await user.sees("#live", "Stopped");
  assert.equal(await page.locator("#charts svg").count(), 6);
}, { viewport: { width: 680, height: 800 } });

inPage("self-play: a game has moves and an address", async (page, user) => {
  await user.answered(() => user.open(`games?${TRACK}`), "api/game?");
  await user.answered(() => page.click("#oldest"), "api/games?");
  await user.answered(() => page.click("#game-list a:last-child"), "api/game?");
  await page.locator("#viewer-panel .log li:visible").nth(2).click();
  assert.match(page.url(), /number=1&at=3$/);
  await page.reload();
  await user.sees("#viewed", /^Game 1:/);
  assert.equal(await page.getByRole("slider").inputValue(), "3");
  while ((await page.locator("#top li").count()) === 0) await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#played"), /White expecting \d+%/);
});

inPage(
  "nets: they fit a phone, can be played, and go with their run",
  async (page, user) => {
    await user.answered(() => user.open(`games?${TRACK}`), "api/game?");
    await user.checkWidth();
    await page.tap("#run-bar >> text=Curves");
    await page.locator("tr.best").waitFor();
    await user.checkWidth();
    await user.picture("nets-phone");
    await page.getByText("Play this net").last().tap();
    await user.sees("#net", "atomic-0001.wznet");
    await user.answered(() => page.tap("header >> text=Runs"), "api/run?");
    await page.locator("tr.best").waitFor();
    for (const folder of ["runs", "studio/runs"]) fs.rmSync(path.join(home, folder), { recursive: true, force: true });
    await page.locator("#no-runs").waitFor();
    assert.equal(await page.isVisible("#dashboard"), false);
    assert.equal(await page.isVisible("#live"), false);
  },
  PHONE,
);
