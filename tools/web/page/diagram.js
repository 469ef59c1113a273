// Draws where a piece can go from a square.
import { svg } from "./dom.js";
import { drawPiece } from "./pieces.js";

const [HOPPER, GRASSHOPPER] = [2, 3];
/** A hopper's hurdle is this many leaps away. */
const HURDLE = 2;

const [STRAIGHT, BENT, CROOKED] = [0, 1, 2];

/** @typedef {{files: number, ranks: number}} Size */

/** The leap that follows `last` and `leap` on a course that turns. @param {number} course @param {number[]} last @param {number[]} leap */
function leapAfter(course, [lastX, lastY], [x, y]) {
  if (course === BENT) return [x, y];
  if (course === CROOKED) return [lastX, lastY];
  // Two leaps turn by a right angle on a circle of eight, and by two on one of four.
  const left = Math.sign(lastX * y - lastY * x);
  return lastX * x + lastY * y === 0 ? [-lastX, -lastY] : [-left * lastY, left * lastX];
}

/** The squares of a step's leaps, up to the board's edge. @param {SidePiece} piece @param {Step} step @param {Size} size @param {number} origin */
function pathOf({ wraps, bounces }, step, { files, ranks }, origin) {
  const path = [];
  let [x, y, across, up] = [origin % files, Math.floor(origin / files), step.files, step.ranks];
  let { next } = step;
  while (path.length < files * ranks) {
    const [offFile, offRank] = [!wraps && (x + across < 0 || x + across >= files), y + up < 0 || y + up >= ranks];
    if (bounces && step.range > 1 && Math.abs(across) === 1 && Math.abs(up) === 1 && offFile !== offRank) {
      [across, up] = offFile ? [-across, up] : [across, -up];
    } else if (offFile || offRank) {
      break;
    }
    [x, y] = [(((x + across) % files) + files) % files, y + up];
    if (y * files + x === origin) break;
    path.push(y * files + x);
    if (step.course !== STRAIGHT) [[across, up], next] = [next, leapAfter(step.course, [across, up], next)];
  }
  return path;
}

/** By square, its class: "quiet", "capture" or "both", or "hurdle". @param {SidePiece} piece @param {Size} size @param {number} origin */
function reachOf(piece, size, origin) {
  /** @type {Map<number, string>} */
  const reach = new Map();
  for (const step of piece.steps.filter(({ from }) => from?.includes(origin) ?? true)) {
    const path = pathOf(piece, step, size, origin);
    const first = step.near_hurdle ? 1 : step.way >= HOPPER ? HURDLE : 0;
    const name = step.quiet && step.capture ? "both" : step.quiet ? "quiet" : "capture";
    if (first > 0 && path.length > first) reach.set(path[first - 1], "hurdle");
    for (const square of path.slice(first, first + (step.way === GRASSHOPPER ? 1 : step.range))) {
      if ([piece.region, step.to].some((region) => region?.includes(square) === false) || reach.get(square) === "hurdle") continue;
      reach.set(square, (reach.get(square) ?? name) === name ? name : "both");
    }
  }
  return reach;
}

/** Its owner sits at the bottom.
 * @param {Rules} rules @param {number} kind @param {number} color @param {SidePiece} piece @param {Size} size @param {number} origin */
export function drawDiagram(rules, kind, color, piece, size, origin) {
  const { files, ranks } = size;
  /** @param {number} square */
  const cornerOf = (square) => {
    const [file, rank] = [square % files, Math.floor(square / files)];
    return color === 0 ? { x: file, y: ranks - 1 - rank } : { x: files - 1 - file, y: rank };
  };
  const diagram = svg("svg", { class: "diagram", viewBox: `0 0 ${files} ${ranks}`, role: "img", "aria-label": "Its moves" });
  for (let square = 0; square < files * ranks; square++) {
    const shade = ((square % files) + Math.floor(square / files)) % 2 === 1 ? "light" : "dark";
    diagram.append(svg("rect", { class: shade, "data-square": square, ...cornerOf(square), width: 1, height: 1 }));
  }
  for (const [square, name] of reachOf(piece, size, origin)) {
    const { x, y } = cornerOf(square);
    diagram.append(svg("circle", { class: name, "data-square": square, cx: x + 0.5, cy: y + 0.5, r: name === "quiet" ? 0.16 : 0.27 }));
  }
  diagram.append(svg("svg", { ...cornerOf(origin), width: 1, height: 1 }, drawPiece(rules, kind, color)));
  return diagram;
}
