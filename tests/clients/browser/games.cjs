// Games last, have clocks, and are listed.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { inPage, startServer, stopServer, WILDZERO } = require("./harness.cjs");

inPage("restart: a killed server loses no game, and lists it", async (page, user) => {
  await user.begin("king-of-the-hill", { base: 300, increment: 3 });
  await user.move("e2", "e4");
  const log = await user.log();
  await stopServer("SIGKILL");
  await page.click("#undo");
  await user.sees("#status", "Waiting for the server");
  await startServer();
  await user.turn();
  await page.reload();
  await user.turn();
  assert.equal(await user.log(), log);
  assert.equal(await page.inputValue("#time"), "300+3");
  await user.begin("chess");
  await page.click("nav >> text=Games");
  await page.locator("#saved-games li", { hasText: "king-of-the-hill: in progress" }).getByText("Go on").waitFor();
  await user.picture("history");
  await page.locator("#saved-games li", { hasText: "king-of-the-hill" }).getByText("Go on").click();
  await user.sees("#guide h2", "king-of-the-hill");
  assert.equal(await user.log(), log);
});

inPage("lost: an unknown game is called so, and no other takes its place", async (page, user) => {
  await user.open("play?game=0123");
  await user.sees("#lost", "There is no such game");
  assert.equal(await page.isVisible("#game"), false);
  await page.click("text=New game");
  await user.turn();
});

inPage("retry: a failed request for the reply is made again", async (page, user) => {
  await user.begin("chess");
  await page.route("**/play/reply", (route) => route.abort(), { times: 1 });
  assert.equal(await user.move("e2", "e4"), "Your move");
  assert.equal(await page.locator("#log li").count(), 2);
});

inPage("record: a finished game keeps its PGN when the level changes", async (page, user) => {
  await user.begin("three-check", { fen: "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1" });
  assert.equal(await user.move("a1", "a8"), "You win, 1-0");
  await user.sees("#instructions", "White has given check number 3.");
  await page.selectOption("#level", "7");
  const file = await user.download("#pgn");
  assert.match(fs.readFileSync(file, "utf8"), /"wildzero level 1"/);
  assert.match(execFileSync(WILDZERO, ["replay", file, "--json"]).toString(), /"board_result": "1-0"/);
});

inPage("clock: it starts with the first move, and running out loses", async (page, user) => {
  await user.begin("chess", { base: 2 });
  assert.deepEqual(await page.locator(".clock").allTextContents(), ["0:02.0", "0:02.0"]);
  await user.move("e2", "e4");
  await page.locator(".clock.running").waitFor();
  await user.sees("#instructions", "Your time ran out.");
  assert.equal(await user.turn(), "wildzero wins, 0-1");
});
