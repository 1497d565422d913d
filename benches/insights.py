"""Checks puzzles and the reasons of reviews in chess, against python-chess and Stockfish."""

import argparse
import json
import math
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import chess.engine
import chess.pgn

import chess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
# As parts of a win, by Lichess's curve: what makes a move a blunder, a mistake and an inaccuracy.
BLUNDER, MISTAKE, INACCURACY = 0.15, 0.10, 0.05

Json = dict[str, Any]


class Judge:
    def __init__(self, stockfish: Path, nodes: int) -> None:
        self.engine = chess.engine.SimpleEngine.popen_uci(str(stockfish))
        self.limit = chess.engine.Limit(nodes=nodes)

    def best(self, board: chess.Board, moves: Iterable[chess.Move] | None = None) -> chess.engine.InfoDict:
        """The last depth that was finished. One that is cut short has only a stub of a line."""
        with self.engine.analysis(
            board, self.limit, root_moves=moves and list(moves), game=object()
        ) as search:
            lines = [
                it for it in search if "score" in it and not (it.get("lowerbound") or it.get("upperbound"))
            ]
        return lines[-1]

    def chance(self, board: chess.Board, moves: Iterable[chess.Move] | None = None) -> float:
        score = self.best(board, moves)["score"].relative.score(mate_score=10_000)
        return 1 / (1 + math.exp(-0.00368208 * score))

    def is_only(self, board: chess.Board, move: chess.Move, gap: float) -> bool:
        others = [other for other in board.legal_moves if other != move]
        return not others or self.chance(board, [move]) - self.chance(board, others) >= gap

    def mates(self, board: chess.Board, side: chess.Color, moves: int) -> bool:
        found = self.best(board)["score"].pov(side).mate()
        return found is not None and 0 < found <= moves

    def settled(self, board: chess.Board, side: chess.Color, plies: int) -> float:
        """The side's material at the first lull of Stockfish's line after some plies. A mate is all."""
        found, board = self.best(board), board.copy()
        if (mate := found["score"].pov(side).mate()) is not None:
            return math.copysign(math.inf, mate)
        for ply, move in enumerate(found["pv"]):
            if ply >= plies and not (board.is_check() or board.is_capture(move) or move.promotion):
                break
            board.push(move)
        return material(board, side)


