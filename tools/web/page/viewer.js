// Steps through a game: its boards, a graph of White's expected score, and its moves.
import { drawBoards, mark } from "./board.js";
import { drawChart, percent } from "./chart.js";
import { attempt, button, html, on } from "./dom.js";
import { drawEvent, drawLogEntry } from "./story.js";

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {number} value For White, from -1 to 1. */
export const expectation = (value) => (1 + value) / 2;

export class Viewer {
  /** @type {Replay | undefined} */
  replay;
  cursor = 0;
  #team = 0;
  #boards;
  #onSeek;
  #graph = html("div", { class: "graph" });
  #slider = /** @type {HTMLInputElement} */ (html("input", { type: "range", min: 0, value: 0, "aria-label": "Move" }));
  #told = html("ul", { class: "events", "aria-live": "polite" });
  #list = html("ol", { class: "log", "aria-label": "Moves" });

  /** @param {HTMLElement} boards @param {HTMLElement} panel @param {() => unknown} onSeek Hears of each drawing of the boards. */
  constructor(boards, panel, onSeek) {
    this.#boards = boards;
    this.#onSeek = onSeek;
    const back = button("←", () => this.seek(this.cursor - 1), { "aria-label": "Previous move" });
    const forward = button("→", () => this.seek(this.cursor + 1), { "aria-label": "Next move" });
    const flip = button("Flip", () => {
      this.#team ^= 1;
      this.seek(this.cursor);
    });
    panel.append(html("div", { class: "row stepper" }, back, this.#slider, forward, flip), this.#told, this.#graph, this.#list);
    on(this.#slider, "input", () => this.seek(Number(this.#slider.value)));
    addEventListener("keydown", (event) => {
      const taken = event.target instanceof Element && event.target.matches("input, select, textarea, .square:focus-visible");
      if (taken || !(event.key in KEY_STEPS) || !this.replay || !panel.checkVisibility()) return;
      event.preventDefault();
      this.seek(this.cursor + KEY_STEPS[event.key]);
    });
  }

  /** @param {Replay} replay @param {number} cursor */
  load(replay, cursor) {
    this.replay = replay;
    this.#slider.max = String(replay.frames.length - 1);
    const entries = replay.frames.map(({ event }, i) => on(drawLogEntry(event), "click", () => this.seek(i)));
    entries.forEach((entry, i) => (entry.hidden = replay.frames[i].event.type === ""));
    this.#list.replaceChildren(...entries);
    this.seek(cursor);
  }

  /** @param {number} cursor */
  seek(cursor) {
    const { rules, frames, ending } = /** @type {Replay} */ (this.replay);
    this.cursor = Math.max(0, Math.min(cursor || 0, frames.length - 1));
    this.#slider.value = String(this.cursor);
    const { boards, board, last, event } = frames[this.cursor];
    const over = this.cursor === frames.length - 1 && ending !== "";
    drawBoards(this.#boards, { rules, boards, team: this.#team, active: over ? -1 : board });
    mark(this.#boards, "last", last);
    mark(this.#boards, "blast", event.blast);
    this.#told.replaceChildren(event.type ? drawEvent(event) : "", over ? html("li", {}, html("b", {}, ending)) : "");
    const entries = /** @type {HTMLElement[]} */ ([...this.#list.children]);
    entries.forEach((entry, i) => (entry.ariaCurrent = i === this.cursor ? "true" : null));
    this.#list.scrollTop = entries[this.cursor].offsetTop - this.#list.clientHeight / 2;
    this.drawVerdicts();
    attempt(this.#onSeek);
  }

  /** Call this when the frames' values or faults have changed. */
  drawVerdicts() {
    const { frames } = /** @type {Replay} */ (this.replay);
    const valued = frames.flatMap(({ value, fault }, x) => (typeof value === "number" ? [{ x, y: expectation(value), name: fault ?? "" }] : []));
    const flags = valued.filter(({ name }) => name !== "");
    const axes = { x: String, y: percent, holds: [0, 1], cursor: this.cursor, last: frames.length - 1, flags, seek: this.seek.bind(this) };
    this.#graph.hidden = frames.length < 2;
    this.#graph.replaceChildren(drawChart("White's expected score", [{ name: "", points: valued.map(({ x, y }) => [x, y]) }], axes));
    frames.forEach(({ fault }, i) => fault && this.#list.children[i + 1]?.classList.add(fault));
  }
}
