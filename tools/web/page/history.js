// Lists the games that have been played here.
import { get } from "./api.js";
import { byId, html, on, say } from "./dom.js";
import { link } from "./route.js";
import { verdictFor } from "./story.js";

const PAGE = 30;

/** @param {GameSummary} game */
function drawGame({ id, variant, team, level, plies, result, unix_seconds }) {
  const over = result !== "*";
  const date = new Date(1000 * unix_seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = `${["White", "Black"][team]} against level ${level} · ${plies} ${plies === 1 ? "ply" : "plies"} · ${date}`;
  const links = [html("a", { class: "button", href: link("play", { game: id }) }, over ? "Open" : "Go on")];
  if (over) links.push(html("a", { class: "button", href: link("analysis", { game: id }) }, "Analyse"));
  const title = html("h2", {}, `${variant}: ${over ? verdictFor(result, team) : "in progress"}`);
  return html("li", { class: "card row spread" }, html("div", {}, title, html("p", { class: "quiet" }, details)), html("div", { class: "row" }, ...links));
}

/** @param {Element[]} kept */
async function listAfter(kept) {
  /** @type {{games: GameSummary[], more: boolean, errors: string[]}} */
  const { games, more, errors } = await get("play/list", { skip: kept.length, count: PAGE });
  byId("saved-games").replaceChildren(...kept, ...games.map(drawGame));
  byId("no-history").hidden = kept.length + games.length > 0;
  byId("more-games").hidden = !more;
  say("history-errors", errors.join("; "));
}

export const showHistory = () => listAfter([]);

on(byId("more-games"), "click", () => listAfter([...byId("saved-games").children]));
