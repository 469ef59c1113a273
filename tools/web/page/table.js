// Draws a game that a person plays: its boards, and the panel beside them.
import { drawBoards, mark } from "./board.js";
import { drawClock } from "./clocks.js";
import { byId, control, html, say } from "./dom.js";
import { link } from "./route.js";
import { drawEvent, drawLogEntry, recentEvents, statusText } from "./story.js";

/** @param {BrowserGame} game @param {number} flipped 0 or 1. */
export function drawTable(game, flipped) {
  const { rules, boards, board, team, actor, clock } = game;
  const holder = byId("boards");
  /** @param {number} index @param {number} color */
  const seat = (index, color) => {
    const ours = game.seat < 0 || game.seat === index ? "you" : "your partner";
    return [` · ${(color ^ index) === team ? ours : "wildzero"}`, clock ? drawClock(color ^ index) : ""];
  };
  drawBoards(holder, { rules, boards, team: team ^ flipped, active: actor === "none" ? -1 : board, seat });
  holder.classList.toggle("second-first", game.seat === 1);
  mark(holder, "last", game.last);
  mark(holder, "blast", recentEvents(game.log).flatMap(({ blast }) => blast));
}

/** On a small screen, the board in play may be out of sight. */
export function showBoardInPlay() {
  const holder = byId("boards");
  (holder.querySelector(".seat.active") ?? holder.querySelector(".seat"))?.scrollIntoView({ block: "nearest" });
}

/** @param {BrowserGame} game */
function drawNet({ net, outplayed, net_errors }) {
  return [
    `Your opponent is ${net}.`,
    ...outplayed.map((text) => `Passed over: ${text}.`),
    ...net_errors.map((text) => `Not used: ${text}.`),
  ].map((text) => html("div", {}, text));
}

/** @param {string} id @param {Element[]} items */
function fillToEnd(id, items) {
  byId(id).replaceChildren(...items);
  byId(id).scrollTop = byId(id).scrollHeight;
}

/** @param {BrowserGame} game */
export function drawPanel(game) {
  const { id, turn, log, actor, secret } = game;
  byId("status").textContent = statusText(game);
  say("instructions", game.ending || [turn.series, turn.instructions].join(" ").trim());
  fillToEnd("events", recentEvents(log).map(drawEvent));
  fillToEnd("log", log.map(drawLogEntry));
  const moves = turn.options.filter(({ to, move }) => to !== "" || move.includes("wall:"));
  byId("legal").replaceChildren(...moves.map(({ text }) => html("option", { value: text })));
  control("undo").disabled = !game.can_undo;
  control("hint").disabled = actor !== "you";
  control("resign").disabled = actor === "none";
  byId("pgn").hidden = byId("analyse").hidden = secret;
  byId("pgn").setAttribute("href", `api/play/pgn?id=${id}`);
  byId("analyse").setAttribute("href", link("analysis", { game: id }));
  byId("net").replaceChildren(...drawNet(game));
  byId("advice").hidden = !game.lacks_net;
  byId("advice-link").setAttribute("href", link("train", { variant: game.rules.name }));
  say("unsaved", game.unsaved && `This game will not outlast the server: ${game.unsaved}`);
}
