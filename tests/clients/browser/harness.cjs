// One server and one browser for all the tests, and a page for each.
const assert = require("node:assert/strict");
const { execSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const WILDZERO = path.resolve(__dirname, "../../../.build/wildzero");
const MARKUP = "<img src=x onerror=alert(1)>";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" };
const home = fs.mkdtempSync(path.join(os.tmpdir(), "wildzero-"));
let server, browser, url;

async function startServer() {
  const address = url ? new URL(url).host : "127.0.0.1:0";
  server = spawn(WILDZERO, `web own.textproto --listen ${address} --threads 1 --seed 1`.split(" "), { cwd: home });
  [url] = String(await once(server.stdout, "data")).match(/http:\S+/);
}

async function stopServer(signal) {
  server.kill(signal);
  await once(server, "exit");
}

before(async () => {
  fs.writeFileSync(
    path.join(home, "own.textproto"),
    `parent: "chess" summary: "${MARKUP}" board { files: 5 ranks: 6 } castling { enabled: false }
     pieces { name: "${MARKUP}" letter: "X" moves: "DfF" } start { fen: "rxknq/ppppp/5/5/PPPPP/RXKNQ w - - 0 1" }`,
  );
  await startServer();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium || command -v chromium-browser").toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  await stopServer("SIGTERM");
  fs.rmSync(home, { recursive: true });
});

/** A user at the page. */
class User {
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
  open(hash) {
    return this.page.goto(`${url}#${hash}`);
  }
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }
  /** Takes the error that the page shows. */
  async isTold(text) {
    await this.sees("#error", text);
    await this.page.click("#error");
  }
  async pick(opener, variant) {
    await this.page.click(opener);
    await this.page.fill("#picker-search", variant);
    await this.page.click(`#picker-list [value="${variant}"]`);
  }
  async begin(variant, fields = {}) {
    await this.answered(() => this.open(`play?${new URLSearchParams({ variant, level: 1, ...fields })}`), "play/new");
    await this.page.waitForURL(/game=/);
    return this.turn();
  }
  async turn() {
    await this.sees("#status", /^(Your move|Pick|You win|wildzero wins|Draw)/);
    return this.page.textContent("#status");
  }
  async move(from, to, board = 0) {
    await this.square(from, board).click();
    await this.answered(() => this.square(to, board).click(), "play/move");
    return this.turn();
  }
  async type(move) {
    await this.page.fill("#typed", move);
    await this.answered(() => this.page.keyboard.press("Enter"), "play/move");
    return this.turn();
  }
  log() {
    return this.page.innerText("#log");
  }
  async download(selector) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return download.path();
  }
  /** Nothing may reach past the screen's side, or hide in a box that scrolls that way. */
  async checkWidth() {
    const cut = await this.page.evaluate(`[...document.querySelectorAll("html, .wide")]
      .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 80))`);
    assert.deepEqual(cut, []);
  }
  async picture(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  }
}

/** No test may meet an error, a dialog or a request for another site. */
function inPage(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    page.setDefaultTimeout(20000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => dialog.dismiss() && faults.push(dialog.message()));
    page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
    page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(url) || faults.push(request.url()));
    const user = new User(page);
    try {
      await body(page, user);
      assert.deepEqual(faults, []);
      assert.equal(await page.textContent("#error"), "");
    } finally {
      await user.picture(name.split(":")[0]);
      await page.close();
    }
  });
}

module.exports = { home, inPage, MARKUP, PHONE, startServer, stopServer, WILDZERO };
