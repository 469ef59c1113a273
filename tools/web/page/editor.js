// Boards on which pieces are placed, dragged and taken off.
import { drawBoards, mark, squareName } from "./board.js";
import { html, on } from "./dom.js";
import { changeRows, withSecondBoard } from "./fen.js";
import { listen } from "./gestures.js";
import { drawPiece, pieceName } from "./pieces.js";

/** @typedef {[board: number, square: number]} Spot */

/** Nothing for a place in a hand, or off the board. @param {string} place @returns {Spot | undefined} */
function spotOf(place) {
  const [board, square] = place.split(":").map(Number);
  return Number.isInteger(square) ? [board, square] : undefined;
}

export class BoardEditor {
  /** @type {Position | undefined} */
  #position;
  /** The kind and colour that a click places. */
  #brush = [0, 0];
  /** Where a drag began. @type {Spot | undefined} */
  #lifted;
  #holder;
  #palette;
  #onChange;

  /** @param {HTMLElement} holder @param {HTMLElement} palette @param {(fen: string) => void} onChange */
  constructor(holder, palette, onChange) {
    this.#holder = holder;
    this.#palette = palette;
    this.#onChange = onChange;
    listen(holder, { choose: (place) => this.#choose(place), lift: (place) => (this.#lifted = spotOf(place)) });
    holder.addEventListener("pointerdown", () => (this.#lifted = undefined));
  }

  /** @param {Position} position Its FEN must have a part for each of its boards. */
  show(position) {
    this.#position = position;
    const brushes = [0, 1].flatMap((color) => position.rules.kinds.flatMap(({ sides }, kind) => (sides[color] ? [[kind, color]] : [])));
    this.#brush = brushes.find((brush) => brush.join() === this.#brush.join()) ?? brushes[0];
    this.#palette.replaceChildren(...brushes.map((brush) => this.#drawBrush(position.rules, brush)));
    this.#draw(position);
  }

  clear() {
    const position = /** @type {Position} */ (this.#position);
    position.boards.forEach((board, index) => {
      for (const square of [...board.pieces.map(([at]) => at), ...board.walls]) this.#put(position, [index, square]);
    });
    this.#commit(position);
  }

  /** @param {Rules} rules @param {number[]} brush */
  #drawBrush(rules, brush) {
    const [kind, color] = brush;
    const title = pieceName(rules, kind, color);
    const attributes = { type: "button", title, "aria-label": title, "aria-pressed": String(brush === this.#brush) };
    const button = html("button", attributes, drawPiece(rules, kind, color));
    return on(button, "click", () => {
      this.#brush = brush;
      for (const other of this.#palette.children) other.ariaPressed = String(other === button);
    });
  }

  /** @param {Position} position */
  #draw({ rules, boards }) {
    drawBoards(this.#holder, { rules, boards, team: 0, active: -1 });
    mark(this.#holder, "movable", boards.flatMap(({ pieces }, index) => pieces.map(([square]) => `${index}:${square}`)));
  }

  /** @param {Position} position */
  #commit(position) {
    position.boards.forEach(({ second, files }, index) => {
      if (second) position.fen = withSecondBoard(position.fen, index, second.map((square) => squareName(square, files)));
    });
    this.#draw(position);
    this.#onChange(position.fen);
  }

  /** Returns the code that stood there.
   * @param {Position} position @param {Spot} spot @param {string} code @param {number[]} look Its kind, colour and marks. */
  #put(position, [index, square], code = "", [kind, color, marks] = []) {
    const board = position.boards[index];
    board.pieces = board.pieces.filter(([at]) => at !== square);
    board.walls = board.walls.filter((at) => at !== square);
    board.second &&= board.second.filter((at) => at !== square);
    if (code) board.pieces.push([square, kind, color, marks ?? 0]);
    let old = "";
    position.fen = changeRows(position.fen, index, board.ranks, (rows) => {
      [old] = rows[board.ranks - 1 - Math.floor(square / board.files)].splice(square % board.files, 1, code);
      return rows;
    });
    return old;
  }

  /** @param {string} place */
  #choose(place) {
    const [position, target, lifted] = [this.#position, spotOf(place), this.#lifted];
    this.#lifted = undefined;
    if (!position || (target && position.boards[target[0]].holes.includes(target[1]))) return;
    /** @param {Spot} spot */
    const lookAt = ([board, square]) => position.boards[board].pieces.find(([at]) => at === square)?.slice(1);
    if (lifted) {
      const look = lookAt(lifted);
      const onSecond = position.boards[lifted[0]].second?.includes(lifted[1]);
      const code = this.#put(position, lifted);
      if (target) this.#put(position, target, code, look);
      if (target && onSecond) position.boards[target[0]].second?.push(target[1]);
    } else if (target) {
      const [kind, color] = this.#brush;
      const clears = lookAt(target)?.slice(0, 2).join() === this.#brush.join();
      this.#put(position, target, clears ? "" : position.rules.kinds[kind].sides[color]?.code, this.#brush);
    }
    if (lifted || target) this.#commit(position);
  }
}
