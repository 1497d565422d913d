"""Search."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from .position import Position


@dataclass(frozen=True)
class Line:
    """A move, with the play that is expected to follow it. Scores are for the seat to move."""

    bestmove: str | None
    """None if there is no legal move, or the dice are due."""
    cp: int | None
    """In hundredths of a pawn, unless there is a mate."""
    mate: int | None
    """In moves: negative if the mover is mated."""
    depth: int
    pv: list[str]
    san: list[str]
    seats: list[float] | None
    """With three or more seats, each one's expected share of the win."""


@dataclass(frozen=True)
class Analysis(Line):
    """The best line, and what the search spent."""

    nodes: int
    time: float
    """In seconds."""
    lines: list[Line]
    """As many as `multipv` asked for, the best first."""


def _line_keys(keys: dict[str, Any]) -> dict[str, Any]:
    return {name: keys.get(name) for name in (field.name for field in fields(Line))}


def _read(text: str) -> Analysis:
    keys = json.loads(text)
    lines = [Line(**_line_keys(line)) for line in keys["lines"]]
    return Analysis(**_line_keys(keys), nodes=keys["nodes"], time=keys["time"] / 1000, lines=lines)


class Analyser:
    """A hash table of `hash` megabytes, and threads. What it learns in one search helps the next in the
    same game.

    `net` is a file that `anyboard train` has made, `"general"`, or `"none"`.
    """

    def __init__(self, threads: int = 1, hash: int = 16, net: str | os.PathLike[str] = "") -> None:
        self._inner = _native.Analyser(threads, hash, os.fspath(net))

    def analyse(
        self,
        position: Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int = 1,
        moves: Iterable[str] | None = None,
        level: int | None = None,
        on_depth: Callable[[Analysis], object] | None = None,
        stop: threading.Event | None = None,
    ) -> Analysis:
        """Searches until one of the limits is met or `stop` is set, and with neither, for a second.

        Other threads run meanwhile, and Ctrl-C raises `KeyboardInterrupt`. `time` is in seconds, `moves`
        are the only ones to search, and `level` is from 0 to 20. `on_depth` gets the analysis so far after
        each depth.
        """
        if all(limit is None for limit in (depth, nodes, time, mate, stop)):
            time = 1
        limits = {"depth": depth, "nodes": nodes, "time": time, "mate": mate}
        request = {
            **limits,
            "multipv": multipv,
            "moves": None if moves is None else list(moves),
            "level": level,
        }

        def listen(news: str | None) -> bool:
            if news and on_depth:
                on_depth(_read(news))
            return stop is not None and stop.is_set()

        # NumPy's numbers are welcome, and those that JSON lacks are refused by their names.
        keys = json.loads(json.dumps(request, default=lambda number: number.item()), parse_constant=str)
        return _read(self._inner.search(position, json.dumps(keys), listen))

    def evaluate(self, position: Position) -> int:
        """The evaluation without any search, in hundredths of a pawn for the seat to move."""
        return self._inner.evaluate(position)

    def clear(self) -> None:
        """Forgets all earlier searches."""
        self._inner.clear()
