"""pyffish's nine notations. Those of shogi and xiangqi are our own, and the others spell out what a move
does."""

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

_WESTERN = re.compile(r"(?P<letter>\+?[A-Z])(?P<origin>\d*[a-w]?)(?P<sign>[-x*])\d+[a-z]?(?P<rest>.*)")
_THAI_CELLS = str.maketrans("abcdefghijkl0123456789", "กขคงจฉชญตถธน๐๑๒๓๔๕๖๗๘๙")
_THAI_PIECES = {"K": "ข", "S": "ค", "M": "ม็", "M~": "ง", "N": "ม", "R": "ร", "P": "บ", "A": "ว"}


class _Move:
    """A legal move, with what the notations ask of it."""

    def __init__(self, fen: str, position: Position, text: str) -> None:
        self.fen, self.position, self.parts = fen, position, position.parts(text)
        self.variant, cells = position.game.name, position.game.cells
        path = [cells[name] for leg in self.parts.legs[:1] for name in leg]
        self.origin = path[0] if len(path) > 1 else None
        self.target = path[-1] if path else None
        self.kinds = {cell: piece.kind for cell, piece in position.piece_map().items()}
        self.kind = self.kinds.get(self.origin.name, "") if self.origin else text.partition("@")[0]
        self.is_pawn = self.origin is not None and self.kind.lower() == _variants.setting(
            self.variant, "pawn"
        )
        self.sign = "@" if not self.origin else "x" if taken_cell(position, text) else ""
        # The last cell is the upper right corner.
        self.corner = next(reversed(cells.values()))

    def letter(self, kind: str | None = None) -> str:
        return _variants.letter(self.variant, kind or self.kind)

    def least_origin(self) -> str:
        """As much as tells it from the moves that differ in nothing else."""
        if not self.origin:
            return ""
        name = self.origin.name
        if self.is_pawn and self.sign:
            return name[0]
        if (
            self.is_pawn
            and self.parts.promotion
            and _variants.setting(self.variant, "sittuyinPromotion") == "true"
        ):
            return name if self.origin != self.target else ""
        rest = self.parts.move[len(name) :]
        origins = (move.removesuffix(rest) for move in self.position.legal_moves() if move.endswith(rest))
        rivals = [
            it
            for it in origins
            if it != name and it in self.kinds and self.letter(self.kinds[it]) == self.letter()
        ]
        if all(rival[0] != name[0] for rival in rivals):
            return name[0] if rivals else ""
        return name[1:] if all(rival[1:] != name[1:] for rival in rivals) else name

    def ending(self) -> str:
        """What it promotes to or brings in, its wall, and its check."""
        text, after = "", self.position.copy()
        if self.parts.promotion:
            text = f"={self.letter(self.parts.promotion)}"
        elif self.parts.move[-1].isalpha():
            text = f"/{self.parts.move[-1].upper()}"
        if "," in self.parts.move:
            text += f",{self.parts.legs[-1][-1]}"
        after.play(self.parts.move)
        if after.is_check() and _variants.setting(self.variant, "king"):
            text += "+" if after.legal_moves() else "#"
        return text


def taken_cell(position: Position, move: str) -> str | None:
    """Pieces that are only flipped or blown up don't count."""
    parts, pieces = position.parts(move), position.piece_map()
    if not parts.legs or len(parts.legs[0]) < 2:
        return None
    target, prey = parts.legs[0][-1], {cell for cell, piece in pieces.items() if piece.seat != position.turn}
    if target in prey:
        return target
    is_en_passant = "x" in parts.san and target not in pieces
    return next((cell for cell in parts.captures if cell in prey), None) if is_en_passant else None


def _algebraic(move: _Move, letter: str, name: Callable[[str], str], is_long: bool, dash: str = "") -> str:
    if not move.target or move.parts.san.startswith("O-O"):
        return move.parts.san
    origin = move.origin.name if is_long and move.origin else move.least_origin()
    sign = move.sign or ("-" if is_long else dash)
    return f"{letter}{origin and name(origin)}{sign}{name(move.target.name)}{move.ending()}"


def _latin(move: _Move, is_long: bool) -> str:
    return _algebraic(move, "" if move.is_pawn else move.letter(), str, is_long)


def _janggi(move: _Move) -> str:
    def name(cell: str) -> str:
        tile = move.position.game.cells[cell]
        return f"{(move.corner.rank + 1 - tile.rank) % 10}{tile.file + 1}"

    return _algebraic(move, move.letter(), name, True)


def _thai(move: _Move, is_long: bool) -> str:
    is_promoted = move.origin and move.origin.name in _fen.promoted_cells(move.fen, move.position)
    letter = _THAI_PIECES.get("M~" if is_promoted else move.kind, "X")
    letter = f"{letter} " if is_long else "" if move.is_pawn else letter
    return _algebraic(move, letter, lambda cell: cell.translate(_THAI_CELLS), is_long, letter and "-")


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
    NOTATION_SAN: ("short", lambda move: _latin(move, False)),
    NOTATION_LAN: ("short", lambda move: _latin(move, True)),
    NOTATION_SHOGI_HOSKING: ("western", lambda move: _shogi(move, is_terse=True)),
    NOTATION_SHOGI_HODGES: ("western", lambda move: _shogi(move, lambda rank: chr(ord("a") + rank - 1))),
    NOTATION_SHOGI_HODGES_NUMBER: ("western", _shogi),
    NOTATION_JANGGI: ("short", _janggi),
    NOTATION_XIANGQI_WXF: ("wxf", lambda move: move.parts.san),
    NOTATION_THAI_SAN: ("short", lambda move: _thai(move, False)),
    NOTATION_THAI_LAN: ("short", lambda move: _thai(move, True)),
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
