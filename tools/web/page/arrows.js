// Draws moves on a board as arrows, and drops, walls and picks as rings.
import { svg } from "./dom.js";

const HEAD = 0.36;

/** In squares, from the board's top left. @param {Element} square */
function centreOf(square) {
  const row = /** @type {Element} */ (square.parentElement);
  return [[...row.children].indexOf(square) + 0.5, [...(row.parentElement?.children ?? [])].indexOf(row) + 0.5];
}

/** @param {number[]} from @param {number[]} to */
function drawArrow([x, y], [toX, toY]) {
  const length = Math.hypot(toX - x, toY - y);
  const neck = length - HEAD;
  const outline = `M0.2 -0.07H${neck}v-0.16L${length} 0L${neck} 0.23v-0.16H0.2z`;
  return svg("path", { d: outline, transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})` });
}

/** In place of the earlier ones. @param {HTMLElement} holder @param {{move: Move, name: string}[]} arrows Each with a class. */
export function drawArrows(holder, arrows) {
  for (const old of holder.querySelectorAll(".arrow")) old.remove();
  for (const { move, name } of arrows.toReversed()) {
    const from = holder.querySelector(`.square[data-place="${move.from}"]:not(.shadow)`);
    const target = move.to === move.from ? move.rook || move.via : move.to;
    const to = (from?.closest(".board") ?? holder).querySelector(`.square[data-place="${target}"]`) ?? from;
    const board = to?.closest(".board");
    if (!to || !board) continue;
    const [cx, cy] = centreOf(to);
    const shape = from && from !== to ? drawArrow(centreOf(from), [cx, cy]) : svg("circle", { cx, cy, r: 0.42 });
    const viewBox = `0 0 ${to.parentElement?.children.length} ${board.querySelectorAll("[role=row]").length}`;
    board.append(svg("svg", { class: `arrow ${name}`, viewBox, "aria-hidden": "true" }, shape));
  }
}
