// Builds the page. Text only ever becomes text nodes, never markup.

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

/** @param {string} message "" hides the last one. */
export function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = message === "";
}

/** Shows the error, if `work` fails. @param {() => unknown} work */
export async function attempt(work) {
  try {
    showError("");
    await work();
  } catch (error) {
    showError(error instanceof Error ? error.message : String(error));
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
