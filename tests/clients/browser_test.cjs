// The page, in Chromium. With SCREENSHOTS=DIR it keeps a picture of each test's end.
const assert = require("node:assert/strict");
const { execFileSync, execSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const WILDZERO = path.resolve(__dirname, "../../.build/wildzero");
const MARKUP = "<img src=x onerror=alert(1)>";
const home = fs.mkdtempSync(path.join(os.tmpdir(), "wildzero-"));
let server, browser, url;

before(async () => {
  fs.writeFileSync(
    path.join(home, "own.textproto"),
    `parent: "chess" summary: "${MARKUP}" board { files: 5 ranks: 6 } castling { enabled: false }
     pieces { name: "${MARKUP}" letter: "X" moves: "DfF" } start { fen: "rxknq/ppppp/5/5/PPPPP/RXKNQ w - - 0 1" }`,
  );
  const train = "train atomic --time 8s --set rating.interval_seconds=2 --set rating.games=20";
  execFileSync(WILDZERO, train.split(" "), { cwd: home, stdio: "ignore" });
  server = spawn(WILDZERO, "web own.textproto --listen 127.0.0.1:0 --seed 1".split(" "), { cwd: home });
  [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  server?.kill();
  fs.rmSync(home, { recursive: true });
});

class Table {
  constructor(page) {
    this.page = page;
  }
  square(name, board = 0, holder = "#boards") {
    return this.page.locator(`${holder} .board`).nth(board).getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });
  }
  async answered(action, request) {
    const reply = this.page.waitForResponse((response) => response.url().includes(request));
    await action();
    await (await reply).finished();
    await this.page.evaluate("new Promise(requestAnimationFrame)");
  }
  async begin(variant, fen) {
    await this.answered(() => this.page.selectOption("#variant", variant), "play/new");
    if (fen) {
      await this.answered(() => this.page.click("#edit"), "position");
      await this.answered(() => this.page.fill("#fen", fen).then(() => this.page.locator("#fen").blur()), "position");
      await this.answered(() => this.page.click("text=Play from here"), "play/new");
    }
    await this.turn();
  }
  async turn() {
    await this.page.locator("#status", { hasText: /^(Your move|Pick|You win|wildzero wins|Draw)/ }).waitFor();
    return this.page.textContent("#status");
  }
  async move(from, to, board = 0) {
    await this.square(from, board).click();
    await this.answered(() => this.square(to, board).click(), "play/move");
    await this.turn();
  }
  async anyMove() {
    const click = async () => {
      await this.page.locator("#boards .movable, #boards .offered, #others button").first().click();
      if (await this.page.locator(".target").count()) await this.page.locator(".target").first().click();
      if (await this.page.isVisible("#choice")) await this.page.click("#choices button");
    };
    await this.answered(click, "play/move");
    return this.turn();
  }
  log() {
    return this.page.innerText("#log");
  }
}

