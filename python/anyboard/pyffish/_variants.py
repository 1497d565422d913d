"""The variants that are known, and their positions."""

from __future__ import annotations

import functools
import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path

from .. import _native
from ..errors import DefinitionError, UnknownGameError
from ..position import Position

_known = _native.Variants()
_built_in = set(_known.names())
_unlisted: set[str] = set()
letter = _known.letter


def names() -> list[str]:
    return sorted(set(_known.names()) - _unlisted)


def load(text: str) -> None:
    before = set(_known.names())
    for name in sorted(set(_known.extend(text)) - before):
        try:
            _known.start(name, False, "short")
        except DefinitionError as error:
            _unlisted.add(name)
            warnings.warn(f"{name} is left out: {error}", stacklevel=3)


def load_files(paths: str) -> None:
    for path in paths.split(os.pathsep):
        if path not in ("", "<empty>"):
            load(Path(path).read_text(encoding="utf-8", errors="replace"))


def setting(variant: str, key: str) -> str | None:
    value = _known.setting(variant, key)
    if value is None and variant not in _known.names():
        raise UnknownGameError(f"unknown variant {variant!r}")
    return value


@functools.lru_cache(maxsize=64)
def start(variant: str, chess960: bool = False, notation: str = "short") -> Position:
    return Position._of(_known.start(variant, chess960, notation))


def start_fen(variant: str) -> str:
    """As a user wrote it, or else as `get_fen` would."""
    given = setting(variant, "startFen")
    if (
        given is None
        or variant in _built_in
        or any(given == setting(other, "startFen") for other in _built_in)
    ):
        return start(variant).fen()
    return given


def _with_walls(variant: str, fen: str) -> str:
    """There any position may have walls. Here a game has them only if its start does."""
    if "*" not in fen or any(kind.symbol == "*" for kind in start(variant).game.kinds):
        return variant
    name = f"{variant}*"
    if name not in _unlisted:
        board, *rest = start(variant).fen().split()
        # One wall will do, on any cell that is empty.
        walled = re.sub(r"\d+", lambda gap: f"*{int(gap[0]) - 1 or ''}", board, count=1)
        _unlisted.update(_known.extend(f"[{name}:{variant}]\nstartFen = {' '.join([walled, *rest])}"))
    return name


def completed(variant: str, fen: str) -> str:
    """With the fields that Fairy-Stockfish lets a FEN leave out, so that it is not taken for SFEN either."""
    fields = fen.split()
    while len(fields) in (4, 5) and fields[-2].isdigit():
        fields.insert(-2, "-")
    if len(fields) in (3, 4) and not fields[-1].isdigit():
        fields += ["-"] * (5 - len(fields))
    if len(fields) > 2 and setting(variant, "seirawanGating") == "true":
        fields[2] = _with_gates_for_wings(fields[0], fields[2])
    return " ".join(fields)


def _with_gates_for_wings(board: str, rights: str) -> str:
    """There a wing's letter leaves its rook a gate, though the king is gone from its rank."""
    rows = re.sub(r"\d+", lambda gap: " " * int(gap[0]), board.partition("[")[0].replace("~", "")).split("/")
    for row, case in ((rows[-1], str.upper), (rows[0], str.lower)):
        if case("k") not in row and case("r") in row:
            for wing, file in (("q", row.index(case("r"))), ("k", row.rindex(case("r")))):
                rights = rights.replace(case(wing), case(chr(ord("a") + file)))
    return rights


def set_up(variant: str, fen: str, moves: Sequence[str], chess960: bool, notation: str = "short") -> Position:
    game = start(_with_walls(variant, fen), bool(chess960), notation)
    position = Position._of(game, None if fen == "startpos" else completed(variant, fen))
    for move in moves:
        position.play(move)
    return position
