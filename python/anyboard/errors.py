"""What can go wrong. Each message names the cause and the place."""


class Error(ValueError):
    """Bad input of any kind."""


class UnknownGameError(Error):
    """No game has that name."""


class DefinitionError(Error):
    """A game's definition is wrong."""


class FenError(Error):
    """A position's text is malformed, or describes an impossible position."""


class IllegalMoveError(Error):
    """A move is malformed, ambiguous or illegal."""


class RecordError(Error):
    """A game record is malformed, or has an illegal move."""


_BY_CODE: dict[str, type[Exception]] = {
    "unknown-game": UnknownGameError,
    "definition": DefinitionError,
    "fen": FenError,
    "move": IllegalMoveError,
    "record": RecordError,
    "file": OSError,
    "resources": OSError,
}


def _of(code: str, message: str) -> Exception:
    """For the native module."""
    return _BY_CODE.get(code, Error)(message)
