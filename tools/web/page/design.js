// The view in which a variant is designed: where a draft comes from, and where it goes.
import "./design_pieces.js";
import "./design_rules.js";
import { post } from "./api.js";
import { attempt, byId, control, html, on, onFile, say, setOptions } from "./dom.js";
import { check, draftText, hasUnsavedEdits, onChecked, openDraft, saveDraft } from "./draft.js";
import { pickVariant } from "./picker.js";
import { link } from "./route.js";

const importer = /** @type {HTMLDialogElement} */ (byId("importer"));
let name = "";

/** @param {string} text @param {string} savedAs @param {string[]} notes */
async function replaceDraft(text, savedAs = "", notes = []) {
  if (hasUnsavedEdits() && !confirm("Drop the changes that you have not saved?")) return;
  say("draft-notes", notes.join(" "));
  await openDraft(text, savedAs);
}

/** @param {"open" | "derive"} verb @param {string} variant "" does nothing. */
async function take(verb, variant) {
  if (!variant) return;
  const { text, saved_as } = await post(`design/${verb}`, { name: variant });
  await replaceDraft(text, saved_as);
}

async function listDefinitions() {
  const text = control("ini").value;
  /** @type {{names: string[]}} */
  const { names } = await post("design/definitions", { text });
  if (text === control("ini").value) setOptions(byId("definition"), names.map((one) => [one, one]));
}

/** The page's own error would lie behind the dialog. @param {() => Promise<void>} work */
const inImporter = (work) => attempt(work, "import-error");

async function importDefinition() {
  await listDefinitions();
  const { text, notes } = await post("design/import", { text: control("ini").value, name: control("definition").value });
  importer.close();
  await replaceDraft(text, "", notes);
}

function download() {
  const href = URL.createObjectURL(new Blob([draftText()], { type: "application/octet-stream" }));
  html("a", { href, download: `${name || "variant"}.textproto` }).click();
  URL.revokeObjectURL(href);
}

export async function showDesign() {
  await (draftText() === "" ? take("derive", "chess") : check());
}

onChecked(({ spec }) => (name = spec?.name ?? name));
on(byId("derive"), "click", async () => take("derive", await pickVariant()));
on(byId("open-design"), "click", async () => take("open", await pickVariant(({ origin }) => origin === "saved")));
onFile("design-file", replaceDraft);
on(byId("import"), "click", () => importer.showModal());
on(byId("ini"), "input", () => inImporter(listDefinitions));
onFile("ini-file", (text) => {
  control("ini").value = text;
  return inImporter(listDefinitions);
});
on(byId("import-definition"), "click", () => inImporter(importDefinition));
on(byId("save"), "click", saveDraft);
on(byId("download"), "click", download);
for (const view of ["play", "train"]) {
  on(byId(`design-${view}`), "click", async () => (location.hash = link(view, { variant: await saveDraft() })));
}
