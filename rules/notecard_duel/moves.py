"""The moves as a record spells them."""

from dataclasses import dataclass

from rules import Move, Seat
from rules.judging import BaseAction
from rules.moves import CORRECT, quote, split_words
from rules.notecard_duel.state import LONGEST_NAME, Notecard
from rules.seats import SEATS
from rules.words import Words

EXAMPLES = {
    "fighter": 'A fighter "Moss" hp 6 5 1 4 ac 9 attack 7',
    "initiative": "A initiative 8",
    "attack": "A attack 14 damage 5",
    "heal": "B heal 8",
    "concede": "B concede",
    CORRECT: "A correct life 7",
}


@dataclass(frozen=True)
class Action(BaseAction):
    roll: int = 0
    damage: int | None = None
    card: Notecard | None = None
    mend: str = ""
    """What a correction sets: "life", "surge ready", "surge spent" or "turn"."""
    life: int = 0

    @property
    def move(self) -> Move:
        parts: list[object] = []
        if card := self.card:
            parts = [quote(card.name), "hp", *card.hp_dice, "ac", card.armor, "attack", card.level]
        elif self.mend:
            parts = [self.mend, self.life] if self.mend == "life" else [*self.mend.split()]
        elif self.verb != "concede":
            parts = [self.roll] if self.damage is None else [self.roll, "damage", self.damage]
        return Move(self.seat, self.verb, tuple(map(str, parts)))


def written(card: Notecard) -> str:
    """Return a fighter's move without its seat and verb. It is also what tells fighters apart."""
    return " ".join(Action("A", "fighter", card=card).move.words)


def read_card(text: str) -> Notecard:
    """The inverse of `written`. Raises `Malformed`."""
    words = Words(split_words(text), EXAMPLES["fighter"])
    card = _read_card(words)
    words.finish()
    return card


def action_of(move: Move) -> Action:
    """Return the parts of a move. Raises `Malformed`."""
    words = Words.of(move, SEATS, EXAMPLES)
    action = _read(move.seat, move.verb, words)
    words.finish()
    return action


def _read(seat: Seat, verb: str, words: Words) -> Action:
    if verb == "concede":
        return Action(seat, verb)
    if verb == "fighter":
        return Action(seat, verb, card=_read_card(words))
    if verb == CORRECT:
        mend = words.one_of("something to correct", ("life", "surge", "turn"))
        if mend == "surge":
            mend += " " + words.one_of("how a surge is", ("ready", "spent"))
        return Action(seat, verb, mend=mend, life=words.number("the life") if mend == "life" else 0)
    roll = words.number("the roll")
    damage = words.number("the damage") if verb == "attack" and words.skip("damage") else None
    return Action(seat, verb, roll, damage)


def _read_card(words: Words) -> Notecard:
    name = words.text("the name", LONGEST_NAME)
    words.expect("hp")
    hp_dice = words.dice("a die for HP")
    words.expect("ac")
    armor = words.number("the Armor Class")
    words.expect("attack")
    return Notecard(name, hp_dice, armor, words.number("the attack level"))
