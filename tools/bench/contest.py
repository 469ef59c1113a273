"""wildzero and Fairy-Stockfish in one variant, as the benchmarks run them."""

import argparse
import json
import pathlib
import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Optional

from uci_engine import Engine, EngineError


@dataclass
class Player:
    """As `wildzero match` takes it."""

    name: object
    options: dict[str, str]
    milliseconds: int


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

    def halving_nets(self) -> list[Any]:
        """The run's last net, and then those with at most half the time of the one before."""
        status = self.wildzero("status", "--run", self.run())
        nets: list[Any] = []
        for net in reversed(status["variants"][self.name()]["kept"]):
            if not nets or net["seconds"] <= nets[-1]["seconds"] / 2:
                nets.append(net)
        return nets

    def peer_net(self) -> Optional[pathlib.Path]:
        """The peer takes a net only under a name that begins with the variant's."""
        if not self.options.nnue:
            return None
        for net in sorted(self.options.nnue.glob(f"{self.theirs}-*.nnue")):
            return pathlib.Path(net).resolve()
        raise EngineError(f"{self.options.nnue} has no {self.theirs}-*.nnue")

    def peer_options(self) -> dict[str, str]:
        paths = {"VariantPath": self.options.ini, "EvalFile": self.peer_net()}
        given = {name: str(path) for name, path in paths.items() if path}
        return {**given, "UCI_Variant": self.theirs}

    def peer_engine(self) -> Engine:
        return Engine([self.options.peer], self.peer_options())

    def peer(self, milliseconds: int) -> Player:
        return Player(f"uci:{shlex.quote(self.options.peer)}", self.peer_options(), milliseconds)

    def match(self, first: Player, second: Player) -> Any:
        options = self.options
        flags = ["--games", options.games, "--threads", options.threads]
        flags += ["--movetime", f"{first.milliseconds},{second.milliseconds}"]
        if options.books:
            flags += ["--book", pathlib.Path(options.books, f"{self.theirs}.epd")]
        for number, player in enumerate([first, second], 1):
            for name, value in player.options.items():
                flags += [f"--option{number}", f"{name}={value}"]
        result = self.wildzero("match", self.ours, first.name, second.name, *flags)
        if result["forfeits"] > 0:
            raise EngineError(f"forfeits have spoilt the match in {self.ours}")
        return result


MATCH_HEADINGS = ["Score", "Elo", "Pairs"]


def match_cells(match: Any) -> list[str]:
    return [
        f"{match['score']:.1%}",
        f"{match['elo']:+.0f} [{match['elo_low']:+.0f}, {match['elo_high']:+.0f}]",
        " ".join(map(str, match["pairs"])),
    ]


def print_row(row: list[str]) -> None:
    print("|", " | ".join(row), "|", flush=True)


def print_headings(headings: list[str]) -> None:
    print_row(headings)
    print_row(["---"] * len(headings))


def common_parser(description: Optional[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("peer", help="the peer's binary")
    add("variants", nargs="+", help="by the peer's name, or as OURS=THEIRS")
    add("--runs", default="runs", help="holds a run for each variant that is to play")
    add("--books", help="holds an .epd for each, by the peer's name")
    add("--nnue", type=pathlib.Path, help="holds the peer's net for each; else it has none")
    add("--ini", help="a variants.ini for the peer")
    add("--games", type=int, default=200, help="in each match")
    add("--movetime", type=int, default=100, help="in milliseconds")
    add("--threads", type=int, default=1, help="games at once")
    add("--wildzero", default=str(pathlib.Path(__file__).resolve().parents[2] / "wildzero"))
    return parser


def contests_of(options: argparse.Namespace) -> list[Contest]:
    names = (text.rpartition("=") for text in options.variants)
    return [Contest(options, ours or theirs, theirs) for ours, _, theirs in names]


def run_main(main: Callable[[], None]) -> None:
    try:
        main()
    except (OSError, EngineError) as error:
        sys.exit(f"{pathlib.Path(sys.argv[0]).name}: {error}")
    except subprocess.CalledProcessError:
        sys.exit(1)  # wildzero has said why.