/** No test may meet an error, a dialog or a request for another site. */
function inPage(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    const table = new Table(page);
    try {
      await page.goto(url);
      await table.turn();
      await body(page, table);
      assert.deepEqual(faults, []);
      assert.equal(await page.textContent("#error"), "");
    } finally {
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name.split(":")[0]}.png` });
      await page.close();
    }
  });
}

inPage("own: a user's file plays, stays text, and offers the command that trains it", async (page, table) => {
  assert.equal(await page.getByRole("gridcell").count(), 30);
  assert.equal(await page.textContent("#train"), "wildzero train own.textproto --time 5m");
  assert.equal(await page.textContent("#net"), "Your opponent is the untrained player.");
  await page.locator("#guide summary", { hasText: MARKUP }).click();
  assert.match(await page.innerText("#guide"), /leap of 2 straight/);
  assert.equal(await page.locator("main img").count(), 0);
  await table.move("b1", "b3");
  assert.match(await table.log(), /Xb3/);
});

inPage("three-check: a game against the shipped net reaches its end", async (page, table) => {
  await table.begin("three-check");
  assert.equal(await page.isVisible("#advice"), false);
  while ((await table.anyMove()) === "Your move");
  assert.match(await table.turn(), /^wildzero wins/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#pgn")]);
  assert.match(execFileSync(WILDZERO, ["replay", await download.path(), "--json"]).toString(), /"board_result": "0-1"/);
});

inPage("chess: dragging, the keyboard, typing, a hint, undo and a reload", async (page, table) => {
  await table.begin("chess");
  await table.answered(() => table.square("e2").dragTo(table.square("e4")), "play/move");
  await table.turn();
  await table.answered(() => page.click("#undo"), "play/undo");
  assert.equal(await table.square("e2").getAttribute("aria-label"), "e2 white pawn");
  await table.square("a1").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await table.answered(() => page.keyboard.press("Space"), "play/move");
  await table.turn();
  await page.fill("#typed", "Nf3");
  await table.answered(() => page.keyboard.press("Enter"), "play/move");
  await table.turn();
  await page.reload();
  await table.turn();
  assert.match(await table.log(), /Nc3[^]*Nf3/);
  await table.answered(() => page.click("#hint"), "play/hint");
  assert.equal(await page.locator(".hinted").count(), 2);
});

inPage("editor: a position from an empty board, and a choice of promotion", async (page, table) => {
  await page.selectOption("#variant", "empty-board");
  for (const [piece, square] of [["white king", "a1"], ["white pawn", "b7"], ["black king", "h5"], ["black pawn", "h6"]]) {
    await page.locator("#palette").getByLabel(piece).click();
    await table.square(square, 0, "#editor-board").click();
  }
  assert.match(await page.inputValue("#fen"), /^8\/1P6\/7p\/7k\/8\/8\/8\/K7 w/);
  await table.answered(() => page.click("text=Play from here"), "play/new");
  await table.square("b7").click();
  await table.square("b8").click();
  await page.click("#choices >> text=b8=N");
  await table.square("b8 white knight").waitFor();
});

inPage("wildebeest: castling has a choice of squares", async (page, table) => {
  await table.begin("wildebeest", "rnccwkqbbnr/ppppppppppp/11/11/11/11/11/3CW1Q1C2/PPPPPPPPPPP/RNBB1K4R w KQkq - 0 1");
  await table.square("f1").click();
  await table.square("k1").click();
  assert.equal(await page.locator("#choices button").count(), 4);
  await page.click("#choices >> text=O-O/g1");
  await table.square("f1 white rook").waitFor();
});

inPage("crazyhouse: a drop", async (page, table) => {
  await table.begin("crazyhouse", "rnbqkb1r/pppppppp/8/8/8/8/PPPPPP2/RNBQKBNR[Npp] w KQkq - 0 1");
  await page.locator("#boards").getByLabel("1 in hand: white knight").click();
  await table.answered(() => table.square("e4").click(), "play/move");
  assert.match(await table.log(), /N@e4/);
});

inPage("bughouse: a move on each board", async (page, table) => {
  await table.begin("bughouse");
  await table.move("e2", "e4");
  assert.equal(await table.turn(), "Your move on board B");
  await table.move("g8", "f6", 1);
  assert.match(await table.log(), /A:e4[^]*B:Nf6/);
});

for (const [variant, shown] of [["dice", /roll:\d/], ["progressive", /2\./], ["atomic", /2\./], ["shatranj", /2\./]]) {
  inPage(`${variant}: two moves`, async (page, table) => {
    await table.begin(variant);
    await table.anyMove();
    await table.anyMove();
    assert.match(await table.log(), shown);
  });
}

inPage("worst-move: the player picks the opponent's move", async (page, table) => {
  await table.begin("worst-move", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1 roll:1-worst");
  assert.match(await table.turn(), /^Pick/);
  await table.move("f7", "f6");
  assert.match(await table.log(), /f6/);
});

inPage("delirious: cards and odd pieces", async (page, table) => {
  const board = "r(l)b(m)kb(z)r/pp(t)pp(pc)pp/8/3(Y)4/(X)7/2(Ni)2(G)2/PPP(P*)PPPP/R(W)(Brl)QK(Br)1R[(O)(Rc)n] w - - 0 1";
  await table.begin("delirious-bughouse", board);
  await table.anyMove();
  assert.match(await table.log(), /card:/);
});

inPage("kriegspiel: the umpire speaks, and no hidden piece arrives", async (page, table) => {
  await table.begin("kriegspiel", "4k3/8/8/4p3/4P3/8/P7/4K3 w - - 0 1");
  const bodies = [];
  page.on("response", (response) => bodies.push(response.json()));
  await table.move("a2", "a3");
  await table.move("e4", "e5");
  assert.match(await page.innerText("#events"), /Umpire: e4e5 is illegal/);
  assert.equal(await page.isVisible("#pgn"), false);
  for (const { boards, fen } of await Promise.all(bodies)) {
    assert.deepEqual(boards[0].pieces.map(([, , color]) => color), [0, 0, 0]);
    assert.doesNotMatch(fen.split(" ")[0], /[a-z]/);
  }
});

inPage("runs: the dashboard", async (page) => {
  await page.click("nav >> text=Runs");
  await page.locator("tr.best").waitFor();
  assert.equal(await page.textContent("#live"), "Stopped");
  assert.equal(await page.locator("#charts svg").count(), 6);
});

inPage("games: stepping through self-play", async (page, table) => {
  await table.answered(() => page.click("nav >> text=Games"), "api/game?");
  await table.answered(() => page.click("#oldest"), "api/game?");
  assert.match(await page.textContent("#viewed"), /^Game 8:/);
  while ((await page.locator("#top li").count()) === 0) await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#played"), /White expecting \d+%/);
});

inPage(
  "phone: every view fits, and taps move",
  async (page, table) => {
    await table.begin("wildebeest");
    await table.square("f2").tap();
    await table.answered(() => table.square("f5").tap(), "play/move");
    for (const [view, part] of [["Runs", "#charts svg"], ["Games", "#viewer .board"], ["Play", "#boards .board"]]) {
      await page.tap(`nav >> text=${view}`);
      await page.locator(part).first().waitFor();
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" },
);
