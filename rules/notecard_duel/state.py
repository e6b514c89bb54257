"""Fighters, and a duel between them."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from rules import Outcome, Seat
from rules.seats import SEATS, other

MOST_FIGHTERS = 9
LONGEST_NAME = 40
SURGE_DIE = 8


@dataclass(frozen=True)
class Notecard:
    """A fighter as it was rolled up."""

    name: str
    hp_dice: tuple[int, ...]
    armor: int
    level: int

    @property
    def hp(self) -> int:
        """N2."""
        return sum(sorted(self.hp_dice)[-3:])

    def damage_die(self, *, d6: bool = False) -> int:
        """N4."""
        if self.level in (5, 6):
            return 6 if d6 else 5
        return max(self.level + self.level % 2, 4)


@dataclass(frozen=True)
class Fighter:
    card: Notecard
    life: int
    surge: bool = True
    """Whether it can still heal."""


@dataclass(frozen=True)
class Side:
    fighters: tuple[Fighter, ...] = ()
    initiative: int | None = None
    """The roll for the present pair of fighters."""
    closed: bool = False
    """No more fighters may join (N1)."""

    @property
    def place(self) -> int:
        """Where the present fighter is in the line: the first one standing, or else the last."""
        standing = (place for place, fighter in enumerate(self.fighters) if fighter.life)
        return next(standing, max(len(self.fighters) - 1, 0))

    @property
    def fighter(self) -> Fighter:
        return self.fighters[self.place]

    @property
    def life(self) -> int:
        return self.fighter.life if self.fighters else 0


@dataclass(frozen=True)
class State:
    a: Side = Side()
    b: Side = Side()
    d6: bool = False
    active: Seat | None = None
    """None until initiative has decided."""
    turn: int = 0
    outcome: Outcome | None = None

    def side(self, seat: Seat) -> Side:
        return self.a if seat == "A" else self.b

    def with_side(self, seat: Seat, **changes: Any) -> "State":
        side = replace(self.side(seat), **changes)
        return replace(self, a=side) if seat == "A" else replace(self, b=side)

    def with_fighter(self, seat: Seat, **changes: Any) -> "State":
        side = self.side(seat)
        fighters = list(side.fighters)
        fighters[side.place] = replace(side.fighter, **changes)
        return self.with_side(seat, fighters=tuple(fighters))

    @property
    def phase(self) -> Literal["fighters", "initiative", "duel"]:
        if not (self.a.fighters and self.b.fighters):
            return "fighters"
        return "duel" if self.active else "initiative"

    @property
    def awaited(self) -> tuple[Seat, ...]:
        if self.outcome:
            return ()
        if self.active:
            return (self.active,)
        if self.phase == "fighters":
            return tuple(seat for seat in SEATS if not self.side(seat).fighters)
        return tuple(seat for seat in SEATS if self.side(seat).initiative is None)

    def damage_die(self, seat: Seat) -> int:
        return self.side(seat).fighter.card.damage_die(d6=self.d6)

    def hits(self, seat: Seat, roll: int) -> bool:
        """N7."""
        return roll >= self.side(other(seat)).fighter.card.armor
