// The dashboard of a run.
import { get } from "./api.js";
import { compact, drawChartCard, duration, percent } from "./chart.js";
import { byId, html } from "./dom.js";
import { link } from "./route.js";
import { chooseTrack } from "./tracks.js";

/** @param {number} elo */
const signed = (elo) => (Math.round(elo) > 0 ? "+" : "") + Math.round(elo);

/** @param {RunView} run */
function drawFigures(run) {
  const elo = run.nets[run.best - 1]?.elo[0];
  const figures = {
    "Elo over the first net": elo === undefined ? "–" : signed(elo),
    Games: compact(run.games),
    Positions: compact(run.positions),
    "Training steps": compact(run.steps),
    Nets: String(run.nets.length),
    Workers: String(run.workers),
  };
  return Object.entries(figures).map(([name, value]) =>
    html("div", { class: "card" }, html("dt", {}, name), html("dd", {}, value)),
  );
}

/** @param {RunView} run */
function drawCharts({ nets, history }) {
  const rated = nets.filter(({ elo }) => elo.length > 0).map(({ seconds, elo }) => [seconds, ...elo]);
  const longest = Math.max(rated.at(-1)?.[0] ?? 0, history.workers?.at(-1)?.[0] ?? 0);
  const [xUnit, suffix] = longest < 240 ? [1, "s"] : longest < 14400 ? [60, "m"] : [3600, "h"];
  const axes = { x: (/** @type {number} */ seconds) => seconds / xUnit + suffix, xUnit, y: compact };
  /** @param {Record<string, string>} tags By name. */
  const series = (tags) => Object.entries(tags).map(([name, tag]) => ({ name, points: history[tag] ?? [] }));
  const results = series({ White: "results/white", Black: "results/black", Draw: "results/draw" });
  return [
    drawChartCard("Elo over the first net", [{ name: "95% interval", points: rated }], { ...axes, y: signed, holds: [0] }),
    drawChartCard("Value loss", series({ Training: "loss/value", "Held out": "loss/value_held_out" }), axes),
    drawChartCard("Policy loss", series({ Training: "loss/policy", "Held out": "loss/policy_held_out" }), axes),
    drawChartCard("Positions a second", series({ "": "speed/positions" }), { ...axes, holds: [0] }),
    drawChartCard("Results", results, { ...axes, y: percent, holds: [0, 1] }),
    drawChartCard("Workers", series({ "": "workers" }), { ...axes, holds: [0, 4] }),
  ];
}

/** @param {RunView} run @param {Track} track */
function drawNets({ nets, best, standing, local }, track) {
  const titles = ["Net", "Elo", "95% interval", "Trained", "Positions", "Rating match", "Hash"];
  const rows = nets.toReversed().map(({ number, seconds, positions, elo, match, hash }) => {
    const rating = elo.length > 0 ? [signed(elo[0]), `${signed(elo[1])} to ${signed(elo[2])}`] : ["–", "–"];
    const texts = [number + (number === best ? ` (${standing})` : ""), ...rating, duration(seconds), compact(positions), match, hash];
    const cells = texts.map((text, i) => html("td", { "data-title": titles[i] }, text));
    const play = local ? html("a", { href: link("play", { ...track, net: number }) }, "Play this net") : "";
    return html("tr", number === best ? { class: "best" } : {}, ...cells, html("td", {}, play));
  });
  return [html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title))), ...rows];
}

let shown = "";

/** @param {URLSearchParams} address */
export async function showRun(address) {
  const track = await chooseTrack("runs", address);
  byId("dashboard").hidden = !track;
  if (!track) return;
  /** @type {RunView} */
  const run = await get("run", { ...track });
  byId("live").hidden = false;
  byId("live").textContent = run.live ? "Live" : "Stopped";
  byId("live").classList.toggle("on", run.live);
  if (JSON.stringify([track, run]) === shown) return;
  shown = JSON.stringify([track, run]);
  byId("figures").replaceChildren(...drawFigures(run));
  byId("charts").replaceChildren(...drawCharts(run));
  // The box that scrolls stays, and so keeps its place.
  byId("nets").replaceChildren(...drawNets(run, track));
}
