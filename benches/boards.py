"""Measures perft in some games as a share of the rate in chess. Use a quiet machine.

Each game is counted from its start and from a middle game, turn about with the chess of peers.py.
"""

import argparse

import uci_engine
from rates import chess_counts, game_counts, perft_rate, spread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", help="the path of its binary")
    parser.add_argument("games", nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    usual = chess_counts(1)
    with uci_engine.run(arguments.anyboard) as us, uci_engine.run(arguments.anyboard) as chess:
        for game in arguments.games:
            us.set_option("UCI_Variant", game)
            for name, count in game_counts(us).items():
                shares = [perft_rate(us, [count]) / perft_rate(chess, usual) for _ in range(arguments.rounds)]
                print(f"{game:14} {name:12} {spread(shares)}", flush=True)


if __name__ == "__main__":
    main()
