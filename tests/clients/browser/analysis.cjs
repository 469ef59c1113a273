// Analysing positions and games.
const assert = require("node:assert/strict");
const path = require("node:path");
const { inPage, PHONE } = require("./harness.cjs");

async function paste(page, user, text) {
  await page.fill("#analysis-text", text);
  await user.answered(() => page.click("#analysis-form .primary"), "analysis/open");
}

inPage("analysis: a game's mistakes, lines, arrows and variations", async (page, user) => {
  await user.answered(() => user.open("analysis?variant=chess"), "analysis/open");
  await paste(page, user, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
  await user.sees("#review-progress", "gave away");
  await page.click("#faults >> text=/Nf6: blunder/");
  await page.locator("#lines li").nth(2).waitFor();
  assert.equal(await page.locator("#analysis-boards .arrow").count(), 3);
  assert.equal(await page.locator("#analysis-panel .chart .blunder").count(), 1);
  await user.picture("analysis-lines");
  await page.keyboard.press("ArrowRight");
  await user.sees("#lines li", /White wins\s*Qxf7#/);
  await user.square("a2", 0, "#analysis-boards").click();
  await user.square("a3", 0, "#analysis-boards").click();
  await user.sees("#faults", "a3: blunder");
  await page.click("#main-line");
  await user.sees("#analysis-panel .log", "Qxf7#");
  await paste(page, user, "1. e4 e4");
  await user.isTold(/the text:1.*'e4' is not a legal move/);
  await page.setInputFiles("#analysis-file", { name: "huge.pgn", mimeType: "text/plain", buffer: Buffer.alloc(2 << 20) });
  await user.isTold("huge.pgn is longer than the limit of 1 MB");
});

inPage("analysis-fen: a position with a roll to come", async (page, user) => {
  await user.answered(() => user.open("analysis?variant=dice"), "analysis/open");
  await paste(page, user, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
  await page.click("#analysis-others >> text=roll 4");
  await user.sees("#lines li", "Ra8#");
});

inPage("analysis-own: a game that was played here, once its secrets are out", async (page, user) => {
  await user.begin("kriegspiel");
  await user.move("e2", "e3");
  await user.answered(() => page.click("#resign"), "play/resign");
  await page.click("#analyse");
  await user.sees("#analysis-title", "kriegspiel: 0-1");
  await user.sees("#review-progress", "gave away");
});

inPage(
  "analysis-bpgn: a game of two boards, from a file",
  async (page, user) => {
    await user.answered(() => user.open("analysis?variant=chess"), "analysis/open");
    await page.setInputFiles("#analysis-file", path.resolve(__dirname, "../../../samples/delirious-1995.bpgn"));
    await user.sees("#analysis-title", "delirious-bughouse");
    assert.equal(await page.locator("#analysis-boards .board").count(), 2);
    await page.locator("#review-progress", { hasText: "gave away" }).waitFor({ timeout: 90000 });
    assert.doesNotMatch(await page.innerText("#analysis-panel"), /(card|gift|pick):/);
    await user.checkWidth();
  },
  PHONE,
);
