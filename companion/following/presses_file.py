"""The file that says what was pressed and tapped while a match was filmed."""

import re
from dataclasses import dataclass
from pathlib import Path

from companion.table.presses import Key, Press
from companion.text_files import parse_file
from rules.errors import Malformed
from rules.game import AnyGame
from rules.moves import Move
from rules.playing_cards import read_card
from rules.record import read_move

_LINE = re.compile(r"(?:(\d{1,4}):)?(\d{0,6}(?:[.,]\d+)?)s?[\s,;]+(\w)[\s,;]+(\S.*?)[\s,;]*")
_HEADING = re.compile(r"(seconds?|time)\W+(seat|player)\W+key", re.IGNORECASE)
_QUOTES = re.compile('["“”]')
_KEYS = [key for key in Key if key is not Key.CARD]
LONGEST_LINE = 500


@dataclass(frozen=True)
class Tap:
    """A whole move that was made on a phone, such as one that no picture can show."""

    move: Move
    time: float


def read_presses(path: Path, game: AnyGame) -> list[Press | Tap]:
    """Read a file of lines such as `12.4 A END`. Raises `CompanionError`, naming the line."""
    return parse_file(path, lambda text: _read_lines(text, game))


def _read_lines(text: str, game: AnyGame) -> list[Press | Tap]:
    presses: list[Press | Tap] = []
    for number, line in enumerate(text.splitlines(), 1):
        written = _QUOTES.sub("", line.partition("#")[0]).strip()
        is_heading = not presses and _HEADING.match(written)
        if written.strip(",; \t") and not is_heading:
            try:
                presses.append(_read_line(written, line, game))
            except Malformed as error:
                raise Malformed(str(error), number) from None
    return presses


def _read_line(bare: str, line: str, game: AnyGame) -> Press | Tap:
    """`bare` is the line without its quotation marks, which only a move needs."""
    found = _LINE.fullmatch(" ".join(bare.split())) if len(line) < LONGEST_LINE else None
    if not found or not found[2]:
        raise Malformed(
            f"{bare[:40]!r} is not a press: write seconds, seat and key, as in 12.4 A END"
        )
    time = 60 * int(found[1] or 0) + float(found[2].replace(",", "."))
    seat, key = found[3].upper(), re.sub("[ -]", "_", found[4].upper())
    if seat not in "AB":
        raise Malformed(f"there is no seat {seat!r}: use A or B")
    if key in _KEYS:
        return Press(seat, Key(key), time=time)
    if found[4].split()[0].lower() in game.examples:
        quoted = _LINE.fullmatch(" ".join(line.split())) or found
        return Tap(read_move(game, f"{seat} {quoted[4]}"), time)
    try:
        return Press(seat, Key.CARD, read_card(key), time=time)
    except Malformed:
        keys = ", ".join(_KEYS)
        raise Malformed(
            f"there is no key {key[:20]!r}: use {keys}, a card such as 7D, or a move"
        ) from None
