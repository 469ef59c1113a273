// Switches between the views, and keeps those fresh that follow the server.
import { showAnalysis } from "./analysis.js";
import { showDesign } from "./design.js";
import { attempt, byId, messageOf, on, say } from "./dom.js";
import { showHistory } from "./history.js";
import { showPlay } from "./play.js";
import { currentAddress } from "./route.js";
import { showRun } from "./runs.js";
import { showSelfPlay } from "./self_play.js";
import { showTraining } from "./train.js";

const REFRESH_MILLISECONDS = 2000;

/** By the id of its element. `tab` is its link in the header.
 * @type {Record<string, {show: (address: URLSearchParams) => Promise<void>, tab?: string, live?: boolean}>} */
const VIEWS = {
  play: { show: showPlay },
  history: { show: showHistory },
  analysis: { show: showAnalysis },
  design: { show: showDesign },
  train: { show: showTraining, live: true },
  runs: { show: showRun, live: true },
  games: { show: showSelfPlay, tab: "runs", live: true },
};

async function showView() {
  const { view, fields } = currentAddress();
  if (!Object.hasOwn(VIEWS, view)) return location.replace("#play");
  const { show, tab = view } = VIEWS[view];
  for (const name of Object.keys(VIEWS)) byId(name).hidden = name !== view;
  for (const link of document.querySelectorAll("nav a")) {
    const target = link.getAttribute("href")?.slice(1).split("?")[0];
    link.ariaCurrent = target === view || (target === tab && link.closest("header")) ? "page" : null;
  }
  byId("source").hidden = tab !== "runs";
  await show(fields);
}

/** It leaves alone an error of the user's own making. */
async function refresh() {
  const { view, fields } = currentAddress();
  try {
    if (VIEWS[view]?.live && !document.hidden) await VIEWS[view].show(fields);
    say("stale", "");
  } catch (error) {
    byId("live").hidden = true;
    say("stale", messageOf(error));
  }
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

addEventListener("hashchange", () => attempt(showView));
on(byId("error"), "click", () => say("error", ""));
attempt(showView);
setTimeout(refresh, REFRESH_MILLISECONDS);