def material(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(VALUES.get(it.piece_type, 0) * (1 if it.color == side else -1) for it in pieces)


def before_the_captures(board: chess.Board, side: chess.Color) -> int:
    """The side's material before the run of captures that has led to a position."""
    board = board.copy()
    while board.move_stack:
        later = material(board, side)
        board.pop()
        if material(board, side) == later:
            break
    return material(board, side)


def solves(judge: Judge, puzzle: Json) -> bool:
    board = chess.Board(puzzle["fen"])
    for ply, text in enumerate(puzzle["pv"]):
        if ply % 2 == 0 and not judge.is_only(board, board.parse_uci(text), BLUNDER):
            return False
        board.push_uci(text)
    return board.is_checkmate() == (puzzle["mate"] is not None)


def holds(judge: Judge, case: tuple[chess.Board, chess.Move, Json]) -> bool:
    board, move, reason = case
    us, after, amount = board.turn, board.copy(), reason["amount"]
    after.push(move)
    cells = [chess.parse_square(name) for name in reason["cells"]]
    for cell in cells:
        kind = after.piece_type_at(cell)
        if not kind or f"the {chess.piece_name(kind)} on {chess.square_name(cell)}" not in reason["text"]:
            return False

    def wins() -> bool:
        return judge.settled(after, us, 5) >= max(material(board, us), before_the_captures(board, us)) + 1

    def loses() -> bool:
        return judge.settled(after, us, 5) <= material(board, us) - 1

    def taking(position: chess.Board) -> list[chess.Move]:
        passed = [cells[0] + step for step in (-8, 8)]
        return [
            it
            for it in position.legal_moves
            if it.to_square == cells[0] or (position.is_en_passant(it) and it.to_square in passed)
        ]

    again = after.copy(stack=False)
    again.turn, again.ep_square = us, None
    attacked = after.attacks(move.to_square)
    match reason["kind"]:
        case "allows-mate":
            return judge.mates(after, not us, amount)
        case "mates":
            return judge.mates(after, us, amount - 1)
        case "misses-mate":
            return judge.mates(board, us, amount) and not judge.mates(after, us, amount - 1)
        case "threatens-mate":
            return judge.mates(again, us, amount)
        case "only-move":
            return judge.is_only(board, move, MISTAKE)
        case "wins":
            return wins()
        case "loses":
            return loses()
        case "hangs":
            takers = taking(after)
            return (
                bool(takers) and judge.chance(after, takers) >= judge.chance(after) - INACCURACY and loses()
            )
        case "forks":
            return all(cell in attacked for cell in cells) and wins()
        case "pins" | "skewers":
            between = chess.SquareSet.between(move.to_square, cells[1]) & after.occupied
            return cells[0] in attacked and list(between) == cells[:1] and wins()
        case "threatens":
            if not (takers := taking(again)):
                return False
            again.push(judge.best(again, takers)["pv"][0])
            return judge.settled(again, us, 3) >= material(after, us) + 1
    raise ValueError(f"no check for {reason}")


def weak_games(stockfish: Path, count: int, dice: random.Random) -> list[chess.Board]:
    """Stockfish at a few plies, with a random move now and then."""
    boards = [chess.Board() for _ in range(count)]
    with chess.engine.SimpleEngine.popen_uci(str(stockfish)) as engine:
        for board in boards:
            while not board.is_game_over() and board.ply() < 100:
                move = engine.play(board, chess.engine.Limit(depth=dice.randint(1, 5))).move
                is_random = board.ply() < 2 or dice.random() < 0.06
                board.push(dice.choice(list(board.legal_moves)) if is_random or not move else move)
    return boards


def objects(program: Path, *arguments: str, text: str = "") -> list[Json]:
    done = subprocess.run(
        [program, *arguments, "--json"], input=text, stdout=subprocess.PIPE, check=True, text=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def reasons(options: argparse.Namespace) -> list[tuple[chess.Board, chess.Move, Json]]:
    dice, cases = random.Random(options.seed), list[tuple[chess.Board, chess.Move, Json]]()
    while len(cases) < options.count:
        for game in weak_games(options.stockfish, 1, dice):
            board = chess.Board()
            for found in objects(options.program, "analyse", "-", text=str(chess.pgn.Game.from_board(game)))[
                :-1
            ]:
                move = board.parse_uci(found["played"])
                cases += [(board.copy(), move, reason) for reason in found.get("reasons", [])]
                board.push(move)
    return dice.sample(cases, options.count)


def verdicts(
    options: argparse.Namespace, check: Callable[[Judge, Any], bool], cases: list[Any]
) -> list[bool]:
    def share(part: list[Any]) -> list[bool]:
        judge = Judge(options.stockfish, options.nodes)
        with judge.engine:
            return [check(judge, case) for case in part]

    with ThreadPoolExecutor(2) as pool:
        halves = pool.map(share, [cases[: len(cases) // 2], cases[len(cases) // 2 :]])
        return [verdict for half in halves for verdict in half]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["puzzles", "reasons"])
    parser.add_argument("program", type=Path)
    parser.add_argument("stockfish", type=Path)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=300_000, help="for each of Stockfish's searches")
    parser.add_argument("--least", type=float, default=0, help="fail if a smaller share holds")
    options = parser.parse_args()
    if options.what == "puzzles":
        puzzles = objects(options.program, "puzzles", "-n", str(options.count), "--seed", str(options.seed))
        found = verdicts(options, solves, puzzles)
        labels = [("mate" if it["mate"] else "lead", f"{it['fen']}: {' '.join(it['san'])}") for it in puzzles]
    else:
        cases = reasons(options)
        found = verdicts(options, holds, cases)
        labels = [(it["kind"], f"{board.fen()}: {board.san(move)} {it['text']}") for board, move, it in cases]
    held, kinds = Counter[str](), Counter(kind for kind, _ in labels)
    for (kind, text), is_held in zip(labels, found, strict=True):
        held[kind] += is_held
        if not is_held:
            print("fails:", text)
    print(", ".join(f"{kind} {held[kind]} of {count}" for kind, count in kinds.most_common()))
    print(f"{sum(found)} of {len(found)} {options.what} hold")
    sys.exit(sum(found) < options.least * len(found))


if __name__ == "__main__":
    main()
