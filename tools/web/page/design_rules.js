// Designs the variant's name, its goals and its other rules.
import { byId } from "./dom.js";
import { onChecked } from "./draft.js";
import { addControls } from "./fields.js";
import { drawRules } from "./guide.js";

const VERDICTS = [["LOSES", "Loses"], ["WINS", "Wins"], ["DRAWS", "Draws"], ["FEWER_PIECES_WIN", "Wins with fewer pieces"]];
const WIPE_OUTS = [["[]", "Has no move"], ["[{ verdict: LOSES }]", "Loses"], ["[{ verdict: WINS }]", "Wins"]];

/** @param {{pieces?: string[], at_most?: number, verdict?: string}[]} rules */
function wipeOutLiteral(rules = []) {
  return `[${rules.map(({ pieces, at_most, verdict = "LOSES" }) => (pieces || at_most ? "other" : `{ verdict: ${verdict} }`)).join()}]`;
}

const shows = [
  addControls(byId("name-fields"), [
    { label: "Name", path: "name", type: "text" },
    { label: "Summary", path: "summary", type: "text" },
  ]),
  addControls(byId("goal-fields"), [
    { label: "A checkmated side", path: "win.checkmated", type: "select", usual: "LOSES", options: VERDICTS },
    { label: "A side without a move", path: "win.stalemated", type: "select", usual: "DRAWS", options: VERDICTS },
    { label: "A side without pieces", path: "win.extinction", type: "select", options: WIPE_OUTS, literalOf: wipeOutLiteral },
    { label: "Checks that win, or 0", path: "win.checks", type: "number", usual: 0, attributes: { min: 0, max: 30 } },
    { label: "A king wins on", path: "win.king_reaches", type: "list", attributes: { list: "regions", placeholder: "d4, e5 or rank -1" } },
    { label: "A bare king loses", path: "win.bare_king_loses", type: "checkbox" },
  ]),
  addControls(byId("rule-fields"), [
    { label: "Captures are compulsory", path: "captures.compulsory", type: "checkbox" },
    { label: "Captured pieces can be dropped", path: "captures.to_hand", type: "checkbox" },
    { label: "Captures explode", path: "captures.explode", type: "checkbox" },
    { label: "A side may capture its own pieces", path: "captures.own_pieces", type: "checkbox" },
    { label: "Castling", path: "castling.enabled", type: "checkbox" },
    { label: "A king must get out of check", path: "check.enabled", type: "checkbox", usual: true },
    { label: "Each turn has one more move", path: "turns.progressive", type: "checkbox" },
    { label: "Enemy pieces are hidden", path: "hidden.enemy_pieces", type: "checkbox" },
    { label: "Fog of war, which needs no check", path: "hidden.fog", type: "checkbox" },
    { label: "Two boards, in teams", path: "teams.enabled", type: "checkbox" },
  ]),
];

onChecked(({ spec, rules }) => {
  // Controls can only change a text that parses.
  byId("design-controls").inert = !spec;
  if (spec) for (const show of shows) show(spec);
  if (rules) byId("draft-rules").replaceChildren(...drawRules(rules));
});
