"""What stays the same throughout a game: its board, its seats and its kinds of piece."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

Point = tuple[float, float]


@dataclass(frozen=True)
class Seat:
    letter: str
    name: str
    facing: float
    """The direction in which it looks, in degrees: 90 is up the board."""
    team: int


@dataclass(frozen=True)
class Kind:
    symbol: str
    name: str


@dataclass(frozen=True)
class Cell:
    name: str
    index: int
    """Its place along the cells' axis of the arrays."""
    file: int
    """The letter of its name, counted from 0."""
    rank: int
    """The number in its name."""
    level: int
    shade: int
    centre: Point
    outline: tuple[Point, ...] = field(repr=False)
    links: dict[str, list[str]] = field(repr=False, compare=False)
    """Its neighbours by `edge`, by `corner` and by a `knight`'s leap."""


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    summary: str
    rules: str = field(repr=False)
    start: str = field(repr=False)
    setups: dict[str, str] = field(repr=False)
    """Other starts, by name."""
    seats: tuple[Seat, ...] = field(repr=False)
    """In the order of play."""
    armies: int = field(repr=False)
    """How many of the seats, from the first, own pieces."""
    kinds: tuple[Kind, ...] = field(repr=False)
    cells: dict[str, Cell] = field(repr=False)
    """By name, in the order of their indices."""
    zones: dict[str, list[str]] = field(repr=False)
    """The parts of the board that the rules name, as the first seat sees them."""

    @staticmethod
    def _read(text: str) -> Game:
        keys: dict[str, Any] = json.loads(text)
        for cell in keys["cells"]:
            cell.update(centre=tuple(cell["centre"]), outline=tuple(map(tuple, cell["outline"])))
        keys.update(
            seats=tuple(Seat(**seat) for seat in keys["seats"]),
            kinds=tuple(Kind(**kind) for kind in keys["kinds"]),
            cells={cell["name"]: Cell(index=index, **cell) for index, cell in enumerate(keys["cells"])},
        )
        return Game(**keys)
