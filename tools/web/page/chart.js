// Line charts. A point is x and y, and may go on with the ends of an interval.
import { html, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 190, 46, 14, 8, 22];
const MOST_DOTS = 30;

/**
 * @typedef {object} Axes
 * @property {(value: number) => string} x
 * @property {(value: number) => string} y
 * @property {number[]} [holds] Values that the y axis must reach.
 * @property {number} [xUnit] Its ticks are round multiples of this.
 * @property {number} [cursor]
 * @property {number} [last] The least end of the x axis.
 * @property {{x: number, y: number, name: string}[]} [flags] Points to mark, each with a class.
 * @property {(x: number) => void} [seek] Hears of a click.
 */

/** @param {number} value */
export const compact = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A round step that cuts `span` into about four. @param {number} span */
function stepFor(span) {
  const power = 10 ** Math.floor(Math.log10(span / 4));
  return power * ([1, 2, 2.5, 5].find((factor) => factor * power >= span / 4) ?? 10);
}

/** @param {number} low @param {number} high @param {number} step */
function ticks(low, high, step) {
  return Array.from({ length: Math.floor((high - low) / step + 1e-6) + 1 }, (_, i) => low + i * step);
}

/** @param {number[][]} points @param {(x: number, y: number) => number[]} at */
function drawSeries(points, at) {
  const path = (/** @type {number} */ column) => points.map((point) => at(point[0], point[column]).join());
  const parts = [svg("polyline", { class: "line", points: path(1).join(" ") })];
  if (points[0]?.length > 2) parts.push(svg("polygon", { class: "band", points: [...path(2), ...path(3).reverse()].join(" ") }));
  for (const [x, y] of points.length <= MOST_DOTS ? points : []) {
    const [cx, cy] = at(x, y);
    parts.push(svg("circle", { cx, cy, r: 2.8 }));
  }
  return parts;
}

/** @param {string} title @param {Series[]} series @param {Axes} axes */
export function drawChart(title, series, axes) {
  const points = series.flatMap((one) => one.points);
  if (points.length === 0) return html("p", { class: "quiet" }, "Nothing yet.");
  const values = [...points.flatMap((point) => point.slice(1)), ...(axes.holds ?? [])];
  const step = stepFor(Math.max(...values) - Math.min(...values) || 1);
  const low = Math.floor(Math.min(...values) / step) * step;
  const high = Math.max(Math.ceil(Math.max(...values) / step) * step, low + step);
  const unit = axes.xUnit ?? 1;
  const last = Math.max(...points.map(([x]) => x), 4 * unit, axes.last ?? 0);
  /** @param {number} x @param {number} y */
  const at = (x, y) => [
    LEFT + ((WIDTH - LEFT - RIGHT) * x) / last,
    TOP + ((HEIGHT - TOP - BOTTOM) * (high - y)) / (high - low),
  ];
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title });
  for (const value of ticks(low, high, step)) {
    const [, y] = at(0, value);
    chart.append(svg("line", { class: "grid", x1: LEFT, x2: WIDTH - RIGHT, y1: y, y2: y }));
    chart.append(svg("text", { x: LEFT - 6, y: y + 4, "text-anchor": "end" }, axes.y(value)));
  }
  for (const value of ticks(0, last, unit * Math.ceil(stepFor(last / unit)))) {
    chart.append(svg("text", { x: at(value, 0)[0], y: HEIGHT - 4, "text-anchor": "middle" }, axes.x(value)));
  }
  chart.append(...series.map((one, i) => svg("g", { class: `tone-${i}` }, ...drawSeries(one.points, at))));
  if (axes.cursor !== undefined) {
    const [x] = at(axes.cursor, 0);
    chart.append(svg("line", { class: "cursor", x1: x, x2: x, y1: TOP, y2: HEIGHT - BOTTOM }));
  }
  for (const flag of axes.flags ?? []) {
    const [cx, cy] = at(flag.x, flag.y);
    chart.append(svg("circle", { class: flag.name, cx, cy, r: 4.5 }));
  }
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    axes.seek?.(Math.round(((((clientX - left) / width) * WIDTH - LEFT) * last) / (WIDTH - LEFT - RIGHT)));
  });
  return chart;
}

/** @param {string} title @param {Series[]} series @param {Axes} axes */
export function drawChartCard(title, series, axes) {
  const legend = series.map(({ name }, i) => (name ? html("span", { class: `tone-${i}` }, name) : ""));
  const heading = html("div", { class: "row spread" }, html("h2", {}, title), html("div", { class: "legend" }, ...legend));
  return html("section", { class: "card" }, heading, drawChart(title, series, axes));
}
