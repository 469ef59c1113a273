"""The C++ engine. Bad input raises ValueError, and a missing file FileNotFoundError."""

import os
from collections.abc import Mapping
from typing import Any, Literal

_Path = str | os.PathLike[str]
_Team = Literal["white", "black"]

__version__: str

def variants() -> list[str]:
    """The names of the shipped variants."""

class Variant:
    def __init__(self, name: Variant | _Path, seed: int | None = None) -> None:
        """Takes a name, an alias or a .textproto file. `seed` is for one that stands for several."""
    @property
    def name(self) -> str: ...
    @property
    def fingerprint(self) -> str:
        """Equal for variants with the same rules."""
    @property
    def files(self) -> int: ...
    @property
    def ranks(self) -> int: ...
    @property
    def boards(self) -> int: ...
    @property
    def input_names(self) -> list[str]:
        """What each of a net's inputs means. Input 0 is padding."""
    @property
    def slot_names(self) -> list[str]:
        """A move has two slots: its piece and origin, and its piece and target."""
    @property
    def fact_names(self) -> list[str]:
        """A move has one fact: what it captures, whether it checks, and whether its squares are attacked."""

class Board:
    """A game with its history. Moves are given as coordinates or SAN, and returned as coordinates."""

    def __init__(self, variant: Variant | _Path = "chess", fen: str | None = None, seed: int | None = None) -> None:
        """`seed` draws the start, where starts differ."""
    @property
    def variant(self) -> Variant: ...
    @property
    def turn(self) -> _Team:
        """The team that chooses next, by its colour on the first board."""
    def legal_moves(self) -> list[str]:
        """Or the outcomes, where chance acts next. They go on after a draw that must be claimed."""
    def choices(self) -> list[str]:
        """What the player may try, which gives away nothing hidden. Empty unless a player is to choose."""
    def chances(self) -> dict[str, float]:
        """The probability of each outcome. Empty unless chance acts next."""
    def push(self, move: str) -> None:
        """Plays a legal move, or an outcome of chance."""
    def attempt(self, move: str) -> bool:
        """Tries one of the choices. False if the umpire refuses it, which becomes part of the history."""
    def pop(self) -> None:
        """Takes back the last move, by replaying the others."""
    def san(self, move: str) -> str: ...
    def coordinates(self, move: str) -> str: ...
    def history(self, san: bool = False) -> list[str]: ...
    def fen(self, seen_by: _Team | None = None) -> str: ...
    def pgn(self) -> str: ...
    def is_check(self) -> bool: ...
    def is_over(self) -> bool:
        """A draw that could be claimed counts."""
    def result(self) -> Literal["1-0", "0-1", "1/2-1/2", "*"]: ...
    def ending(self) -> str:
        """Such as "checkmate"."""
    def announcement(self) -> str:
        """What the umpire called after the last move."""
    def features(self) -> tuple[list[int], list[list[int]]]:
        """A net's inputs, and for each of `choices()` its two slots and its fact."""
    def copy(self) -> Board: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, memo: Any, /) -> Board: ...

class Opponent:
    def __init__(
        self,
        variant: Variant | _Path,
        net: _Path = "shipped",
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        """`net` is "shipped", "untrained", "random", a sparse net's file or a run.

        It has 800 nodes a move unless told otherwise. `options` are those of `wildzero match`.
        """
    def choose(self, board: Board) -> str:
        """A move for `Board.attempt`. It sees no hidden piece, and thinks without the GIL."""
    def evaluate(self, board: Board) -> tuple[tuple[float, float, float], dict[str, float]]:
        """The net's chances of a win, a draw and a loss for the side to move, and its policy."""

# The rest serves the package's own modules.

class Task:
    def __init__(self, variant: Variant, fen: str, max_plies: int) -> None: ...
    @property
    def seats(self) -> int: ...
    @property
    def inputs(self) -> int: ...
    @property
    def most_active_inputs(self) -> int: ...
    @property
    def actions(self) -> int: ...

class Episode:
    def __init__(self, task: Task, seed: int | None) -> None: ...
    def reset(self, seed: int | None) -> None: ...
    def step(self, action: int) -> None: ...
    def seat(self) -> int: ...
    def terminated(self) -> bool: ...
    def truncated(self) -> bool: ...
    def reward(self, seat: int) -> float: ...
    def inputs(self, seat: int) -> list[int]: ...
    def actions(self) -> list[int]: ...
    def action_of(self, move: str) -> int: ...
    def move_of(self, action: int) -> str: ...
    def board(self) -> Board: ...

class EpisodeBatch:
    def __init__(self, task: Task, count: int, threads: int) -> None: ...
    def reset(self, seed: int | None, tables: tuple[Any, ...]) -> None: ...
    def step(self, actions: Any, tables: tuple[Any, ...]) -> None: ...
    def board(self, index: int) -> Board: ...

class RunRows:
    def __init__(self, run: _Path, variant: str | None, games: int) -> None: ...
    def __len__(self) -> int: ...
    def variant(self) -> Variant: ...
    def input_names(self) -> list[str]: ...
    def row(self, index: int) -> tuple[list[int], list[list[int]], list[int], tuple[float, float, float]]: ...
