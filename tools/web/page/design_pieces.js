// Designs the pieces, and draws the moves of the chosen one.
import { takeOffStart } from "./design_board.js";
import { drawDiagram } from "./diagram.js";
import { button, byId, control, on } from "./dom.js";
import { draftText, onChecked, setField } from "./draft.js";
import { addControls } from "./fields.js";
import { drawPiece, sideOf } from "./pieces.js";

/** In Betza's notation. */
const TERM = /[a-z]*(?:\[[^\]]*\]|\(\d+,\d+\)|([A-Z])\1?)\d*/g;
const TERMS = Object.entries({
  K: "King",
  Q: "Queen",
  R: "Rook",
  B: "Bishop",
  N: "Knight",
  W: "One straight",
  F: "One diagonally",
  D: "Leap 2 straight",
  A: "Leap 2 diagonally",
  C: "Leap 3 by 1",
  Z: "Leap 3 by 2",
});

/** @type {PieceSpec[]} */
let pieces = [];
/** The last that made sense. @type {{rules: Rules, board: Board} | undefined} */
let compiled;
let chosen = "";
/** The diagram's square for the piece, or -1 for the middle. */
let origin = -1;

/** @returns {import("./textproto.js").PathStep[]} */
const chosenPath = () => [["pieces", chosen]];
const chosenSpec = () => pieces.find(({ name }) => name === chosen);
const kindOf = (/** @type {string} */ name) => compiled?.rules.kinds.findIndex((kind) => kind.name === name) ?? -1;

const showFields = addControls(
  byId("piece-fields"),
  [
    { label: "Moves, in Betza notation", path: "moves", type: "text" },
    {
      label: "Promotes to",
      path: "promotion.to",
      type: "list",
      attributes: { placeholder: "queen, rook" },
      after: () => chosenSpec()?.promotion?.region || setField([...chosenPath(), "promotion", "region"], '["rank -1"]'),
    },
    { label: "It is a king: check applies to it", path: "royal", type: "checkbox" },
  ],
  chosenPath,
);

/** @param {string} term */
function toggle(term) {
  const piece = /** @type {PieceSpec} */ (chosenSpec());
  const terms = [...(piece.moves?.match(TERM) ?? [])];
  // An atom that came straight after itself would make a rider.
  const added = [term, ...terms.filter((other) => !other.startsWith(term))];
  piece.moves = (terms.includes(term) ? terms.filter((other) => other !== term) : added).join("");
  setField([...chosenPath(), "moves"], JSON.stringify(piece.moves));
}

function drawMoves() {
  const kind = kindOf(chosen);
  if (!compiled || kind < 0) return byId("piece-diagram").replaceChildren();
  const { rules, board } = compiled;
  const color = rules.kinds[kind].sides[0] ? 0 : 1;
  const piece = sideOf(rules.kinds[kind], color);
  const middle = Math.floor((board.ranks - 1) / 2) * board.files + Math.floor((board.files - 1) / 2);
  const square = origin >= 0 && origin < board.files * board.ranks ? origin : middle;
  byId("piece-diagram").replaceChildren(drawDiagram(rules, kind, color, piece, board, square));
  byId("piece-text").textContent = piece.text.join(" ");
}

/** @param {string} name */
function drawTab(name) {
  const choose = () => {
    chosen = name;
    draw();
  };
  const tab = button(name, choose, { "aria-pressed": String(name === chosen) });
  if (compiled && kindOf(name) >= 0) tab.prepend(drawPiece(compiled.rules, kindOf(name), 0));
  return tab;
}

function draw() {
  if (!chosenSpec()) chosen = pieces[0]?.name ?? "";
  byId("piece-tabs").replaceChildren(...pieces.map(({ name }) => drawTab(name)));
  byId("piece").hidden = pieces.length === 0;
  showFields(chosenSpec());
  const terms = [...(chosenSpec()?.moves?.match(TERM) ?? [])];
  TERMS.forEach(([term], i) => (byId("piece-terms").children[i].ariaPressed = String(terms.includes(term))));
  drawMoves();
}

/** It gets the first free letter of its name, or else of the alphabet. */
function addPiece() {
  const name = control("new-piece").value.trim();
  if (name === "") throw new Error("Give the new piece a name.");
  if (pieces.some((piece) => piece.name.toLowerCase() === name.toLowerCase())) throw new Error(`There is a piece named ${name} already.`);
  const letters = `${name.toUpperCase()}ABCDEFGHIJKLMNOPQRSTUVWXYZ`.match(/[A-Z]/g) ?? [];
  const letter = letters.find((one) => pieces.every((piece) => piece.letter !== one));
  chosen = name;
  control("new-piece").value = "";
  setField([...chosenPath(), "letter"], JSON.stringify(letter ?? ""));
  setField([...chosenPath(), "moves"], '"W"');
  // The file may have taken a piece of that name out.
  if (/\bremove\b/.test(draftText())) setField([...chosenPath(), "remove"], "false");
}

function removePiece() {
  takeOffStart(compiled?.rules.kinds[kindOf(chosen)]?.sides.flatMap((side) => side?.code ?? []) ?? []);
  setField([...chosenPath(), "remove"], "true");
}

byId("piece-terms").append(...TERMS.map(([term, label]) => button(label, () => toggle(term))));
byId("piece-diagram").addEventListener("click", ({ target }) => {
  origin = Number(/** @type {Element} */ (target).getAttribute("data-square") ?? origin);
  drawMoves();
});
on(byId("add-piece"), "submit", addPiece);
on(byId("remove-piece"), "click", removePiece);
onChecked(({ spec, rules, board }) => {
  if (rules && board) compiled = { rules, board };
  if (!spec) return;
  pieces = spec.pieces ?? [];
  draw();
});
