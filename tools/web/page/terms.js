// The menus that say how a new game is played.
import { byId, control, setOptions } from "./dom.js";

/** Each level's Elo over the first, from the steps in docs/web.md. */
const LEVEL_ELOS = [0, 360, 750, 1340, 2010, 2610, 3050, 3520];
const USUAL_LEVEL = "4";
/** Seconds, and seconds more for each move. */
const CLOCKS = ["60+0", "180+2", "300+3", "600+5", "900+10"];

/** A value is the team, and the person's one board if the net has the other. */
const SIDES = [["white", "White"], ["black", "Black"]];
const SEATS = [
  ["white", "White A and Black B"],
  ["black", "Black A and White B"],
  ["white:0", "White A, with a partner"],
  ["black:0", "Black A, with a partner"],
  ["black:1", "White B, with a partner"],
  ["white:1", "Black B, with a partner"],
];

/** @param {string[]} clocks */
function offerClocks(clocks) {
  const labelled = clocks.map((clock) => [clock, clock.replace(/^\d+/, (seconds) => String(Number((Number(seconds) / 60).toFixed(2))))]);
  setOptions(byId("time"), [["", "None"], ...labelled]);
}

export function chosenTerms() {
  const [side, seat = ""] = control("side").value.split(":");
  const [base, increment = ""] = control("time").value.split("+");
  return { side, seat, base, increment, level: control("level").value };
}

/** @param {BrowserGame} game */
export function showTerms({ boards, team, seat, level, clock }) {
  setOptions(byId("side"), boards.length > 1 ? SEATS : SIDES);
  control("side").value = SIDES[team][0] + (seat < 0 ? "" : `:${seat}`);
  control("level").value = String(level);
  const time = clock ? `${clock.base}+${clock.increment}` : "";
  offerClocks([...new Set([...CLOCKS, time].filter(Boolean))]);
  control("time").value = time;
}

setOptions(byId("side"), SIDES);
setOptions(byId("level"), LEVEL_ELOS.map((elo, i) => [String(i + 1), i === 0 ? "1" : `${i + 1} (+${elo} Elo)`]));
control("level").value = USUAL_LEVEL;
offerClocks(CLOCKS);
