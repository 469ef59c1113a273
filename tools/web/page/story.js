// Tells what has happened in a game: its moves, rolls, cards and the umpire's calls.
import { html, svg } from "./dom.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const CARD_RANKS = "A23456789TJQK";
/** @type {Record<string, string>} */
const SUITS = { h: "♥", d: "♦", s: "♠", c: "♣" };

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

/** @param {Rules} rules @param {string} outcome Such as "roll:3-worst" or "card:Kh". */
function describeChance({ faces }, outcome) {
  const [type, value] = outcome.split(":");
  const worst = value.endsWith("-worst") || (type === "card" && "sc".includes(value[1]));
  /** @param {number} face */
  const meaning = (face) => faces[face % faces.length] + (worst ? " · worst move" : "");
  if (type === "roll") return [drawDie(parseInt(value)), meaning(parseInt(value) - 1)];
  if (type !== "card") return [`${type}: ${value}`];
  const name = value[0].replace("T", "10") + SUITS[value[1]];
  const card = drawTile(name, 24, [inscription(name, worst ? "#20262b" : "#c22a1d")]);
  return [card, value[0] === "K" ? "a gift" : meaning(CARD_RANKS.indexOf(value[0]))];
}

/** The umpire's last call, and all since the last move. @param {BrowserGame} game */
export function drawEvents({ rules, log }) {
  const since = log.findLastIndex(({ type }) => type === "move");
  const events = log.slice(since + 1).filter(({ text }) => text !== "bacteria:none");
  const chips = events.map(({ type, text }) =>
    type === "chance" ? describeChance(rules, text) : [type === "refused" ? `Umpire: ${text.replace("try:", "")} is illegal` : text],
  );
  if (log[since]?.call) chips.unshift([`Umpire: ${log[since].call}`]);
  return chips.map((parts) => html("span", { class: "chip" }, ...parts));
}

/** @param {LogEntry[]} log */
export function drawLog(log) {
  return log.map(({ number, text, type, call }) =>
    html("li", { class: type }, html("span", {}, number && `${number} `), text, html("span", {}, call && ` (${call})`)),
  );
}

/** @param {BrowserGame} game */
export function statusText({ actor, result, ending, team, picking, boards, board }) {
  if (actor === "none") {
    const verdict = result === "1/2-1/2" ? "Draw" : result === ["1-0", "0-1"][team] ? "You win" : "wildzero wins";
    return `${verdict}: ${ending}, ${result}`;
  }
  const where = boards.length > 1 ? ` on board ${"AB"[board]}` : "";
  if (actor === "engine") return picking ? `wildzero picks your move${where}…` : `wildzero is thinking${where}…`;
  return picking ? `Pick your opponent's worst move${where}` : `Your move${where}`;
}
