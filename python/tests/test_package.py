"""The package as its users call it. python-chess is the reference where the games overlap."""

import _thread
import copy
import doctest
import gzip
import io
import json
import pickle
import random
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import anyboard
import chess.pgn
import numpy as np
import pytest
from anyboard import Analyser, Position, Record, arrays

import chess

CAMELS = 'version = 1\nextends = "chess"\npieces.N = { name = "camel", moves = "C" }\n'


def playout(position: Position, plies: int, seed: int = 1) -> Iterator[Position]:
    rng = random.Random(seed)
    while position.ply() < plies and not position.is_game_over():
        yield position
        position.play(position.throw(rng) if position.is_chance() else rng.choice(position.legal_moves()))


def test_the_manual(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs/guide/python.md"), module_relative=False)
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("seed", range(6))
def test_chess_is_that_of_python_chess(seed: int) -> None:
    position, board = Position(), chess.Board()
    for _ in playout(position, 250, seed):
        for move in position.move_stack[board.ply() :]:
            board.push_uci(move)
        assert (position.fen(), position.is_check()) == (board.fen(), board.is_check())
        ours = {
            it: (position.san(it), position.is_capture(it), position.gives_check(it))
            for it in position.legal_moves()
        }
        assert ours == {
            it.uci(): (board.san(it), board.is_capture(it), board.gives_check(it)) for it in board.legal_moves
        }
        assert [position.has_insufficient_material(it) for it in "wb"] == [
            board.has_insufficient_material(it) for it in chess.COLORS
        ]
    theirs = chess.pgn.read_game(io.StringIO(str(Record(position))))
    assert theirs and [move.uci() for move in theirs.mainline_moves()] == position.move_stack


@pytest.mark.parametrize("game", anyboard.games())
def test_every_game_has_moves_records_pictures_and_arrays(game: str) -> None:
    position = Position(game)
    cells, kinds = list(position.game.cells), [kind.symbol for kind in position.game.kinds]
    for _ in playout(position, 25):
        # The kept strings and rows against those that are made afresh.
        moves, rows = position.legal_moves(), arrays.legal_moves(position)
        for move, (first, last, drop, promotion) in list(zip(moves, rows, strict=True))[
            :: 1 + len(moves) // 8
        ]:
            parts = position.parts(move.encode().decode())
            path = [cells.index(name) for leg in parts.legs[:1] for name in leg]
            assert (parts.move, first, last) == (move, path[0] if path[1:] else -1, path[-1] if path else -1)
            assert [parts.drop, parts.promotion] == [[*kinds, None][kind] for kind in (drop, promotion)]
        assert arrays.legal_mask(position).flat[arrays.move_indices(position)].all()
    assert arrays.encode([position]).pieces.sum() == len(position.pieces())
    assert Record.parse(str(Record(position))).end() == position == pickle.loads(pickle.dumps(position))
    assert position._repr_svg_().startswith("<svg")


def test_a_kept_string_means_what_it_says_in_another_position() -> None:
    rook_move = next(
        move for move in Position("chess", "k7/8/8/8/8/8/8/K3R3 w").legal_moves() if move == "e1g1"
    )
    position = Position("chess", "k7/8/8/8/8/8/8/4K2R w K")
    position.play(rook_move)
    assert position.fen().startswith("k7/8/8/8/8/8/8/5RK1 b")
    with pytest.raises(anyboard.IllegalMoveError):
        position.play(rook_move)


def test_planes_show_the_pieces_and_follow_one_position_as_it_moves() -> None:
    position = Position("crazyhouse")
    batch = arrays.encode(playout(position, 80))
    assert batch.turn.tolist() == [0, 1] * 40
    assert (batch.pieces.sum((1, 2, 3)) + batch.hands.sum((1, 2)) == 32).all() and batch.hands.any()
    king = [kind.symbol for kind in position.game.kinds].index("K")
    assert np.argwhere(batch.pieces[0, :, king]).tolist() == [[0, 4], [1, 60]]
    with pytest.raises(anyboard.Error, match="crazyhouse and chess"):
        arrays.encode([position, Position()])


def test_planes_show_the_rights_that_python_chess_has() -> None:
    position, board = Position("chess"), chess.Board()
    for move in ["e2e4", "a7a6", "e4e5", "d7d5", "h2h4", "a8a7", "h1h2", "e8d7", "e1e2"]:
        position.play(move)
        board.push_uci(move)
        batch = arrays.encode([position])
        kings = {board.king(colour) for colour in chess.COLORS if board.has_castling_rights(colour)}
        assert set(np.flatnonzero(batch.unmoved)) == {*chess.SquareSet(board.castling_rights), *kings}, move
        assert set(np.flatnonzero(batch.passed)) == {board.ep_square} - {None}, move


def test_a_file_is_read_anew_and_any_game_is_copied_whole(tmp_path: Path) -> None:
    path = tmp_path / "mine.toml"
    path.write_text(CAMELS)
    assert Position(path).is_legal("b1c4")
    path.write_text(
        "\ufeff" + CAMELS.replace('"C"', '"Z"').replace("\n", "\r\n"), encoding="utf-8", newline=""
    )
    for position in (Position(path), Position.from_definition(path.read_bytes().decode())):
        position.play("b1d4")
        for other in (
            copy.deepcopy(position),
            pickle.loads(pickle.dumps(position)),
            Record.parse(str(Record(position)), position).end(),
        ):
            assert (other == position, other.undo(), position.ply()) == (True, "b1d4", 1)


def test_bad_input_raises_with_its_cause() -> None:
    for error, cause, act in [
        (anyboard.UnknownGameError, "did you mean xiangqi", lambda: Position("xianqi")),
        (
            anyboard.DefinitionError,
            "my-game:3",
            lambda: Position.from_definition(CAMELS.replace("moves", "mvoes")),
        ),
        (anyboard.DefinitionError, "none.toml", lambda: Position("none.toml")),
        (anyboard.FenError, "has 2 ranks", lambda: Position("chess", "8/8")),
        (IndexError, "no move to undo", Position().undo),
        (anyboard.Error, "no cell", lambda: Position().piece_at("z9")),
        (anyboard.Error, "dice are not due", Position().throw),
        (anyboard.Error, "depth must be", lambda: Analyser().analyse(Position(), depth=0)),
        (anyboard.Error, "threads must be", lambda: Analyser(threads=-1)),
        (anyboard.Error, "time must be", lambda: Analyser().analyse(Position(), time=float("nan"))),
        (anyboard.IllegalMoveError, "e2e5", lambda: Analyser().analyse(Position(), moves=["e2e5"])),
        (anyboard.RecordError, "no game in it", lambda: Record.parse("")),
        (FileNotFoundError, "none.pgn", lambda: next(anyboard.read_games("none.pgn"))),
    ]:
        with pytest.raises(error, match=cause):
            act()


def test_other_threads_run_during_a_search_and_can_stop_it() -> None:
    analyser, position, begun, stop = Analyser(), Position(), threading.Event(), threading.Event()
    found: list[anyboard.Analysis] = []
    thread = threading.Thread(
        target=lambda: found.append(analyser.analyse(position, stop=stop, on_depth=lambda _: begun.set()))
    )
    thread.start()
    begun.wait()
    position.play("e4")
    with pytest.raises(RuntimeError, match="is searching"):
        analyser.analyse(position)
    stop.set()
    thread.join()
    assert found[0].bestmove in Position().legal_moves()


def test_ctrl_c_ends_a_search_or_a_count() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    analyser = Analyser(threads=2)
    for work in (lambda: analyser.analyse(Position(), depth=100), lambda: Position().perft(30)):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.05, _thread.interrupt_main).start()
            work()
    assert len(analyser.analyse(Position(), depth=np.int64(2), multipv=3).lines) == 3


