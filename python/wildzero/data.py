"""A run's games as a PyTorch dataset."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from ._engine import RunRows


class Row(NamedTuple):
    """A position with its targets. In a batch, each has a first dimension more, and is padded with 0."""

    inputs: torch.Tensor  # Indices into `input_names`.
    moves: torch.Tensor  # For each move, its two slots and its fact. None before a roll or a card.
    legal: torch.Tensor  # For each move, True.
    policy: torch.Tensor  # For each move, its target probability.
    wdl: torch.Tensor  # The target chances of a win, a draw and a loss for the side to move.


class RunDataset(Dataset[Row]):
    """The rows that the trainer learns from, oldest first. The run may be live."""

    def __init__(self, run: str | os.PathLike[str], variant: str | None, games: int | None) -> None:
        self._arguments = (run, variant, games)
        self._rows = RunRows(run, variant, games or 0)
        self.variant = self._rows.variant()
        self.input_names = self._rows.input_names()

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> Row:
        inputs, moves, weights, wdl = self._rows.row(index + len(self) if index < 0 else index)
        policy = torch.tensor(weights, dtype=torch.float32)
        return Row(
            inputs=torch.tensor(inputs, dtype=torch.int64),
            moves=torch.tensor(moves, dtype=torch.int64).view(len(moves), 3),
            legal=torch.ones(len(moves), dtype=torch.bool),
            policy=policy / policy.sum(),
            wdl=torch.tensor(wdl),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """A loader's worker that is not forked reads the run again."""
        return RunDataset, self._arguments

    @staticmethod
    def collate(rows: Sequence[Row]) -> Row:
        """For a DataLoader's `collate_fn`."""
        return Row(*(pad_sequence(list(column), batch_first=True) for column in zip(*rows)))
