"""Reading a text file that a user names, with errors that name it too."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion.errors import CompanionError
from rules.errors import Malformed
from rules.record import LARGEST_RECORD, decode

_Parsed = TypeVar("_Parsed")


def parse_file(path: Path, parse: Callable[[str], _Parsed]) -> _Parsed:
    """`parse` may raise `Malformed`. Raises `CompanionError`."""
    try:
        with path.open("rb") as file:
            return parse(decode(file.read(LARGEST_RECORD + 1)))
    except OSError as error:
        raise CompanionError(f"{path} cannot be read: {error.strerror}.") from None
    except Malformed as error:
        raise CompanionError(f"{path}: {error}.") from None
