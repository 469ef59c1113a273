// The view in which a person plays.
import { get, post } from "./api.js";
import { drawBoards, mark } from "./board.js";
import { byId, control, html, on } from "./dom.js";
import { edit } from "./editor.js";
import { drawGuide } from "./guide.js";
import { Mover } from "./mover.js";
import { drawEvents, drawLog, statusText } from "./story.js";

// A quicker reply would be hard to follow.
const LEAST_MILLISECONDS = 350;

const holder = byId("boards");
const mover = new Mover(holder, (move) => act("move", { move }));
/** @type {BrowserGame} */
let game;
let flipped = 0;
/** Counts requests, so that the answer to an older one is dropped. */
let requests = 0;

function drawTable() {
  const { rules, boards, board, team, actor, last } = game;
  drawBoards(holder, { rules, boards, team: team ^ flipped, active: actor === "none" ? -1 : board, you: team });
  mark(holder, "last", last);
  mover.offer(game);
}

/** @param {BrowserGame} game */
function drawNet({ net, outplayed, net_errors }) {
  return [
    `Your opponent is ${net}.`,
    ...outplayed.map((text) => `Passed over: ${text}.`),
    ...net_errors.map((text) => `Not used: ${text}.`),
  ].map((text) => html("div", {}, text));
}

function drawPanel() {
  const { id, options, log, actor, train, secret } = game;
  byId("status").textContent = statusText(game);
  byId("events").replaceChildren(...drawEvents(game));
  byId("log").replaceChildren(...drawLog(log));
  byId("log").scrollTop = byId("log").scrollHeight;
  byId("legal").replaceChildren(...options.map(({ text }) => html("option", { value: text })));
  const placeless = options.filter(({ from }) => from === "");
  byId("others").replaceChildren(
    ...placeless.map(({ move, text }) => on(html("button", { class: "primary" }, text), "click", () => act("move", { move }))),
  );
  control("undo").disabled = !game.can_undo;
  control("hint").disabled = actor !== "you";
  control("resign").disabled = actor === "none";
  byId("pgn").hidden = secret;
  byId("pgn").setAttribute("href", `api/play/pgn?id=${id}`);
  byId("net").replaceChildren(...drawNet(game));
  byId("advice").hidden = train === "";
  byId("train").textContent = train;
}

/** @param {BrowserGame} next */
function show(next) {
  if (next.id !== game?.id) drawGuide(byId("guide"), next.rules);
  game = next;
  sessionStorage.setItem("game", next.id);
  drawTable();
  drawPanel();
}

/** Shows an answer, and then each of the engine's replies. @param {Promise<BrowserGame>} answer */
async function follow(answer) {
  let next = await answer;
  const request = ++requests;
  while (request === requests) {
    show(next);
    if (next.actor !== "engine") return;
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
    [next] = await Promise.all([post("play/reply", { id: next.id }), pause]);
  }
}

/** @param {string} verb @param {Record<string, string>} fields */
function act(verb, fields = {}) {
  return follow(post(`play/${verb}`, { id: game.id, ...fields }));
}

/** @param {boolean} editing */
function showEditor(editing) {
  byId("editor").hidden = !editing;
  byId("game").hidden = editing;
}

/** @param {string} fen */
async function openEditor(fen) {
  await edit(control("variant").value, fen);
  showEditor(true);
}

/** A variant that starts from an empty board opens the editor. @param {string} fen */
async function newGame(fen) {
  const [variant, side, level] = ["variant", "side", "level"].map((id) => control(id).value);
  const answer = await post("play/new", { variant, side, level, fen });
  if (answer.needs_position) return openEditor("");
  flipped = 0;
  showEditor(false);
  await follow(answer);
}

async function hint() {
  const asked = game;
  /** @type {Move} */
  const { from, to, text } = await post("play/hint", { id: asked.id });
  if (asked !== game) return;
  mark(holder, "hinted", [from, to]);
  byId("events").replaceChildren(...drawEvents(game), html("span", { class: "chip on" }, `Hint: ${text}`));
}

/** Goes on with this tab's game, if the server still has it. */
export async function startPlay() {
  /** @type {{variants: string[], first: string, levels: number}} */
  const { variants, first, levels } = await get("variants");
  byId("variant").replaceChildren(...variants.map((name) => html("option", { value: name }, name)));
  byId("level").replaceChildren(...Array.from({ length: levels }, (_, i) => html("option", {}, String(i + 1))));
  control("level").value = String(Math.ceil(levels / 2));
  /** @type {BrowserGame | null} */
  const earlier = await get("play", { id: sessionStorage.getItem("game") ?? "" }).catch(() => null);
  control("variant").value = earlier?.rules.name ?? first;
  if (earlier) [control("side").value, control("level").value] = [["white", "black"][earlier.team], String(earlier.level)];
  await (earlier ? follow(Promise.resolve(earlier)) : newGame(""));
}

on(byId("setup"), "submit", () => newGame(""));
on(byId("variant"), "change", () => (game?.can_undo && game.actor !== "none" ? null : newGame("")));
on(byId("level"), "change", () => game && act("level", { level: control("level").value }));
on(byId("edit"), "click", () => openEditor(game?.rules.name === control("variant").value && !game.secret ? game.fen : ""));
on(byId("editor-form"), "submit", () => newGame(control("fen").value));
on(byId("cancel"), "click", () => showEditor(!game));
on(byId("undo"), "click", () => act("undo"));
on(byId("resign"), "click", () => act("resign"));
on(byId("hint"), "click", hint);
on(byId("flip"), "click", () => {
  flipped ^= 1;
  drawTable();
});
on(byId("entry"), "submit", async () => {
  const answer = await post("play/move", { id: game.id, move: control("typed").value.trim() });
  control("typed").value = "";
  await follow(answer);
});
