"""The board: the Primordial's power, a lamp for each card of both fields, and Materiality."""

from companion.games.lamps import life_lamps
from companion.table.notices import Cues
from firmware_bridge.lamps import (
    COLUMNS,
    OFF,
    Blink,
    Colour,
    Lamp,
    Level,
    Row,
    Rows,
    bar,
    row,
    status_row,
)
from rules.moves import Seat
from rules.prompts import Prompt, follow
from rules.seats import other
from rules.symphony_of_aeons.cards import BINDER, CHANT, INVOCATION, PRIMORDIAL
from rules.symphony_of_aeons.grid import written
from rules.symphony_of_aeons.prompts import build_move
from rules.symphony_of_aeons.state import FieldCard, State

POWER = Lamp(Colour.AMBER, Level.MEDIUM)
COLOURS = {
    PRIMORDIAL: Colour.WHITE,
    CHANT: Colour.CYAN,
    BINDER: Colour.VIOLET,
    INVOCATION: Colour.RED,
}


def lamps(state: State, seat: Seat, cues: Cues) -> Rows:
    home = state.side(seat).primordial
    asked = follow(build_move(state, seat), cues.draft) if cues.draft else None
    options = asked.options if isinstance(asked, Prompt) else ()
    offered = {option.target for option in options if not option.refusal}
    status = status_row(
        life_lamps(home.left, home.materiality),
        turn=seat == state.active and not state.outcome,
        waiting=cues.waiting,
        foul=cues.foul,
    )
    own, theirs = (_cards(state, each, offered) for each in (seat, other(seat)))
    return bar(home.power, POWER), own, theirs, status


def _cards(state: State, seat: Seat, offered: set[str | None]) -> Row:
    """A card with dice is bright, and one whose key would answer the question blinks."""

    def lamp(card: FieldCard) -> Lamp:
        blink = Blink.SLOW if f"{seat}:{written(card.address)}" in offered else Blink.STEADY
        return Lamp(COLOURS[card.card.type], Level.BRIGHT if card.dice else Level.DIM, blink)

    cards = map(state.side(seat).numbered, range(1, COLUMNS + 1))
    return row(lamp(card) if card else OFF for card in cards)
