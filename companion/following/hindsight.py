"""Looks back for the cause of a surprise: a card came earlier than it was seen, or was misread."""

from collections import deque
from collections.abc import Sequence
from typing import Generic

from companion.following.clues import CLEAR, Clue, Earlier, Moved, Spot
from companion.following.evidence import Evidence
from companion.following.model import H
from companion.following.search import Search

SURPRISE = 3.5
"""How much dearer the best reading must get, and stay, for the past to be searched."""
LASTING = 3
"""For how many changes. A foul that is mended costs nothing afterwards."""
RECENT_CLUES, LONGEST_LOOK, EARLIER_TIMES = 16, 70, 3
EFFORT, MOST_EFFORT = 1, 150
"""Past clues that may be taken again for each new one, and at one go. A lost table stays quick."""
PROMPT_SECONDS = 3.0
"""A card that shows later than this after a hand came may have been there for a while."""


class Hindsight(Generic[H]):
    """It only offers the search more ideas. The search decides, as for any other."""

    def __init__(self, search: Search[H, Clue], evidence: Evidence) -> None:
        self._search, self._evidence = search, evidence
        self._allowance = MOST_EFFORT
        self._scores: deque[float] = deque(maxlen=2 * LASTING)
        self._suspected: deque[Spot] = deque(maxlen=100)

    def review(self, clues: Sequence[Clue]) -> None:
        """Call this after adding the clues of one view."""
        self._allowance = min(
            self._allowance + EFFORT * len(clues), self._search.rethought + MOST_EFFORT
        )
        if self._search.rethought > self._allowance:
            return
        for clue, spot in _arrivals(clues):
            if (spot.touched or 0) < clue.time - PROMPT_SECONDS:
                self._suspect(clue, spot)
            self._doubt_first_reading(spot)
        if not self._search.is_rethinking:
            self._scores.append(self._search.best.score)
            before, since = list(self._scores)[:-LASTING], list(self._scores)[-LASTING:]
            if before and min(since) - min(before) > SURPRISE:
                for clue, spot in _arrivals(self._search.clues[-RECENT_CLUES:]):
                    self._suspect(clue, spot)
                self._scores.clear()

    def reread(self, spot: Spot) -> None:
        """A card that has not moved is now read otherwise."""
        self.rethink(spot)
        self._doubt_first_reading(spot)

    def rethink(self, spot: Spot) -> bool:
        """Have a spot taken again, since its name has changed. Return if it is recent enough."""
        for position, clue in enumerate(self._search.clues):
            if (isinstance(clue, Earlier) and clue.spot is spot) or (
                isinstance(clue, Moved) and spot in clue.came
            ):
                self._search.rethink(position)
                return True
        return False

    def _doubt_first_reading(self, spot: Spot) -> None:
        for target, place in self._search.best.places.items():
            if place.spot is spot and target.card != spot.sighting.card:
                self._suggest(place.first, spot)

    def _suspect(self, clue: Moved, spot: Spot) -> None:
        if spot in self._suspected or spot.carried:
            return
        self._suspected.append(spot)
        times = self._evidence.visits(spot, self._search.clues[-LONGEST_LOOK:][0].time)
        for time in times[-EARLIER_TIMES:]:
            position = next(
                n for n, c in enumerate(self._search.clues) if c.time > time or c is clue
            )
            if self._search.clues[position] is not clue:
                self._search.insert(position, Earlier(time, spot, clue))
        for place in self._search.best.places.values():
            if clue.gone.get(place.spot) and place.spot.half == spot.half:
                self._suggest(place.first, spot)

    def _suggest(self, first: Spot, later: Spot) -> None:
        """A card may have been what a later, clear look at it says."""
        name = later.sighting.card or ""
        if later.sighting.confidence >= CLEAR and name not in (first.sighting.card, *first.rivals):
            first.rivals.add(name)
            self.rethink(first)


def _arrivals(clues: Sequence[Clue]) -> list[tuple[Moved, Spot]]:
    return [(clue, spot) for clue in clues if isinstance(clue, Moved) for spot in clue.came]
