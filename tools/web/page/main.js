// Switches between the views, and keeps the dashboard fresh.
import { get } from "./api.js";
import { attempt, byId, control, html, on } from "./dom.js";
import { showGames } from "./games.js";
import { startPlay } from "./play.js";
import { showRun } from "./runs.js";

const VIEWS = ["play", "runs", "games"];
const REFRESH_MILLISECONDS = 2000;

let playing = false;
/** @type {Track[]} */
let tracks = [];

const currentView = () => VIEWS.find((view) => location.hash === `#${view}`) ?? VIEWS[0];

/** The run and variant that is chosen, if there is any. */
async function chooseTrack() {
  /** @type {{tracks: Track[]}} */
  const listed = await get("runs");
  const select = /** @type {HTMLSelectElement} */ (byId("track"));
  if (JSON.stringify(listed.tracks) !== JSON.stringify(tracks)) {
    const chosen = select.value;
    ({ tracks } = listed);
    select.replaceChildren(...tracks.map(({ run, variant }) => html("option", {}, `${variant} in ${run}`)));
    select.value = chosen;
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  }
  byId("no-runs").hidden = tracks.length > 0;
  control("track").disabled = tracks.length === 0;
  return tracks.at(select.selectedIndex);
}

async function showView() {
  const view = currentView();
  for (const name of VIEWS) {
    byId(name).hidden = name !== view;
    const link = document.querySelector(`nav [href="#${name}"]`);
    if (name === view) link?.setAttribute("aria-current", "page");
    else link?.removeAttribute("aria-current");
  }
  byId("source").hidden = view === "play";
  if (view !== "runs") byId("live").hidden = true;
  if (view !== "play") {
    const track = await chooseTrack();
    if (track) await (view === "runs" ? showRun(track) : showGames(track));
  } else if (!playing) {
    playing = true;
    await startPlay();
  }
}

async function refresh() {
  if (currentView() === "runs" && !document.hidden) await attempt(showView);
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

addEventListener("hashchange", () => attempt(showView));
on(byId("track"), "change", showView);
attempt(showView);
setTimeout(refresh, REFRESH_MILLISECONDS);
