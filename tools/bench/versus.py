#!/usr/bin/env python3
"""Measures wildzero beside Fairy-Stockfish in one run, and prints a table.

Example:
  tools/bench/versus.py PATH/TO/stockfish atomic 3check --runs runs --books BOOKS
"""

import pathlib
import sys
import time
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
from uci_engine import Engine

PERFT_SECONDS = 0.1  # The shallowest perft that takes us this long is timed.
DEEPEST_PERFT = 12
TIMED_MOVES = 20
TIMED_MOVE_MS = 100
HEADINGS = [
    "Variant",
    "Perft",
    "The peer's",
    "Ratio",
    "Search nodes",
    "The peer's",
    "Evaluations",
    "Simulations",
    "Samples",
    *MATCH_HEADINGS,
]


def perft_rates(contest: Contest) -> tuple[float, float]:
    for depth in range(1, DEEPEST_PERFT + 1):
        ours = contest.wildzero("perft", contest.ours, "--depth", depth)
        if ours["seconds"] >= PERFT_SECONDS:
            break
    with contest.peer_engine() as peer:
        began = time.monotonic()
        nodes = peer.perft(depth)
        return ours["nodes"] / ours["seconds"], nodes / (time.monotonic() - began)


def search_rates(contest: Contest) -> tuple[float, float]:
    """Over the first moves of a game that each plays against itself."""
    command = [contest.options.wildzero, "uci", "--net", str(contest.run())]
    with Engine(command, {}) as ours, contest.peer_engine() as peer:
        return (
            ours.node_rate(TIMED_MOVES, TIMED_MOVE_MS),
            peer.node_rate(TIMED_MOVES, TIMED_MOVE_MS),
        )


def against_peer(contest: Contest, net: object) -> Any:
    milliseconds = contest.options.movetime
    return contest.match(Player(net, {}, milliseconds), contest.peer(milliseconds))


def count(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"


def row(contest: Contest) -> list[str]:
    perft, peers_perft = perft_rates(contest)
    (speed,) = contest.wildzero("bench", contest.ours)["variants"].values()
    trained = contest.run().exists()
    return [
        contest.name(),
        count(perft),
        count(peers_perft),
        f"{perft / peers_perft:.1f}",
        *(map(count, search_rates(contest)) if trained else ["", ""]),
        count(speed["evals_per_second"]),
        count(speed["simulations_per_second"]),
        count(speed["train_samples_per_second"]),
        *(match_cells(against_peer(contest, contest.run())) if trained else [""] * 3),
    ]


def curve(contest: Contest) -> list[Point]:
    return [
        Point.of(net["seconds"] / 60, against_peer(contest, net["net"]))
        for net in contest.halving_nets()
    ]


def main() -> None:
    parser = common_parser(__doc__)
    parser.add_argument("--plot", type=pathlib.Path, help="an SVG to write, of Elo by training time")
    options = parser.parse_args()
    contests = contests_of(options)
    print_headings(HEADINGS)
    for contest in contests:
        print_row(row(contest))
    if options.plot:
        curves = {c.name(): curve(c) for c in contests if c.run().exists()}
        if not curves:
            sys.exit(f"versus.py: {options.runs} has no run to plot")
        plot = draw(curves, "Minutes of training", "Elo over the peer")
        options.plot.write_text(plot, encoding="utf-8")


if __name__ == "__main__":
    run_main(main)
