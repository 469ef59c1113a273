// Controls that each show and set one field of the draft.
import { html, on, setOptions } from "./dom.js";
import { setField } from "./draft.js";

/**
 * @typedef {object} FieldControl
 * @property {string} label
 * @property {string} path With dots.
 * @property {"text" | "number" | "checkbox" | "list" | "select"} type
 * @property {string | number | boolean} [usual] Its value where no file sets it.
 * @property {string[][]} [options] Of a select, literals and labels.
 * @property {(value: any) => string} [literalOf] Of a select whose field is no enum.
 * @property {import("./dom.js").Attributes} [attributes]
 * @property {(input: HTMLInputElement) => void} [after] Makes the changes that go with this one.
 */

/** @param {FieldControl} field @param {HTMLInputElement} input */
function literalIn({ type }, input) {
  if (type === "checkbox") return String(input.checked);
  if (type === "text") return JSON.stringify(input.value);
  if (type !== "list") return input.value;
  return `[${input.value.split(",").flatMap((item) => (item.trim() ? JSON.stringify(item.trim()) : [])).join(", ")}]`;
}

/** @param {FieldControl} field @param {HTMLInputElement} input @param {any} value */
function showValue({ type, options = [], literalOf = String }, input, value) {
  if (type === "checkbox") input.checked = Boolean(value);
  else if (type === "list") input.value = (value ?? []).join(", ");
  else if (type !== "select") input.value = value ?? "";
  else {
    const known = options.some(([literal]) => literal === literalOf(value));
    setOptions(input, known ? options : [...options, ["", "As the file says"]]);
    input.value = known ? literalOf(value) : "";
  }
}

/** Adds the controls to `holder`, and returns the function that shows a message's values in them.
 * @param {HTMLElement} holder @param {FieldControl[]} fields @param {() => import("./textproto.js").PathStep[]} prefix The way to that message. */
export function addControls(holder, fields, prefix = () => []) {
  const inputs = fields.map((field) => {
    const { label, type, path, attributes } = field;
    const element = type === "select" ? html("select") : html("input", { type: type === "list" ? "text" : type, autocapitalize: "off", spellcheck: "false", ...attributes });
    const input = /** @type {HTMLInputElement} */ (element);
    holder.append(type === "checkbox" ? html("label", { class: "tick" }, input, label) : html("label", {}, html("span", {}, label), input));
    on(input, type === "text" || type === "list" ? "input" : "change", () => {
      if (!input.reportValidity() || literalIn(field, input) === "") return;
      setField([...prefix(), ...path.split(".")], literalIn(field, input));
      field.after?.(input);
    });
    return input;
  });
  /** @param {any} message */
  return (message) =>
    fields.forEach((field, i) => {
      const value = field.path.split(".").reduce((inner, name) => inner?.[name], message) ?? field.usual;
      if (inputs[i] !== document.activeElement) showValue(field, inputs[i], value);
    });
}
