"""A UCI engine whose speed is to be measured."""

import re
import subprocess
import time


class EngineError(Exception):
    pass


class Engine:
    def __init__(self, command: list[str], options: dict[str, str]) -> None:
        self.name = command[0]
        self.options = options
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self) -> "Engine":
        self.ask("uci", "uciok")
        for name, value in self.options.items():
            # Fairy-Stockfish ignores a variant that it does not know.
            listed = re.findall(r" var (\S+)", self.ask("uci", "uciok"))
            if name == "UCI_Variant" and value not in listed:
                raise EngineError(f"{self.name} has no variant {value}")
            self.ask(f"setoption name {name} value {value}\nisready", "readyok")
        return self

    def __exit__(self, *error: object) -> None:
        self.process.communicate("quit\n")

    def ask(self, lines: str, last: str) -> str:
        """Returns its answer, up to the line that begins with `last`."""
        assert self.process.stdin and self.process.stdout
        print(lines, file=self.process.stdin, flush=True)
        answer = ""
        for line in self.process.stdout:
            answer += line
            if line.startswith(last):
                return answer
        raise EngineError(f"{self.name} ended before it said {last}")

    def perft(self, depth: int) -> int:
        answer = self.ask(f"position startpos\ngo perft {depth}", "Nodes searched")
        return int(answer.split()[-1])

    def node_rate(self, plies: int, milliseconds: int) -> float:
        moves: list[str] = []
        nodes = 0
        began = time.monotonic()
        while len(moves) < plies and "(none)" not in moves:
            position = f"position startpos moves {' '.join(moves)}"
            answer = self.ask(f"{position}\ngo movetime {milliseconds}", "bestmove")
            nodes += max(map(int, re.findall(r" nodes (\d+)", answer)), default=0)
            moves.append(answer.splitlines()[-1].split()[1])
        return nodes / (time.monotonic() - began)
