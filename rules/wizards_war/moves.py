"""The moves as a record spells them: a function to write each, and `action_of` to read any."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from rules import Move, Seat
from rules.judging import BaseAction
from rules.moves import CORRECT
from rules.playing_cards import Card, read_card
from rules.seats import SEATS
from rules.wizards_war.cards import take_card, take_cards
from rules.wizards_war.corrections import Clause, clauses_of, correct
from rules.wizards_war.state import Block, Target
from rules.words import Words, comma_separated

EXAMPLES = {
    "exhaust": "A exhaust 5D 3D",
    "extra-draw": "A extra-draw pay 9D 2D",
    "skip-draw": "A skip-draw",
    "crystal": "A crystal KD return 3D",
    "summon": "A summon 7C pay 5D 3D",
    "orb": "B orb 5S at A:7C pay 6D",
    "resolve": "B resolve",
    "attack": "A attack 7C 9C 3H",
    "block": "B block 7C with 5H 2C, 3H with 4H",
    "fight": "A fight 7C first 2C",
    "discard": "A discard 2H ??",
    "end": "A end",
    "concede": "B concede",
    CORRECT: "A correct life 4",
}


@dataclass(frozen=True, slots=True)
class Action(BaseAction):
    cards: tuple[Card, ...] = ()
    """What is exhausted, played, attacking or discarded."""
    pay: tuple[Card, ...] = ()
    returns: Card | None = None
    target: Target | None = None
    blocks: tuple[Block, ...] = ()
    firsts: tuple[tuple[Card, Card], ...] = ()
    """Attackers, each with the blocker that it fights first."""
    clauses: tuple[Clause, ...] = ()

    @property
    def card(self) -> Card:
        return self.cards[0]

    @property
    def move(self) -> Move:
        if self.clauses:
            return correct(self.seat, *self.clauses)
        words = list(self.cards)
        if self.returns:
            words += ("return", self.returns)
        if self.target:
            words += ("at", str(self.target))
        if self.verb == "block":
            words += comma_separated((a, "with", *by) for a, by in self.blocks) or ("none",)
        words += comma_separated((attacker, "first", by) for attacker, by in self.firsts)
        if self.pay:
            words += ("pay", *self.pay)
        return Move(self.seat, self.verb, tuple(words))


def exhaust(seat: Seat, cards: Iterable[Card]) -> Move:
    return Action(seat, "exhaust", tuple(cards)).move


def extra_draw(seat: Seat, pay: Iterable[Card] = ()) -> Move:
    return Action(seat, "extra-draw", pay=tuple(pay)).move


def skip_draw(seat: Seat) -> Move:
    return Move(seat, "skip-draw")


def crystal(seat: Seat, card: Card, returns: Card | None = None) -> Move:
    return Action(seat, "crystal", (card,), returns=returns).move


def summon(seat: Seat, card: Card, pay: Iterable[Card] = ()) -> Move:
    return Action(seat, "summon", (card,), tuple(pay)).move


def orb(seat: Seat, card: Card, target: tuple[Seat, Card], pay: Iterable[Card] = ()) -> Move:
    return Action(seat, "orb", (card,), tuple(pay), target=Target(*target)).move


def resolve(seat: Seat) -> Move:
    return Move(seat, "resolve")


def attack(seat: Seat, cards: Iterable[Card]) -> Move:
    return Action(seat, "attack", tuple(cards)).move


def block(seat: Seat, blocks: Iterable[tuple[Card, Sequence[Card]]] = ()) -> Move:
    """`blocks` pairs each attacker with its blockers. With none, this is `block none`."""
    return Action(seat, "block", blocks=tuple(Block(a, tuple(by)) for a, by in blocks)).move


def fight(seat: Seat, firsts: Iterable[tuple[Card, Card]] = ()) -> Move:
    return Action(seat, "fight", firsts=tuple(firsts)).move


def discard(seat: Seat, cards: Iterable[Card]) -> Move:
    return Action(seat, "discard", tuple(cards)).move


def end(seat: Seat) -> Move:
    return Move(seat, "end")


def concede(seat: Seat) -> Move:
    return Move(seat, "concede")


@lru_cache(maxsize=4096)
def action_of(move: Move) -> Action:
    """Return the parts of a move. Raises `Malformed`."""
    words = Words.of(move, SEATS, EXAMPLES)
    action = Action(move.seat, move.verb)
    if move.verb == CORRECT:
        return replace(action, clauses=clauses_of(move))
    action = _read_parts(action, words)
    if move.verb in ("extra-draw", "summon", "orb") and words.skip("pay"):
        action = replace(action, pay=_read_list(words))
    words.finish()
    return action


def _read_parts(action: Action, words: Words) -> Action:
    match action.verb:
        case "exhaust" | "attack":
            return replace(action, cards=_read_list(words))
        case "discard":
            return replace(action, cards=_read_list(words, unseen=True))
        case "crystal":
            card = take_card(words)
            returns = take_card(words) if words.skip("return") else None
            return replace(action, cards=(card,), returns=returns)
        case "summon":
            return replace(action, cards=(take_card(words),))
        case "orb":
            return replace(action, cards=(take_card(words),), target=_read_target(words))
        case "block" if not words.skip("none"):
            return replace(action, blocks=words.separated(lambda: _read_block(words)))
        case "fight" if words:
            return replace(action, firsts=words.separated(lambda: _read_first(words)))
    return action


def _read_list(words: Words, *, unseen: bool = False) -> tuple[Card, ...]:
    """Take the cards that end a move. People put commas between them, which changes nothing."""
    return tuple(chain(*words.separated(lambda: take_cards(words, unseen=unseen))))


def _read_target(words: Words) -> Target:
    words.expect("at")
    typed = words.take("the target")
    while words and (typed.endswith(":") or words.peek().startswith(":")):
        typed += words.take("the target")
    seat, colon, card = typed.upper().partition(":")
    if not colon or seat not in SEATS:
        raise words.error(f"the target {typed[:40]!r} needs its owner's seat")
    return Target(seat, read_card(card))


def _read_block(words: Words) -> Block:
    attacker = take_card(words)
    words.expect("with")
    return Block(attacker, take_cards(words))


def _read_first(words: Words) -> tuple[Card, Card]:
    attacker = take_card(words)
    words.expect("first")
    return attacker, take_card(words)
