"""pyffish's verdicts on a FEN, from the reasons for which our reader refuses it."""

from __future__ import annotations

import re

from ..errors import FenError
from . import _variants

FEN_OK = 1
FEN_EMPTY = 0
FEN_INVALID_NUMBER_OF_KINGS = -3
FEN_INVALID_EN_PASSANT_SQ = -4
FEN_INVALID_CASTLING_INFO = -5
FEN_INVALID_CHAR = -10
FEN_INVALID_PROMOTED_PIECE = -12

# The first that a message matches gives its code.
_CODES = [
    ("move number", -1),
    ("halfmove clock", -2),
    (r"has (no|\d+) kings?$", FEN_INVALID_NUMBER_OF_KINGS),
    ("en passant", FEN_INVALID_EN_PASSANT_SQ),
    ("castling", FEN_INVALID_CASTLING_INFO),
    ("to move", -6),
    ("the hand", -7),
    ("is in check", -9),
    ("no piece of", FEN_INVALID_CHAR),
    ("follows the last", -11),
    ("the checks", -13),
    ("the count", -14),
    ("", -8),
]


def validate(fen: str, variant: str, chess960: bool) -> int:
    if not fen.strip():
        return FEN_EMPTY
    try:
        position = _variants.set_up(variant, fen, [], chess960)
    except FenError as error:
        if "has '+" in str(error) and any("+" in kind.symbol for kind in _variants.start(variant).game.kinds):
            return FEN_INVALID_PROMOTED_PIECE
        return next(code for pattern, code in _CODES if re.search(pattern, str(error)))
    start = _variants.start(variant, chess960).fen()
    king = (_variants.setting(variant, "king") or "")[:1]
    if king and any(
        position.fen().split()[0].count(it) != start.split()[0].count(it)
        for it in king.upper() + king.lower()
    ):
        return FEN_INVALID_NUMBER_OF_KINGS
    if (
        _variants.setting(variant, "doubleStep") != "false"
        and "".join(fen.split()[3:4]).isdigit()
        and fen.split()[2].isalpha()
    ):
        return FEN_INVALID_EN_PASSANT_SQ
    # The reader drops a right whose pieces are not there, as GUIs leave such.
    given, kept = (
        "".join(re.findall("[a-zA-Z]", "".join(text.split()[2:3]))) for text in (fen, position.fen())
    )
    return FEN_INVALID_CASTLING_INFO if len(given) > len(kept) else FEN_OK
