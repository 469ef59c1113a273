// Walls, gates, passes and the other rule parts, by clicks.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { home, inPage, PHONE } = require("./harness.cjs");

const labelOf = (square) => square.getAttribute("aria-label");

/** Saves a variant where the page looks for the user's own. */
function save(name, text) {
  fs.mkdirSync(path.join(home, "studio/variants"), { recursive: true });
  fs.writeFileSync(path.join(home, `studio/variants/${name}.textproto`), text);
}

async function choose(page, user, text) {
  await user.answered(() => page.locator("#choices button", { hasText: text }).click(), "play/move");
  await user.turn();
}

inPage("duck: it is placed by a click, and undone with its move", async (page, user) => {
  await user.begin("duck");
  await user.move("e2", "e4");
  await user.sees("#instructions", "marked square for the duck");
  assert.equal(await page.locator("#boards .offered").count(), 32);
  await user.picture("duck-due");
  await user.answered(() => user.square("d5").click(), "play/move");
  await user.turn();
  assert.match(await user.log(), /e4[^]*duck d5[^]*duck/);
  assert.equal(await page.getByRole("gridcell", { name: /duck$/ }).count(), 1);
  await user.answered(() => page.click("#undo"), "play/undo");
  assert.equal(await labelOf(user.square("e2")), "e2 white pawn");
  await user.type("d4");
  await user.type("e5");
  await page.click("#analyse");
  await user.sees("#lines", /duck [a-h]\d/);
  await user.sees("#review-progress", "gave away");
});

inPage("seirawan: a move asks which piece it brings in", async (page, user) => {
  await user.begin("seirawan");
  await user.square("g1").click();
  await user.square("f3").click();
  assert.equal(await page.locator("#choices button").count(), 3);
  await choose(page, user, "Nf3/H");
  assert.equal(await labelOf(user.square("g1")), "g1 white hawk");
});

inPage("alice: a piece passes to the second board", async (page, user) => {
  await user.begin("alice");
  await user.move("e2", "e4");
  assert.equal(await labelOf(user.square("e4", 1)), "e4 white pawn");
  assert.equal(await labelOf(user.square("e4", 0)), "e4 taken on the other board");
  await user.move("g1", "f3");
  await user.move("f3", "h4", 1);
  assert.equal(await labelOf(user.square("h4", 0)), "h4 white knight");
  await user.checkWidth();
});

inPage("janggi: a pass has a button, and the count of makruk is shown", async (page, user) => {
  await user.begin("makruk", { fen: "3k4/8/8/8/8/8/8/R2K3R w - 16 9 40" });
  await user.sees("#instructions", "The count is at 4 of 8 moves.");
  await user.begin("janggi");
  await user.answered(() => page.click("#others button"), "play/move");
  await user.sees("#events", "You passed.");
}, PHONE);

inPage("lion: a capture on the way, a promotion on the spot, either form and a hole", async (page, user) => {
  save("lion", `parent: "chess" board { holes: "h5" } drops { enabled: true either_form: true }
    pieces { name: "queen" moves: "KcaKcabK" }
    pieces { name: "pawn" promotion { to: "knight" region: "all" as_move: true } }
    pieces { name: "bishop" promotion { to: "rook" region: "rank 8" turns_back: true } }
    start { fen: "k7/p7/8/3p3*/3Q4/8/6P1/7K[B] w - - 0 1" }`);
  await user.begin("lion");
  assert.equal(await labelOf(user.square("h5")), "h5 hole");
  await user.move("d4", "e6");
  assert.deepEqual([await labelOf(user.square("d5")), await labelOf(user.square("e6"))], ["d5", "e6 white queen"]);
  await user.square("g2").click();
  await user.square("g2").click();
  await choose(page, user, "=N");
  assert.equal(await labelOf(user.square("g2")), "g2 white knight");
  await page.click("#boards .held");
  await user.square("h3").click();
  await choose(page, user, "R@h3");
  assert.equal(await labelOf(user.square("h3")), "h3 white rook");
});

inPage("rows: the only piece to drop needs no choosing", async (page, user) => {
  save("rows", `board { files: 3 ranks: 3 } pieces { name: "stone" letter: "S" } check { enabled: false }
    drops { unlimited: true } win { connect { row: 3 } } start { fen: "SS1/ss1/3 w - - 0 1" }`);
  await user.begin("rows");
  await user.sees("#boards .held", "∞");
  await user.answered(() => user.square("c3").click(), "play/move");
  await user.sees("#instructions", "White has connected its pieces.");
});

inPage("omega: a wizard leaves its corner", async (page, user) => {
  await user.begin("omega");
  await user.move("a1", "b4");
  assert.equal(await labelOf(user.square("b4")), "b4 white wizard");
});

inPage("largest-board: its last square is played on a phone", async (page, user) => {
  const fen = `k15/${"16/".repeat(14)}K14R w - - 0 1`;
  save("largest", `parent: "chess" board { files: 16 ranks: 16 } start { fen: "${fen}" }`);
  await user.begin("largest");
  await user.move("p1", "p16");
  assert.equal(await labelOf(user.square("p16")), "p16 white rook");
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
}, PHONE);
