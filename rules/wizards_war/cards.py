"""What each suit is in Wizard's War (W2)."""

from rules.playing_cards import Card

KINDS = {"D": "Crystal", "C": "Dragon", "H": "Golem", "S": "Orb"}


def kind(card: Card) -> str:
    """Return "Crystal", "Dragon", "Golem" or "Orb"."""
    return KINDS[card[-1]]


def is_crystal(card: Card) -> bool:
    return card[-1] == "D"


def is_dragon(card: Card) -> bool:
    return card[-1] == "C"


def is_golem(card: Card) -> bool:
    return card[-1] == "H"


def is_monster(card: Card) -> bool:
    return card[-1] in "CH"


def is_orb(card: Card) -> bool:
    return card[-1] == "S"
