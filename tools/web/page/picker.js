// The dialog in which a variant is chosen.
import { get } from "./api.js";
import { byId, control, html } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("picker"));
/** @type {VariantEntry[]} */
let variants = [];

/** @returns {Promise<{variants: VariantEntry[], first: string}>} */
export const listVariants = () => get("variants");

/** @param {VariantEntry} variant */
function drawEntry({ name, summary, wild, origin }) {
  const tags = [wild > 0 ? `wild ${wild}` : "", origin === "shipped" ? "" : origin === "trained" ? "trained" : "yours"];
  const heading = html("span", {}, html("b", {}, name), ...tags.map((tag) => tag && html("small", { class: "chip" }, tag)));
  return html("button", { value: name }, heading, html("span", { class: "quiet" }, summary));
}

/** The one that has the very name comes first. */
function drawMatches() {
  const sought = control("picker-search").value.trim().toLowerCase();
  /** @param {VariantEntry} variant */
  const namesOf = ({ name, aliases, wild }) => [name, ...aliases, ...(wild > 0 ? [`wild ${wild}`] : [])].map((one) => one.toLowerCase());
  const matches = variants.filter((variant) => [...namesOf(variant), variant.summary.toLowerCase()].some((text) => text.includes(sought)));
  matches.sort((a, b) => Number(namesOf(b).includes(sought)) - Number(namesOf(a).includes(sought)));
  byId("picker-list").replaceChildren(...matches.map(drawEntry), matches.length > 0 ? "" : "No variant matches.");
}

/** Gives "" if the user chooses none. @param {(variant: VariantEntry) => boolean} offers @returns {Promise<string>} */
export async function pickVariant(offers = () => true) {
  variants = (await listVariants()).variants.filter(offers);
  control("picker-search").value = "";
  drawMatches();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

byId("picker-search").addEventListener("input", drawMatches);
