"""A position of any game. The methods that a playout needs are inherited from the native module."""

from __future__ import annotations

import functools
import json
import os
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from .errors import Error, IllegalMoveError
from .game import Game

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class Piece:
    cell: str
    seat: str
    kind: str
    active: bool
    """False if its army is frozen or dead."""
    number: int | None
    """The number that it bears, in rithmomachia."""


@dataclass(frozen=True)
class Outcome:
    scores: list[float]
    """One for each seat, in the order of play."""
    places: list[int]
    """Each seat's, from 1."""
    winners: list[str]
    """The seats in first place, unless all are."""
    reason: str
    """One word, such as `checkmate`."""
    result: str
    """As in a record's tag."""
    text: str


@dataclass(frozen=True)
class MoveParts:
    """What a move does on the board."""

    move: str
    san: str
    legs: list[list[str]]
    """For each piece that is moved, the cell where it starts and each that it lands on. A drop has only
    its target."""
    passes: bool
    drop: str | None
    promotion: str | None
    captures: list[str]
    changes: list[str]
    """Every cell that looks different afterwards."""


_LOADERS: dict[str, Callable[..., _native.Position]] = {
    "name": _native.Position._start,
    "definition": _native.Position._from_definition,
    "ini": _native.Position._from_ini,
}


def _load(*source: str) -> _native.Position:
    start = _LOADERS[source[0]](*source[1:])
    start._memo()["source"] = source
    return start


_load_once = functools.lru_cache(maxsize=64)(_load)


def _start(*source: str) -> _native.Position:
    """A game's tables take milliseconds to build, so they are kept. But a file may have changed."""
    if source[0] == "name" and (os.path.isfile(source[1]) or "." in source[1]):
        return _load("name", os.path.abspath(source[1]))
    return _load_once(*source)


def _restored(cls: type[Position], source: Sequence[str], fen: str, moves: list[str]) -> Position:
    position = cls._of(_start(*source), fen)
    for move in moves:
        position.play(move)
    return position


class Position(_native.Position):
    """A position of some game, with the moves that led to it.

    `game` is a built-in game's name, the path of a definition file, or `FILE.ini:VARIANT`. Moves and cells
    are strings, seats go by their letters, and kinds of piece by their symbols.
    """

    __slots__ = ()

    def __new__(cls, game: str | os.PathLike[str] = "chess", fen: str | None = None) -> Self:
        return cls._of(_start("name", os.fspath(game)), fen)

    @classmethod
    def _of(cls, other: _native.Position, fen: str | None = None) -> Self:
        position = _native.Position.__new__(cls, other)
        if fen is not None:
            position.set_fen(fen)
        return position

    @classmethod
    def from_definition(cls, text: str, name: str = "my-game", fen: str | None = None) -> Self:
        """The game that the text of a definition file states."""
        return cls._of(_start("definition", name, text), fen)

    @classmethod
    def from_ini(cls, text: str, name: str, fen: str | None = None) -> Self:
        """One variant in the text of a variants.ini."""
        return cls._of(_start("ini", name, text), fen)

    @property
    def game(self) -> Game:
        memo = self._memo()
        game: Game = memo.get("game") or memo.setdefault("game", Game._read(self._game()))
        return game

    def copy(self) -> Self:
        return self._of(self)

    def root(self) -> Self:
        """The position before the moves."""
        return self._of(self._root())

    def reset(self) -> None:
        """Goes back to the game's start."""
        self.set_fen(self.game.start)

    push = push_san = push_uci = _native.Position.play
    pop = _native.Position.undo

    def is_legal(self, move: str) -> bool:
        try:
            self.parse_san(move)
        except IllegalMoveError:
            return False
        return True

    def san_line(self, moves: Iterable[str]) -> list[str]:
        """Moves that follow each other from here, in the game's notation."""
        position, line = self.copy(), []
        for move in moves:
            line.append(position.san(move))
            position.play(move)
        return line

    def parts(self, move: str) -> MoveParts:
        return MoveParts(**json.loads(self._parts(move)))

    def is_capture(self, move: str) -> bool:
        return bool(self.parts(move).captures)

    def gives_check(self, move: str) -> bool:
        after = self.copy()
        after.play(move)
        return after.is_check()

    def throw(self, rng: random.Random | None = None) -> str:
        """A throw of the dice, drawn by its odds. It is played as any other move is."""
        move = self._throw((rng or random).getrandbits(64))
        if move is None:
            raise Error("the dice are not due")
        return move

    def outcome(self) -> Outcome | None:
        """How the game ended, if it has."""
        keys = json.loads(self._outcome())
        if keys is None:
            return None
        winners = [
            seat.letter for seat, place in zip(self.game.seats, keys["places"], strict=True) if place == 1
        ]
        return Outcome(winners=winners if len(winners) < len(keys["places"]) else [], **keys)

    def result(self) -> str:
        """As in a record: `1-0`, `1/2-1/2`, or `*` while the game goes on."""
        outcome = self.outcome()
        return outcome.result if outcome else "*"

    def _has_ended_by(self, reason: str) -> bool:
        outcome = self.outcome()
        return outcome is not None and outcome.reason == reason

    def is_checkmate(self) -> bool:
        return self._has_ended_by("checkmate")

    def is_stalemate(self) -> bool:
        return self._has_ended_by("stalemate")

    def _facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(self._state())
        return facts

    def pieces(self) -> list[Piece]:
        """What stands on the board. The pieces of a stack come from the bottom up."""
        return [Piece(**piece) for piece in self._facts()["pieces"]]

    def piece_map(self) -> dict[str, Piece]:
        """The top piece of each cell that has any."""
        return {piece.cell: piece for piece in self.pieces()}

    def piece_at(self, cell: str) -> Piece | None:
        if cell not in self.game.cells:
            raise Error(f"{self.game.name} has no cell {cell!r}")
        return self.piece_map().get(cell)

    def hands(self) -> dict[str, dict[str, int]]:
        """How many pieces of each kind each army holds."""
        hands: dict[str, dict[str, int]] = {seat.letter: {} for seat in self.game.seats[: self.game.armies]}
        for held in self._facts()["hands"]:
            hands[held["seat"]][held["kind"]] = held["count"]
        return hands

    def checked_cells(self) -> list[str]:
        """The cells of the kings that are in check."""
        return list(self._facts()["checked"])

    def seats_out(self) -> list[str]:
        """The seats that will get no more turns."""
        return list(self._facts()["out"])

    def notes(self) -> dict[str, str]:
        """What a player must know besides the pieces, such as the dice or the points."""
        return dict(self._facts()["notes"])

    def svg(self, seat: str | None = None, arrows: Iterable[str] = ()) -> str:
        """A picture, turned to a seat, with an arrow for each of some legal moves."""
        return self._svg(seat, list(arrows))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return f"Position({self.game.name!r}, fen={self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self._identity(), self.fen()) == (other._identity(), other.fen())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._memo().get("source") or ("name", self.game.name)
        return _restored, (type(self), source, self._root().fen(), self.move_stack)
