"""Cards and hands on a mat, moved one gesture at a time and filmed as scenes."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from companion.following.places import overlap
from companion.table.presses import Key, Press
from rules.moves import Seat
from rules.playing_cards import Card
from rules.seats import SEATS
from rules.wizards_war.cards import is_crystal
from rules.wizards_war.state import Target
from vision.sighting import Sighting

WIDTH, HEIGHT = 900.0, 660.0
FRAME_SECONDS = 0.2
Point = tuple[float, float]

# Places as A sees them. B's are the same, turned half round.
DECK_PLACE, PILE_PLACE = (840.0, 555.0), (840.0, 430.0)
MONSTER_PLACES = [(70.0 + 94 * n, 400.0) for n in range(8)]
CRYSTAL_PLACES = [(70.0 + 94 * n, 502.0) for n in range(8)]
SHIELD_PLACES = [(100.0 + 68 * n, 606.0) for n in range(5)]
SPARE_PLACES = [(455.0 + 94 * n, 604.0) for n in range(4)]


@dataclass(frozen=True)
class Lying:
    """A card that is face up, or with no `card` a back."""

    seat: Seat
    card: Card | None
    x: float
    y: float
    angle: float = 0

    @property
    def exact(self) -> Sighting:
        return Sighting(self.card, 1, self.x, self.y, self.angle, 63, 88)


@dataclass(frozen=True)
class Reach:
    """A player's hand, with its fingers over a point."""

    seat: Seat
    x: float
    y: float


@dataclass(frozen=True)
class Scene:
    time: float
    cards: tuple[Lying, ...]
    """Later ones lie on top."""
    hands: tuple[Reach, ...] = ()
    presses: tuple[Press, ...] = ()
    """Those made since the scene before."""


def seen_by(seat: Seat, point: Point) -> Point:
    return point if seat == "A" else (WIDTH - point[0], HEIGHT - point[1])


