"""What each suit is in Wizard's War (W2), and reading cards from a move's words."""

from rules.playing_cards import UNSEEN, Card, read_card
from rules.words import Words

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


def take_card(words: Words, *, unseen: bool = False) -> Card:
    if words.peek() in ("pay", "at", "with", "first", "return"):
        raise words.error(f"expected a card, not {words.peek()!r}")
    return UNSEEN if unseen and words.skip(UNSEEN) else read_card(words.take("a card"))


def take_cards(words: Words, *, unseen: bool = False) -> tuple[Card, ...]:
    """Take one card or more, up to a comma, the word "to" or the end."""
    cards = [take_card(words, unseen=unseen)]
    while words.peek() not in ("", ",", "to", "pay"):
        cards.append(take_card(words, unseen=unseen))
    return tuple(cards)
