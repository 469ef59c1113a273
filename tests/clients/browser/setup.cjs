// Setting up a position.
const assert = require("node:assert/strict");
const { inPage } = require("./harness.cjs");

async function setUp(page, user, variant, fen) {
  await user.begin(variant);
  await user.answered(() => page.click("#edit"), "position");
  await user.answered(() => page.fill("#fen", fen).then(() => page.locator("#fen").blur()), "position");
}

async function place(page, user, piece, square, board = 0) {
  await page.locator("#palette").getByLabel(piece).click();
  await user.square(square, board, "#editor-board").click();
}

inPage("editor: a position from an empty board, and a choice of promotion", async (page, user) => {
  await user.open("play?variant=empty-board");
  for (const [piece, square] of [["white king", "a1"], ["white pawn", "b7"], ["black king", "h5"], ["black pawn", "h6"]]) {
    await place(page, user, piece, square);
  }
  assert.match(await page.inputValue("#fen"), /^8\/1P6\/7p\/7k\/8\/8\/8\/K7 w/);
  await user.answered(() => page.click("#editor >> text=Play from here"), "play/new");
  await user.square("b7").click();
  await user.square("b8").click();
  await page.click("#choices >> text=b8=N");
  await user.square("b8 white knight").waitFor();
});

inPage("editor-fields: an edit keeps the rest of the FEN, and another variant the position", async (page, user) => {
  await setUp(page, user, "three-check", "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 2+1 0 9");
  await place(page, user, "white knight", "c3");
  assert.equal(await page.inputValue("#fen"), "r3k2r/8/8/3pP3/8/2N5/8/R3K2R w Kq d6 2+1 0 9");
  await user.pick("#variant", "atomic");
  await page.locator("#editor-board .who", { hasText: /^White$/ }).waitFor();
  assert.equal(await page.inputValue("#fen"), "r3k2r/8/8/3pP3/8/2N5/8/R3K2R w Kq d6");
  await user.pick("#variant", "wildebeest");
  await user.sees("#fen-note", "does not fit");
  await user.answered(() => user.pick("#variant", "dice"), "position");
  await user.answered(() => page.selectOption("#roll", { label: "2: a knight" }), "position");
  await page.click("#editor >> text=Play from here");
  await user.sees("#events", "The roll is 2");
  await user.square("c3 white knight").waitFor();
});

inPage("editor-boards: each board is edited alone, and a promoted piece stays so", async (page, user) => {
  await setUp(page, user, "bughouse", "4k3/8/8/8/8/8/8/Q~3K3[n] w - - 0 1 | 4k3/p7/8/8/8/8/8/4K3[] w - - 0 1");
  await user.square("a1", 0, "#editor-board").dragTo(user.square("b2", 0, "#editor-board"));
  await place(page, user, "white rook", "h1", 1);
  assert.equal(await page.inputValue("#fen"), "4k3/8/8/8/8/8/1Q~6/4K3[n] w - - 0 1 | 4k3/p7/8/8/8/8/8/4K2R[] w - - 0 1");
});

inPage("editor-calls: the umpire calls a position that is set up", async (page, user) => {
  await setUp(page, user, "kriegspiel", "4k3/4r3/8/8/8/8/8/4K3 w - - 0 1");
  await page.click("#editor >> text=Play from here");
  await user.sees("#events", "Umpire: check on the file");
});
