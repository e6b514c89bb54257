"""Cards as a list is typed, one a line: what deck lists and satchels have in common."""

import re
from typing import NamedTuple

SEPARATOR = r"(?:\s*[,;|\t][\s,;|]*|\s+[-–—=]\s+|:\s+)"

_BULLET = re.compile(r"^(?:[-–•*·▪]\s+|SB:\s*)", re.IGNORECASE)
_COUNT_FIRST = re.compile(rf"[x×]?(\d+)(?: ?[x×*](?![^\W\d_]))?(?:{SEPARATOR}|\s+)(.*)", re.I)
_GLUED = re.compile(r"(\d+)[x×]([A-Z].*)")
_COUNT_LAST = re.compile(rf"(.*?\S)(?:{SEPARATOR}|\s+)(?:[x×] ?)?(\d+)(?: ?[x×])?", re.I)
_TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|sum)( cards)?\W*[\d.,]*( cards| points)?|\d+ cards( total)?", re.I
)


class Counted(NamedTuple):
    name: str
    copies: str


def unbulleted(line: str) -> str:
    return _BULLET.sub("", line.strip())


def is_comment(line: str) -> bool:
    return line.startswith(("#", "//"))


def is_total(text: str) -> bool:
    return len(text) < 40 and bool(_TOTAL.fullmatch(text))


def count_first(line: str) -> Counted | None:
    """Read "3 Name", "3x Name" or "3;Name"."""
    found = _COUNT_FIRST.fullmatch(line) or _GLUED.fullmatch(line)
    return Counted(found[2], found[1]) if found else None


def count_last(line: str) -> Counted | None:
    """Read "Name 3", "Name x3" or "Name;3"."""
    found = _COUNT_LAST.fullmatch(line)
    return Counted(found[1], found[2]) if found else None
