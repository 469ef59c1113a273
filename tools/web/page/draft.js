// The text of the variant being designed, with its line numbers and its first error. It outlasts a reload.
import { post } from "./api.js";
import { attempt, byId, control, html, on, pause } from "./dom.js";
import { withField } from "./textproto.js";

const TYPING_MILLISECONDS = 200;

const area = control("draft");
/** `savedAs` and `savedText` are of its file, if it has one; `openedText` is what it was before any edit. */
let state = { text: "", savedAs: "", savedText: "", openedText: "", ...JSON.parse(localStorage.getItem("draft") ?? "{}") };
/** @type {((checked: CheckedDraft) => void)[]} */
const listeners = [];
let errorLine = 0;

/** @returns {string} */
export const draftText = () => state.text;
export const hasUnsavedEdits = () => ![state.savedText, state.openedText].includes(state.text);

/** @param {(checked: CheckedDraft) => void} listener Hears what the server makes of each text. */
export const onChecked = (listener) => listeners.push(listener);

function drawText() {
  if (area.value !== state.text) area.value = state.text;
  const count = area.value.split("\n").length;
  area.setAttribute("rows", String(count + 1));
  const numbers = Array.from({ length: count }, (_, i) => html("div", i + 1 === errorLine ? { class: "faulty" } : {}, String(i + 1)));
  byId("line-numbers").replaceChildren(...numbers);
}

export async function check() {
  const { text } = state;
  /** @type {CheckedDraft} */
  const checked = await post("design/check", { text });
  if (text !== state.text) return;
  const { error } = checked;
  const saved = state.savedText === text ? `Saved as ${state.savedAs}.` : "The rules are sound. Not saved yet.";
  errorLine = error?.line ?? 0;
  byId("draft-status").textContent = error ? (errorLine > 0 ? `Line ${errorLine}: ` : "") + error.message : saved;
  byId("draft-status").classList.toggle("faulty", error !== undefined);
  drawText();
  for (const listener of listeners) listener(checked);
}

/** @param {Partial<typeof state>} change */
async function update(change, delay = 0) {
  state = { ...state, ...change };
  const { text } = state;
  localStorage.setItem("draft", JSON.stringify(state));
  drawText();
  await pause(delay);
  if (text === state.text) await check();
}

/** @param {string} opened @param {string} savedAs */
export function openDraft(opened, savedAs = "") {
  // As a text area would hold it.
  const text = opened.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  return update({ text, openedText: text, savedAs, savedText: savedAs ? text : "" });
}

/** @param {import("./textproto.js").PathStep[]} path @param {string} literal */
export function setField(path, literal) {
  attempt(() => update({ text: withField(state.text, path, literal) }));
}

/** Returns the variant's name. @returns {Promise<string>} */
export async function saveDraft() {
  const { text } = state;
  const { name } = await post("design/save", { text, name: state.savedAs });
  await update({ savedAs: name, savedText: text });
  return name;
}

on(area, "input", () => update({ text: area.value }, TYPING_MILLISECONDS));
drawText();
