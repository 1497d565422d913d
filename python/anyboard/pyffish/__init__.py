"""pyffish's functions, by its names: `import anyboard.pyffish as sf`.

The games are Fairy-Stockfish's, with each rule as it reads them. Bad input raises `ValueError`.
"""

from __future__ import annotations

from collections.abc import Sequence

from .. import __version__
from ..errors import Error
from ..position import Position
from . import _fen, _notation, _validation, _variants
from ._notation import (
    NOTATION_DEFAULT,
    NOTATION_JANGGI,
    NOTATION_LAN,
    NOTATION_SAN,
    NOTATION_SHOGI_HODGES,
    NOTATION_SHOGI_HODGES_NUMBER,
    NOTATION_SHOGI_HOSKING,
    NOTATION_THAI_LAN,
    NOTATION_THAI_SAN,
    NOTATION_XIANGQI_WXF,
)
from ._validation import FEN_INVALID_PROMOTED_PIECE, FEN_OK
from ._variants import set_up

__all__ = [
    "FEN_INVALID_PROMOTED_PIECE",
    "FEN_OK",
    "NOTATION_DEFAULT",
    "NOTATION_JANGGI",
    "NOTATION_LAN",
    "NOTATION_SAN",
    "NOTATION_SHOGI_HODGES",
    "NOTATION_SHOGI_HODGES_NUMBER",
    "NOTATION_SHOGI_HOSKING",
    "NOTATION_THAI_LAN",
    "NOTATION_THAI_SAN",
    "NOTATION_XIANGQI_WXF",
    "VALUE_DRAW",
    "VALUE_MATE",
    "captures_to_hand",
    "error",
    "game_result",
    "get_fen",
    "get_fog_fen",
    "get_san",
    "get_san_moves",
    "gives_check",
    "has_insufficient_material",
    "info",
    "is_capture",
    "is_immediate_game_end",
    "is_optional_game_end",
    "legal_moves",
    "load_variant_config",
    "piece_to_partner",
    "set_option",
    "start_fen",
    "two_boards",
    "validate_fen",
    "variants",
    "version",
]

VALUE_MATE = 32000
VALUE_DRAW = 0
error = Error

_WITHOUT_MOVES = {"checkmate", "stalemate", "forbidden-mate", "weak-mate"}
# Those of its engine, which none of these functions looks at.
_IDLE_OPTIONS = {
    *(
        "analysis contempt",
        "clear hash",
        "contempt",
        "debug log file",
        "evalfile",
        "hash",
        "move overhead",
        "multipv",
    ),
    *(
        "nodestime",
        "ponder",
        "skill level",
        "slow mover",
        "syzygy50moverule",
        "syzygypath",
        "syzygyprobedepth",
    ),
    *(
        "syzygyprobelimit",
        "threads",
        "tsumemode",
        "uci_analysemode",
        "uci_chess960",
        "uci_elo",
        "uci_limitstrength",
    ),
    *("uci_showwdl", "uci_variant", "use nnue", "usemillisec"),
}


def version() -> tuple[int, int, int]:
    """That of the pyffish whose functions these are, since scripts test it for them."""
    return (0, 0, 90)


def info() -> str:
    return f"Fairy-Stockfish's interface, by anyboard {__version__}"


def variants() -> list[str]:
    return _variants.names()


def set_option(name: str, value: object) -> None:
    """Only `VariantPath` has any effect."""
    if name.lower() == "variantpath":
        _variants.load_files(str(value))
    elif name.lower() not in _IDLE_OPTIONS:
        raise Error(f"there is no option {name!r}")


def load_variant_config(config: str) -> None:
    """Adds the variants in the text of a variants.ini. One that cannot be played is left out, with a
    warning."""
    _variants.load(config)


def start_fen(variant: str) -> str:
    return _variants.start_fen(variant)


def two_boards(variant: str) -> bool:
    return _variants.setting(variant, "twoBoards") == "true"


