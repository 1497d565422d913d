"""The variants that are known, and their positions."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Sequence
from pathlib import Path

from .. import _native
from ..errors import DefinitionError, UnknownGameError
from ..position import Position

_known = _native.Variants()
_refused: set[str] = set()


def names() -> list[str]:
    return sorted(set(_known.names()) - _refused)


def load(text: str) -> None:
    before = set(_known.names())
    for name in sorted(set(_known.extend(text)) - before):
        try:
            _known.start(name, False, "short")
        except DefinitionError as error:
            _refused.add(name)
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


def set_up(variant: str, fen: str, moves: Sequence[str], chess960: bool, notation: str = "short") -> Position:
    position = Position._of(start(variant, bool(chess960), notation), None if fen == "startpos" else fen)
    for move in moves:
        position.play(move)
    return position
