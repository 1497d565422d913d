"""Checks the reading and writing of records against python-chess, cshogi and pyffish."""

import argparse
import io
import json
import random
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess.pgn
import chess.polyglot
import cshogi  # type: ignore[import-untyped,unused-ignore]
import pyffish  # type: ignore[import-not-found,unused-ignore]
from cshogi import CSA, KI2, KIF

import chess


def run(program: Path, *arguments: str | Path, text: str = "") -> str:
    return subprocess.run(
        [program, *arguments], input=text, stdout=subprocess.PIPE, check=True, text=True
    ).stdout


def random_game(board: chess.Board, dice: random.Random, plies: int) -> chess.pgn.Game:
    """With comments, glyphs and variations here and there."""
    game = chess.pgn.Game.from_board(board)
    game.headers["White"] = "Blåhval"
    grow(game, dice, plies)
    return game


def grow(node: chess.pgn.GameNode, dice: random.Random, plies: int) -> None:
    board = node.board()
    for _ in range(plies):
        moves = list(board.legal_moves)
        if board.is_game_over():
            return
        child = node.add_variation(dice.choice(moves))
        if dice.random() < 0.1:
            child.comments = [f"note {dice.randrange(1000)}"]
            child.nags.add(dice.choice([1, 5, 14, 146]))
        if dice.random() < 0.05:
            grow(node.add_variation(dice.choice(moves)), dice, plies // 8)
        board.push(child.move)
        node = child


def games_in(text: str) -> Iterator[chess.pgn.Game]:
    stream = io.StringIO(text)
    while game := chess.pgn.read_game(stream):
        assert not game.errors, game.errors
        yield game


def assert_kept(original: chess.pgn.GameNode, annotated: chess.pgn.GameNode) -> None:
    assert set(original.comments) <= set(annotated.comments) and original.nags <= annotated.nags
    # Only the better line may be new, and it comes last.
    assert len(annotated.variations) - len(original.variations) in (0, 1)
    for ours, theirs in zip(original.variations, annotated.variations, strict=False):
        assert ours.move == theirs.move
        assert_kept(ours, theirs)


def check_annotated_pgn(program: Path, count: int) -> None:
    dice = random.Random(1)
    boards = [chess.Board(), chess.Board.from_chess960_pos(77)]
    boards.append(chess.Board("4k2r/1P4p1/8/8/8/8/1p4P1/R3K3 b Qk - 3 41"))
    games = [random_game(boards[index % len(boards)], dice, 100) for index in range(count)]
    file = "".join(f"{game}\n\n" for game in games)
    annotated = run(program, "analyse", "-", "--depth", "2", "--hash", "2", "--format", "pgn", text=file)
    for original, copy in zip(games, games_in(annotated), strict=True):
        assert list(original.mainline_moves()) == list(copy.mainline_moves())
        assert original.headers.items() <= copy.headers.items()
        assert all(node.eval() is not None or node.board().is_checkmate() for node in copy.mainline())
        assert_kept(original, copy)
    print(f"python-chess finds the same moves, tags, comments and variations in {count} annotated games")


def check_book(program: Path, folder: Path, count: int) -> None:
    dice, entries, file = random.Random(2), [], ""
    for _ in range(count):
        game = random_game(chess.Board(), dice, 200)
        board = game.board()
        for move in game.mainline_moves():
            target = move.to_square
            if board.is_castling(move):
                target = chess.square(7 if board.is_kingside_castling(move) else 0, chess.square_rank(target))
            bits = ((move.promotion or 1) - 1) << 12 | move.from_square << 6 | target
            entries.append(struct.pack(">QHHI", chess.polyglot.zobrist_hash(board), bits, 1, 0))
            board.push(move)
        file += f"{game}\n\n"
    (folder / "book.bin").write_bytes(b"".join(sorted(entries)))
    flags = ["--nodes", "1", "--hash", "2", "--json", "--book"]
    found = map(json.loads, run(program, "analyse", "-", *flags, folder / "book.bin", text=file).splitlines())
    assert [position["verdict"] for position in found if "played" in position] == ["book"] * len(entries)
    print(f"all {len(entries)} moves are found in a Polyglot book with python-chess's keys")


def check_shogi(program: Path, folder: Path, count: int) -> None:
    dice, files, lines = random.Random(3), {"kif": b"", "ki2": b"", "csa": b""}, ""
    for _ in range(count):
        board = cshogi.Board()
        kif, ki2, csa = (
            form.Exporter(str(folder / f"game.{end}"))
            for form, end in zip((KIF, KI2, CSA), files, strict=True)
        )
        kif.header(["a", "b"])
        ki2.header(["a", "b"])
        csa.info(board, ["a", "b"])
        lines += "position startpos moves"
        while board.move_number <= 200 and (moves := list(board.legal_moves)):
            move = dice.choice(moves)
            kif.move(move)
            ki2.move(move)
            csa.move(move)
            lines += f" {cshogi.move_to_usi(move)}"
            board.push(move)
        lines += "\n"
        for exporter, end in zip((kif, ki2, csa), files, strict=True):
            exporter.close()
            files[end] += (folder / f"game.{end}").read_bytes() + b"\n"

    def moves_in(pgn: str) -> list[str]:
        return [line for line in pgn.splitlines() if not line.startswith("[")]

    expected = moves_in(run(program, "record", "-", text=lines))
    for end, contents in files.items():
        (folder / "games").write_bytes(contents)
        assert moves_in(run(program, "record", folder / "games")) == expected, end
    print(f"{count} games of shogi are the same in cshogi's KIF, KI2, CSA and USI")


def check_notations(program: Path, count: int) -> None:
    """PyChess writes its games in pyffish's algebraic notation."""
    dice, games = (
        random.Random(4),
        ["xiangqi", "janggi", "shogi", "minishogi", "makruk", "capablanca", "grand"],
    )
    for game, notation in [(game, pyffish.NOTATION_SAN) for game in games] + [
        ("xiangqi", pyffish.NOTATION_XIANGQI_WXF)
    ]:
        files = ["", ""]
        for _ in range(count):
            start = fen = pyffish.start_fen(game)
            moves: list[str] = []
            while len(moves) < 120 and (legal := pyffish.legal_moves(game, fen, [])):
                moves.append(dice.choice(legal))
                fen = pyffish.get_fen(game, fen, moves[-1:])
            # The last may be a mate by a dropped pawn, which only pyffish allows.
            for index, words in enumerate(
                [moves, pyffish.get_san_moves(game, start, moves, False, notation)]
            ):
                files[index] += f'[Variant "{game.title()}"]\n\n{" ".join(words[:-1])} *\n\n'
        assert run(program, "record", "-", text=files[0]) == run(program, "record", "-", text=files[1]), game
    print(f"{count} games each of {', '.join(games)} are the same in pyffish's notations")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("anyboard", type=Path)
    parser.add_argument("--games", type=int, default=12)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        check_annotated_pgn(arguments.anyboard, arguments.games)
        check_book(arguments.anyboard, Path(folder), arguments.games)
        check_notations(arguments.anyboard, arguments.games // 4)
        check_shogi(arguments.anyboard, Path(folder), 4 * arguments.games)


if __name__ == "__main__":
    main()
