// Making moves, and what the page says about them.
const assert = require("node:assert/strict");
const { inPage, MARKUP, PHONE } = require("./harness.cjs");

const QUIET_BOARD = "4k3/8/8/8/8/8/P7/4K3[] w - - 0 1";

inPage("own: a user's file plays first, and stays text", async (page, user) => {
  await user.open("");
  await user.turn();
  assert.equal(await page.getByRole("gridcell").count(), 30);
  await page.locator("#guide summary", { hasText: MARKUP }).click();
  assert.match(await page.innerText("#guide"), /leap of 2 straight/);
  assert.equal(await page.getAttribute("#advice-link", "href"), "#train?variant=own");
  await user.move("b1", "b3");
  assert.match(await user.log(), /Xb3/);
  await page.click("#variant");
  await user.sees("#picker-list", MARKUP);
  assert.equal(await page.locator("main img, dialog img").count(), 0);
});

inPage("picker: variants have summaries and wild numbers, and are found by them", async (page, user) => {
  await user.begin("chess");
  await page.click("#variant");
  await user.sees("#picker-list button", /losers.*wild 17.*Captures are compulsory/);
  await user.picture("picker-open");
  await page.fill("#picker-search", "wild 1");
  await user.answered(() => page.keyboard.press("Enter"), "play/new");
  await user.sees("#guide h2", "progressive");
});

inPage("chess: dragging, the keyboard, typing, a hint and undo", async (page, user) => {
  await user.begin("chess");
  await user.answered(() => user.square("e2").dragTo(user.square("e4")), "play/move");
  await user.turn();
  await user.answered(() => page.click("#undo"), "play/undo");
  assert.equal(await user.square("e2").getAttribute("aria-label"), "e2 white pawn");
  await user.square("a1").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await user.answered(() => page.keyboard.press("Space"), "play/move");
  await user.turn();
  await user.type("Nf3");
  assert.match(await user.log(), /Nc3[^]*Nf3/);
  assert.match(await user.square("[a-h]7 black pawn").first().getAttribute("title"), /from rank 7.*Promotes on rank 1/);
  await user.answered(() => page.click("#hint"), "play/hint");
  assert.equal(await page.locator("#boards .arrow").count(), 1);
});

inPage("wildebeest: castling has a choice of squares", async (page, user) => {
  await user.begin("wildebeest", { fen: "rnccwkqbbnr/ppppppppppp/11/11/11/11/11/3CW1Q1C2/PPPPPPPPPPP/RNBB1K4R w KQkq - 0 1" });
  await user.square("f1").click();
  await user.square("k1").click();
  assert.equal(await page.locator("#choices button").count(), 4);
  await page.click("#choices >> text=O-O/g1");
  await user.square("f1 white rook").waitFor();
});

inPage("crazyhouse: a drop", async (page, user) => {
  await user.begin("crazyhouse", { fen: "rnbqkb1r/pppppppp/8/8/8/8/PPPPPP2/RNBQKBNR[Npp] w KQkq - 0 1" });
  await page.locator("#boards").getByLabel("1 in hand: white knight").click();
  await user.answered(() => user.square("e4").click(), "play/move");
  assert.match(await user.log(), /N@e4/);
});

inPage("bughouse: both seats, and then one with a partner", async (page, user) => {
  await user.begin("bughouse");
  await user.answered(() => page.selectOption("#side", { label: "Black B, with a partner" }), "play/new");
  assert.equal(await user.turn(), "Your move on board B");
  await user.sees("#events", "Board A: Your partner played");
  assert.equal(await user.move("g8", "f6", 1), "Your move on board B");
  await page.selectOption("#side", "white");
  await user.answered(() => page.click("text=New game"), "play/new");
  assert.equal(await user.move("e2", "e4"), "Your move on board B");
  assert.equal(await user.move("g8", "f6", 1), "Your move on board A");
});

inPage("ticks: the team that is ahead may wait, and the other runs out", async (page, user) => {
  await user.begin("bughouse-clocks", { fen: `${QUIET_BOARD} | ${QUIET_BOARD} clocks:9,9,0,9` });
  await user.sees("#boards", "White A · 9 ticks");
  await user.answered(() => page.click("#others >> text=Wait"), "play/move");
  assert.equal(await user.turn(), "You win, 1-0");
  await user.sees("#boards", "White A · 8 ticks");
  await user.sees("#instructions", "White has run out of ticks on board B.");
});

inPage("points: a result on two boards names the board and the points", async (page, user) => {
  await user.begin("bughouse-worst-move", { side: "black", fen: `${QUIET_BOARD} | 6k1/5ppp/8/8/8/8/8/R3K3[] w - - 0 1 board:B roll:4` });
  assert.match(await user.move("a1", "a8", 1), /^You win/);
  await user.sees("#instructions", "Black is checkmated on board B. The winners score 2 points.");
});