def test_records_keep_their_variations_and_a_broken_one_loses_no_other(tmp_path: Path) -> None:
    text = '[White "Åsa Öberg"]\n\n1. e4 {best} (1. d4) e5 *\n\n1. e4 Ke3 *\n\n1. f3 e5 2. g4 *'
    errors: list[anyboard.RecordError] = []
    first, last = anyboard.read_games(
        io.BytesIO(gzip.compress(text.encode("utf-16"))), on_error=errors.append
    )
    assert str(errors[0]).startswith("game 2, line 5")
    first.headers["Round"] = "3"
    last.add_move("Qh4", "mate")
    path = tmp_path / "games.pgn"
    path.write_text("older work")
    anyboard.write_games(path, [first, last])
    again = list(anyboard.read_games(path))
    assert again[0].parts == first.parts and "d4" in str(again[0])
    assert [again[0].headers["White"], again[0].headers["Round"], again[1].headers["Result"]] == [
        "Åsa Öberg",
        "3",
        "0-1",
    ]
    assert (tmp_path / "games.pgn.bak").read_text() == "older work"


def test_what_a_file_raises_reaches_the_caller() -> None:
    class Failing(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            if size:
                raise ConnectionResetError
            return b""

    with pytest.raises(ConnectionResetError):
        next(anyboard.read_games(Failing()))


def test_the_command_is_installed() -> None:
    command = Path(sys.executable).with_name("anyboard")
    counted = subprocess.run([command, "perft", "--depth", "3", "--json"], capture_output=True, check=True)
    assert json.loads(counted.stdout)["nodes"] == 8902
    assert b"bestmove" in subprocess.run([command], input=b"uci\ngo depth 2\n", capture_output=True).stdout
    assert subprocess.run([command, "moves", "-g", "chesss"], capture_output=True).returncode == 2
