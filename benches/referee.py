"""Measures `anyboard match` beside fastchess at one node a move, where the referee's own work shows most.

Both referee the same games between the same engines, and write PGN. A figure is the median over the
rounds, followed by the lowest and the highest. Needs Linux, and a quiet machine.
"""

import argparse
import os
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from rates import spread

import chess

BOOK_POSITIONS = 500


@dataclass
class Usage:
    """What a referee used, without its engines."""

    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    plies: int


def book() -> str:
    dice = random.Random(1)
    lines: list[str] = []
    while len(lines) < BOOK_POSITIONS:
        board = chess.Board()
        while board.ply() < 8 and not board.is_game_over():
            board.push(dice.choice(list(board.legal_moves)))
        if not board.is_game_over():
            lines.append(board.epd())
    return "\n".join(lines) + "\n"


def peak_megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return max((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), default=0.0)


def run(referee: list[str], engine: str, games: int, threads: int) -> Usage:
    flags = (
        "-engine name=a -engine name=b -each nodes=1 option.Hash=1 -openings file=book.epd format=epd "
        f"-rounds {games // 2} -repeat -concurrency {threads} -pgnout file=games.pgn"
    )
    with tempfile.TemporaryDirectory(dir=".") as folder:
        Path(folder, "book.epd").write_text(book())
        start, peak = time.perf_counter(), 0.0
        command = [*referee, *flags.split(), "-each", f"cmd={engine}"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            # It is left unreaped, since its own CPU time can be read only until then.
            while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                peak = max(peak, peak_megabytes(process.pid))
                time.sleep(0.02)
            seconds = time.perf_counter() - start
            ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        with Path(folder, "games.pgn").open() as pgn:
            plies = [int(line.split('"')[1]) for line in pgn if line.startswith("[PlyCount")]
    if process.returncode != 0 or len(plies) != games:
        raise RuntimeError(f"{referee[0]} played {len(plies)} of {games} games")
    return Usage(seconds, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), peak, sum(plies))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("anyboard", "fastchess"):
        parser.add_argument(name, type=os.path.abspath, help="the path of its binary")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--concurrency", type=int, default=2)
    parser.add_argument("--memory", action="store_true", help="also play ten times as many games, once")
    given = parser.parse_args()

    referees = {"anyboard": [given.anyboard, "match"], "fastchess": [given.fastchess]}
    figures: dict[str, list[float]] = defaultdict(list)
    for _ in range(given.rounds):
        used = {
            name: run(it, given.anyboard, given.games, given.concurrency) for name, it in referees.items()
        }
        for name, usage in used.items():
            figures[f"{name}, games/s"].append(given.games / usage.seconds)
            figures[f"{name}, plies a game"].append(usage.plies / given.games)
            figures[f"{name}, own CPU ms a game"].append(1000 * usage.cpu_seconds / given.games)
            figures[f"{name}, peak MB at {given.games} games"].append(usage.peak_megabytes)
        figures["games/s, anyboard / fastchess"].append(used["fastchess"].seconds / used["anyboard"].seconds)
    if given.memory:
        usage = run(referees["anyboard"], given.anyboard, 10 * given.games, given.concurrency)
        figures[f"anyboard, peak MB at {10 * given.games} games"].append(usage.peak_megabytes)
    for name, values in figures.items():
        print(f"{name:48}{spread(values)}")


if __name__ == "__main__":
    main()
