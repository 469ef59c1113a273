// The position editor.
import { get } from "./api.js";
import { drawBoards, mark } from "./board.js";
import { byId, control, html, on } from "./dom.js";
import { listen } from "./gestures.js";
import { drawPiece, pieceName } from "./pieces.js";

const holder = byId("editor-board");
/** @type {Position} */
let position;
/** The kind and colour that a click places. */
let brush = [0, 0];
/** The square that is being dragged from, or -1. */
let lifted = -1;

/** @param {Board} board @param {number} rank */
function rankText(board, rank) {
  const cells = Array.from({ length: board.files }, (_, file) => {
    const placed = board.pieces.find(([square]) => square === rank * board.files + file);
    return placed ? position.rules.kinds[placed[1]].codes[placed[2]] : " ";
  });
  return cells.join("").replace(/ +/g, (gap) => String(gap.length));
}

/** Hands are kept as they were typed. The server drops castling rights that cannot be. */
function writeFen() {
  const { board } = position;
  const ranks = Array.from({ length: board.ranks }, (_, y) => rankText(board, board.ranks - 1 - y));
  const hands = control("fen").value.match(/\[.*?\]/)?.[0] ?? "";
  control("fen").value = `${ranks.join("/")}${hands} ${control("to-move").value} KQkq - 0 1`;
}

function drawBoard() {
  drawBoards(holder, { rules: position.rules, boards: [position.board], team: 0, active: -1 });
  mark(holder, "movable", position.board.pieces.map(([square]) => `0:${square}`));
}

/** @param {Placed[]} pieces */
function setPieces(pieces) {
  position.board.pieces = pieces;
  writeFen();
  drawBoard();
}

/** @param {string} place */
function choose(place) {
  const square = Number(place.split(":")[1]);
  const { pieces } = position.board;
  const dragged = pieces.find(([at]) => at === lifted);
  const [kind, color] = dragged ? dragged.slice(1) : brush;
  const rest = pieces.filter(([at]) => at !== square && at !== lifted);
  const clears = !dragged && pieces.some(([at, k, c]) => at === square && k === kind && c === color);
  lifted = -1;
  if (Number.isInteger(square) && !clears) rest.push([square, kind, color, 0]);
  if (Number.isInteger(square) || dragged) setPieces(rest);
}

/** @param {number} kind @param {number} color */
function drawBrush(kind, color) {
  const title = pieceName(position.rules, kind, color);
  const pressed = String(kind === brush[0] && color === brush[1]);
  const button = html("button", { type: "button", title, "aria-label": title, "aria-pressed": pressed });
  button.append(drawPiece(position.rules, kind, color));
  return on(button, "click", () => {
    brush = [kind, color];
    for (const other of byId("palette").children) other.setAttribute("aria-pressed", String(other === button));
  });
}

/** @param {string} variant @param {string} fen "" for its start. */
export async function edit(variant, fen) {
  position = await get("position", { variant, fen });
  const { kinds } = position.rules;
  const brushes = [0, 1].flatMap((color) => kinds.flatMap(({ codes }, kind) => (codes[color] ? [[kind, color]] : [])));
  [brush] = brushes;
  byId("palette").replaceChildren(...brushes.map(([kind, color]) => drawBrush(kind, color)));
  control("fen").value = position.fen;
  control("to-move").value = "wb"[position.board.side];
  drawBoard();
}

listen(holder, { choose, lift: (place) => (lifted = Number(place.split(":")[1])) });
holder.addEventListener("pointerdown", () => (lifted = -1));
on(byId("to-move"), "change", writeFen);
on(byId("clear"), "click", () => setPieces([]));
on(byId("reset"), "click", () => edit(position.rules.name, ""));
on(byId("fen"), "change", () => edit(position.rules.name, control("fen").value));
