"""The moves as a record spells them. A creature is called by its place, such as A2."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules import Move
from rules.cardsets.sets import LONGEST_NAME
from rules.judging import BaseAction
from rules.moves import CORRECT, quote
from rules.seats import SEATS
from rules.words import Words, comma_separated

EXAMPLES = {
    "summon": 'A summon "Cinder Drake" from A1 2',
    "master": "A master from trash 1",
    "ride": "A ride A2 on A1",
    "dismount": "A dismount A1 cores 2",
    "call": 'A call "Sunlance Pair" on A1',
    "equip": 'A equip "Brand Sabre" on A1 rider',
    "cast": 'A cast "Scorch" at B2',
    "skill": "A skill A1 at B2",
    "trigger": "A trigger at B2",
    "attack": "A attack A1 at shield",
    "block": "B block B1 B3",
    "pass": "B pass",
    "order": "A order B3 B1",
    "shield": 'B shield "Brine Pup"',
    "end": "A end",
    "discard": 'A discard "Scorch", ??',
    "concede": "B concede",
    CORRECT: "A correct pool 6",
}
COUNTS = ("life", "shields", "hand", "deck", "pool", "trash")
CREATURE_MENDS = ("cores", "tapped", "untapped", "dropped")
UNNAMED = "??"
LONGEST_LIST = 70

Payment = tuple[tuple[str, int], ...]
"""Cores from a creature ("A1"), its Equipment ("A1.2") or "trash". The pool pays the rest."""


@dataclass(frozen=True)
class Action(BaseAction):
    card: str = ""
    place: str = ""
    """The creature that acts or is equipped, or "master" for the Deck Master's skill."""
    rider: bool = False
    """Of a pair, the Rider is meant and not the Mount."""
    trigger: bool = False
    """The Shield trigger is meant and not the skill."""
    aim: str = ""
    listed: tuple[str, ...] = ()
    """Blockers, or discards."""
    pay: Payment = ()
    mend: str = ""
    number: int | None = None

    @property
    def move(self) -> Move:
        return Move(self.seat, self.verb, tuple(self._words()))

    def _words(self) -> Iterator[str]:
        if self.verb == "discard":
            yield from comma_separated([n if n == UNNAMED else quote(n)] for n in self.listed)
            return
        yield from filter(None, (self.mend, self.card and quote(self.card)))
        yield from ["on"] * bool(self.card and self.place)
        yield from filter(None, (self.place, "rider" * self.rider, "trigger" * self.trigger))
        if self.aim:
            yield from ("on" if self.verb == "ride" else "at", self.aim)
        yield from self.listed or ["none"] * (self.verb == "block")
        if self.number is not None:
            yield from (*["cores"] * (self.verb == "dismount"), str(self.number))
        if self.pay:
            yield from ("from", *comma_separated((source, str(n)) for source, n in self.pay))


def action_of(move: Move) -> Action:
    """Return the parts of a move. Raises `Malformed`."""
    words = Words.of(move, SEATS, EXAMPLES)
    action = Action(move.seat, move.verb)
    for part in _GRAMMAR.get(move.verb, ()):
        action = part(action, words)
    words.finish()
    return action


def _place_word(words: Words, *others: str, gear: bool = False) -> str:
    word = words.take("a creature's place")
    if word.lower() in others:
        return word.lower()
    if not re.fullmatch(r"[AB][1-9][0-9]?" + r"(\.[1-4])?" * gear, word.upper()):
        choices = "".join(f", or {other}" for other in others)
        raise words.error(f"{word[:40]!r} is not a creature's place such as A1{choices}")
    return word.upper()


def _card(action: Action, words: Words) -> Action:
    if action.verb == "shield" and not words:
        return action
    return replace(action, card=words.text("the card's name", LONGEST_NAME))


def _place(action: Action, words: Words) -> Action:
    if action.card:
        words.skip("on")
    return replace(action, place=_place_word(words, *["master"] * (action.verb == "skill")))


def _half(action: Action, words: Words) -> Action:
    if action.place == "master":
        return action
    rider = words.skip("rider")
    return replace(action, rider=rider, trigger=action.verb == "skill" and words.skip("trigger"))


def _aim(action: Action, words: Words) -> Action:
    if not words.skip("at") and not words.skip("on") and action.verb in ("cast", "skill"):
        return action
    return replace(action, aim=_place_word(words, "shield", "player", "territory"))


def _share(action: Action, words: Words) -> Action:
    words.expect("cores")
    return replace(action, number=words.number("the Rider's Cores", 0, 999))


def _listed(action: Action, words: Words) -> Action:
    if action.verb == "block" and words.skip("none"):
        return action
    items: list[str] = []
    while words or not items:
        if len(items) == LONGEST_LIST:
            raise words.error(f"at most {LONGEST_LIST} can be listed")
        is_name = action.verb == "discard"
        items.append(words.text("a card's name", LONGEST_NAME) if is_name else _place_word(words))
        words.skip(",")
    return replace(action, listed=tuple(items))


def _pay(action: Action, words: Words) -> Action:
    pay: dict[str, int] = {}
    if words.skip("from"):
        while words or not pay:
            source = _place_word(words, "trash", gear=True)
            if source in pay:
                raise words.error(f"{source} is given twice")
            pay[source] = words.number("the number of Cores", 1, 99)
            words.skip(",")
    return replace(action, pay=tuple(pay.items()))


def _mend(action: Action, words: Words) -> Action:
    action = replace(action, mend=words.one_of("something to correct", COUNTS + CREATURE_MENDS))
    if action.mend in CREATURE_MENDS:
        action = _place(action, words)
    if action.mend in (*COUNTS, "cores"):
        action = replace(action, number=words.number("the right number", 0, 99))
    return action


_GRAMMAR: dict[str, tuple[Callable[[Action, Words], Action], ...]] = {
    "summon": (_card, _pay),
    "master": (_pay,),
    "ride": (_place, _aim),
    "dismount": (_place, _share),
    "call": (_card, _place),
    "equip": (_card, _place, _half, _pay),
    "cast": (_card, _aim, _pay),
    "skill": (_place, _half, _aim, _pay),
    "trigger": (_aim,),
    "attack": (_place, _aim),
    "block": (_listed,),
    "order": (_listed,),
    "shield": (_card,),
    "discard": (_listed,),
    CORRECT: (_mend,),
}
