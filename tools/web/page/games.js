// Browses a run's self-play games.
import { get } from "./api.js";
import { drawBoards, mark } from "./board.js";
import { drawChart, percent } from "./chart.js";
import { byId, control, html, on } from "./dom.js";

const PAGE = 8;

/** @type {Track} */
let track;
/** @type {StoredGame} */
let game;
/** The number of the first game in the list. */
let newest = 0;

function drawFrame() {
  const cursor = Number(control("ply").value);
  const { boards, board, last, next, value, top } = game.frames[cursor];
  drawBoards(byId("viewer-boards"), { rules: game.rules, boards, team: 0, active: next ? board : -1 });
  mark(byId("viewer-boards"), "last", last);
  const points = game.frames.flatMap((frame, i) => (frame.value === undefined ? [] : [[i, (1 + frame.value) / 2]]));
  const axes = { x: String, y: percent, holds: [0, 1], cursor };
  byId("values").replaceChildren(drawChart("White's expected score", [{ name: "", points }], axes));
  const outlook = value === undefined ? "by chance" : `with White expecting ${percent((1 + value) / 2)}`;
  byId("played").textContent = next ? `Next is ${next}, ${outlook}.` : `The game ends: ${game.ending}.`;
  const rows = top.map(({ text, share }) => {
    const bar = html("span", { class: "share" });
    bar.style.width = percent(share);
    return html("li", {}, html("span", {}, text), bar, html("span", {}, percent(share)));
  });
  byId("top").replaceChildren(...rows);
}

/** @param {number} by */
function step(by) {
  control("ply").value = String(Number(control("ply").value) + by);
  drawFrame();
}

/** @param {number} number @param {Element} button */
async function open(number, button) {
  game = await get("game", { ...track, number: String(number) });
  for (const other of byId("game-list").children) other.removeAttribute("aria-current");
  button.setAttribute("aria-current", "true");
  byId("viewed").textContent = `Game ${number.toLocaleString("en")}: ${game.result}`;
  control("ply").max = String(game.frames.length - 1);
  control("ply").value = "0";
  drawFrame();
}

/** @param {number} from The newest game to list. */
async function list(from) {
  /** @type {GameList} */
  const { total, games } = await get("games", { ...track, from: String(from), count: String(PAGE) });
  byId("viewer").hidden = games.length === 0;
  byId("no-games").hidden = games.length > 0;
  if (games.length === 0) return;
  newest = games[0].number;
  control("newer").disabled = newest === total;
  control("older").disabled = control("oldest").disabled = games.length < PAGE || newest === PAGE;
  const buttons = games.map(({ number, result, plies }) => {
    const cells = [number.toLocaleString("en"), result, `${plies} plies`].map((text) => html("span", {}, text));
    const button = html("button", {}, ...cells);
    return on(button, "click", () => open(number, button));
  });
  byId("game-list").replaceChildren(...buttons);
  await open(newest, buttons[0]);
}

/** @param {Track} chosen */
export function showGames(chosen) {
  track = chosen;
  return list(Number.MAX_SAFE_INTEGER);
}

on(byId("ply"), "input", drawFrame);
on(byId("back"), "click", () => step(-1));
on(byId("forward"), "click", () => step(1));
on(byId("oldest"), "click", () => list(PAGE));
on(byId("older"), "click", () => list(Math.max(newest - PAGE, PAGE)));
on(byId("newer"), "click", () => list(newest + PAGE));
addEventListener("keydown", ({ key, target }) => {
  const free = !(target instanceof HTMLInputElement || target instanceof HTMLSelectElement);
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && free && game && !byId("games").hidden) step(by);
});
