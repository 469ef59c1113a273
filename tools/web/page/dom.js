// Builds the page. Text only ever becomes text nodes, never markup.
import { checkSize } from "./api.js";

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** An input, a select or a button. @param {string} id */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Shows the error, if `work` fails. @param {() => unknown} work @param {string} id Of the paragraph for it. */
export async function attempt(work, id = "error") {
  try {
    say(id, "");
    await work();
  } catch (error) {
    say(id, messageOf(error));
  }
}

/** @param {HTMLElement} element @param {string} type @param {() => unknown} work */
export function on(element, type, work) {
  element.addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    attempt(work);
  });
  return element;
}

/** @param {string} label @param {() => unknown} work @param {Attributes} attributes */
export function button(label, work, attributes = {}) {
  return on(html("button", { type: "button", ...attributes }, label), "click", work);
}

/** Keeps the choice, if it is still there. @param {HTMLElement} select @param {string[][]} options Values and labels. */
export function setOptions(select, options) {
  const element = /** @type {HTMLSelectElement} */ (select);
  const chosen = element.value;
  element.replaceChildren(...options.map(([value, label]) => html("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) element.value = chosen;
}

/** Shows a paragraph only while it has something to say. @param {string} id @param {string} text */
export function say(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/** Offers the text of a file that the user chooses. @param {string} id @param {(text: string) => unknown} take */
export function onFile(id, take) {
  on(byId(id), "change", async () => {
    const [file] = control(id).files ?? [];
    control(id).value = "";
    if (!file) return;
    checkSize(file.name, file);
    await take(await file.text());
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
