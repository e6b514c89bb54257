"""How one pair of people play: what they always do, and the chance of what they sometimes do."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Habits:
    # How the table is laid out.
    shields_off_mat: bool = False
    """The rows then lie further back, with room between them to push attackers forward."""
    stacks_crystals: bool = False
    """Crystals overlap in a ready row, and are moved to a spent row to pay."""
    spreads_pile: bool = False
    holds_cards_in_view: bool = False
    pause: float = 0.8
    """Seconds for which the table is left alone after each gesture."""

    # The chance of each, whenever it could happen.
    skips_next: float = 0.6
    skips_end: float = 0.15
    skips_extra: float = 0
    pushes_attackers: float = 0
    blocks_in_front: float = 0
    """A blocker is put before its attacker, and not on it."""
    orbs_straight_to_pile: float = 0
    all_at_once: float = 0.15
    """A whole move is made under one hand."""
    both_at_once: float = 0
    """A player moves their own cards while the other is still making a move."""
    straightens_early: float = 0
    """Cards are straightened in the other player's turn."""
    takes_back: float = 0
    """A card is laid, and picked up again."""
    tidies: float = 0
    fidgets: float = 0.2
    """A nudge, a hovering hand or a resting one."""
    second_thoughts: float = 0.1
    """A Monster is turned to attack, and turned back."""
    fouls: float = 0.05
    """Unless it is 0, the first chance of one is always taken."""

    @classmethod
    def mixed(cls, chance: Random) -> "Habits":
        """Return a pair of players who have each habit or not, at random."""

        def maybe(most: float = 1) -> float:
            return chance.choice((0, most * chance.uniform(0.5, 1)))

        roomy, keyless = chance.random() < 0.5, chance.random() < 0.4
        return cls(
            shields_off_mat=roomy,
            stacks_crystals=chance.random() < 0.4,
            spreads_pile=chance.random() < 0.3,
            holds_cards_in_view=chance.random() < 0.6,
            pause=chance.choice((0.4, 0.8, 1.4)),
            skips_next=1 if keyless else chance.uniform(0.3, 1),
            skips_end=1 if keyless else chance.uniform(0, 0.4),
            skips_extra=1 if keyless else maybe(),
            pushes_attackers=maybe() * roomy,
            blocks_in_front=maybe() * roomy,
            orbs_straight_to_pile=maybe(),
            all_at_once=maybe(0.3),
            both_at_once=maybe(0.3),
            straightens_early=maybe(0.2),
            takes_back=maybe(0.1),
            tidies=maybe(0.2),
        )
