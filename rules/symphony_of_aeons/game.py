"""Symphony of Aeons behind the protocol that every game shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.cardsets.reading import starter
from rules.cardsets.tags import deck_of, deck_tags
from rules.errors import Malformed
from rules.game import Chance, Json, Setup
from rules.moves import CORRECT, Move, Seat
from rules.prompts import Builder
from rules.seats import SEATS
from rules.symphony_of_aeons.cards import CARDS, Card
from rules.symphony_of_aeons.computer import ComputerMatch
from rules.symphony_of_aeons.corrections import build_correction
from rules.symphony_of_aeons.grid import FACINGS, written
from rules.symphony_of_aeons.moves import EXAMPLES, action_of
from rules.symphony_of_aeons.prompts import build_move
from rules.symphony_of_aeons.referee import judge
from rules.symphony_of_aeons.rulebook import RULEBOOK
from rules.symphony_of_aeons.state import FieldCard, Side, State
from rules.verdicts import Outcome, Refusal, Score, Step


class SymphonyOfAeons:
    id = CARDS.game
    title = "Symphony of Aeons"
    version = 1
    rulebook = RULEBOOK
    examples = EXAMPLES

    def start(self, setup: Setup) -> State:
        if setup.options:
            raise Malformed(f"Options has {setup.options[0][:40]!r}, but this game has none")
        if setup.first not in SEATS:
            raise Malformed(f"First must be A or B, not {setup.first[:40]!r}")
        a, b = (Side.dealt(deck_of(setup, seat, CARDS)) for seat in SEATS)
        return State(a, b, setup.first)

    def seats(self, state: State) -> tuple[Seat, ...]:
        return SEATS

    def read(self, move: Move) -> Move:
        return replace(action_of(move).move, stands=move.stands and move.verb != CORRECT)

    def apply(self, state: State, move: Move) -> Step[State] | Refusal:
        return judge(state, action_of(move), stands=move.stands)

    def prompts(self, state: State, seat: Seat) -> Builder:
        return build_move(state, seat)

    def corrections(self, state: State, seat: Seat) -> Builder:
        return build_correction(state, seat)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.active,)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def score(self, state: State, seat: Seat) -> Score:
        side = state.side(seat)
        return Score(side.life, sum(card.left for card in side.field[1:]))

    def describe(self, state: State) -> Json:
        outcome = state.outcome
        return {
            "turn": state.turn,
            "active": state.active,
            "winner": outcome.winners[0] if outcome and outcome.winners else None,
            "reason": outcome.reason if outcome else None,
            "players": {seat: _describe_side(state.side(seat)) for seat in SEATS},
        }

    def simulate(self, chance: Chance) -> tuple[Setup, Iterator[Move]]:
        tags = {"Game": self.id, "A": "North", "B": "South", "First": chance.choice(SEATS)}
        decks = list(CARDS.starters)
        chance.shuffle(decks)
        for seat, name in zip(SEATS, decks, strict=True):
            tags |= deck_tags(seat, starter(CARDS, name))
        return Setup(tags), iter(ComputerMatch(self.start(Setup(tags)), chance))


def _describe_side(side: Side) -> Json:
    cards = (side.primordial.card, *side.playable)
    return {
        "life": side.life,
        "hand": side.hand,
        "deck": side.deck,
        "discard": list(side.discard),
        "deck_title": side.cards.title,
        "field": [_describe_field_card(card) for card in side.field],
        "cards": [_describe_card(card) for card in cards],
    }


def _describe_field_card(card: FieldCard) -> Json:
    return {
        "name": card.card.name,
        "at": written(card.address),
        "facing": FACINGS[card.place.facing] if card.place else None,
        "number": card.number,
        "materiality": card.left,
        "level": card.level,
        "charges": card.charges,
        "dice": list(card.dice),
    }


def _describe_card(card: Card) -> Json:
    return {
        "name": card.name,
        "type": card.type,
        "kinds": list(card.kinds),
        "cost": card.cost,
        "materiality": card.materiality,
        "drain": card.drain,
        "storage": card.storage,
        "arrows": {arrow.edge: f"{arrow.colour} {arrow.way}" for arrow in card.arrows},
        "text": " ".join(card.text),
    }
