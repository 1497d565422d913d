"""Our FEN in the forms that pyffish gives it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Container

from ..position import Position
from . import _variants

_OUK_LIMIT = 126


def _fields(position: Position) -> list[str]:
    """Without the words that we add for a position's past."""
    return list(
        itertools.takewhile(
            lambda field: not re.fullmatch(r"pass|castled|\w+=.*", field), position.fen().split()
        )
    )


def _plies(fields: list[str]) -> int:
    return 2 * (int(fields[-1]) - 1) + (fields[1] == "b")


def count(position: Position, started: int) -> tuple[int, int]:
    """The limit and the count of makruk's rules. The count of the board's honour runs only from the ply at
    which a player has `started` it: 0 means at once, and -1 never. That against a bare king always runs."""
    fields, pieces = _fields(position), position.pieces()
    limit, plies = int(fields[3]), int(fields[4])
    honour = plies if started == 0 else 0 if started < 0 else max(0, 1 + _plies(fields) - started)
    # In Cambodia, the count that ends sooner holds.
    if (
        _variants.setting(position.game.name, "countingRule") == "cambodian"
        and _OUK_LIMIT - honour < limit - plies
    ):
        return _OUK_LIMIT, honour
    is_bare = any(sum(piece.seat == seat for piece in pieces) <= 1 for seat in "wb")
    return limit, plies if is_bare and all(piece.kind != "P" for piece in pieces) else honour


def promoted_cells(fen: str, position: Position) -> set[str]:
    """Where former pawns stand, after the moves from a FEN. Our rules note that only where it matters."""
    cells = set()
    for rank, row in enumerate(reversed(re.split(r"[\[ ]", fen.strip())[0].split("/")), 1):
        tokens = re.findall(r"\+?.~?", re.sub(r"\d+", lambda gap: " " * int(gap[0]), row))
        cells |= {f"{chr(ord('a') + file)}{rank}" for file, token in enumerate(tokens) if token.endswith("~")}
    replayed = position.root()
    for move in position.move_stack:
        if found := re.match(r"([a-z]\d+)([a-z]\d+)([a-z]?)", move):
            origin, target, letter = found.groups()
            is_promoted = origin in cells or bool(letter and replayed.parts(move).promotion)
            cells = cells - {origin, target} | ({target} if is_promoted else set())
        replayed.play(move)
    return cells


def _board(position: Position, marked: Container[str], seen: Container[str] | None = None) -> str:
    pieces = position.piece_map()

    def shown(cell: str) -> str:
        if seen is not None and cell not in seen:
            return "*"
        if cell not in pieces:
            return " "
        symbol = pieces[cell].kind.rstrip("~") + "~" if cell in marked else pieces[cell].kind
        return symbol if pieces[cell].seat == "w" else symbol.lower()

    ranks = itertools.groupby(position.game.cells.values(), lambda cell: cell.rank)
    rows = ["".join(shown(cell.name) for cell in cells) for _, cells in ranks]
    return re.sub(" +", lambda gap: str(len(gap[0])), "/".join(reversed(rows)))


def _with_board(fields: list[str], board: str) -> str:
    return " ".join([board + "".join(fields[0].partition("[")[1:]), *fields[1:]])


def write(position: Position, marked: Collection[str], count_started: int) -> str:
    """With a `~` after the pieces on the `marked` cells, besides those that go back to a hand as pawns."""
    fields = _fields(position)
    if fields[3].isdigit():
        fields[3:5] = map(str, count(position, count_started))
    return _with_board(fields, _board(position, marked)) if marked else " ".join(fields)


def write_sfen(position: Position) -> str:
    fields = _fields(position)
    board, _, hands = fields[0].rstrip("]").partition("[")
    runs = ((len(list(run)), letter) for letter, run in itertools.groupby(hands))
    held = "".join(f"{number if number > 1 else ''}{letter}" for number, letter in runs)
    return f"{board.replace('~', '')} {'b' if fields[1] == 'w' else 'w'} {held or '-'} {_plies(fields) + 1}"


def write_in_fog(position: Position) -> str:
    seen = {piece.cell for piece in position.pieces() if piece.seat == position.turn}
    seen |= {leg[-1] for move in position.legal_moves() for leg in position.parts(move).legs[:1]}
    return _with_board(_fields(position), _board(position, (), seen))
