// Judges each move of a game, and lists the mistakes.
import { post } from "./api.js";
import { percent } from "./chart.js";
import { button, byId, html, say } from "./dom.js";

/** The least of the value, which runs from -1 to 1, that each gives away. */
const FAULTS = Object.entries({ blunder: 0.4, mistake: 0.25, inaccuracy: 0.15 });

/** @typedef {import("./viewer.js").Viewer} Viewer */

/** @param {Viewer} viewer @param {Frame[]} frames */
function drawFaults(viewer, frames) {
  return frames.flatMap(({ fault, judged, boards }, i) => {
    if (!fault || !judged?.best) return [];
    const { text } = frames[i + 1].event;
    const number = frames.slice(0, i + 2).findLast(({ event }) => event.number)?.event.number ?? "";
    const who = boards.length > 1 ? `team ${["White", "Black"][judged.team]}` : ["White", "Black"][judged.team];
    const words = `${number} ${text}: ${fault}. It cost ${who} ${percent(judged.loss / 2)}; ${judged.best.text} was best.`;
    return [html("li", {}, button(words, () => viewer.seek(i), { class: fault }))];
  });
}

/** Goes on until the viewer has another game. Frames that are judged already stay so.
 * @param {Viewer} viewer @param {import("./api.js").Fields} source Names the variant. */
export async function review(viewer, source) {
  const replay = /** @type {Replay} */ (viewer.replay);
  const { frames, fen, moves } = replay;
  byId("review").hidden = moves.length === 0;
  byId("faults").replaceChildren(...drawFaults(viewer, frames));
  for (const [i, frame] of moves.length > 0 ? frames.entries() : []) {
    if (frame.judged) continue;
    say("review-progress", `Judging the moves: ${percent(i / frames.length)}`);
    /** @type {Judgement} */
    const judged = await post("analysis/judge", { ...source, fen, moves: moves.slice(0, i).join(" "), move: moves[i] ?? "" });
    if (viewer.replay !== replay) return;
    Object.assign(frame, { judged, value: judged.value, fault: FAULTS.find(([, least]) => judged.loss >= least)?.[0] });
    viewer.drawVerdicts();
    if (frame.fault) byId("faults").replaceChildren(...drawFaults(viewer, frames));
  }
  const count = frames.filter(({ fault }) => fault).length;
  say("review-progress", `${count || "No"} ${count === 1 ? "move" : "moves"} gave away much of the expected score.`);
}
