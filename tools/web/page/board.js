// Draws boards and hands. Each square and each piece in hand has a `data-place`.
import { html } from "./dom.js";
import { drawPiece, drawWall, pieceName, sideOf } from "./pieces.js";

/**
 * @typedef {object} Scene
 * @property {Rules} rules
 * @property {Board[]} boards
 * @property {number} team The one at the bottom.
 * @property {number} active The board in play, or -1.
 * @property {(board: number, color: number) => (Node | string)[]} [seat] What follows a seat's name.
 */

/** @param {number} file */
const fileName = (file) => String.fromCharCode("a".charCodeAt(0) + file);

/** @param {number} square @param {number} files */
export const squareName = (square, files) => `${fileName(square % files)}${Math.floor(square / files) + 1}`;

/** Draws what stands on a square, and names it.
 * @param {HTMLElement} square @param {Rules} rules @param {Board} board @param {number} number @param {boolean} second */
function fillSquare(square, rules, board, number, second) {
  if (board.holes.includes(number)) {
    square.classList.add("hole");
    return "hole";
  }
  if (board.fog?.includes(number)) {
    square.classList.add("fog");
    return "in fog";
  }
  if (board.walls.includes(number)) {
    const name = board.duck ? "duck" : "wall";
    square.append(drawWall(name));
    return name;
  }
  const placed = board.pieces.find(([at]) => at === number);
  if (!placed) return "";
  const [, kind, color, marks] = placed;
  const name = pieceName(rules, kind, color, marks);
  square.append(drawPiece(rules, kind, color, marks));
  if ((board.second?.includes(number) ?? false) !== second) {
    square.classList.add("shadow");
    return "taken on the other board";
  }
  square.classList.add("occupied");
  square.classList.toggle("check", board.checked.includes(number));
  square.classList.toggle("gate", board.gates.includes(number));
  square.title = `${name}. ${sideOf(rules.kinds[kind], color).text.join(" ")}`;
  return name;
}

/** A square has the same place on both of Alice's boards, since only one piece can have it.
 * @param {Scene} scene @param {number} index @param {number} file @param {number} rank @param {boolean} second */
function drawSquare({ rules, boards }, index, file, rank, second) {
  const board = boards[index];
  const number = rank * board.files + file;
  const square = html("div", { role: "gridcell", class: "square", tabindex: -1, "data-place": `${index}:${number}` });
  square.classList.toggle("light", (file + rank) % 2 === 1);
  board.goals.forEach((goal, color) => square.classList.toggle(`goal-${color}`, goal.includes(number)));
  const content = fillSquare(square, rules, board, number, second);
  square.setAttribute("aria-label", `${squareName(number, board.files)} ${content}`.trim());
  return square;
}

/** @param {Scene} scene @param {number} index @param {number} bottom The colour there. @param {boolean} second */
function drawGrid(scene, index, bottom, second = false) {
  const { files, ranks, cylinder } = scene.boards[index];
  const grid = html("div", { role: "grid", class: cylinder ? "board cylinder" : "board", "aria-label": second ? "Second board" : "Board" });
  for (let y = 0; y < ranks; y++) {
    const row = grid.appendChild(html("div", { role: "row" }));
    const rank = bottom === 0 ? ranks - 1 - y : y;
    for (let x = 0; x < files; x++) {
      const file = bottom === 0 ? x : files - 1 - x;
      const square = row.appendChild(drawSquare(scene, index, file, rank, second));
      if (x === 0) square.append(html("small", { class: "rank" }, String(rank + 1)));
      if (y === ranks - 1) square.append(html("small", { class: "file" }, fileName(file)));
      if (x === 0 && y === ranks - 1) square.tabIndex = 0;
    }
  }
  return grid;
}

/** A player's name and hand. @param {Scene} scene @param {number} index @param {number} color */
function drawRail({ rules, boards, active, seat }, index, color) {
  const board = boards[index];
  const words = [["White", "Black"][color] + (boards.length > 1 ? ` ${"AB"[index]}` : "")];
  const checks = board.checks_left[color];
  if (checks > 0) words.push(`${checks} ${checks === 1 ? "check" : "checks"} to win`);
  if (board.ticks) words.push(`${board.ticks[color]} ${board.ticks[color] === 1 ? "tick" : "ticks"}`);
  const moving = index === active && board.side === color;
  const who = html("span", { class: moving ? "who moving" : "who" }, words.join(" · "), ...(seat?.(index, color) ?? []));
  const rail = html("div", { class: "rail" }, who);
  for (const [count, kind, owner, marks] of board.hands) {
    if (owner !== color) continue;
    const title = `${count || "Any number"} in hand: ${pieceName(rules, kind, color, marks)}`;
    const place = `${index}:${color},${kind},${marks}`;
    const held = html("button", { type: "button", class: "held", title, "aria-label": title, "data-place": place });
    held.append(drawPiece(rules, kind, color, marks), count === 1 ? "" : html("b", {}, String(count || "∞")));
    rail.append(held);
  }
  return rail;
}

/** @param {HTMLElement} holder */
function placesIn(holder) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (holder.querySelectorAll("[data-place]"))];
}

/** Makes it the one square of its board that Tab stops at. @param {HTMLElement} element */
export function focusPlace(element) {
  const stop = element.closest(".board")?.querySelector("[tabindex='0']");
  stop?.setAttribute("tabindex", "-1");
  element.tabIndex = 0;
  element.focus({ preventScroll: true });
}

/** @param {Board} board @param {boolean} active @param {HTMLElement[]} parts */
function drawSeat({ files, ranks }, active, ...parts) {
  const seat = html("div", { class: active ? "seat active" : "seat" }, ...parts);
  seat.style.setProperty("--files", String(files));
  seat.style.setProperty("--ranks", String(ranks));
  return seat;
}

/** Keeps the focus where it was. @param {HTMLElement} holder @param {Scene} scene */
export function drawBoards(holder, scene) {
  const focused = placesIn(holder).find((element) => element === document.activeElement);
  const seatNumber = [...holder.children].findIndex((seat) => seat.contains(focused ?? null));
  const seats = scene.boards.flatMap((board, index) => {
    const bottom = scene.team ^ index;
    const active = scene.boards.length > 1 && index === scene.active;
    const seat = drawSeat(board, active, drawRail(scene, index, 1 - bottom), drawGrid(scene, index, bottom), drawRail(scene, index, bottom));
    if (!board.second) return [seat];
    const title = html("div", { class: "rail" }, html("span", { class: "who" }, "Second board"));
    return [seat, drawSeat(board, active, title, drawGrid(scene, index, bottom, true))];
  });
  holder.replaceChildren(...seats);
  const again = focused && placesIn(seats[seatNumber] ?? holder).find((element) => element.dataset.place === focused.dataset.place);
  if (again) focusPlace(again);
}

/** Gives a class to these places alone. @param {HTMLElement} holder @param {string} name @param {string[]} places */
export function mark(holder, name, places) {
  for (const element of placesIn(holder)) element.classList.toggle(name, places.includes(element.dataset.place ?? ""));
}
