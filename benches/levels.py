"""Measures the levels: each against the one below it, and the lowest against random moves.

A level is limited by nodes and its luck is seeded, so the results are the same on any machine. The exit
code is 1 if a level fails to beat the one below it, or the lowest scores 90% against random moves.
With --stockfish, it finds the rating at which each level plays against that engine's UCI_Elo, which is not
repeatable.
"""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Callable

import uci_engine
from uci_engine import Engine

FULL_STRENGTH = 20
MOST_AGAINST_RANDOM = 0.9
# A level that is not ahead plays on, to so many times the games.
EXTENSION = 5
# Stockfish's strength rises in steps, so a level meets many ratings, this far to either side of its own.
SPREAD = 200
# Its lowest rating, and the highest at which it still moves quickly.
STOCKFISH_RATINGS = (1350, 2190)

# Gives a move after those that have been played. It is made anew, from a seed, for each game.
Player = Callable[[list[str]], str]
Entrant = Callable[[int], Player]


def searcher(engine: Engine, go: str) -> Player:
    def choose(moves: list[str]) -> str:
        engine.set_position(moves=moves)
        return engine.ask(go, "bestmove")[-1].split()[1]

    engine.send("ucinewgame")
    return choose


def at_level(engine: Engine, level: int, full_nodes: int) -> Entrant:
    def enter(seed: int) -> Player:
        engine.set_option("Skill Level", level)
        engine.set_option("Skill Seed", 100 * seed + level + 1)
        return searcher(engine, f"go nodes {full_nodes}")

    return enter


def at_random(referee: Engine) -> Entrant:
    def enter(seed: int) -> Player:
        choices = random.Random(seed)
        return lambda _: choices.choice(referee.ask("legal", "legal")[-1].split()[1:])

    return enter


def at_rating(stockfish: Engine, rating: int) -> Entrant:
    def enter(_: int) -> Player:
        stockfish.set_option("UCI_LimitStrength", "true")
        stockfish.set_option("UCI_Elo", rating)
        # Stockfish 15.1 picks its move at a depth that the rating sets, however long it then searches.
        picking_depth = 1 + int(((rating - 1346.6) / 143.4) ** (1 / 0.806))
        return searcher(stockfish, f"go depth {max(picking_depth, 7)}")

    return enter


def play(referee: Engine, one: Entrant, others: Entrant, seed: int, most_plies: int) -> float:
    """The share of the other seats that `one` finishes ahead of. Seeds give it each seat in turn."""
    seats = [line.split()[1] for line in referee.ask("describe", "describeok") if line.startswith("seat ")]
    own, player, opponent, dice = seed % len(seats), one(seed), others(seed), random.Random(seed)
    moves: list[str] = []
    while len(moves) < most_plies:
        referee.set_position(moves=moves)
        _, state, *rest = referee.ask("status", "status")[-1].split()
        if state == "over":
            scores = [float(score) for score in rest[: len(seats)]]
            mine = scores.pop(own)
            return statistics.mean((mine > score) + (mine == score) / 2 for score in scores)
        if state == "chance":
            odds = referee.ask("odds", "odds")[-1].split()[1:]
            moves += dice.choices(odds[::2], [int(ways) for ways in odds[1::2]])
        else:
            moves.append((player if rest[0] == seats[own] else opponent)(moves))
    return 0.5


def elo(share: float) -> float:
    share = min(max(share, 0.005), 0.995)
    return -400 * math.log10(1 / share - 1)


def match(title: str, referee: Engine, one: Entrant, others: Entrant, options: argparse.Namespace) -> float:
    results = [play(referee, one, others, seed, options.plies) for seed in range(options.games)]
    while statistics.mean(results) <= 0.5 and len(results) < EXTENSION * options.games:
        seeds = range(len(results), len(results) + options.games)
        results += [play(referee, one, others, seed, options.plies) for seed in seeds]
    share = statistics.mean(results)
    margin = 1.96 * statistics.pstdev(results) / math.sqrt(len(results))
    print(
        f"{options.game}: {title}: {share:.0%} of {len(results)} games, Elo {elo(share):+.0f}"
        f" (95%: {elo(share - margin):+.0f} to {elo(share + margin):+.0f})",
        flush=True,
    )
    return share


def expected(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / 400))


def rate(level: int, referee: Engine, ours: Engine, stockfish: Engine, options: argparse.Namespace) -> None:
    label, (lowest, highest) = 100 + 120 * level, STOCKFISH_RATINGS
    low = min(max(label - SPREAD, lowest), highest - SPREAD)
    high = max(min(label + SPREAD, highest), lowest + SPREAD)
    ratings = [low + (high - low) * game // options.games for game in range(options.games)]
    entrant = at_level(ours, level, options.nodes)
    points = sum(
        play(referee, entrant, at_rating(stockfish, rating), seed, options.plies)
        for seed, rating in enumerate(ratings)
    )
    found = min(range(4000), key=lambda own: abs(sum(expected(own - it) for it in ratings) - points))
    information = sum(expected(found - it) * expected(it - found) for it in ratings)
    margin = 1.96 * 400 / math.log(10) / math.sqrt(information)
    print(
        f"level {level}, or {label}: {points} of {len(ratings)} against {low} to {high},"
        f" so {found} ± {margin:.0f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", help="the path of the engine")
    parser.add_argument("--game", default="chess")
    parser.add_argument("--games", type=int, default=100, help="in each match")
    parser.add_argument("--levels", type=int, nargs="+", default=range(FULL_STRENGTH + 1))
    parser.add_argument("--step", type=int, default=1, help="how far below a level its opponent is")
    parser.add_argument("--plies", type=int, default=500, help="after which a game is a draw")
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move at full strength")
    parser.add_argument("--stockfish", metavar="PATH")
    options = parser.parse_args()

    path, has_failed = options.anyboard, False
    with (
        uci_engine.run(path) as referee,
        uci_engine.run(path) as first,
        uci_engine.run(options.stockfish or path) as second,
    ):
        for engine in [referee, first] if options.stockfish else [referee, first, second]:
            engine.set_option("UCI_Variant", options.game)
        for level in options.levels:
            one, title = at_level(first, level, options.nodes), f"level {level} against"
            if options.stockfish:
                rate(level, referee, first, second, options)
            elif level < options.step:
                share = match(f"{title} random moves", referee, one, at_random(referee), options)
                has_failed |= level == 0 and share >= MOST_AGAINST_RANDOM
            else:
                lower = at_level(second, level - options.step, options.nodes)
                has_failed |= match(f"{title} {level - options.step}", referee, one, lower, options) <= 0.5
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
