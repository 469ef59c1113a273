"""Plays random games from Python, through wildzero and whichever peers are installed.

    python random_games.py [SECONDS]

Each ply lists the legal moves, asks whether the game is over, and plays one.
"""

import importlib.util
import random
import sys
import time
from collections.abc import Callable

import wildzero

MAX_PLIES = 200
ROUNDS = 5
# Our name for each variant, and the peers'.
VARIANTS = {"chess": "chess", "crazyhouse": "crazyhouse", "atomic": "atomic", "three-check": "3check"}


def ours(variant: str, chooser: random.Random) -> int:
    board = wildzero.Board(variant)
    for ply in range(MAX_PLIES):
        if board.is_over():
            return ply
        board.push(chooser.choice(board.legal_moves()))
    return MAX_PLIES


def python_chess(variant: str, chooser: random.Random) -> int:
    import chess.variant

    board = chess.variant.find_variant(VARIANTS[variant])()
    for ply in range(MAX_PLIES):
        if board.is_game_over():
            return ply
        board.push(chooser.choice(list(board.legal_moves)))
    return MAX_PLIES


def fairy_stockfish(variant: str, chooser: random.Random) -> int:
    """It keeps no board. Going on from each FEN, and ending only for want of a move, is its fastest way."""
    import pyffish

    name = VARIANTS[variant]
    fen = pyffish.start_fen(name)
    for ply in range(MAX_PLIES):
        moves = pyffish.legal_moves(name, fen, [])
        if not moves:
            return ply
        fen = pyffish.get_fen(name, fen, [chooser.choice(moves)])
    return MAX_PLIES


def plies_a_second(play: Callable[[str, random.Random], int], variant: str, seconds: float) -> float:
    chooser = random.Random(1)
    plies, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        plies += play(variant, chooser)
    return plies / spent


def main(seconds: float) -> None:
    players = {"wildzero": ours, "chess": python_chess, "pyffish": fairy_stockfish}
    players = {package: play for package, play in players.items() if importlib.util.find_spec(package)}
    for variant in VARIANTS:
        # They take turns, so that a busy moment hurts none alone, and each counts at its best.
        rounds = [[plies_a_second(play, variant, seconds / ROUNDS) for play in players.values()] for _ in range(ROUNDS)]
        best = [max(rates) for rates in zip(*rounds)]
        for package, rate in zip(players, best):
            print(f"{variant:12} {package:9} {rate:9,.0f} plies a second  {best[0] / rate:6.1f}x")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
