"""Telling from the hands when a player has drawn, since a deck looks the same afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.following.places import is_within, pile_strip
from rules.moves import Seat
from vision.sighting import MatView, Polygon, Sighting

LONGEST_DRAW_SECONDS = 2.5
READ_SECONDS = 0.5
"""How soon after a hand has left what it did is seen."""


@dataclass
class _Visit:
    began: float
    ended: float
    reach: list[Polygon] = field(default_factory=list)
    """Everywhere that the same arm has been."""
    passing: bool = False


class Decks:
    """A short visit to a deck, by an arm that changes no card, is taken for a draw."""

    def __init__(self) -> None:
        self.places: dict[Seat, Sighting] = {}
        self._visits: dict[Seat, _Visit] = {}

    def see(self, view: MatView, changed: Sequence[Sighting]) -> list[Seat]:
        """Return who seems to have drawn. `changed` are the cards that this view adds or lacks."""
        for seen in view.sightings:
            if seen.card is None and (seat := pile_strip(view, seen)):
                self.places[seat] = seen
        arms = {
            seat: area
            for seat, deck in self.places.items()
            for area in view.hidden
            if is_within(deck, [area])
        }
        for seat, area in arms.items():
            visit = self._visits.setdefault(seat, _Visit(view.time, view.time))
            visit.ended = view.time
            # One area over both decks is the camera being knocked, or the light changing.
            visit.passing |= list(arms.values()).count(area) > 1
            visit.passing |= view.time - visit.began > LONGEST_DRAW_SECONDS
            visit.reach += [] if visit.passing else [area]
        drawn = []
        for seat, visit in list(self._visits.items()):
            late = view.time > visit.began + READ_SECONDS / 2
            visit.passing |= late and any(is_within(card, visit.reach) for card in changed)
            if view.time - visit.ended > READ_SECONDS:
                drawn += [] if self._visits.pop(seat).passing else [seat]
        return drawn
