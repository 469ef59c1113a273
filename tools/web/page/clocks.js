// Shows the clocks running between the server's answers.
import { html } from "./dom.js";

const TICK_MILLISECONDS = 100;
const LOW_SECONDS = 10;

/** @param {number} seconds */
function clockText(seconds) {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {number} team */
export const drawClock = (team) => html("time", { class: "clock", "data-team": team });

export class Clocks {
  #holder;
  #onFlag;
  #timer = 0;

  /** @param {HTMLElement} holder @param {(team: number) => void} onFlag Hears once of a clock that runs out. */
  constructor(holder, onFlag) {
    this.#holder = holder;
    this.#onFlag = onFlag;
  }

  /** @param {Clock | undefined} clock As the server has just told it. */
  set(clock) {
    clearInterval(this.#timer);
    if (!clock) return;
    const since = performance.now();
    const tick = () => {
      const left = clock.left.map((seconds, team) => Math.max(seconds - (team === clock.running ? performance.now() - since : 0) / 1000, 0));
      this.#draw(left, clock.running);
      if (left[clock.running] !== 0) return;
      clearInterval(this.#timer);
      this.#onFlag(clock.running);
    };
    this.#timer = setInterval(tick, TICK_MILLISECONDS);
    tick();
  }

  /** @param {number[]} left @param {number} running */
  #draw(left, running) {
    for (const element of this.#holder.querySelectorAll(".clock")) {
      const team = Number(element.getAttribute("data-team"));
      element.textContent = clockText(left[team]);
      element.classList.toggle("running", team === running);
      element.classList.toggle("low", left[team] < LOW_SECONDS);
    }
  }
}
