// Turns clicks, drags and keys on a board into choices of places.
import { focusPlace } from "./board.js";
import { attempt } from "./dom.js";

const DRAG_PIXELS = 6;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {(place: string) => unknown} choose "" lets go of what is chosen.
 * @property {(place: string) => void} lift A drag has begun, and ends in choose().
 */

/** @param {EventTarget | null} target */
function placeAt(target) {
  return /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[data-place]") : null);
}

/** @param {HTMLElement} square @param {number[]} step */
function neighbour(square, [across, down]) {
  const row = /** @type {HTMLElement} */ (square.parentElement);
  const rows = [...(row.parentElement?.children ?? [])];
  return placeAt(rows[rows.indexOf(row) + down]?.children[[...row.children].indexOf(square) + across] ?? null);
}

/** @param {HTMLElement} origin */
function makeGhost(origin) {
  const ghost = /** @type {SVGElement} */ (origin.querySelector(".piece")?.cloneNode(true));
  ghost.classList.add("ghost");
  ghost.style.width = ghost.style.height = `${origin.offsetWidth}px`;
  origin.classList.add("lifted");
  return document.body.appendChild(ghost);
}

/** @param {HTMLElement} origin @param {PointerEvent} down @param {Listener} listener */
function followDrag(origin, down, listener) {
  const drag = new AbortController();
  const { signal } = drag;
  /** @type {SVGElement | null} */
  let ghost = null;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!ghost && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PIXELS) return;
    if (!ghost) listener.lift(origin.dataset.place ?? "");
    ghost ??= makeGhost(origin);
    ghost.style.left = `${event.clientX}px`;
    ghost.style.top = `${event.clientY}px`;
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    drag.abort();
    if (!ghost) return;
    ghost.remove();
    origin.classList.remove("lifted");
    // A drag that ends where it began leaves the piece chosen, as a click would.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    const target = event.type === "pointerup" ? placeAt(document.elementFromPoint(event.clientX, event.clientY)) : null;
    if (target !== origin) attempt(() => listener.choose(target?.dataset.place ?? ""));
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

/** Only places of the class "movable" can be dragged. @param {HTMLElement} holder @param {Listener} listener */
export function listen(holder, listener) {
  holder.addEventListener("click", (event) => {
    const place = placeAt(event.target)?.dataset.place;
    if (place) attempt(() => listener.choose(place));
  });
  holder.addEventListener("pointerdown", (event) => {
    const origin = placeAt(event.target);
    if (event.button === 0 && origin?.classList.contains("movable")) followDrag(origin, event, listener);
  });
  holder.addEventListener("keydown", (event) => {
    if (event.key === "Escape") listener.choose("");
    const square = placeAt(event.target);
    const chooses = event.key === "Enter" || event.key === " ";
    if (!square?.classList.contains("square") || !(chooses || event.key in ARROWS)) return;
    event.preventDefault();
    if (chooses) square.click();
    else focusPlace(neighbour(square, ARROWS[event.key]) ?? square);
  });
}
