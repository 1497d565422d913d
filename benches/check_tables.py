"""Checks anyboard's use of endgame tables in chess against python-chess's readers.

DATA is a folder with `syzygy/regular` (three and four pieces) and `gaviota` (three pieces), as in the source
archive of python-chess. Our own tables must give Syzygy's results and Gaviota's distances, and with
`SyzygyPath`, the engine must keep the result of every position and win won endings.
"""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess.gaviota
import chess.syzygy
import uci_engine
from uci_engine import Engine, field

import chess

WON_ENDINGS = [
    "8/8/8/3k4/8/8/8/KBN5 w - - 0 1",
    "8/8/8/8/2r5/8/2k5/K6Q w - - 0 1",
    "8/8/8/8/3k4/8/8/R3K3 w - - 68 1",
]


def positions(ending: str, count: int, choices: random.Random) -> Iterator[chess.Board]:
    """Random positions with the first side in either colour, after a double step if one can be taken."""
    first, second = ending.split("v")
    while count:
        board = chess.Board(None)
        for symbol, square in zip(
            first + second.lower(), choices.sample(chess.SQUARES, len(ending) - 1), strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = choices.random() < 0.5
        board = board.mirror() if choices.random() < 0.5 else board
        if not board.is_valid():
            continue
        for move in list(board.legal_moves):
            board.push(move)
            if board.has_legal_en_passant():
                break
            board.pop()
        if not board.is_game_over():
            count -= 1
            yield board


def ask(engine: Engine, board: chess.Board) -> tuple[chess.Move, str, int]:
    """The engine's move, and the unit and size of its score."""
    engine.set_position(board.root().fen(), [move.uci() for move in board.move_stack])
    lines = engine.ask("go depth 3", "bestmove")
    unit = field(lines, "score")
    return chess.Move.from_uci(lines[-1].split()[1]), unit, int(field(lines, unit))


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def check_results(engine: Engine, syzygy: chess.syzygy.Tablebase, boards: list[chess.Board]) -> None:
    for board in boards:
        move, _, score = ask(engine, board)
        after = board.copy()
        after.push(move)
        expected = sign(syzygy.probe_wdl(board))
        assert sign(score) == expected == -sign(syzygy.probe_wdl(after)), (board.fen(), move, score)


def check_plies_to_zero(engine: Engine, syzygy: chess.syzygy.Tablebase, boards: list[chess.Board]) -> None:
    """Well into the count of quiet moves, a win must take the shortest way to clear it, or to mate."""

    def plies(board: chess.Board, move: chess.Move) -> int | None:
        after = board.copy()
        after.push(move)
        if syzygy.probe_wdl(after) >= 0:
            return None
        return 1 if after.is_checkmate() or after.halfmove_clock == 0 else 1 - syzygy.probe_dtz(after)

    for board in (chess.Board(f"{board.epd()} 30 50") for board in boards if not board.move_stack):
        if syzygy.probe_wdl(board) > 0:
            least = min(filter(None, (plies(board, move) for move in board.legal_moves)))
            assert plies(board, ask(engine, board)[0]) == least, board.fen()


def check_distances(engine: Engine, folder: Path, boards: list[chess.Board]) -> None:
    with chess.gaviota.PythonTablebase() as gaviota:
        gaviota.add_directory(str(folder))
        for board in boards:
            plies = gaviota.probe_dtm(board)
            expected = ("mate", sign(plies) * ((abs(plies) + 1) // 2)) if plies else ("cp", 0)
            assert ask(engine, board)[1:] == expected, (board.fen(), expected)


def check_wins(engine: Engine) -> None:
    for fen in WON_ENDINGS:
        board = chess.Board(fen)
        while not board.is_game_over() and board.halfmove_clock < 100 and not board.is_repetition():
            board.push(ask(engine, board)[0])
        assert board.is_checkmate(), board.move_stack


def check_probes_in_search(engine: Engine) -> None:
    """Five pieces are in no table here, but taking the knight leaves a won four."""
    engine.set_position("8/8/8/3k4/8/8/n7/KBN5 w - - 0 1")
    lines = engine.ask("go depth 6", "bestmove")
    assert int(field(lines, "tbhits")) > 0, lines
    assert int(field(lines, "cp")) > 20_000, lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "endings", nargs="*", help="those of our tables to check [default: all of up to four pieces]"
    )
    parser.add_argument("--positions", type=int, default=300, help="for each ending")
    options = parser.parse_args()
    folder = options.data / "syzygy" / "regular"
    choices = random.Random(1)
    endings = sorted(path.stem for path in folder.glob("*.rtbw"))
    samples = {
        ending: list(positions(ending, options.positions, choices))
        for ending in endings
        if ending not in ("KBvK", "KNvK")
    }

    with chess.syzygy.open_tablebase(str(folder)) as syzygy, tempfile.TemporaryDirectory() as ours:
        with uci_engine.run(options.program) as engine:
            engine.set_option("SyzygyPath", folder)
            for boards in samples.values():
                check_results(engine, syzygy, boards[: max(1, len(boards) // 10)])
                check_plies_to_zero(engine, syzygy, boards[: max(1, len(boards) // 20)])
            check_wins(engine)
            check_probes_in_search(engine)
        print("SyzygyPath: agrees")

        chosen = options.endings or list(samples)
        for ending in chosen:
            subprocess.run(
                [options.program, "solve", ending, "--tables", ours], check=True, stdout=subprocess.DEVNULL
            )
        with uci_engine.run(options.program) as engine:
            engine.set_option("TablePath", ours)
            for ending in chosen:
                check_results(engine, syzygy, samples[ending])
                if len(ending) == len("KQvK"):
                    check_distances(engine, options.data / "gaviota", samples[ending])
                print(f"{ending}: {len(samples[ending])} positions agree")


if __name__ == "__main__":
    main()
