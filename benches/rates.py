"""How fast an engine counts and searches, for the scripts that compare speeds."""

import statistics
from dataclasses import dataclass
from pathlib import Path

import uci_engine
from uci_engine import Engine

# An opening, two middle games and an ending, with the depth of their perft.
CHESS = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 4 9", 5),
    ("8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 0 40", 6),
]
# Any other game's perft goes to the first depth with this many nodes.
LEAST_NODES = 4_000_000
MIDDLE_GAME_PLIES = 24
PROJECT = Path(__file__).parent.parent


@dataclass
class Count:
    """A position to count from."""

    fen: str | None
    moves: list[str]
    depth: int


def perft(engine: Engine, counts: list[Count]) -> tuple[int, float]:
    """The nodes and the seconds, over all the positions."""
    nodes, seconds = 0, 0.0
    for count in counts:
        engine.set_position(count.fen, count.moves)
        lines, elapsed = engine.timed(f"go perft {count.depth}", "Nodes searched")
        nodes += int(lines[-1].split()[-1])
        seconds += elapsed
    return nodes, seconds


def perft_rate(engine: Engine, counts: list[Count]) -> float:
    nodes, seconds = perft(engine, counts)
    return nodes / seconds


def search_rate(engine: Engine, counts: list[Count], milliseconds: int) -> float:
    """The positions share the time."""
    nodes, seconds = 0, 0.0
    for count in counts:
        engine.ask("ucinewgame\nisready", "readyok")
        engine.set_position(count.fen, count.moves)
        lines, elapsed = engine.timed(f"go movetime {milliseconds // len(counts)}", "bestmove")
        nodes += int(uci_engine.field(lines, "nodes"))
        seconds += elapsed
    return nodes / seconds


def chess_counts(shortening: int = 0) -> list[Count]:
    return [Count(fen, [], depth - shortening) for fen, depth in CHESS]


def game_counts(engine: Engine) -> dict[str, Count]:
    """The start of the engine's game, and a middle game that it reaches by playing itself."""
    moves: list[str] = []
    engine.send("ucinewgame")
    for _ in range(MIDDLE_GAME_PLIES):
        engine.set_position(None, moves)
        lines = engine.ask("go nodes 2000", "bestmove")
        move = lines[-1].split()[1]
        if move == "(none)":
            # The dice are to be thrown, unless the game is over.
            throws = [line.split(":")[0] for line in engine.ask("go perft 1", "Nodes") if line[:1] == "@"]
            moves += throws[len(moves) % max(len(throws), 1) :][:1]
        elif uci_engine.field(lines, "score") == "mate":
            break
        else:
            moves.append(move)
    counts = {"start": Count(None, [], 3), "middle game": Count(None, moves, 3)}
    for count in counts.values():
        while perft(engine, [count])[0] < LEAST_NODES:
            count.depth += 1
    return counts


def spread(values: list[float]) -> str:
    """The median, with the lowest and the highest."""
    median = statistics.median(values)
    digits = 0 if median >= 100 else 1 if median >= 10 else 2
    return f"{median:.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"
