// Explains a variant and its pieces.
import { html, svg } from "./dom.js";
import { drawPiece } from "./pieces.js";

const REACH = 4;
const SIZE = 2 * REACH + 1;

/** Dots are moves, and rings are captures alone. @param {Rules} rules @param {number} index */
function drawDiagram(rules, index) {
  const diagram = svg("svg", { viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" });
  for (let i = 0; i < SIZE * SIZE; i++) {
    const fill = i % 2 === 0 ? "#ece5d1" : "#cfd8c6";
    diagram.append(svg("rect", { x: i % SIZE, y: Math.floor(i / SIZE), width: 1, height: 1, fill }));
  }
  for (const { files, ranks, range, quiet } of rules.kinds[index].steps) {
    const look = { fill: quiet ? "#1f6f63" : "none", stroke: quiet ? "none" : "#b8561c", "stroke-width": 0.14 };
    for (let n = 1; n <= Math.min(range, REACH); n++) {
      diagram.append(svg("circle", { cx: SIZE / 2 + n * files, cy: SIZE / 2 - n * ranks, r: 0.28, ...look }));
    }
  }
  diagram.append(svg("svg", { x: REACH - 0.15, y: REACH - 0.15, width: 1.3, height: 1.3 }, drawPiece(rules, index, 0)));
  return diagram;
}

/** @param {Rules} rules @param {number} index */
function drawEntry(rules, index) {
  const { name, letter, text, steps, codes } = rules.kinds[index];
  const picture = drawPiece(rules, index, codes[0] === "" ? 1 : 0);
  return html(
    "details",
    {},
    html("summary", {}, picture, name, html("span", { class: "quiet" }, letter)),
    html("div", { class: "how" }, steps.length > 0 ? drawDiagram(rules, index) : "", html("p", {}, text.join(" "))),
  );
}

/** @param {HTMLElement} holder @param {Rules} rules */
export function drawGuide(holder, rules) {
  holder.replaceChildren(
    html("h2", {}, rules.name),
    html("p", {}, rules.summary),
    rules.notes.length > 0 ? html("ul", { class: "quiet" }, ...rules.notes.map((note) => html("li", {}, note))) : "",
    html("div", {}, ...rules.kinds.map((_, index) => drawEntry(rules, index))),
  );
}
