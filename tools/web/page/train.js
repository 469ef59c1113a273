// The view in which variants are trained and measured.
import { fetchText, get, post } from "./api.js";
import { duration } from "./chart.js";
import { button, byId, control, html, on, say } from "./dom.js";
import { listVariants, pickVariant } from "./picker.js";
import { link, noteAddress } from "./route.js";

const STATES = { running: "Running", stopped: "Stopped", done: "Done", failed: "Failed" };

/** By job, its card and the state that it was drawn in. @type {Map<number, {card: HTMLElement, state: string}>} */
const cards = new Map();
/** The job whose report is shown, or 0. */
let reported = 0;

/** The report's own styles give way to the page's. Its text is escaped, and the page runs no inline script. @param {number} number */
async function showReport(number) {
  reported = number;
  const url = `api/jobs/report?number=${number}`;
  const page = new DOMParser().parseFromString((await fetchText(url)).replace(/<style>[^]*?<\/style>/g, ""), "text/html");
  page.querySelector("h1")?.remove();
  byId("report-body").replaceChildren(...page.body.childNodes);
  byId("report-title").textContent = `Balance report of job ${number}`;
  byId("report-download").setAttribute("href", url);
  byId("report").hidden = false;
}

/** @param {Job} job */
function drawActions({ number, state, variant, run, has_report, has_net }) {
  /** @param {string} verb */
  const order = (verb) => async () => drawJobs(await post(`jobs/${verb}`, { number }));
  const read = () => showReport(number).then(() => byId("report").scrollIntoView());
  return [
    state === "running" ? button("Stop", order("stop")) : "",
    state === "stopped" || state === "failed" ? button("Resume", order("resume")) : "",
    has_report ? button("Read the report", read, { class: "primary" }) : "",
    has_net ? html("a", { class: "button", href: link("play", { variant, run }) }, "Play it") : "",
    has_net ? html("a", { class: "button", href: link("runs", { variant, run }) }, "Curves") : "",
  ];
}

/** A card is drawn anew only when its buttons change, so that they keep the focus. @param {Job} job */
function cardFor(job) {
  const state = [job.state, job.has_report, job.has_net].join();
  const known = cards.get(job.number);
  if (known?.state === state) return known.card;
  const title = `${job.number}. ${job.variant}${job.parent ? `, beside ${job.parent}` : ""}`;
  const chip = html("span", { class: job.state === "running" ? "chip on" : "chip" }, STATES[job.state]);
  const card = html(
    "li",
    { class: "card job" },
    html("div", { class: "row spread" }, html("h2", {}, title), chip),
    html("progress", { max: job.seconds, "aria-label": "Progress" }),
    html("p", { class: "left" }),
    html("p", { class: "quiet" }),
    html("div", { class: "row" }, ...drawActions(job)),
  );
  cards.set(job.number, { card, state });
  return card;
}

/** @param {Job} job */
function drawJob(job) {
  const card = cardFor(job);
  const [, progress, left, message] = card.children;
  progress.setAttribute("value", String(job.seconds - job.seconds_left));
  const time = job.seconds_left < 1 ? "finishing" : `about ${duration(job.seconds_left)} left`;
  left.textContent = job.state === "done" ? "" : `${job.step === "training" ? "Training" : "Measuring"}: ${time}`;
  message.textContent = job.state === "stopped" ? "" : job.message;
  return card;
}

/** A report appears by itself when the newest job ends. @param {{jobs: Job[], errors: string[]}} answer */
async function drawJobs({ jobs, errors }) {
  const list = byId("jobs");
  const wasReady = cards.get(jobs[0]?.number)?.state.startsWith("done");
  const drawn = jobs.map(drawJob);
  if (drawn.length !== list.children.length || drawn.some((card, i) => card !== list.children[i])) list.replaceChildren(...drawn);
  say("job-errors", errors.join("; "));
  if (jobs[0]?.has_report && !wasReady && reported !== jobs[0].number) await showReport(jobs[0].number);
}

/** @param {string} variant */
function setVariant(variant) {
  byId("train-variant").textContent = variant;
  noteAddress("train", { variant });
}

/** @param {URLSearchParams} address */
export async function showTraining(address) {
  setVariant(address.get("variant") || byId("train-variant").textContent || (await listVariants()).first);
  await drawJobs(await get("jobs"));
}

async function start() {
  const [train_seconds, measure_seconds] = ["train-minutes", "measure-minutes"].map((id) => Math.round(60 * Number(control(id).value)));
  await drawJobs(await post("jobs/start", { variant: byId("train-variant").textContent ?? "", train_seconds, measure_seconds }));
  byId("report").hidden = true;
}

on(byId("train-variant"), "click", async () => setVariant((await pickVariant()) || (byId("train-variant").textContent ?? "")));
on(byId("train-form"), "submit", start);
