"""Running a table on a film's clock, with the key presses that were made while it was shot."""

import re
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from companion.errors import CompanionError
from companion.matches.database import Database
from companion.matches.log import MatchLog
from companion.matches.match import Match
from companion.table.presses import LONGEST_WAIT, Key, Press
from companion.table.table import Table
from rules.errors import Malformed
from rules.game import Setup
from rules.playing_cards import read_card
from rules.record import LARGEST_RECORD, decode
from vision.sighting import MatView

_PRESS = re.compile(r"(?:(\d{1,4}):)?(\d{0,6}(?:[.,]\d+)?)s?[\s,;]+(\w)[\s,;]+(\S.*?)[\s,;]*")
_HEADING = re.compile(r"(seconds?|time)\W+(seat|player)\W+key", re.IGNORECASE)
_KEYS = [key for key in Key if key is not Key.CARD]


class _UnwatchedTable(Table):
    """No page shows it, so it spares itself the snapshots."""

    def _publish(self) -> None:
        pass


class Playback:
    """A table in memory whose time is that of the last frame. Close it when done."""

    def __init__(self, setup: Setup, presses: Iterable[Press] = ()) -> None:
        self.now = self._tick_due = 0.0
        self.table = _UnwatchedTable(MatchLog(Database()), lambda: self.now)
        self._id = self.table.start(setup).id
        self._presses = deque(sorted(presses, key=lambda press: press.time or 0))

    @property
    def match(self) -> Match:
        return self.table.match(self._id)

    def expect(self, presses: Iterable[Press]) -> None:
        """Add presses that come after all those given so far."""
        self._presses += presses

    def show(self, time: float, view: MatView | None) -> None:
        """Go on to a frame, pressing the keys before it. `view` is None if it shows no mat."""
        self._press_until(time)
        self.now = time
        if view:
            self.table.see(view)
        if not view or time >= self._tick_due:
            self._tick_due = time + 1
            self.table.tick()

    def finish(self, *, whole: bool = True) -> Match:
        """Return the match. If the film is `whole`, what it left under way is taken as done."""
        if whole:
            self._press_until(self.now + LONGEST_WAIT)
        self.show(self.now, None)
        self.now += LONGEST_WAIT
        self.table.tick()
        with self.table.at_match() as sitting, sitting.guarded():
            if whole and not sitting.match.outcome:
                sitting.steward.conclude()
        return self.match

    def close(self) -> None:
        self.table.log.database.close()

    def _press_until(self, time: float) -> None:
        while self._presses and (self._presses[0].time or 0) < time:
            press = self._presses.popleft()
            self.now = max(self.now, press.time or 0)
            # NEXT from both would start another match.
            if not (self.match.outcome and press.key is Key.NEXT):
                self.table.press(press)


def read_presses(path: Path) -> list[Press]:
    """Read a file of lines such as `12.4 A END`. Raises `CompanionError`, naming the line."""
    try:
        with path.open("rb") as file:
            text = decode(file.read(LARGEST_RECORD + 1))
    except OSError as error:
        raise CompanionError(f"{path} cannot be read: {error.strerror}.") from None
    except Malformed as error:
        raise CompanionError(f"{path}: {error}.") from None
    presses: list[Press] = []
    for number, line in enumerate(text.splitlines(), 1):
        written = re.sub('["“”]', "", line.partition("#")[0]).strip()
        is_heading = not presses and _HEADING.match(written)
        if written.strip(",; \t") and not is_heading:
            try:
                presses.append(_read_press(written))
            except Malformed as error:
                raise CompanionError(f"{path}: line {number}: {error}.") from None
    return presses


def _read_press(line: str) -> Press:
    found = _PRESS.fullmatch(" ".join(line.split())) if len(line) < 200 else None
    if not found or not found[2]:
        raise Malformed(
            f"{line[:40]!r} is not a press: write seconds, seat and key, as in 12.4 A END"
        )
    time = 60 * int(found[1] or 0) + float(found[2].replace(",", "."))
    seat, key = found[3].upper(), re.sub("[ -]", "_", found[4].upper())
    if seat not in "AB":
        raise Malformed(f"there is no seat {seat!r}: use A or B")
    if key in _KEYS:
        return Press(seat, Key(key), time=time)
    try:
        return Press(seat, Key.CARD, read_card(key), time=time)
    except Malformed:
        keys = ", ".join(_KEYS)
        raise Malformed(f"there is no key {key[:20]!r}: use {keys}, or a card such as 7D") from None