inPage("dice: the roll is told, and its pieces are marked", async (page, user) => {
  await user.begin("dice", { fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 roll:2" });
  assert.equal(await page.textContent("#instructions"), "Move a knight.");
  assert.deepEqual(await page.locator(".allowed").evaluateAll((all) => all.map((one) => one.ariaLabel)), ["b1 white knight", "g1 white knight"]);
  await page.getByLabel("Roll 2").waitFor();
  await user.move("g1", "f3");
  assert.match(await page.innerText("#events"), /You played Nf3[^]*Black rolled \d[^]*Black played[^]*You rolled \d/);
});

inPage("progressive: the moves left, and the cap", async (page, user) => {
  await user.begin("progressive");
  await user.move("a2", "a3");
  await user.move("h2", "h3");
  await user.sees("#instructions", "Turn 3 of at most 20: White has 2 of 3 moves left.");
});

inPage("worst-move: the player picks the opponent's move", async (page, user) => {
  assert.match(await user.begin("worst-move", { fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 roll:1-worst" }), /^Pick/);
  await user.sees("#instructions", "Move a pawn for your opponent, as badly as you can.");
  await user.move("f7", "f6");
  assert.match(await user.log(), /f6/);
});

inPage("delirious: a ringed piece is picked by name, and SAN is read beside it", async (page, user) => {
  const board = "r(l)b(m)kb(z)r/pp(t)pp(pc)pp/7(b?)/3(Y)4/(X)7/2(Ni)2(G)2/PPP(P*)PPPP/R(W)(Brl)QK(Br)1R[(O)(Rc)n]";
  await user.begin("delirious-bughouse", { fen: `${board} w - - 0 1 | ${QUIET_BOARD} roll:1` });
  assert.match(await page.innerText("#guide"), /worst move: the opponent picks[^]*ring of invisibility/);
  await user.type("a3");
  assert.match(await page.innerText("#log"), /A:a2-a3/);
  await user.picture("delirious-cards");
  await user.begin("delirious-bughouse", { fen: `${board} b - - 0 1 | ${QUIET_BOARD} roll:3-worst` });
  await user.answered(() => page.click("#others >> text=Pick the ringed bishop"), "play/move");
  await user.turn();
  assert.match(await user.log(), /Pick the ringed bishop/);
});

inPage("atomic: a blast stays in sight after the reply", async (page, user) => {
  await user.begin("atomic", { fen: "k5nr/7p/8/6N1/8/8/P7/K7 w - - 0 1" });
  await user.move("g5", "h7");
  await user.sees("#events", "The blast removed the captor, the pawn on h7, the knight on g8 and the rook on h8.");
  assert.equal(await page.locator(".blast").count(), 6);
});

inPage("kriegspiel: the umpire's calls stay, SAN is read, and no hidden piece arrives", async (page, user) => {
  await user.begin("kriegspiel", { fen: "k7/8/8/p3p3/4P3/5N2/8/RN2K3 w - - 0 1" });
  const bodies = [];
  page.on("response", (response) => response.ok() && bodies.push(response.json()));
  await user.type("Nd2");
  await user.isTold(/ambiguous; it could be N(b1|f3)-d2 or N(b1|f3)-d2/);
  await user.type("Rxa5+");
  await user.move("e4", "e5");
  assert.match(await page.innerText("#events"), /Umpire: pawn captured on a5; check on the file[^]*Black moved[^]*refused e4-e5/);
  assert.equal(await page.isVisible("#pgn"), false);
  for (const { boards, fen } of await Promise.all(bodies)) {
    assert.deepEqual(boards[0].pieces.map(([, , color]) => color), [0, 0, 0, 0, 0]);
    assert.doesNotMatch(fen.split(" ")[0], /[a-z]/);
  }
  await user.answered(() => page.click("#resign"), "play/resign");
  assert.equal(await page.isDisabled("#undo"), true);
});

inPage("fog: unseen squares are shaded, and no piece in them arrives", async (page, user) => {
  await user.begin("fog-of-war", { fen: "k7/p7/8/8/8/8/6P1/7K w - - 0 1" });
  const bodies = [];
  page.on("response", (response) => response.ok() && bodies.push(response.json()));
  await user.move("g2", "g3");
  await user.sees("#events", "Black moved");
  // It sees h1, g1, g2, h2, g3 and g4.
  assert.equal(await page.locator(".square.fog").count(), 58);
  assert.doesNotMatch(await page.innerText("#events"), /umpire/i);
  for (const { boards, fen } of await Promise.all(bodies)) {
    assert.deepEqual(boards[0].pieces.map(([, , color]) => color), [0, 0]);
    assert.doesNotMatch(fen.split(" ")[0], /[a-z]/);
  }
  await user.answered(() => page.click("#resign"), "play/resign");
  assert.equal(await page.locator(".square.fog").count(), 0);
});

inPage(
  "phone: the board in play is on the screen, and taps move",
  async (page, user) => {
    await user.begin("bughouse");
    for (const [from, to, board] of [["e2", "e4", 0], ["g8", "f6", 1], ["g1", "f3", 0]]) {
      const [seat, bar] = [await page.locator(".seat.active").boundingBox(), await page.locator("#now").boundingBox()];
      assert.ok(seat.y >= -1 && seat.y + seat.height <= bar.y + 1, JSON.stringify([seat, bar]));
      await user.square(from, board).tap();
      await user.answered(() => user.square(to, board).tap(), "play/move");
      await user.turn();
    }
    await user.checkWidth();
  },
  PHONE,
);
