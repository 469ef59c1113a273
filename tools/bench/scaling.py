#!/usr/bin/env python3
"""Measures what more time buys, and prints a table of its matches.

By thinking time, each program plays itself at time odds, and the two meet at the
shortest time and the longest. A variant without a run plays with its shipped net.
By training time, each of a run's nets plays one that had about half its time.

Example:
  tools/bench/scaling.py PATH/TO/stockfish antichess --times 50 200 --thinking thinking.svg
"""

import pathlib
from collections.abc import Callable
from typing import Any

from contest import (
    MATCH_HEADINGS,
    Contest,
    Player,
    common_parser,
    contests_of,
    match_cells,
    print_headings,
    print_row,
    run_main,
)
from elo_plot import Point, draw

Curves = dict[str, list[Point]]
# A player's name in the table, its place on the plot's time axis, and the player.
Rung = tuple[str, float, Player]


def meet(contest: Contest, first: Rung, second: Rung) -> Any:
    match = contest.match(first[2], second[2])
    print_row([contest.name(), first[0], second[0], *match_cells(match)])
    return match


def climb(contest: Contest, rungs: list[Rung], start: Point) -> list[Point]:
    """Adds up the gain of each rung over the one below. A bar is of its own match alone."""
    points = [start]
    for index, rung in enumerate(rungs[1:]):
        points.append(Point.of(rung[1], meet(contest, rung, rungs[index]), points[-1].elo))
    return points


def by_thinking_time(contest: Contest) -> Curves:
    net = contest.run() if contest.run().exists() else "shipped"
    times = sorted(contest.options.times)
    ours: list[Rung] = [(f"ours, {ms} ms", ms, Player(net, {}, ms)) for ms in times]
    peers: list[Rung] = [(f"the peer, {ms} ms", ms, contest.peer(ms)) for ms in times]
    lead = Point.of(times[0], meet(contest, ours[0], peers[0]))
    meet(contest, ours[-1], peers[-1])
    return {
        contest.name(): climb(contest, ours, lead),
        f"{contest.name()}, peer": climb(contest, peers, Point(times[0], 0, 0, 0)),
    }


def by_training_time(contest: Contest) -> Curves:
    rungs: list[Rung] = []
    for net in reversed(contest.halving_nets()[: contest.options.nets]):
        minutes = net["seconds"] / 60
        player = Player(net["net"], {}, contest.options.movetime)
        rungs.append((f"{minutes:.1f} minutes", minutes, player))
    return {contest.name(): climb(contest, rungs, Point(rungs[0][1], 0, 0, 0))}


def measure(contests: list[Contest], method: Callable[[Contest], Curves]) -> Curves:
    return {name: points for contest in contests for name, points in method(contest).items()}


def main() -> None:
    parser = common_parser(__doc__)
    add = parser.add_argument
    add("--thinking", type=pathlib.Path, help="an SVG to write, of Elo by thinking time")
    add("--times", type=int, nargs="+", default=[50, 200], help="for that, in milliseconds")
    add("--training", type=pathlib.Path, help="an SVG to write, of Elo by training time")
    add("--nets", type=int, default=4, help="for that, the most that play")
    options = parser.parse_args()
    if not options.thinking and not options.training:
        parser.error("give --thinking, --training or both")
    if len(options.times) < 2 or options.nets < 2:
        parser.error("it takes two --times and two --nets at least")
    contests = contests_of(options)
    print_headings(["Variant", "Player", "Opponent", *MATCH_HEADINGS])
    if options.thinking:
        curves = measure(contests, by_thinking_time)
        plot = draw(curves, "Milliseconds a move", "Elo over the peer at its shortest time")
        options.thinking.write_text(plot, encoding="utf-8")
    if options.training:
        curves = measure(contests, by_training_time)
        plot = draw(curves, "Minutes of training", "Elo over the first net")
        options.training.write_text(plot, encoding="utf-8")


if __name__ == "__main__":
    run_main(main)
