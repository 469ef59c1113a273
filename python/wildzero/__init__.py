"""Chess variants: boards, opponents, environments, and the games of wildzero's runs."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ._engine import Board, Opponent, Variant, __version__, variants

if TYPE_CHECKING:
    from .aec import VariantEnv
    from .data import RunDataset
    from .vector import VectorEnv

__all__ = ["Board", "Opponent", "Variant", "__version__", "dataset", "env", "variants", "vector_env"]


def env(
    variant: Variant | str | os.PathLike[str] = "chess",
    *,
    fen: str | None = None,
    max_plies: int | None = None,
    render_mode: str | None = None,
    seed: int | None = None,
) -> VariantEnv:
    """A PettingZoo AEC environment. It needs `pip install pettingzoo`."""
    from .aec import VariantEnv

    return VariantEnv(Variant(variant, seed), fen, max_plies, render_mode, seed)


def vector_env(
    variant: Variant | str | os.PathLike[str],
    games: int,
    *,
    threads: int = 1,
    fen: str | None = None,
    max_plies: int | None = None,
) -> VectorEnv:
    """Many games, stepped together without the GIL. It needs `pip install numpy`."""
    from .vector import VectorEnv

    return VectorEnv(Variant(variant), games, threads, fen, max_plies)


def dataset(run: str | os.PathLike[str], variant: str | None = None, *, games: int | None = None) -> RunDataset:
    """The positions of a run's games, or of its newest `games`. It needs `pip install torch`."""
    from .data import RunDataset

    return RunDataset(run, variant, games)
