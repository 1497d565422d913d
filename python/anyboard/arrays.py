"""Positions and legal moves as NumPy arrays, for training nets.

Cells, kinds and armies are numbered as in `position.game`: `cells`, `kinds` and `seats`.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from .errors import Error
from .position import Position

__all__ = ["Batch", "encode", "legal_mask", "legal_moves", "move_indices"]


class Batch(NamedTuple):
    pieces: NDArray[np.uint8]
    """By position, army, kind and cell: how many such pieces stand there."""
    hands: NDArray[np.uint8]
    """By position, army and kind."""
    turn: NDArray[np.uint8]
    """By position: the army to move."""
    unmoved: NDArray[np.uint8]
    """By position and cell: 1 where a piece would lose a right by moving, such as that to castle."""
    passed: NDArray[np.uint8]
    """By position and cell: 1 where a pawn has just passed, for en passant."""


def encode(positions: Iterable[Position]) -> Batch:
    """One or more positions of one game. Each is read as it comes, so they may be one object that moves
    on."""
    rest = iter(positions)
    first = next(rest, None)
    if first is None:
        raise Error("there are no positions to encode")
    game = first.game
    pieces, hands, turn, unmoved, passed = (
        np.frombuffer(it, np.uint8) for it in _native.encode(itertools.chain([first], rest))
    )
    shape = (len(turn), game.armies, len(game.kinds))
    planes = (it.reshape(len(turn), -1) for it in (unmoved, passed))
    return Batch(pieces.reshape(*shape, len(game.cells)), hands.reshape(shape), turn, *planes)


def legal_moves(position: Position) -> NDArray[np.int16]:
    """A row for each of `position.legal_moves()`: its first cell, its last, the kind that it drops and the
    kind that it promotes to. What a move lacks is -1."""
    return np.frombuffer(_native.move_rows(position), np.int16).reshape(-1, 4)


def move_indices(position: Position) -> NDArray[np.int64]:
    """The place of each of `position.legal_moves()` in the flattened `legal_mask`."""
    cells, kinds = len(position.game.cells), len(position.game.kinds)
    first, last, drop, _ = legal_moves(position).astype(np.int64).T
    row = np.where(first >= 0, first, cells + np.where(drop >= 0, drop, kinds))
    indices: NDArray[np.int64] = row * cells + np.maximum(last, 0)
    return indices


def legal_mask(position: Position) -> NDArray[np.bool_]:
    """Which moves are legal, for a policy head. The column is a move's last cell. The rows are each cell
    that it may start from, then each kind that it may drop, and then one for moves with neither."""
    cells, kinds = len(position.game.cells), len(position.game.kinds)
    mask = np.zeros((cells + kinds + 1, cells), np.bool_)
    mask.flat[move_indices(position)] = True
    return mask
