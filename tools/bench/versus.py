#!/usr/bin/env python3
"""Measures wildzero beside Fairy-Stockfish in one run, and prints a table.

Example:
  tools/bench/versus.py PATH/TO/stockfish atomic 3check --runs runs --books BOOKS
"""

import argparse
import json
import pathlib
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

from elo_plot import Point, draw
from uci_engine import Engine, EngineError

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
    "Score",
    "Elo",
    "Pairs",
]


@dataclass
class Contest:
    """One variant, under the name that each program knows."""

    options: argparse.Namespace
    ours: str
    theirs: str

    def wildzero(self, *arguments: object) -> Any:
        command = [self.options.wildzero, *map(str, arguments), "--json"]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    def name(self) -> str:
        return str(self.wildzero("show", self.ours)["variant"])

    def run(self) -> pathlib.Path:
        return pathlib.Path(self.options.runs, self.name())

    def peer_options(self) -> dict[str, str]:
        path = {"VariantPath": self.options.ini} if self.options.ini else {}
        return {**path, "UCI_Variant": self.theirs}

    def peer(self) -> Engine:
        return Engine([self.options.peer], self.peer_options())

    def perft_rates(self) -> tuple[float, float]:
        for depth in range(1, DEEPEST_PERFT + 1):
            ours = self.wildzero("perft", self.ours, "--depth", depth)
            if ours["seconds"] >= PERFT_SECONDS:
                break
        with self.peer() as peer:
            began = time.monotonic()
            nodes = peer.perft(depth)
            return ours["nodes"] / ours["seconds"], nodes / (time.monotonic() - began)

    def search_rates(self) -> tuple[float, float]:
        """Over the first moves of a game that each plays against itself."""
        command = [self.options.wildzero, "uci", "--net", str(self.run())]
        with Engine(command, {}) as ours, self.peer() as peer:
            return (
                ours.node_rate(TIMED_MOVES, TIMED_MOVE_MS),
                peer.node_rate(TIMED_MOVES, TIMED_MOVE_MS),
            )

    def match(self, net: object) -> Any:
        options = self.options
        flags = ["--games", options.games, "--movetime", options.movetime]
        flags += ["--threads", options.threads]
        if options.books:
            flags += ["--book", pathlib.Path(options.books, f"{self.theirs}.epd")]
        for name, value in self.peer_options().items():
            flags += ["--option2", f"{name}={value}"]
        peer = f"uci:{shlex.quote(options.peer)}"
        result = self.wildzero("match", self.ours, net, peer, *flags)
        if result["forfeits"] > 0:
            raise EngineError(f"forfeits have spoilt the match in {self.ours}")
        return result

    def row(self) -> list[str]:
        perft, peers_perft = self.perft_rates()
        (speed,) = self.wildzero("bench", self.ours)["variants"].values()
        trained = self.run().exists()
        return [
            self.name(),
            count(perft),
            count(peers_perft),
            f"{perft / peers_perft:.1f}",
            *(map(count, self.search_rates()) if trained else ["", ""]),
            count(speed["evals_per_second"]),
            count(speed["simulations_per_second"]),
            count(speed["train_samples_per_second"]),
            *(cells(self.match(self.run())) if trained else [""] * 3),
        ]

    def curve(self) -> list[Point]:
        """Of the last net, and of those with at most half the time of the next."""
        status = self.wildzero("status", "--run", self.run())
        points: list[Point] = []
        for net in reversed(status["variants"][self.name()]["kept"]):
            if not points or net["seconds"] <= points[-1].seconds / 2:
                result = self.match(net["net"])
                elo = (result[key] for key in ("elo", "elo_low", "elo_high"))
                points.append(Point(net["seconds"], *elo))
        return points


def count(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"


def cells(match: Any) -> list[str]:
    return [
        f"{match['score']:.1%}",
        f"{match['elo']:+.0f} [{match['elo_low']:+.0f}, {match['elo_high']:+.0f}]",
        " ".join(map(str, match["pairs"])),
    ]


def print_row(row: list[str]) -> None:
    print("|", " | ".join(row), "|", flush=True)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("peer", help="the peer's binary")
    add("variants", nargs="+", help="by the peer's name, or as OURS=THEIRS")
    add("--runs", default="runs", help="holds a run for each variant that is to play")
    add("--books", help="holds an .epd for each, by the peer's name")
    add("--ini", help="a variants.ini for the peer")
    add("--games", type=int, default=200)
    add("--movetime", type=int, default=100, help="in milliseconds")
    add("--threads", type=int, default=1, help="games at once")
    add("--plot", type=pathlib.Path, help="an SVG to write, of Elo by training time")
    add("--wildzero", default=str(pathlib.Path(__file__).resolve().parents[2] / "wildzero"))
    return parser.parse_args()


def main() -> None:
    options = read_options()
    contests = []
    for text in options.variants:
        ours, _, theirs = text.rpartition("=")
        contests.append(Contest(options, ours or theirs, theirs))
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for contest in contests:
        print_row(contest.row())
    if options.plot:
        curves = {c.name(): c.curve() for c in contests if c.run().exists()}
        if not curves:
            sys.exit(f"versus.py: {options.runs} has no run to plot")
        options.plot.write_text(draw(curves), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (OSError, EngineError) as error:
        sys.exit(f"versus.py: {error}")
    except subprocess.CalledProcessError:
        sys.exit(1)  # wildzero has said why.
