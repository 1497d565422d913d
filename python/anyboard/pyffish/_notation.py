"""pyffish's nine notations. Each is one of our own, spelt another way."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ..errors import Error
from ..game import Cell
from ..position import Position
from . import _fen, _variants

NOTATION_DEFAULT = 0
NOTATION_SAN = 1
NOTATION_LAN = 2
NOTATION_SHOGI_HOSKING = 3
NOTATION_SHOGI_HODGES = 4
NOTATION_SHOGI_HODGES_NUMBER = 5
NOTATION_JANGGI = 6
NOTATION_XIANGQI_WXF = 7
NOTATION_THAI_SAN = 8
NOTATION_THAI_LAN = 9

_SHORT = re.compile(r"(?P<letter>\+?[A-Z]?)(?P<origin>[a-z]??\d*?)(?P<sign>[x@]?)(?P<target>[a-z]\d+)(?P<rest>.*)")
_WESTERN = re.compile(r"(?P<letter>\+?[A-Z])(?P<origin>\d*[a-w]?)(?P<sign>[-x*])\d+[a-z]?(?P<rest>.*)")
_THAI_CELLS = str.maketrans("abcdefghijkl0123456789", "กขคงจฉชญตถธน๐๑๒๓๔๕๖๗๘๙")
_THAI_PIECES = {"K": "ข", "S": "ค", "M": "ม็", "M~": "ง", "N": "ม", "R": "ร", "P": "บ", "A": "ว"}


class _Move:
    """A legal move, with what the notations ask of it."""

    def __init__(self, fen: str, position: Position, text: str) -> None:
        self.fen, self.position = fen, position
        self.game, self.parts = position.game, position.parts(text)
        path = [self.game.cells[name] for leg in self.parts.legs[:1] for name in leg]
        self.origin = path[0] if len(path) > 1 else None
        self.target = path[-1] if path else None
        # The last cell is the upper right corner.
        self.corner = next(reversed(self.game.cells.values()))


def _san(move: _Move) -> str:
    return move.parts.san


def _spelt_out(move: _Move, name: Callable[[Cell], str], letter: str | None = None) -> str:
    """With the whole of both cells."""
    found = _SHORT.fullmatch(_san(move))
    if not found or not move.target:
        return _san(move)
    origin = name(move.origin) if move.origin else ""
    letter = found["letter"] if letter is None else letter
    return f"{letter}{origin}{found['sign'] or '-'}{name(move.target)}{found['rest']}"


def _lan(move: _Move) -> str:
    return _spelt_out(move, lambda cell: cell.name)


def _janggi(move: _Move) -> str:
    letter = None if _san(move)[0].isupper() else "P"
    return _spelt_out(move, lambda cell: f"{(move.corner.rank + 1 - cell.rank) % 10}{cell.file + 1}", letter)


def _thai_letter(move: _Move) -> str:
    piece = move.origin and move.position.piece_at(move.origin.name)
    if piece and piece.kind == "M" and piece.cell in _fen.promoted_cells(move.fen, move.position):
        return _THAI_PIECES["M~"]
    return _THAI_PIECES.get(piece.kind if piece else move.parts.drop or "", "X")


def _thai_lan(move: _Move) -> str:
    return _spelt_out(move, lambda cell: cell.name.translate(_THAI_CELLS), _thai_letter(move) + " ")


def _thai_san(move: _Move) -> str:
    found = _SHORT.fullmatch(_san(move))
    if not found:
        return _san(move)
    letter = found["letter"] and _thai_letter(move)
    sign = found["sign"] or (letter and "-")
    return f"{letter}{found['origin'].translate(_THAI_CELLS)}{sign}{found['target'].translate(_THAI_CELLS)}{found['rest']}"


def _shogi(move: _Move, rank_text: Callable[[int], str] = str, is_terse: bool = False) -> str:
    found = _WESTERN.fullmatch(move.parts.san)
    if not found or not move.target:
        return move.parts.san

    def name(cell: Cell) -> str:
        return f"{move.corner.file + 1 - cell.file}{rank_text(move.corner.rank + 1 - cell.rank)}"

    origin = name(move.origin) if move.origin and found["origin"] else ""
    sign = {"*": "'", "-": origin and "-"}.get(found["sign"], found["sign"]) if is_terse else found["sign"]
    return f"{found['letter']}{origin}{sign}{name(move.target)}{found['rest']}"


# Each with the notation of a definition that it is made from.
_NOTATIONS: dict[int, tuple[str, Callable[[_Move], str]]] = {
    NOTATION_SAN: ("short", _san),
    NOTATION_LAN: ("short", _lan),
    NOTATION_SHOGI_HOSKING: ("western", lambda move: _shogi(move, is_terse=True)),
    NOTATION_SHOGI_HODGES: ("western", lambda move: _shogi(move, lambda rank: chr(ord("a") + rank - 1))),
    NOTATION_SHOGI_HODGES_NUMBER: ("western", _shogi),
    NOTATION_JANGGI: ("short", _janggi),
    NOTATION_XIANGQI_WXF: ("wxf", lambda move: move.parts.san),
    NOTATION_THAI_SAN: ("short", _thai_san),
    NOTATION_THAI_LAN: ("short", _thai_lan),
}


def write_line(variant: str, fen: str, moves: Sequence[str], chess960: bool, notation: int) -> list[str]:
    if notation == NOTATION_DEFAULT:
        is_shogi = _variants.setting(variant, "variantTemplate") == "shogi"
        notation = NOTATION_SHOGI_HODGES_NUMBER if is_shogi else NOTATION_SAN
    if notation not in _NOTATIONS:
        raise Error(f"there is no notation {notation!r}")
    ours, spell = _NOTATIONS[notation]
    position, line = _variants.set_up(variant, fen, [], chess960, ours), []
    for move in moves:
        line.append(spell(_Move(fen, position, move)))
        position.play(move)
    return line
