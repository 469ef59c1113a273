// The view in which a person plays.
import { get, isPassing, post } from "./api.js";
import { drawArrows } from "./arrows.js";
import { Clocks } from "./clocks.js";
import { attempt, byId, control, messageOf, on, pause, say } from "./dom.js";
import { drawGuide } from "./guide.js";
import { drawOtherChoices, Mover } from "./mover.js";
import { listVariants, pickVariant } from "./picker.js";
import { noteAddress } from "./route.js";
import { changeVariant, setUp } from "./setup.js";
import { drawPanel, drawTable, showBoardInPlay } from "./table.js";
import { chosenTerms, showTerms } from "./terms.js";

// A quicker reply would be hard to follow.
const REPLY_DELAY_MILLISECONDS = 300;
const RETRY_MILLISECONDS = 1000;

const holder = byId("boards");
/** @param {string} move */
const playMove = (move) => act("move", { move });
const mover = new Mover(holder, playMove);
const clocks = new Clocks(holder, (team) => team === game?.team && game.actor === "you" && attempt(resync));
/** @type {BrowserGame | undefined} */
let game;
/** The variant of the next game, and perhaps a run and one of its nets. @type {import("./api.js").Fields} */
let source = {};
let flipped = 0;
/** Counts the answers that have been followed, so that an older one is dropped. */
let followed = 0;

/** @param {import("./api.js").Fields} chosen */
function setSource(chosen) {
  source = chosen;
  byId("variant").textContent = String(chosen.variant);
}

/** @param {boolean} editing */
function showEditor(editing) {
  byId("editor").hidden = !editing;
  byId("game").hidden = editing || !game;
}

/** @param {BrowserGame} shown */
function takeUp(shown) {
  flipped = 0;
  setSource({ variant: shown.variant, run: shown.run, net: shown.net_number });
  showTerms(shown);
  drawGuide(byId("guide"), shown.rules, shown.team ^ Math.max(shown.seat, 0));
  sessionStorage.setItem("game", shown.id);
  noteAddress("play", { game: shown.id });
  say("lost", "");
  showEditor(false);
}

/** @param {BrowserGame} next */
function show(next) {
  const isNew = next.id !== game?.id;
  game = next;
  if (isNew) takeUp(next);
  drawTable(next, flipped);
  drawPanel(next);
  mover.offer(next);
  clocks.set(next.clock);
  byId("others").replaceChildren(...drawOtherChoices(next.turn, playMove));
  // Typing needs the field in sight, rather than the board.
  if (next.actor === "you" && document.activeElement !== byId("typed")) showBoardInPlay();
}

/** Asks until the server answers, or something else is followed. @param {() => Promise<BrowserGame>} ask */
async function persist(ask) {
  for (const mine = followed; mine === followed; await pause(RETRY_MILLISECONDS)) {
    try {
      return await ask();
    } catch (error) {
      if (mine !== followed) break;
      byId("status").textContent = isPassing(error) ? "Waiting for the server…" : "The game cannot go on";
      say("instructions", messageOf(error));
      if (!isPassing(error)) break;
    }
  }
  return undefined;
}

/** Shows an answer, and then each of the net's replies. @param {BrowserGame | undefined} answer */
async function follow(answer) {
  if (!answer) return;
  const mine = ++followed;
  const { id } = answer;
  while (answer && mine === followed) {
    show(answer);
    if (answer.actor === "you" || answer.actor === "none") return;
    await pause(REPLY_DELAY_MILLISECONDS);
    if (mine === followed) answer = await persist(() => post("play/reply", { id }));
  }
}

async function resync() {
  const id = game?.id ?? "";
  await follow(await persist(() => get("play", { id })));
}

/** A request that got no answer may still have had its effect. @param {string} verb @param {import("./api.js").Fields} fields */
async function act(verb, fields = {}) {
  const id = game?.id ?? "";
  try {
    const answer = await post(`play/${verb}`, { id, ...fields });
    if (verb === "move") control("typed").value = "";
    if (id === game?.id) attempt(() => follow(answer));
  } catch (error) {
    if (!isPassing(error)) throw error;
    await resync();
  }
}

/** @param {string} fen */
async function openEditor(fen) {
  await setUp(source, fen);
  showEditor(true);
}

/** A variant that starts from an empty board opens the editor. @param {import("./api.js").Fields} fields */
async function newGame(fields = {}) {
  const answer = await post("play/new", { ...chosenTerms(), ...source, ...fields });
  await (answer.needs_position ? openEditor("") : follow(answer));
}

/** @param {string} id */
async function resume(id) {
  try {
    await follow(await get("play", { id }));
  } catch (error) {
    ++followed;
    game = undefined;
    sessionStorage.removeItem("game");
    showEditor(false);
    say("lost", messageOf(error));
  }
}

/** Opens the address's game, or begins one in its variant, or else goes on with this tab's. @param {URLSearchParams} address */
export async function showPlay(address) {
  if (address.has("variant")) {
    const { variant, run = "", net = "", ...rest } = Object.fromEntries(address);
    setSource({ variant, run, net });
    return newGame(rest);
  }
  const id = address.get("game") ?? sessionStorage.getItem("game");
  if (!source.variant) setSource({ variant: (await listVariants()).first });
  if (id === game?.id) return noteAddress("play", { game: id });
  await (id ? resume(id) : newGame());
}

async function chooseVariant() {
  const variant = await pickVariant();
  if (!variant) return;
  setSource({ variant });
  await (byId("editor").hidden ? newGame() : changeVariant(source));
}

async function hint() {
  const asked = game;
  /** @type {Move} */
  const move = await post("play/hint", { id: asked?.id ?? "" });
  if (!asked || asked !== game) return;
  drawArrows(holder, [{ move, name: "best" }]);
  say("instructions", `Hint: ${move.text}. ${asked.turn.series} ${asked.turn.instructions}`);
}

function leaveEditor() {
  if (game) takeUp(game);
  showEditor(false);
}

on(byId("setup"), "submit", () => newGame());
on(byId("variant"), "click", chooseVariant);
for (const id of ["side", "time"]) on(byId(id), "change", () => byId("editor").hidden && !game?.begun && newGame());
on(byId("level"), "change", () => game && game.actor !== "none" && act("level", { level: control("level").value }));
on(byId("edit"), "click", () => {
  if (game) setSource({ ...source, variant: game.rules.name });
  // The FEN of a game with secrets lacks them.
  return openEditor(game && !game.hiding ? game.fen : "");
});
on(byId("editor-form"), "submit", () => newGame({ fen: control("fen").value }));
on(byId("cancel"), "click", leaveEditor);
on(byId("undo"), "click", () => act("undo"));
on(byId("resign"), "click", () => act("resign"));
on(byId("hint"), "click", hint);
on(byId("flip"), "click", () => {
  flipped ^= 1;
  if (!game) return;
  drawTable(game, flipped);
  mover.offer(game);
});
on(byId("entry"), "submit", () => playMove(control("typed").value));