class Stage:
    """Each gesture adds to `scenes`. `untidy` is 0 for cards laid true, and 1 for crooked ones."""

    def __init__(self, chance: Random, untidy: float = 1, *, backs: bool = True) -> None:
        self.scenes: deque[Scene] = deque()
        self.time = 0.0
        self.pause = 0.8
        """Seconds for which the table is left alone after each gesture."""
        self._chance, self._untidy = chance, untidy
        self._cards: list[Lying] = []
        self._homes: dict[Target, Point] = {}
        self._presses: list[Press] = []
        self._resting: tuple[Reach, ...] = ()
        self._reaching: list[Reach] | None = None
        for seat in SEATS if backs else ():
            for place in (DECK_PLACE, *SHIELD_PLACES):
                self._cards.append(Lying(seat, None, *seen_by(seat, place), self._wobble(4)))

    def find(self, seat: Seat, card: Card) -> Lying:
        return next(c for c in self._cards if (c.seat, c.card) == (seat, card))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._shoot()

    def press(self, seat: Seat, key: Key, card: Card | None = None) -> None:
        self._presses.append(Press(seat, key, card, time=self.time + FRAME_SECONDS / 2))
        self.wait(self.pause)

    def place(self, seat: Seat, card: Card, at: Point, angle: float = 0) -> None:
        """Lay a card from the hand, or carry one that is on the mat."""
        old = next((c for c in self._cards if (c.seat, c.card) == (seat, card)), None)
        self._handle(seat, old, Lying(seat, card, *at, angle))

    def lay(self, seat: Seat, card: Card) -> None:
        """Lay a card in its own place, which is a free one if it has none yet."""
        rows = (CRYSTAL_PLACES, MONSTER_PLACES)[:: 1 if is_crystal(card) else -1]
        places = [seen_by(seat, place) for place in (*rows[0], *SPARE_PLACES, *rows[1])]
        free = [place for place in places if place not in self._homes.values()]
        free = free or [seen_by(seat, place) for place in SHIELD_PLACES[::-2]]
        x, y = self._homes.setdefault(Target(seat, card), self._chance.choice(free[:2]))
        self.place(seat, card, (x + self._wobble(7), y + self._wobble(5)), self._wobble(12))

    def lay_on(self, seat: Seat, card: Card, target: Target) -> None:
        """Lay a card partly on another, on the side of it that is least crowded."""
        beneath = self.find(*target)
        others = [c.exact for c in self._cards if c is not beneath and c.card]
        way, angle = 1 if seat == "A" else -1, self._wobble(15)
        offsets = product((0, -34, 34), (42 * way, -42 * way, 28 * way))
        spots = [Lying(seat, card, beneath.x + dx, beneath.y + dy, angle) for dx, dy in offsets]

        def clarity(spot: Lying) -> float:
            rival = max((overlap(spot.exact, other) for other in others), default=0)
            return min(overlap(spot.exact, beneath.exact), 0.35) - rival

        spot = max(spots, key=clarity)
        self.place(seat, card, (spot.x + self._wobble(3), spot.y + self._wobble(3)), angle)

    def turn(self, seat: Seat, card: Card, degrees: float | None = None) -> None:
        old = self.find(seat, card)
        if degrees is None:
            degrees = self._chance.choice((-1, 1)) * (90 - abs(self._wobble(35)))
        self._handle(seat, old, replace(old, angle=old.angle + degrees))

    def straighten(self, seat: Seat, card: Card) -> None:
        old = self.find(seat, card)
        self._handle(seat, old, replace(old, angle=self._wobble(12)))

    def nudge(self, seat: Seat, card: Card) -> None:
        old, by = self.find(seat, card), self._chance.uniform
        new = Lying(seat, card, old.x + by(-7, 7), old.y + by(-7, 7), old.angle + by(-5, 5))
        self._handle(seat, old, new)

    def discard(self, seat: Seat, card: Card) -> None:
        x, y = seen_by(seat, PILE_PLACE)
        self._homes.pop(Target(seat, card), None)
        pile = [c for c in self._cards if c.card and abs(c.x - x) < 9 and abs(c.y - y) < 9]
        # Only the top of a pile can show.
        self._cards = [c for c in self._cards if c not in pile[:-2]]
        self.place(seat, card, (x + self._wobble(4), y + self._wobble(4)), self._wobble(6))

    def pick_up(self, seat: Seat, card: Card) -> None:
        self._homes.pop(Target(seat, card), None)
        self._handle(seat, self.find(seat, card), None)

    def take_shield(self, seat: Seat) -> None:
        backs = [c for c in self._cards if c.seat == seat and c.card is None]
        if len(backs) > 1:
            self._handle(seat, backs[-1], None)

    def draw(self, seat: Seat) -> None:
        self._visit([Reach(seat, *seen_by(seat, DECK_PLACE))])

    def hover(self, seat: Seat, seconds: float = 1) -> None:
        """Hold a hand over the mat, and take it back with nothing done."""
        hand = Reach(seat, *seen_by(seat, self._chance.choice(CRYSTAL_PLACES)))
        self._visit([hand] * round(seconds / 0.4))

    def sweep(self) -> None:
        with self.one_reach():
            for card in list(self._cards):
                self._handle(card.seat, card, None)

    @contextmanager
    def resting_hand(self, seat: Seat) -> Iterator[None]:
        """Play on with a hand lying at the near edge of the mat."""
        self._resting = (Reach(seat, *seen_by(seat, (self._chance.uniform(480, 680), 625))),)
        yield
        self._resting = ()
        self.wait(self.pause)

    @contextmanager
    def one_reach(self) -> Iterator[None]:
        """Make all the gestures of the block under hands, so that only their result shows."""
        if self._reaching is not None:
            yield
            return
        before, self._reaching = tuple(self._cards), []
        yield
        hands, self._reaching = tuple(self._reaching), None
        for cards in (before, before, before, tuple(self._cards)):
            self._shoot(hands, cards)
        self.wait(self.pause)

    def _handle(self, seat: Seat, old: Lying | None, new: Lying | None) -> None:
        hands = [Reach(seat, card.x, card.y) for card in (old, new) if card]
        carried = (
            len(hands) < 2 or abs(complex(hands[0].x - hands[1].x, hands[0].y - hands[1].y)) > 20
        )
        if self._reaching is None:
            self._approach(hands[0])
        if old and new and not carried:
            self._cards[self._cards.index(old)] = new
        else:
            if old:
                self._cards.remove(old)
            if old and new and self._reaching is None:
                self._shoot(hands[1:])
            self._cards += [new] if new else []
        if self._reaching is None:
            self._withdraw(hands[-1])
        else:
            self._reaching += hands

    def _visit(self, hands: list[Reach]) -> None:
        if self._reaching is None:
            for hand in hands:
                self._approach(hand)
            self._withdraw(hands[-1])

    def _approach(self, hand: Reach) -> None:
        self._shoot([_half_way(hand)])
        self._shoot([hand])

    def _withdraw(self, hand: Reach) -> None:
        self._shoot([hand])
        self._shoot([_half_way(hand)])
        self.wait(self.pause)

    def _shoot(
        self, hands: list[Reach] | tuple[Reach, ...] = (), cards: tuple[Lying, ...] | None = None
    ) -> None:
        self.time += FRAME_SECONDS
        lying = tuple(self._cards) if cards is None else cards
        self.scenes.append(Scene(self.time, lying, (*hands, *self._resting), tuple(self._presses)))
        self._presses.clear()

    def _wobble(self, most: float) -> float:
        return self._chance.uniform(-most, most) * self._untidy


def _half_way(hand: Reach) -> Reach:
    return replace(hand, y=(hand.y + (HEIGHT if hand.seat == "A" else 0)) / 2)
