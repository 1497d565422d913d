"""Random playouts from Python: anyboard against python-chess and pyffish, in turn, in one run.

Each lists the legal moves, lets `random.choice` pick one, plays it and asks whether the game is over.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import anyboard
import pyffish

import chess

MOST_PLIES = 200


def ours(game: str, rng: random.Random) -> int:
    position = anyboard.Position(game)
    for ply in range(MOST_PLIES):
        if position.is_game_over():
            return ply
        position.play(rng.choice(position.legal_moves()))
    return MOST_PLIES


def python_chess(_: str, rng: random.Random) -> int:
    board = chess.Board()
    for ply in range(MOST_PLIES):
        if board.is_game_over():
            return ply
        board.push(rng.choice(list(board.legal_moves)))
    return MOST_PLIES


def fairy(game: str, rng: random.Random) -> int:
    """From FEN to FEN, which is its quickest way. It is spared the draws by rule."""
    fen = pyffish.start_fen(game)
    for ply in range(MOST_PLIES):
        moves = pyffish.legal_moves(game, fen, [])
        if not moves:
            return ply
        fen = pyffish.get_fen(game, fen, [rng.choice(moves)])
    return MOST_PLIES


def rate(playout: Callable[[str, random.Random], int], game: str, seconds: float) -> float:
    rng, plies, start = random.Random(1), 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        plies += playout(game, rng)
    return plies / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5)
    arguments = parser.parse_args()
    print("| Playouts | Plies a second | Ratio |\n|---|---|---|")
    pairs = [
        ("chess", "python-chess", python_chess),
        *((game, "pyffish", fairy) for game in ("chess", "xiangqi", "shogi")),
    ]
    for game, name, peer in pairs:
        rounds = [[rate(it, game, arguments.seconds) for it in (ours, peer)] for _ in range(arguments.rounds)]
        speed, ratios = (
            statistics.median(it for it, _ in rounds),
            sorted(it / theirs for it, theirs in rounds),
        )
        ratio = f"{statistics.median(ratios):.1f} ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        print(f"| `{game}` / {name} | {speed:,.0f} | {ratio} |")


if __name__ == "__main__":
    main()
