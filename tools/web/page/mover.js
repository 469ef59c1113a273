// Finds the move that a player means by the places that it chooses.
import { mark } from "./board.js";
import { button, byId, html } from "./dom.js";
import { listen } from "./gestures.js";
import { drawPiece } from "./pieces.js";

/** Asks which of several moves between two squares is meant.
 * @param {Move[]} moves @param {Table} table @returns {Promise<Move | undefined>} */
function ask(moves, { rules, boards, board }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("choice"));
  const buttons = moves.map(({ move, text, becomes }) =>
    html("button", { value: move }, becomes < 0 ? "" : drawPiece(rules, becomes, boards[board].side), text),
  );
  byId("choices").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(moves.find(({ move }) => move === dialog.returnValue)), { once: true });
  });
}

/** @param {Move} move */
const targetOf = ({ from, to, rook }) => (to === from && rook ? rook : to);

/** For the choices that have no place on the board. @param {Turn} turn @param {(move: string) => unknown} play */
export function drawOtherChoices({ options }, play) {
  return options.filter(({ from }) => from === "").map(({ move, text }) => button(text, () => play(move), { class: "primary" }));
}

export class Mover {
  /** @type {Table | null} */
  #table = null;
  #selected = "";
  #holder;
  #play;

  /** @param {HTMLElement} holder @param {(move: string) => Promise<void>} play */
  constructor(holder, play) {
    this.#holder = holder;
    this.#play = play;
    listen(holder, { choose: (place) => this.#choose(place), lift: (place) => this.#select(place) });
  }

  /** Call this after each drawing of the boards. @param {Table} table */
  offer(table) {
    this.#table = table;
    const { options, restricted } = table.turn;
    const origins = options.filter(({ to }) => to !== "").map(({ from }) => from);
    mark(this.#holder, "offered", options.filter(({ to }) => to === "").map(({ from }) => from));
    mark(this.#holder, "movable", origins);
    mark(this.#holder, "allowed", restricted ? origins : []);
    this.#select("");
  }

  /** @param {string} place */
  #movesFrom(place) {
    return place === "" ? [] : (this.#table?.turn.options ?? []).filter(({ from }) => from === place);
  }

  /** The piece in hand that every move begins with, or else "". */
  #onlyDrop() {
    const origins = new Set(this.#table?.turn.options.map(({ from }) => from).filter(Boolean));
    return origins.size === 1 ? ([...origins].find((place) => place.includes(",")) ?? "") : "";
  }

  /** @param {string} place */
  #select(place) {
    this.#selected = this.#movesFrom(place).length > 0 ? place : this.#onlyDrop();
    mark(this.#holder, "selected", [this.#selected]);
    mark(this.#holder, "target", this.#movesFrom(this.#selected).map(targetOf));
  }

  /** Castling is the king's move to its square, or to its rook. A move on the spot is always asked about. @param {string} place */
  async #choose(place) {
    if (place === "" || !this.#table) return this.#select("");
    const again = place === this.#selected;
    const moves = this.#movesFrom(this.#selected).filter((move) => [targetOf(move), move.rook, move.via].includes(place));
    const meant = moves.length > 0 || again ? moves : this.#movesFrom(place).filter(({ to }) => to === "");
    this.#select(meant.length === 0 && !again ? place : "");
    const move = meant.length > (again ? 0 : 1) ? await ask(meant, this.#table) : meant[0];
    if (move) await this.#play(move.move);
  }
}
