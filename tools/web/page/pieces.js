// Draws pieces, on a square of 100 by 100.
import { svg } from "./dom.js";

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @param {number} y @param {number} width */
const collar = (y, width) => `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;

const BASE = "M24 88h52a3 3 0 0 0 3-3v-3a6 6 0 0 0-6-6H27a6 6 0 0 0-6 6v3a3 3 0 0 0 3 3z";
const HORSE =
  "M30 76c0-13 13-17 17-30-4 4-9 5-13 6l-7 7c-3 2-6 1-9-1-3-3-4-6-2-9l13-21c1-3 4-5 7-7l1-10 9 7c19 0 31 17 29 58z";
const SMALL_HORSE =
  "M36 58c1-8 9-10 12-19-3 3-7 4-10 5l-6 5c-5 2-10-3-8-7l11-17 5-5 1-9 8 6c15 0 21 14 18 41z";
const EYE = disc(35, 33, 1);
const SMALL_EYE = disc(39, 29, 0.8);
const MITRE = "M50 19c-11 9-19 18-19 28 0 7 4 11 8 13h22c4-2 8-6 8-13 0-10-8-19-19-28z";
const STEM = "M35 76c5-4 8-8 8-12h14c0 4 3 8 8 12z";
const CROWN = "M29 76 16 32l19 21-2-29 12 27 5-31 5 31 12-27-2 29 19-21-13 44z";
const JEWELS = [disc(15, 29, 4.5), disc(32, 20, 4.5), disc(50, 16, 4.5), disc(68, 20, 4.5), disc(85, 29, 4.5)];

/** By look: the outlines from back to front, and then the lines drawn on them.
 * @type {Record<string, [string[], string]>} */
const LOOKS = {
  pawn: [["M33 76c8-7 11-15 11-25h12c0 10 3 18 11 25z", disc(50, 33, 12), collar(44, 22), BASE], ""],
  knight: [[HORSE, BASE], `${EYE}M53 27c10 5 14 19 14 40`],
  bishop: [[STEM, MITRE, disc(50, 15, 4.5), collar(59, 26), BASE], "M50 35v16M43 42h14"],
  rook: [["M31 76l4-36h30l4 36z", "M28 17h10v8h7v-8h10v8h7v-8h10v17l-7 6H35l-7-6z", BASE], "M38 40h24"],
  queen: [[CROWN, ...JEWELS, BASE], "M32 67c12-4 24-4 36 0"],
  king: [
    [
      "M47 7h6v6h6v6h-6v11h-6V19h-6v-6h6z",
      "M50 27c-7 0-10 6-9 12l9 18 9-18c1-6-2-12-9-12z",
      "M31 76c-2-9-15-16-15-28 0-8 7-13 14-13 9 0 16 7 20 16 4-9 11-16 20-16 7 0 14 5 14 13 0 12-13 19-15 28z",
      BASE,
    ],
    "M33 68c11-4 23-4 34 0M50 54v10",
  ],
  fers: [[STEM, "M50 22 70 43 57 61H43L30 43z", disc(50, 18, 4.5), collar(59, 26), BASE], "M44 37l12 12M56 37 44 49"],
  wazir: [[STEM, "M33 27h34v24l-8 10H41l-8-10z", disc(50, 22, 4.5), collar(59, 26), BASE], "M50 35v16M42 43h16"],
  alfil: [
    [
      "M40 76l2-20-9-4c-1 7-1 13-4 17-3 5-11 5-14-1l6-4c2 1 3 0 3-3-1-12-4-22 3-32 9-13 31-11 40-2 10 10 9 30 8 49z",
      "M52 29c12-6 21 4 18 16-2 9-9 13-14 11-4-6-6-17-4-27z",
      BASE,
    ],
    disc(37, 36, 1),
  ],
  archbishop: [[STEM, SMALL_HORSE, collar(57, 32), BASE], `${SMALL_EYE}M57 32v14M51 38h12`],
  chancellor: [[SMALL_HORSE, "M27 54h10v6h8v-6h10v6h8v-6h10v14l-5 8H32l-5-8z", BASE], SMALL_EYE],
  amazon: [[SMALL_HORSE, "M29 76l-9-25 15 9 4-9 11 9 11-9 4 9 15-9-9 25z", BASE], SMALL_EYE],
  camel: [
    ["M34 76c-6-10-7-24-6-38l-12 1c-6-1-6-9-1-11l12-7 7-3 1 5c6 5 3 17 7 26 4-3 5-19 13-19 5 0 6 9 9 9s3-7 7-7c9 0 12 28 4 44z", BASE],
    disc(27, 28, 0.8),
  ],
  zebra: [[HORSE, BASE], `${EYE}M55 25l-7 9M65 36l-11 6M69 49H53M71 62l-25-3M66 71l-26-3`],
  giraffe: [
    ["M42 16l1-9h5l-1 10z", "M36 76c6-16 8-29 7-43l-16 3c-6 0-8-7-3-10l16-11 11 1 9-4-4 11c2 20 7 38 14 53z", BASE],
    `${disc(40, 23, 0.8)}${disc(50, 42, 1.3)}${disc(53, 55, 1.8)}${disc(47, 66, 1.8)}${disc(59, 67, 1.5)}`,
  ],
  gnu: [
    [
      "M30 76l6-28h28l6 28z",
      "M50 27C40 17 31 31 25 27c-3-3-1-9 3-15C14 17 11 34 24 39c7 2 17-1 26-1s19 3 26 1c13-5 10-22-4-27 4 6 6 12 3 15-6 4-15-10-25 0z",
      "M36 33h28l-3 22 1 10c0 7-24 7-24 0l1-10z",
      BASE,
    ],
    `${disc(43, 43, 0.8)}${disc(57, 43, 0.8)}M45 63h2M53 63h2`,
  ],
  mage: [["M32 68 47 22 66 12l-7 16 9 40z", collar(67, 54), BASE], "M50 44v14M44 48l12 6M56 48l-12 6"],
  medusa: [
    [
      STEM,
      "M36 44C20 44 27 30 14 28c14-8 14 6 25 6-9-10 1-14-8-22 16 1 9 14 16 17-3-9 7-11 3-21 11 8 2 15 5 22 8-3 2-15 16-16-8 8 1 13-9 21 11 0 10-14 24-7-13 2-6 16-22 16z",
      disc(50, 47, 17),
      BASE,
    ],
    "M41 44l5 2M59 44l-5 2M46 55h8",
  ],
  pyramid: [["M50 14 90 80 58 88 10 80z"], "M50 14l8 74M37 36l15 2M24 58l30 4"],
  bomb: [["M53 30l7-10 12 8-6 11z", disc(47, 58, 28)], "M67 23c4-9 11-3 15-10M31 55c1-7 5-12 12-14"],
  germ: [
    ["M50 22c10-6 20 2 20 10 12 4 12 18 6 24 4 12-8 22-18 18-8 8-22 4-24-6-12-2-16-16-8-24-2-14 12-24 24-22z"],
    disc(44, 44, 4) + disc(60, 54, 3) + disc(46, 61, 1.5),
  ],
  token: [["M30 76l4-14h32l4 14z", disc(50, 41, 27), BASE], ""],
};

/** As the looks are. @type {Record<string, [string[], string]>} */
const WALLS = {
  duck: [
    ["M24 28 7 36l17 6z", "M30 48C12 60 16 85 42 85h16c22 0 32-17 31-40-9 8-22 11-40 4z", disc(38, 33, 17)],
    `${disc(34, 29, 1.2)}M44 64c6 11 21 10 28-1`,
  ],
  wall: [["M8 14h84v72H8z"], "M8 38h84M8 62h84M50 14v24M29 38v24M71 38v24M50 62v24"],
};

/** In the order of their bits. The last is for a promoted piece. */
const MARKS = [
  { sign: "i", name: "intelligent" },
  { sign: "?", name: "with a ring" },
  { sign: "^", name: "with a cloak" },
  { sign: "J", name: "with a jumper" },
  { sign: "~", name: "promoted" },
];

/** That colour's piece of a kind, or the other's if it has none. @param {Kind} kind @param {number} color */
export const sideOf = (kind, color) => /** @type {SidePiece} */ (kind.sides[color] ?? kind.sides[1 - color]);

/** @param {number} marks */
const marksIn = (marks) => MARKS.filter((_, bit) => marks & (1 << bit));

/** @param {string} text @param {number} y @param {string} classes */
function badge(text, y, classes) {
  const width = 16 + 13 * text.length;
  return [
    svg("rect", { class: classes, x: 98 - width, y, width, height: 29, rx: 14 }),
    svg("text", { x: 98 - width / 2, y: y + 15, "font-size": 22 }, text),
  ];
}

/** A kind that looks like an earlier one bears its letter.
 * @param {Rules} rules @param {number} index @param {number} color @param {number} marks */
export function drawPiece(rules, index, color, marks = 0) {
  const kind = rules.kinds[index];
  const [outlines, detail] = LOOKS[kind.look] ?? LOOKS.token;
  const owner = kind.ownerless ? "nobody" : ["white", "black"][color];
  const piece = svg(
    "svg",
    { class: `piece ${owner}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    ...outlines.map((d) => svg("path", { d })),
    svg("path", { class: "detail", d: detail }),
  );
  if (kind.look === "token") {
    const size = kind.letter.length > 2 ? 20 : 32;
    piece.append(svg("text", { class: "engraved", x: 50, y: 42, "font-size": size }, kind.letter));
  } else if (rules.kinds.findIndex((other) => other.look === kind.look) < index) {
    piece.append(...badge(kind.letter, 68, "badge"));
  }
  if (marks !== 0) piece.append(...badge(marksIn(marks).map((mark) => mark.sign).join(""), 2, "badge mark"));
  return piece;
}

/** @param {"duck" | "wall"} name */
export function drawWall(name) {
  const [outlines, detail] = WALLS[name];
  const paths = [...outlines.map((d) => svg("path", { d })), svg("path", { class: "detail", d: detail })];
  return svg("svg", { class: `piece ${name}`, viewBox: "0 0 100 100", "aria-hidden": "true" }, ...paths);
}

/** @param {Rules} rules @param {number} index @param {number} color @param {number} marks */
export function pieceName(rules, index, color, marks = 0) {
  const kind = rules.kinds[index];
  const name = kind.ownerless ? kind.name : `${["white", "black"][color]} ${kind.name}`;
  return [name, ...marksIn(marks).map((mark) => mark.name)].join(", ");
}
