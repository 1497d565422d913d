"""Compares the reading of PGN with python-chess's, and the memory for few games with that for many.

Both check every move against the rules, and keep tags, comments and variations.
"""

import argparse
import io
import os
import random
import subprocess
import time
from pathlib import Path

import chess.pgn

import chess

DISTINCT_GAMES = 500


def random_game(dice: random.Random) -> chess.pgn.Game:
    """A game of about 80 plies. One in two has a clock on each move, as the sites' exports do."""
    game, board = chess.pgn.Game(), chess.Board()
    game.headers.update(WhiteElo="1500", BlackElo="1500", TimeControl="180+0", Termination="Normal")
    node: chess.pgn.GameNode = game
    has_clocks = dice.random() < 0.5
    for ply in range(dice.randint(40, 120)):
        if board.is_game_over():
            break
        node = node.add_variation(dice.choice(list(board.legal_moves)))
        board.push(node.move)
        if has_clocks:
            node.set_clock(180 - ply)
    return game


def our_run(program: Path, block: bytes, blocks: int) -> tuple[str, float, int]:
    """What the program counted, its CPU seconds, and its peak memory in KiB."""
    with subprocess.Popen(
        [program, "record", "-", "--count"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdin and child.stdout
        for _ in range(blocks):
            child.stdin.write(block)
        child.stdin.flush()
        # The figure of wait4 would include this script's memory from before the exec.
        status = Path(f"/proc/{child.pid}/status").read_text()
        child.stdin.close()
        counted = child.stdout.read().decode().strip()
        usage = os.wait4(child.pid, 0)[2]
    return counted, usage.ru_utime + usage.ru_stime, int(status.split("VmHWM:")[1].split()[0])


def peer_run(block: str, blocks: int) -> tuple[int, float]:
    """The plies that python-chess counted, and its CPU seconds."""
    plies, started = 0, time.process_time()
    for _ in range(blocks):
        text = io.StringIO(block)
        while game := chess.pgn.read_game(text):
            plies += sum(1 for _ in game.mainline())
    return plies, time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", type=Path)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--peer-games", type=int, help="fewer for python-chess, which takes minutes for all")
    arguments = parser.parse_args()

    dice = random.Random(1)
    block = "".join(f"{random_game(dice)}\n\n" for _ in range(DISTINCT_GAMES))
    blocks = arguments.games // DISTINCT_GAMES
    peer_blocks = (arguments.peer_games or arguments.games) // DISTINCT_GAMES
    for share in (blocks // 10, blocks):
        counted, seconds, memory = our_run(arguments.anyboard, block.encode(), share)
        rate = share * DISTINCT_GAMES / seconds
        print(f"anyboard      {counted}: {seconds:.2f} s, {rate:,.0f} games/s, {memory:,} KiB")
    plies, peer_seconds = peer_run(block, peer_blocks)
    assert counted == f"games {blocks * DISTINCT_GAMES} plies {plies // peer_blocks * blocks}"
    peer_games = peer_blocks * DISTINCT_GAMES
    peer_rate = peer_games / peer_seconds
    print(f"python-chess  games {peer_games} plies {plies}: {peer_seconds:.2f} s, {peer_rate:,.0f} games/s")
    print(f"ratio {rate / peer_rate:.1f}")


if __name__ == "__main__":
    main()
