"""Chess on any board, for two to seven seats.

>>> import anyboard
>>> position = anyboard.Position("space-hex91")
>>> position.play(position.legal_moves()[0])
>>> position.turn
'b'
"""

from . import _native
from .analysis import Analyser, Analysis, Line
from .errors import DefinitionError, Error, FenError, IllegalMoveError, RecordError, UnknownGameError
from .game import Cell, Game, Kind, Seat
from .position import MoveParts, Outcome, Piece, Position
from .records import Record, read_games, write_games

__version__ = _native.VERSION
__all__ = [
    "Analyser",
    "Analysis",
    "Cell",
    "DefinitionError",
    "Error",
    "FenError",
    "Game",
    "IllegalMoveError",
    "Kind",
    "Line",
    "MoveParts",
    "Outcome",
    "Piece",
    "Position",
    "Record",
    "RecordError",
    "Seat",
    "UnknownGameError",
    "games",
    "read_games",
    "write_games",
]


def games() -> list[str]:
    """The names of the built-in games."""
    return _native.games()
