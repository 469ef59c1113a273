// Designs the board and the start position.
import { byId } from "./dom.js";
import { onChecked, setField } from "./draft.js";
import { BoardEditor } from "./editor.js";
import { changeRows, resized } from "./fen.js";
import { addControls } from "./fields.js";

const USUAL_SIZE = 8;
const MOST_SQUARES = 256;

let fen = "";
const size = { files: USUAL_SIZE, ranks: USUAL_SIZE };

/** @param {string} text */
function setStart(text) {
  fen = text;
  setField(["start", "fen"], JSON.stringify(text));
}

/** On each board that the start has. @param {(rows: import("./fen.js").Rows) => import("./fen.js").Rows} change */
function changeStart(change) {
  const parts = fen.split("|");
  const ranks = parts[0].trim().split(/[\s[]/)[0].split("/").length;
  setStart(parts.reduce((text, _, board) => changeRows(text, board, ranks, change), fen));
}

/** @param {string[]} codes */
export function takeOffStart(codes) {
  changeStart((rows) => rows.map((row) => row.map((cell) => (codes.includes(cell) ? "" : cell))));
}

/** @param {"files" | "ranks"} way @param {string} label @param {number} min @param {number} max @returns {import("./fields.js").FieldControl} */
function sizeControl(way, label, min, max) {
  /** @param {HTMLInputElement} input */
  const after = (input) => {
    size[way] = Number(input.value);
    if (size.files * size.ranks <= MOST_SQUARES) changeStart((rows) => resized(rows, size.files, size.ranks));
  };
  return { label, path: `board.${way}`, type: "number", usual: USUAL_SIZE, attributes: { min, max }, after };
}

const SHUFFLES = [
  ["FIXED", "As it stands"],
  ["FISCHER", "Shuffled, as in Chess960"],
  ["ANY_ORDER", "Back rank in any order"],
  ["RANDOM_ARMY", "A random army"],
  ["RANDOM_ARMY_APART", "A random army, shuffled apart"],
  ["SCATTER", "Scattered"],
];

const editor = new BoardEditor(byId("start-board"), byId("start-palette"), setStart);
const showBoard = addControls(byId("board-fields"), [
  sizeControl("files", "Files", 1, 26),
  sizeControl("ranks", "Ranks", 2, 64),
  { label: "Start", path: "start.shuffle", type: "select", usual: "FIXED", options: SHUFFLES },
  { label: "The side edges join", path: "board.cylinder", type: "checkbox" },
]);

onChecked(({ spec, rules, board, start_fits }) => {
  byId("start-editor").inert = !start_fits;
  if (!spec) return;
  fen = spec.start?.fen ?? "";
  Object.assign(size, { files: USUAL_SIZE, ranks: USUAL_SIZE }, spec.board);
  showBoard(spec);
  if (rules && board && start_fits) editor.show({ rules, boards: [board], fen });
});
