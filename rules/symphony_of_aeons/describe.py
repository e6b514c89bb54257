"""A state as JSON, and as a score."""

from rules import Json, Score, Seat
from rules.seats import SEATS
from rules.symphony_of_aeons.cards import Card
from rules.symphony_of_aeons.grid import FACINGS, written
from rules.symphony_of_aeons.state import FieldCard, Side, State


def score(state: State, seat: Seat) -> Score:
    side = state.side(seat)
    return Score(side.life, sum(card.left for card in side.field[1:]))


def describe_state(state: State) -> Json:
    players = {seat: _describe_side(state.side(seat)) for seat in SEATS}
    return {"turn": state.turn, "active": state.active, "players": players}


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
