// The view in which a position or a game is analysed.
import { post } from "./api.js";
import { drawArrows } from "./arrows.js";
import { percent } from "./chart.js";
import { attempt, button, byId, control, html, on, onFile, pause, say } from "./dom.js";
import { drawOtherChoices, Mover } from "./mover.js";
import { listVariants, pickVariant } from "./picker.js";
import { review } from "./review.js";
import { link, noteAddress } from "./route.js";
import { expectation, Viewer } from "./viewer.js";

// Stepping through a game starts no search until it comes to rest.
const REST_MILLISECONDS = 150;
const SEARCH_MILLISECONDS = [150, 1000];
const NO_TURN = { options: [], instructions: "", restricted: false, series: "" };

const holder = byId("analysis-boards");
const viewer = new Viewer(holder, byId("analysis-panel"), study);
const mover = new Mover(holder, play);
/** Names the variant, by itself or by a saved game. @type {Record<string, string>} */
let source = {};
/** The game as it was opened, and where the user's own moves left it. @type {{replay: Replay, cursor: number}} */
let mainLine;
/** Counts the positions shown, so that answers about an older one are dropped. */
let shown = 0;

function position() {
  const { fen, moves } = /** @type {Replay} */ (viewer.replay);
  return { ...source, fen, moves: moves.slice(0, viewer.cursor).join(" ") };
}

/** @param {Line} line */
function drawLine({ value, plies_to_win, first, texts }) {
  const score = plies_to_win === 0 ? percent(expectation(value)) : `${plies_to_win > 0 ? "White" : "Black"} wins`;
  const entry = button("", () => play(first.move));
  entry.append(html("b", {}, score), html("span", {}, texts.join(" ")));
  return html("li", {}, entry);
}

/** Offers the moves of the position on the board, and then searches it. */
async function study() {
  const mine = ++shown;
  const { rules, frames } = /** @type {Replay} */ (viewer.replay);
  const { boards, board } = frames[viewer.cursor];
  const asked = position();
  mover.offer({ rules, boards, board, turn: NO_TURN });
  byId("lines").replaceChildren();
  /** @type {{fen: string, turn: Turn}} */
  const { fen, turn } = await post("analysis/turn", asked);
  if (mine !== shown) return;
  mover.offer({ rules, boards, board, turn });
  byId("analysis-others").replaceChildren(...drawOtherChoices(turn, play));
  say("analysis-turn", `${turn.series} ${turn.instructions}`.trim());
  control("analysis-fen").value = fen;
  byId("analysis-play").setAttribute("href", link("play", { variant: rules.name, fen, side: boards[board].side ^ board ? "black" : "white" }));
  await pause(REST_MILLISECONDS);
  for (const milliseconds of SEARCH_MILLISECONDS) {
    if (mine !== shown) return;
    /** @type {{net: string, lines: Line[]}} */
    const { net, lines } = await post("analysis/lines", { ...asked, milliseconds });
    if (mine !== shown) return;
    byId("lines").replaceChildren(...lines.map(drawLine));
    byId("analysis-net").textContent = `White's expected score, by ${net}.`;
    drawArrows(holder, lines.map(({ first }, i) => ({ move: first, name: i === 0 ? "best" : "other" })));
  }
}

/** @param {Replay} replay @param {number} cursor */
function load(replay, cursor) {
  byId("analysed").hidden = false;
  byId("main-line").hidden = replay === mainLine.replay || mainLine.replay.moves.length === 0;
  byId("analysis-title").textContent = replay.rules.name + (replay.result === "*" ? "" : `: ${replay.result}`);
  viewer.load(replay, cursor);
  attempt(() => review(viewer, source));
}

/** A move that the game did not have begins a variation. @param {string} move */
async function play(move) {
  const [before, cursor] = [/** @type {Replay} */ (viewer.replay), viewer.cursor];
  /** @type {Replay} */
  const replay = await post("analysis/move", { ...position(), move });
  if (before !== viewer.replay) return;
  control("analysis-typed").value = "";
  if (replay.moves.join() === before.moves.slice(0, cursor + 1).join()) return viewer.seek(cursor + 1);
  if (before === mainLine.replay) mainLine.cursor = cursor;
  replay.frames.splice(0, cursor, ...before.frames.slice(0, cursor));
  load(replay, Infinity);
}

/** @param {Record<string, string>} from @param {string} text @param {number} number Of the game in the text. */
async function open(from, text, number = 1) {
  /** @type {Replay} */
  const replay = await post("analysis/open", { ...from, text, number });
  source = from.game ? from : { variant: replay.rules.name };
  byId("analysis-variant").textContent = replay.rules.name;
  byId("game-number-label").hidden = (replay.games ?? 0) < 2;
  byId("game-count").textContent = `of ${replay.games}`;
  Object.assign(control("game-number"), { max: replay.games ?? 1, value: number });
  noteAddress("analysis", source);
  mainLine = { replay, cursor: 0 };
  load(replay, replay.moves.length);
}

const chosenVariant = () => ({ variant: byId("analysis-variant").textContent ?? "" });

/** @param {number} number */
const openText = (number) => open(chosenVariant(), control("analysis-text").value, number);

/** @param {URLSearchParams} address */
export async function showAnalysis(address) {
  const [game, variant] = [address.get("game"), address.get("variant")];
  if (game) return open({ game }, "");
  if (viewer.replay && (variant ?? source.variant) === source.variant) return noteAddress("analysis", source);
  await open({ variant: variant ?? (await listVariants()).first }, "");
}

on(byId("analysis-variant"), "click", async () => {
  const variant = await pickVariant();
  if (!variant) return;
  byId("analysis-variant").textContent = variant;
  await open({ variant }, "");
});
on(byId("analysis-form"), "submit", () => openText(1));
on(byId("game-number"), "change", () => openText(Number(control("game-number").value)));
onFile("analysis-file", (text) => {
  control("analysis-text").value = text;
  return openText(1);
});
on(byId("analysis-entry"), "submit", () => play(control("analysis-typed").value));
on(byId("main-line"), "click", () => load(mainLine.replay, mainLine.cursor));
