// Changes one part of a FEN, and leaves the rest as it was written.

const TOKEN = /\d+|\*|(?:\([^)]*\)|\+?[A-Za-z])~?/g;

/** @typedef {string[][]} Rows From the top; "" is an empty square. */

/** @param {string} fen @param {number} board @param {(words: string[]) => void} change */
function changeWords(fen, board, change) {
  const parts = fen.split("|").map((part) => part.trim().split(/\s+/));
  change(parts[board]);
  return parts.map((words) => words.join(" ")).join(" | ");
}

/** The ranks, and the hands that follow them in either dialect. @param {string} word @param {number} ranks */
function splitPlacement(word, ranks) {
  const rows = word.split("[")[0].split("/").slice(0, ranks);
  return { rows, hands: word.slice(rows.join("/").length) };
}

/** @param {string} fen @param {number} board @param {number} ranks Those that it has now. @param {(rows: Rows) => Rows} change */
export function changeRows(fen, board, ranks, change) {
  return changeWords(fen, board, (words) => {
    const { rows, hands } = splitPlacement(words[0], ranks);
    const cells = rows.map((row) => (row.match(TOKEN) ?? []).flatMap((token) => (/^\d/.test(token) ? Array(Math.min(Number(token), 26)).fill("") : token)));
    const texts = change(cells).map((row) => row.map((cell) => cell || " ").join("").replace(/ +/g, (gap) => String(gap.length)));
    words[0] = texts.join("/") + hands;
  });
}

/** @param {string} fen @param {number} board @param {string} side "w" or "b". */
export const withSide = (fen, board, side) => changeWords(fen, board, (words) => (words[1] = side));

/** @param {string} fen @param {number} board @param {string[]} squares The names of those of the pieces on Alice's second board. */
export function withSecondBoard(fen, board, squares) {
  return changeWords(fen, board, (words) => {
    const field = words.findIndex((word) => word.startsWith("b:"));
    if (field >= 0) words.splice(field, 1, ...(squares.length > 0 ? [`b:${squares.join("")}`] : []));
  });
}

/** Such as "3-worst", or "". @param {string} fen */
export const rollOf = (fen) => fen.match(/\broll:(\S+)/)?.[1] ?? "";

/** A pick goes with the roll that it followed. @param {string} fen @param {string} roll */
export function withRoll(fen, roll) {
  const bare = fen.replace(/\s+(roll|pick):\S+/g, "");
  if (roll === "") return bare;
  return changeWords(bare, bare.split("|").length - 1, (words) => words.push(...["w", "-", "-"].slice(words.length - 1), `roll:${roll}`));
}

/** One FEN alone stands for both boards. @param {string} fen @param {number} boards */
export const withAllBoards = (fen, boards) => (boards > 1 && !fen.includes("|") ? `${fen} | ${fen}` : fen);

/** Without the fields about the turn, such as a roll. @param {string} fen */
export const withoutTurn = (fen) => fen.replace(/\s+\S+:\S+/g, "");

/** What any variant with such a board and such pieces can read. @param {string} fen */
export const plainFen = (fen) => fen.split("|")[0].replace(/\[.*?\]/, "").trim().split(/\s+/).slice(0, 4).join(" ");

/** Ranks come and go in the middle, and files at the right, where no king is. @param {Rows} rows @param {number} files @param {number} ranks */
export function resized(rows, files, ranks) {
  const width = Math.max(files, ...rows.map((row) => row.length));
  const grid = rows.map((row) => [...row, ...Array(width - row.length).fill("")]);
  while (grid.length > ranks) grid.splice(Math.floor(grid.length / 2), 1);
  while (grid.length < ranks) grid.splice(Math.floor(grid.length / 2), 0, Array(width).fill(""));
  while (grid[0].length > files) {
    const spare = grid[0].findLastIndex((_, file) => grid.every((row) => row[file].toUpperCase() !== "K"));
    for (const row of grid) row.splice(spare, 1);
  }
  return grid;
}
