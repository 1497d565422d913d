"""Times USI's `go mate` beside cshogi's solver, on positions from seeded self-play. Use a quiet machine.

A position is taken if cshogi finds a mate by checks there within a range of nodes. Every line is checked.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import cshogi  # type: ignore[import-untyped]
import uci_engine
from uci_engine import Engine

NODES = (2000, 30_000)
LONGEST = 63
SECONDS = 10


def solver(most_nodes: int) -> cshogi.DfPn:
    peer = cshogi.DfPn()
    peer.set_max_depth(LONGEST)
    peer.set_max_search_node(most_nodes)
    return peer


def problems(engine: Engine) -> Iterator[str]:
    """At most one from each game."""
    rng, peer = random.Random(1), solver(NODES[1])
    while True:
        board = cshogi.Board()
        while not board.is_game_over() and board.move_number < 300:
            if not board.is_check() and peer.search(board) and peer.searched_node >= NODES[0]:
                yield board.sfen()
                break
            if board.move_number <= 12:
                board.push(rng.choice(list(board.legal_moves)))
                continue
            move = engine.ask(f"position sfen {board.sfen()}\ngo nodes 100", "bestmove")[-1].split()[1]
            if move in ("resign", "win"):
                break
            board.push_usi(move)


def is_mate(sfen: str, moves: list[str]) -> bool:
    board = cshogi.Board(sfen)
    for ply, text in enumerate(moves):
        if text not in map(cshogi.move_to_usi, board.legal_moves):
            return False
        board.push_usi(text)
        if ply % 2 == 0 and not board.is_check():
            return False
    return len(moves) % 2 == 1 and bool(board.is_game_over())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", help="the path of its binary")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--problems", type=Path, help="a file of SFENs, which is written if it is missing")
    arguments = parser.parse_args()
    with uci_engine.run(arguments.anyboard, "usi") as engine:
        engine.set_option("USI_Hash", 256)
        if arguments.problems and arguments.problems.exists():
            sfens = arguments.problems.read_text().splitlines()
        else:
            sfens = [sfen for _, sfen in zip(range(arguments.count), problems(engine), strict=False)]
            if arguments.problems:
                arguments.problems.write_text("\n".join(sfens) + "\n")
        ours, theirs, lengths, peer = [], [], [], solver(100 * NODES[1])
        for sfen in sfens:
            board, start = cshogi.Board(sfen), time.perf_counter()
            peer.search(board)
            their_line = list(peer.get_pv(board))
            theirs.append(time.perf_counter() - start)
            lines, seconds = engine.timed(f"position sfen {sfen}\ngo mate {1000 * SECONDS}", "checkmate")
            line = lines[-1].split()[1:]
            if not is_mate(sfen, line):
                print(f"{sfen}: {lines[-1]}")
            ours.append(seconds)
            lengths.append((len(line), len(their_line)))
    ratios = sorted(us / them for us, them in zip(ours, theirs, strict=True))
    us, them = sum(ours), sum(theirs)
    print(f"{len(sfens)} problems: {us:.2f} s, and cshogi {them:.2f} s: {us / them:.2f} times")
    print(
        f"by problem: median {statistics.median(ratios):.2f} times, from {ratios[0]:.2f} to {ratios[-1]:.2f}"
    )
    print("mean plies: {:.1f}, and cshogi {:.1f}".format(*map(statistics.mean, zip(*lengths, strict=True))))


if __name__ == "__main__":
    main()
