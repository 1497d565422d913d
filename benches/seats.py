"""Plays games of three or more seats between settings of anyboard, with the seats rotated.

A sample is one seeded random opening, played once under each rotation of the players. A player is a
SearchMode, `one-ply`, or `other` for another build. If there are fewer players than seats, the last fills
the rest, or with `--take-turns`, each does in turn. Every seat has a process of its own, and a referee
process checks every move.
"""

import argparse
import math
import random
import statistics
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field

import uci_engine
from uci_engine import Engine

OPENING_ROUNDS = 2


@dataclass
class Played:
    scores: list[float] = field(default_factory=list)
    ending: str = ""
    # The seats' shares after each search but those of `one-ply` and `other`.
    forecasts: list[list[float]] = field(default_factory=list)

    def shares(self) -> list[float]:
        best = max(self.scores)
        return [(score == best) / self.scores.count(best) for score in self.scores]


def play(referee: Engine, seats: dict[str, tuple[str, Engine]], opening: list[str], limit: str) -> Played:
    moves, played = list(opening), Played()
    for _, engine in seats.values():
        engine.ask("ucinewgame\nisready", "readyok")
    while True:
        referee.set_position(None, moves)
        status = referee.ask("status", "status")[-1].split()
        if status[1] == "over":
            played.scores, played.ending = [float(score) for score in status[2:-1]], status[-1]
            return played
        player, engine = seats[status[2]]
        engine.set_position(None, moves)
        *infos, answer = engine.ask("go depth 1" if player == "one-ply" else limit, "bestmove")
        moves.append(answer.split()[1])
        if player not in ("one-ply", "other") and " seats " in infos[-1]:
            played.forecasts.append([float(it) for it in infos[-1].split(" seats ")[1].split()[: len(seats)]])


def random_opening(referee: Engine, plies: int, choices: random.Random) -> list[str]:
    moves: list[str] = []
    for _ in range(plies):
        referee.set_position(None, moves)
        if legal := referee.ask("legal", "legal")[-1].split()[1:]:
            moves.append(choices.choice(legal))
    return moves


def standing(scores: list[float]) -> list[float]:
    """Each seat's points: the share of the others that it outscored, with a half for a tie."""
    beaten = [sum((own > other) + (own == other) / 2 for other in scores) - 0.5 for own in scores]
    return [count / (len(scores) - 1) for count in beaten]


def interval(samples: list[float]) -> str:
    margin = 1.96 * statistics.pstdev(samples) / math.sqrt(len(samples))
    return f"{100 * statistics.mean(samples):.1f}% ± {100 * margin:.1f}"


def print_odds(games: list[Played]) -> None:
    """For each tenth of the range of shares: by how many points the results beat the forecasts."""
    tenths: list[list[list[float]]] = [[[] for _ in games] for _ in range(10)]
    for number, game in enumerate(games):
        results = game.shares()
        for forecast in game.forecasts:
            for share, result in zip(forecast, results, strict=True):
                if share > 0:
                    tenths[min(int(10 * share), 9)][number].append(result - share)
    for tenth, misses in enumerate(tenths):
        if count := sum(map(len, misses)):
            mean = sum(map(sum, misses)) / count
            # The positions of a game are not independent, so the margin goes by games.
            margin = 1.96 * math.hypot(*(sum(game) - mean * len(game) for game in misses)) / count
            print(f"  {10 * tenth}-{10 * tenth + 10}%: {100 * mean:+.1f} ± {100 * margin:.1f} in {count}")


def start(stack: ExitStack, game: str, player: str, options: argparse.Namespace) -> Engine:
    engine = stack.enter_context(uci_engine.run(options.other if player == "other" else options.anyboard))
    engine.set_option("UCI_Variant", game)
    engine.set_option("Hash", 4)
    if options.no_nets:
        engine.set_option("EvalFile", "none")
    engine.set_option("SearchMode", "auto" if player in ("one-ply", "other") else player)
    return engine


def run_game(stack: ExitStack, game: str, referee: Engine, options: argparse.Namespace) -> list[Played]:
    referee.set_option("UCI_Variant", game)
    letters = [line.split()[1] for line in referee.ask("describe", "describeok") if line.startswith("seat ")]
    engines = {(it, seat): start(stack, game, it, options) for it in options.players for seat in letters}
    points: dict[str, list[float]] = defaultdict(list)
    wins: dict[str, list[float]] = defaultdict(list)
    games: list[Played] = []
    rotations = len(letters) if len(options.players) > 1 else 1
    for sample in range(math.ceil(options.games / rotations)):
        choices = random.Random(options.seed + sample)
        filler = options.players[sample % len(options.players) if options.take_turns else -1]
        order = options.players + [filler] * (len(letters) - len(options.players))
        choices.shuffle(order)
        opening = random_opening(referee, OPENING_ROUNDS * len(letters), choices)
        earned: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for turn in range(rotations):
            players = order[turn:] + order[:turn]
            seats = {seat: (it, engines[it, seat]) for seat, it in zip(letters, players, strict=True)}
            games.append(play(referee, seats, opening, f"go {options.limit}"))
            for player, point, share in zip(
                players, standing(games[-1].scores), games[-1].shares(), strict=True
            ):
                earned[player].append((point, share))
        for player, pairs in earned.items():
            points[player].append(statistics.mean(point for point, _ in pairs))
            wins[player].append(statistics.mean(share for _, share in pairs))
    shared = interval([float(max(it.shares()) < 1) for it in games])
    print(f"{game}: {len(games)} games, {shared} shared; {dict(Counter(it.ending for it in games))}")
    for player in options.players if rotations > 1 else []:
        taken, won = interval(points[player]), interval(wins[player])
        print(f"  a seat of {player}: {taken} of the points, {won} of the win")
    return games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", help="the path of its binary")
    parser.add_argument("names", nargs="*", metavar="game", help="by default, every game of many seats")
    parser.add_argument("--players", nargs="+", default=["paranoid", "maxn", "brs"])
    parser.add_argument("--other", help="the path of the binary for the player `other`")
    parser.add_argument("--take-turns", action="store_true")
    parser.add_argument("--games", type=int, default=120, help="of each game")
    parser.add_argument("--limit", default="movetime 10", help="the words after `go`")
    parser.add_argument(
        "--odds", action="store_true", help="compare the shares that were shown with the results"
    )
    parser.add_argument("--no-nets", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if "other" in options.players and not options.other:
        parser.error("the player `other` needs --other")

    everything: list[Played] = []
    with uci_engine.run(options.anyboard) as referee:
        for game in options.names or [game for game in referee.games() if referee.count_seats(game) > 2]:
            with ExitStack() as stack:
                games = run_game(stack, game, referee, options)
            everything += games
            if options.odds:
                print_odds(games)
    if options.odds:
        print("all games:")
        print_odds(everything)


if __name__ == "__main__":
    main()
