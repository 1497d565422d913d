"""Has python-chess referee games of chess between two UCI engines, on a clock.

Each opening is a few seeded random moves, played once with each colour. An illegal move, or a loss on
time by the first engine, makes the exit code 1.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

import chess.engine

import chess

OPENING_PLIES = 4


@dataclass
class Game:
    """How a game went for the first engine."""

    points: float = 0.5
    reason: str = ""
    least_time: float = math.inf
    scores: list[int] = field(default_factory=list)


def opening(seed: int, chess960: bool) -> chess.Board:
    choices = random.Random(seed)
    board = chess.Board.from_chess960_pos(choices.randrange(960)) if chess960 else chess.Board()
    while len(board.move_stack) < OPENING_PLIES and not board.is_game_over():
        board.push(choices.choice(list(board.legal_moves)))
    return board


def play(
    engines: dict[chess.Color, chess.engine.SimpleEngine],
    first: chess.Color,
    board: chess.Board,
    options: argparse.Namespace,
) -> Game:
    game, clocks, identity = Game(), dict.fromkeys(chess.COLORS, options.time), object()
    while not (outcome := board.outcome()):
        if board.is_repetition() or board.is_fifty_moves():
            game.reason = "repetition or fifty moves"
            return game
        mover = board.turn
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=options.increment,
            black_inc=options.increment,
        )
        start = time.perf_counter()
        # python-chess raises an error on an illegal move.
        result = engines[mover].play(
            board, limit, game=identity, info=chess.engine.INFO_SCORE, ponder=options.ponder
        )
        clocks[mover] -= time.perf_counter() - start
        if mover == first:
            game.least_time = min(game.least_time, clocks[mover])
            if "score" in result.info and (score := result.info["score"].relative.score()) is not None:
                game.scores.append(score)
        if clocks[mover] < 0:
            game.points, game.reason = float(mover != first), "time"
            return game
        clocks[mover] += options.increment
        if result.move is None:
            raise chess.engine.EngineError(f"no move in {board.fen()}")
        board.push(result.move)
    game.reason = outcome.termination.name.lower()
    game.points = 0.5 if outcome.winner is None else float(outcome.winner == first)
    return game


def elo(share: float) -> float:
    share = min(max(share, 1e-3), 1 - 1e-3)
    return -400 * math.log10(1 / share - 1)


def fit_win_curve(games: list[Game]) -> tuple[int, int]:
    """The lead that wins half the time and the logistic spread that best explain the results."""
    seen = Counter((score, game.points) for game in games for score in game.scores if abs(score) < 1000)

    def log_likelihood(half_won: int, spread: int) -> float:
        total = 0.0
        for (score, points), times in seen.items():
            win, loss = (1 / (1 + math.exp((half_won - lead) / spread)) for lead in (score, -score))
            total += times * math.log(max({1.0: win, 0.0: loss, 0.5: 1 - win - loss}[points], 1e-12))
        return total

    grid = ((half_won, spread) for half_won in range(10, 400, 10) for spread in range(20, 400, 10))
    return max(grid, key=lambda pair: log_likelihood(*pair))


def report(games: list[Game]) -> None:
    pairs = [(one.points + other.points) / 2 for one, other in zip(games[::2], games[1::2], strict=True)]
    share = statistics.mean(pairs)
    margin = 1.96 * statistics.pstdev(pairs) / math.sqrt(len(pairs))
    results = Counter(game.points for game in games)
    print(f"{len(games)} games: {results[1.0]} won, {results[0.5]} drawn, {results[0.0]} lost")
    print(f"Elo {elo(share):+.0f} (95%: {elo(share - margin):+.0f} to {elo(share + margin):+.0f})")
    print("endings:", dict(Counter(game.reason for game in games)))
    print(f"least time left: {1000 * min(game.least_time for game in games):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="the path of the engine under test")
    parser.add_argument("second", help="the path of its opponent")
    parser.add_argument("--pairs", type=int, default=50, help="openings, each played twice")
    parser.add_argument("--time", type=float, default=1.0, help="seconds for each side")
    parser.add_argument("--increment", type=float, default=0.01, help="seconds added by each move")
    parser.add_argument("--overhead", type=int, help="Move Overhead; by default, the first engine's")
    parser.add_argument("--chess960", action="store_true")
    parser.add_argument("--ponder", action="store_true")
    parser.add_argument("--fit-wdl", action="store_true", help="fit UCI_ShowWDL's curve to the games")
    options = parser.parse_args()

    games = []
    start_engine = chess.engine.SimpleEngine.popen_uci
    with start_engine(options.first) as first, start_engine(options.second) as second:
        # With its default of 30 ms, Fairy-Stockfish hardly thinks at all on a short clock.
        overhead = options.overhead or first.options["Move Overhead"].default
        for engine in (first, second):
            if "Move Overhead" in engine.options:
                engine.configure({"Move Overhead": overhead})
        for seed in range(options.pairs):
            for colour in chess.COLORS:
                engines = {colour: first, not colour: second}
                games.append(play(engines, colour, opening(seed, options.chess960), options))
    report(games)
    if options.fit_wdl:
        print("half won at {} cp, spread {} cp".format(*fit_win_curve(games)))
    losses_on_time = sum(game.reason == "time" and game.points == 0 for game in games)
    print(f"losses on time: {losses_on_time}")
    sys.exit(losses_on_time > 0)


if __name__ == "__main__":
    main()