def captures_to_hand(variant: str) -> bool:
    return _variants.setting(variant, "capturesToHand") == "true"


def legal_moves(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> list[str]:
    return set_up(variant, fen, movelist, chess960).legal_moves()


def get_san(
    variant: str, fen: str, move: str, chess960: bool = False, notation: int = NOTATION_DEFAULT
) -> str:
    return get_san_moves(variant, fen, [move], chess960, notation)[0]


def get_san_moves(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False, notation: int = NOTATION_DEFAULT
) -> list[str]:
    return _notation.write_line(variant, fen, movelist, chess960, notation)


def get_fen(
    variant: str,
    fen: str,
    movelist: Sequence[str],
    chess960: bool = False,
    sfen: bool = False,
    show_promoted: bool = False,
    count_started: int = 0,
) -> str:
    position = set_up(variant, fen, movelist, chess960)
    if sfen:
        return _fen.write_sfen(position)
    return _fen.write(position, _fen.promoted_cells(fen, position) if show_promoted else (), count_started)


def get_fog_fen(fen: str, variant: str, chess960: bool = False) -> str:
    """With a `*` on each cell that the side to move neither holds nor can move to."""
    return _fen.write_in_fog(set_up(variant, fen, [], chess960))


def validate_fen(fen: str, variant: str, chess960: bool = False) -> int:
    return _validation.validate(fen, variant, chess960)


def gives_check(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> bool:
    """Whether the side to move is in check after the moves."""
    return set_up(variant, fen, movelist, chess960).is_check()


def is_capture(variant: str, fen: str, movelist: Sequence[str], move: str, chess960: bool = False) -> bool:
    return _notation.taken_cell(set_up(variant, fen, movelist, chess960), move) is not None


def piece_to_partner(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> str:
    """What the last move captured, as it was before any promotion."""
    position = set_up(variant, fen, movelist, chess960)
    cell = _notation.taken_cell(position, position.undo()) if movelist else None
    if cell is None:
        return ""
    piece = position.piece_map()[cell]
    letter = "P" if piece.kind.endswith("~") else piece.kind.lstrip("+")
    return letter if piece.seat == "w" else letter.lower()


def _end(position: Position) -> tuple[str, int]:
    """Why the game is over, and its value for the side to move."""
    outcome = position.outcome()
    if outcome is None:
        return "", VALUE_DRAW
    return outcome.reason, round(VALUE_MATE * (2 * outcome.scores["wb".index(position.turn)] - 1))


def game_result(variant: str, fen: str, movelist: Sequence[str], chess960: bool = False) -> int:
    """For the side to move, in a game that is over."""
    return _end(set_up(variant, fen, movelist, chess960))[1]


def is_immediate_game_end(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False
) -> tuple[bool, int]:
    """Whether a rule other than mate and stalemate leaves no move, and the value for the side to move."""
    position = set_up(variant, fen, movelist, chess960)
    reason, value = _end(position)
    has_ended = bool(reason) and reason not in _WITHOUT_MOVES and not position.legal_moves()
    return has_ended, value if has_ended else VALUE_DRAW


def is_optional_game_end(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False, count_started: int = 0
) -> tuple[bool, int]:
    """Whether an end may be claimed though there are moves, and its value for the side to move."""
    position = set_up(variant, fen, movelist, chess960)
    reason, value = _end(position)
    has_ended = bool(reason) and bool(position.legal_moves())
    if reason == "counting":
        limit, count = _fen.count(position, count_started)
        has_ended &= count > limit
    return has_ended, value if has_ended else VALUE_DRAW


def has_insufficient_material(
    variant: str, fen: str, movelist: Sequence[str], chess960: bool = False
) -> tuple[bool, bool]:
    position = set_up(variant, fen, movelist, chess960)
    return position.has_insufficient_material("w"), position.has_insufficient_material("b")
