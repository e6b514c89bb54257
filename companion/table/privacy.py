"""When the camera's whole frame may be shown. It takes in the cards that players hold."""

from collections.abc import Callable, Collection

from companion.matches.match import Match
from companion.table.notices import Notice
from rules.moves import Seat

BREAK_SECONDS = 15 * 60
"""How long players may go on holding their cards after their match has left the table."""
LOOK_SECONDS = 3
LOOKED_AT = Notice(
    "live-view",
    "waiting",
    "A phone is showing all that the camera sees, so keep your cards out of its sight.",
)


class Privacy:
    """Any player can put a match away, so that alone must not uncover the other's cards.

    Not thread-safe: call it while holding the table.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._set_aside: dict[int, tuple[dict[Seat, str], float]] = {}
        self._looked_until = float("-inf")

    def swap(self, leaving: Match | None, coming: Match | None) -> None:
        """Note which unfinished match leaves the table, and which comes onto it."""
        now = self._clock()
        self._set_aside = {id_: kept for id_, kept in self._set_aside.items() if now < kept[1]}
        if leaving:
            self._set_aside[leaving.id] = (leaving.names, now + BREAK_SECONDS)
        if coming:
            self._set_aside.pop(coming.id, None)
            self._looked_until = float("-inf")

    def awaited(self) -> dict[Seat, str]:
        """Return who, in a match just put away, has yet to say that their cards are down."""
        recent = (names for names, until in self._set_aside.values() if self._clock() < until)
        return {seat: name for names in recent for seat, name in names.items()}

    def agree(self, seats: Collection[Seat]) -> None:
        for names, _ in self._set_aside.values():
            for seat in seats:
                names.pop(seat, None)

    def note_look(self) -> None:
        """Warn every screen for a moment, since hands are dealt before a match starts."""
        self._looked_until = self._clock() + LOOK_SECONDS

    def notices(self) -> list[Notice]:
        return [LOOKED_AT] if self._clock() < self._looked_until else []
