// Tells what has happened in a game: its moves, rolls, cards and the umpire's calls.
import { html, svg } from "./dom.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string} label @param {number} width @param {SVGElement[]} marks */
function drawTile(label, width, marks) {
  const tile = svg("rect", { x: 15 - width / 2, y: 1, width, height: 28, rx: 5, fill: "#fff", stroke: "#20262b" });
  return svg("svg", { viewBox: "0 0 30 30", role: "img", "aria-label": label }, tile, ...marks);
}

/** @param {string} text @param {string} fill */
const inscription = (text, fill) =>
  svg("text", { x: 15, y: 19, "text-anchor": "middle", "font-size": 11, "font-weight": 700, fill }, text);

/** @param {number} face From 1. */
function drawDie(face) {
  const pips = PIPS[face - 1]?.map((at) =>
    svg("circle", { cx: 8 + 7 * (at % 3), cy: 8 + 7 * Math.floor(at / 3), r: 2.6, fill: "#20262b" }),
  );
  return drawTile(`Roll ${face}`, 28, pips ?? [inscription(String(face), "#20262b")]);
}

/** @param {string} name Such as "10♥". */
function drawCard(name) {
  return drawTile(name, 24, [inscription(name, /[♠♣]/.test(name) ? "#20262b" : "#c22a1d")]);
}

/** @param {GameEvent} event */
export function drawEvent({ face, card, words, call, type }) {
  const picture = face > 0 ? drawDie(face) : card ? drawCard(card) : "";
  return html("li", { class: type }, picture, html("span", {}, words, call ? html("b", {}, ` Umpire: ${call}.`) : ""));
}

/** The player's last move, and all that has happened since. @param {GameEvent[]} log */
export function recentEvents(log) {
  return log.slice(Math.max(log.findLastIndex(({ yours }) => yours), 0));
}

/** An entry of a list of moves. @param {GameEvent} event */
export function drawLogEntry({ number, text, type, words, call }) {
  const parts = [html("span", {}, number && `${number} `), text, html("span", {}, call && ` (${call})`)];
  return html("li", { class: type, title: words }, ...parts);
}

/** @param {string} result @param {number} team */
export function verdictFor(result, team) {
  return result === "1/2-1/2" ? "Draw" : result === ["1-0", "0-1"][team] ? "You win" : "wildzero wins";
}

/** @param {BrowserGame} game */
export function statusText({ actor, result, team, picking, boards, board }) {
  if (actor === "none") return `${verdictFor(result, team)}, ${result}`;
  const where = boards.length > 1 ? ` on board ${"AB"[board]}` : "";
  if (actor === "you") return picking ? `Pick your opponent's worst move${where}` : `Your move${where}`;
  const who = actor === "partner" ? "Your partner" : "wildzero";
  return picking ? `${who} picks a worst move${where}…` : `${who} is thinking${where}…`;
}
