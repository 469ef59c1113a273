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

  /** @param {string} place */
  #select(place) {
    const moves = this.#movesFrom(place);
    this.#selected = moves.length > 0 ? place : "";
    mark(this.#holder, "selected", [this.#selected]);
    mark(this.#holder, "target", moves.map(({ to, rook }) => (to === place ? rook : to)));
  }

  /** Castling is the king's move to its square, or to its rook. @param {string} place */
  async #choose(place) {
    if (place === "" || place === this.#selected || !this.#table) return this.#select("");
    const meant = [
      ...this.#movesFrom(this.#selected).filter(({ to, rook }) => to === place || rook === place),
      ...this.#movesFrom(place).filter(({ to }) => to === ""),
    ];
    this.#select(meant.length === 0 ? place : "");
    const move = meant.length > 1 ? await ask(meant, this.#table) : meant[0];
    if (move) await this.#play(move.move);
  }
}
