// Sets up a position to play from. The FEN in its field is the position; the board and the menus only change parts of it.
import { post } from "./api.js";
import { byId, control, html, messageOf, on, say, setOptions } from "./dom.js";
import { BoardEditor } from "./editor.js";
import { plainFen, rollOf, withAllBoards, withoutTurn, withRoll, withSide } from "./fen.js";

const fen = control("fen");
const editor = new BoardEditor(byId("editor-board"), byId("palette"), (text) => {
  fen.value = text;
  say("fen-note", "");
});
/** Names the variant. @type {import("./api.js").Fields} */
let source = {};

/** @param {Board[]} boards */
function drawSideMenus(boards) {
  return boards.map(({ side }, index) => {
    const select = /** @type {HTMLSelectElement} */ (html("select"));
    setOptions(select, [["w", "White"], ["b", "Black"]]);
    select.selectedIndex = side;
    on(select, "change", () => load(withSide(withAllBoards(fen.value, boards.length), index, select.value)));
    return html("label", {}, boards.length > 1 ? `To move on ${"AB"[index]}` : "To move", select);
  });
}

/** @param {Rules} rules */
function rollOptions({ faces, worst_move }) {
  const rolls = faces.map((face, i) => [String(i + 1), `${i + 1}: ${face}`]);
  return [["", "By chance"], ...rolls, ...(worst_move ? rolls.map(([roll, label]) => [`${roll}-worst`, `${label}, worst move`]) : [])];
}

/** @param {string} text "" for the variant's start. */
async function load(text) {
  /** @type {Position} */
  const position = await post("position", { ...source, fen: text });
  fen.value = position.fen;
  say("fen-note", "");
  editor.show({ ...position, fen: withAllBoards(position.fen, position.boards.length) });
  byId("to-move").replaceChildren(...drawSideMenus(position.boards));
  byId("roll-label").hidden = position.rules.faces.length === 0;
  setOptions(byId("roll"), rollOptions(position.rules));
  control("roll").value = rollOf(position.fen);
}

/** @param {import("./api.js").Fields} variant @param {string} text "" for its start. */
export function setUp(variant, text) {
  source = variant;
  return load(text);
}

/** Keeps as much of the position as the new variant can hold. @param {import("./api.js").Fields} variant */
export async function changeVariant(variant) {
  source = variant;
  const text = fen.value;
  // Only a game checks the fields about its turn.
  const fitting = await post("analysis/turn", { ...source, fen: text }).then(() => text, () => withoutTurn(text));
  try {
    await load(fitting).catch(() => load(plainFen(text)));
  } catch (error) {
    await load("");
    fen.value = text;
    say("fen-note", `The position does not fit this variant, whose start is shown. ${messageOf(error)}`);
  }
}

on(byId("roll"), "change", () => load(withRoll(fen.value, control("roll").value)));
on(byId("clear"), "click", () => editor.clear());
on(byId("reset"), "click", () => load(""));
on(fen, "change", () => load(fen.value));
