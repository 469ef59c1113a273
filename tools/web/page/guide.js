// Explains a variant and its pieces.
import { drawDiagram } from "./diagram.js";
import { html } from "./dom.js";
import { drawPiece, sideOf } from "./pieces.js";

const SIZE = { files: 9, ranks: 9 };
const CENTRE = 40;

/** @param {Kind} kind @param {number} color The reader's, which comes first. */
function drawTexts(kind, color) {
  const texts = kind.sides.map((side) => side?.text.join(" "));
  if (!texts[0] || !texts[1] || texts[0] === texts[1]) return [html("p", {}, texts[0] ?? texts[1] ?? "")];
  return [color, 1 - color].map((side) => html("p", {}, html("b", {}, ["White: ", "Black: "][side]), texts[side] ?? ""));
}

/** The diagram is of no real board, so it leaves out what depends on the square. @param {Rules} rules @param {number} index @param {number} reader */
function drawEntry(rules, index, reader) {
  const kind = rules.kinds[index];
  const color = kind.sides[reader] ? reader : 1 - reader;
  const piece = sideOf(kind, color);
  const anywhere = { ...piece, steps: piece.steps.filter(({ from, to }) => !from && !to), region: null, wraps: false, bounces: false };
  const diagram = anywhere.steps.length > 0 ? drawDiagram(rules, index, color, anywhere, SIZE, CENTRE) : "";
  return html(
    "details",
    {},
    html("summary", {}, drawPiece(rules, index, color), kind.name, html("span", { class: "quiet" }, kind.letter)),
    html("div", { class: "how" }, diagram, html("div", {}, ...drawTexts(kind, color))),
  );
}

/** @param {Rules} rules */
export function drawRules({ goals, notes }) {
  return Object.entries({ "Winning and drawing": goals, Playing: notes }).flatMap(([title, sentences]) =>
    sentences.length > 0 ? [html("h3", {}, title), html("ul", {}, ...sentences.map((text) => html("li", {}, text)))] : [],
  );
}

/** @param {HTMLElement} holder @param {Rules} rules @param {number} color The reader's. */
export function drawGuide(holder, rules, color) {
  const kinds = rules.kinds.flatMap((kind, index) => (kind.sides.some(Boolean) ? [drawEntry(rules, index, color)] : []));
  holder.replaceChildren(html("h2", {}, rules.name), html("p", {}, rules.summary), ...drawRules(rules), html("div", {}, ...kinds));
}
