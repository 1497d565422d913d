"""Game records, read as people save them and written as PGN."""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from . import _native
from .errors import RecordError
from .position import Position

_CHUNK = 1 << 16


class Record:
    """One game, with its tags, comments and variations. `str(record)` is its PGN.

    It is made of a position's moves so far. `headers` and `parts` may be changed at will, and are checked
    when the record is next written or played through.
    """

    headers: dict[str, str]

    def __init__(self, position: Position) -> None:
        self._hold(_native.Record(position.root(), position.move_stack))

    def _hold(self, inner: _native.Record) -> Record:
        self._inner, self.headers = inner, dict(inner.tags())
        return self

    @staticmethod
    def parse(text: str | bytes, game: Position | None = None) -> Record:
        """The first game of a text."""
        return next(read_games(io.StringIO(text) if isinstance(text, str) else io.BytesIO(text), game))

    @functools.cached_property
    def _outline(self) -> dict[str, Any]:
        outline: dict[str, Any] = json.loads(self._inner.outline())
        return outline

    @property
    def parts(self) -> list[dict[str, Any]]:
        """Its moves, comments, glyphs and variations in the order of its text: see docs/reference/json.md."""
        parts: list[dict[str, Any]] = self._outline["parts"]
        return parts

    def _checked(self) -> _native.Record:
        if "_outline" not in vars(self) and self.headers == dict(self._inner.tags()):
            return self._inner
        tags = [(name, str(value)) for name, value in self.headers.items()]
        return self._inner.with_outline(json.dumps({**self._outline, "tags": tags, "players": []}))

    def end(self) -> Position:
        """The position after the main line, with its moves. After a null move, they are those since."""
        return Position._of(self._checked().end())

    def start(self) -> Position:
        return self.end().root()

    def mainline_moves(self) -> list[str]:
        return self.end().move_stack

    def add_move(self, move: str, comment: str = "") -> None:
        """Adds to the main line."""
        end = self.end()
        self.parts.append({"is": "move", "text": end.parse_san(move), "san": end.san(move)})
        if comment:
            self.parts.append({"is": "comment", "text": comment})
        self.headers.update(self._checked().tags())

    def __str__(self) -> str:
        return self._checked().text()

    def __repr__(self) -> str:
        return f"<Record {self.headers}>"


def read_games(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    game: Position | None = None,
    *,
    encoding: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a file, given by its path or open, one at a time.

    It may be PGN, PGN4, EPD, FENs, KIF, KI2 or CSA, plain or packed with gzip or zstd. `game` is for
    records that name none. A broken game raises `RecordError`, unless `on_error` takes that, and then
    those after it are still read.
    """
    with (
        open(source, "rb")
        if isinstance(source, (str, os.PathLike))
        else contextlib.nullcontext(source) as file
    ):
        is_text = isinstance(file.read(0), str)

        def chunk() -> bytes:
            data = file.read(_CHUNK)
            return data.encode() if isinstance(data, str) else bytes(data)

        reader = _native.Reader(
            chunk, game and Position._of(game, game.game.start), "utf-8" if is_text else encoding
        )
        while True:
            try:
                inner = reader.read()
            except RecordError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if inner is None:
                return
            yield Record.__new__(Record)._hold(inner)


def write_games(path: str | os.PathLike[str], records: Iterable[Record]) -> None:
    """Replaces a file at one stroke. What it held is kept as `NAME.bak`."""
    _native.write_file(path, "".join(map(str, records)))
