"""Many games of one variant, stepped together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._engine import Board, EpisodeBatch, Task, Variant


class Step(NamedTuple):
    """Each has a row for each game. Where a game has ended, the first four are of the next."""

    observation: NDArray[np.int8]  # What the seat to choose sees, as in `env`.
    inputs: NDArray[np.int32]  # The indices of its ones, padded with 0.
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int8]
    rewards: NDArray[np.float32]  # By seat.
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class VectorEnv:
    """The seats, observations and actions are those of `env`. A game that ends begins again at once."""

    def __init__(self, variant: Variant, games: int, threads: int, fen: str | None, max_plies: int | None) -> None:
        self.variant = variant
        self.games = games
        self._task = Task(variant, fen or "", max_plies or 0)
        self._batch = EpisodeBatch(self._task, games, threads)

    def reset(self, seed: int | None = None) -> Step:
        step = self._blank()
        self._batch.reset(seed, step)
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Raises ValueError, and changes no game, if a mask does not allow its action."""
        step = self._blank()
        self._batch.step(np.asarray(actions).astype(np.int64, order="C", casting="same_kind"), step)
        return step

    def board(self, game: int) -> Board:
        """A copy of that true game, hidden pieces included."""
        return self._batch.board(game)

    def _blank(self) -> Step:
        task, games = self._task, self.games
        return Step(
            observation=np.zeros((games, task.inputs), np.int8),
            inputs=np.zeros((games, task.most_active_inputs), np.int32),
            action_mask=np.zeros((games, task.actions), np.int8),
            seat=np.zeros(games, np.int8),
            rewards=np.zeros((games, task.seats), np.float32),
            terminated=np.zeros(games, np.bool_),
            truncated=np.zeros(games, np.bool_),
        )
