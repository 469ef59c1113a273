// Designing a variant, training it and reading its verdict.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { home, inPage, PHONE, startServer, stopServer, WILDZERO } = require("./harness.cjs");

const JOB_PATIENCE = { timeout: 120000 };

async function openDesign(user) {
  await user.open("design");
  await user.sees("#draft-status", "sound");
}

/** Camel Rush of docs/variant-files.md, more or less, by the controls alone. */
async function designCamels(page, user, name) {
  const change = (action) => user.answered(action, "design/check");
  const enter = (label, text) => change(() => page.getByLabel(label).fill(text).then(() => page.getByLabel(label).blur()));
  await openDesign(user);
  await change(() => page.getByLabel("Name", { exact: true }).fill(name));
  await enter("Files", "6");
  await enter("Ranks", "6");
  await change(() => page.getByLabel("Castling").uncheck());
  await page.fill("#new-piece", "camel");
  await change(() => page.click("#add-piece button"));
  await change(() => page.click("#piece-terms >> text=One straight"));
  await change(() => page.click("#piece-terms >> text=Leap 3 by 1"));
  for (const [piece, square] of [["white camel", "b1"], ["black camel", "b6"]]) {
    await page.locator("#start-palette").getByLabel(piece).click();
    await change(() => user.square(square, 0, "#start-board").click());
  }
  await enter("A king wins on", "rank -1");
  await user.sees("#draft-status", "sound");
}

for (const [screen, options] of [["desktop", {}], ["phone", PHONE]]) {
  inPage(
    `verdict-${screen}: from an idea to a verdict, through a stop and a killed server`,
    async (page, user) => {
      const name = `camels on a ${screen}`;
      await designCamels(page, user, name);
      // From c3, a camel reaches b6, d6, f4 and f2.
      assert.deepEqual((await page.locator("#piece-diagram circle").evaluateAll((all) => all.map((one) => Number(one.dataset.square)))).sort(), [11, 23, 31, 33]);
      assert.match(await page.inputValue("#draft"), /"rcbqkb\/pppppp\/6\/6\/PPPPPP\/RCBQKB w/);
      await user.checkWidth();
      await user.picture(`design-${screen}`);
      await page.click("#design-train");
      await user.sees("#train-variant", name);
      await page.fill("#train-minutes", "0.1");
      await page.fill("#measure-minutes", "0.2");
      await page.click("#train-form >> text=Start");
      const job = page.locator(".job", { hasText: `${name}, beside chess` });
      await job.getByText(/Training: about \d+ s left/).waitFor();
      await page.click("#train-form >> text=Start");
      await user.isTold("only one may");
      await job.getByText("Stop", { exact: true }).click();
      await job.getByRole("button", { name: "Resume" }).click();
      await job.getByText("Running").waitFor();
      await stopServer("SIGKILL");
      await startServer();
      await page.reload();
      await job.getByText("Running").waitFor();
      await user.picture(`job-${screen}`);
      await job.getByText(/Done|Failed/).waitFor(JOB_PATIENCE);
      await page.locator("#report-body th", { hasText: name }).first().waitFor();
      assert.match(await page.innerText("#report-body"), /Difference from chess/);
      await user.checkWidth();
      await user.picture(`report-${screen}`);
      await job.getByText("Play it").click();
      await user.sees("#net", `studio/runs/${name}`);
      await user.move("c2", "c3");
    },
    options,
  );
}

inPage("draft: an error shows at its line, controls keep comments, and the file is whole", async (page, user) => {
  await openDesign(user);
  await page.fill("#draft", 'name: "typed"\nparent: "chess"\n# Mine.\npieces {\n  name: "knight"\n  moves: "N!"\n}\n');
  await user.sees("#draft-status", /^Line 6: /);
  assert.equal(await page.textContent("#line-numbers .faulty"), "6");
  await user.picture("draft-error");
  await page.click("#piece-tabs >> text=knight");
  await page.getByLabel("Moves, in Betza").fill("NW");
  await user.sees("#draft-status", "sound");
  assert.equal(await page.locator("#piece-diagram circle").count(), 12);
  await page.reload();
  await page.click("#save");
  await user.sees("#draft-status", "Saved as typed");
  const text = 'name: "typed"\nparent: "chess"\n# Mine.\npieces {\n  name: "knight"\n  moves: "NW"\n}\n';
  assert.equal(fs.readFileSync(await user.download("#download"), "utf8"), text);
  assert.match(execFileSync(WILDZERO, ["perft", "studio/variants/typed.textproto", "--depth", "1"], { cwd: home }).toString(), /^20 nodes/);
  await user.pick("#derive", "typed");
  await user.sees("#draft-status", "Not saved");
  assert.equal(await page.inputValue("#draft"), 'name: "my-typed"\nparent: "typed"\n');
});

inPage("import: a long variants.ini is pasted, and one definition is taken", async (page, user) => {
  await openDesign(user);
  await page.click("#import");
  await page.fill("#ini", `${"# A comment, to make it long.\n".repeat(700)}[walled:chess]\nwallingRule = duck\n\n[two-checks:chess]\ncheckCounting = true\nstartFen = 4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 2+2 0 1\n`);
  await page.click("#import-definition");
  await user.sees("#import-error", "wallingRule");
  await page.selectOption("#definition", "two-checks");
  await page.click("#import-definition");
  await user.sees("#draft-rules", "Giving check number 2 wins.");
  await page.click("#design-play");
  await user.sees("#boards", "2 checks to win");
});
