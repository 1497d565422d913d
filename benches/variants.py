"""Measures perft beside Fairy-Stockfish's, in every game that both have. Use a quiet machine.

Each is counted from its positions in variants-perft.tsv, or else from its start, to the first depth with so
many nodes.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator

import uci_engine
from rates import PROJECT, Count, perft
from uci_engine import Engine


def compare(us: Engine, fairy: Engine, least_nodes: int) -> Iterator[tuple[str, float, tuple[int, int]]]:
    """Each game, with the ratio of the rates and both engines' nodes."""
    counts: dict[str, list[Count]] = defaultdict(list)
    for row in (PROJECT / "tests/data/variants-perft.tsv").read_text().splitlines()[1:]:
        game, fen, depth, _ = row.split("\t")
        counts[game].append(Count(fen, [], int(depth)))
    for game in sorted(set(us.games()) & set(fairy.games())):
        positions = counts[game] or [Count(None, [], 3)]
        for engine in (us, fairy):
            engine.set_option("UCI_Variant", game)
        for count in positions:
            while 0 < perft(us, [count])[0] < least_nodes:
                count.depth += 1
        (nodes, seconds), (their_nodes, their_seconds) = perft(us, positions), perft(fairy, positions)
        yield game, (nodes / seconds) / (their_nodes / their_seconds), (nodes, their_nodes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("anyboard", "fairy_stockfish"):
        parser.add_argument(name, help="the path of its binary")
    parser.add_argument("--nodes", type=int, default=500_000)
    arguments = parser.parse_args()
    ratios = []
    with uci_engine.run(arguments.anyboard) as us, uci_engine.run(arguments.fairy_stockfish) as fairy:
        for game, ratio, (nodes, their_nodes) in compare(us, fairy, arguments.nodes):
            ratios.append(ratio)
            remark = "" if nodes == their_nodes else f"  ({nodes} nodes, and the peer {their_nodes})"
            print(f"{game:20} {ratio:5.1f}{remark}", flush=True)
    print(f"median {statistics.median(ratios):.1f}, least {min(ratios):.1f}")


if __name__ == "__main__":
    main()
