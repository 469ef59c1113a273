// Browses a run's self-play games.
import { get } from "./api.js";
import { percent } from "./chart.js";
import { byId, control, html, on } from "./dom.js";
import { currentAddress, link, noteAddress } from "./route.js";
import { chooseTrack } from "./tracks.js";
import { expectation, Viewer } from "./viewer.js";

const PAGE = 8;
const NEWEST = Number.MAX_SAFE_INTEGER;

const viewer = new Viewer(byId("viewer-boards"), byId("viewer-panel"), drawSearch);
/** @type {Track} */
let track;
/** The number of the open game, or 0. */
let opened = 0;
/** The list goes back from this game. At NEWEST it follows the run. */
let from = NEWEST;
/** @type {GameList} */
let listed = { total: 0, games: [] };

function drawSearch() {
  const { frames } = /** @type {Replay} */ (viewer.replay);
  const { value, top = [] } = frames[viewer.cursor];
  const next = frames[viewer.cursor + 1]?.event.text;
  const outlook = typeof value === "number" ? `with White expecting ${percent(expectation(value))}` : "by chance";
  byId("played").textContent = next ? `Next is ${next}, ${outlook}.` : "";
  const rows = top.map(({ text, share }) => {
    const bar = html("span", { class: "share" });
    bar.style.width = percent(share);
    return html("li", {}, html("span", {}, text), bar, html("span", {}, percent(share)));
  });
  byId("top").replaceChildren(...rows);
  noteAddress("games", { ...track, number: opened, at: viewer.cursor });
}

function drawList() {
  const { total, games } = listed;
  control("newer").disabled = games[0]?.number === total;
  control("older").disabled = control("oldest").disabled = games.length < PAGE || games[0].number === PAGE;
  const links = games.map(({ number, result, plies }) => {
    const cells = [number.toLocaleString("en"), result, `${plies} plies`].map((text) => html("span", {}, text));
    const current = number === opened ? { "aria-current": "true" } : undefined;
    return html("a", { class: "button", href: link("games", { ...track, number }), ...current }, ...cells);
  });
  byId("game-list").replaceChildren(...links);
}

/** @param {number} newest */
async function list(newest) {
  /** @type {GameList} */
  const answer = await get("games", { ...track, from: newest, count: PAGE });
  from = newest >= answer.total ? NEWEST : newest;
  if (JSON.stringify(answer) === JSON.stringify(listed)) return;
  listed = answer;
  drawList();
}

/** @param {number} number @param {number} cursor */
async function open(number, cursor) {
  /** @type {Replay} */
  const replay = await get("game", { ...track, number });
  opened = number;
  byId("viewed").textContent = `Game ${number.toLocaleString("en")}: ${replay.result}`;
  byId("viewer").hidden = false;
  viewer.load(replay, cursor);
  drawList();
}

/** @param {URLSearchParams} address */
export async function showSelfPlay(address) {
  const chosen = await chooseTrack("games", address);
  if (JSON.stringify(chosen) !== JSON.stringify(track)) [opened, from, listed] = [0, NEWEST, { total: 0, games: [] }];
  if (chosen) {
    track = chosen;
    await list(from);
  }
  const empty = !chosen || listed.games.length === 0;
  byId("no-games").hidden = !chosen || !empty;
  byId("viewer").hidden = empty || opened === 0;
  if (empty) return;
  const { fields } = currentAddress();
  const number = Number(fields.get("number")) || opened || listed.games[0].number;
  if (number !== opened) await open(number, Number(fields.get("at")));
  else noteAddress("games", { ...track, number, at: viewer.cursor });
}

on(byId("oldest"), "click", () => list(PAGE));
on(byId("older"), "click", () => list(Math.max(listed.games[0].number - PAGE, PAGE)));
on(byId("newer"), "click", () => list(listed.games[0].number + PAGE));
