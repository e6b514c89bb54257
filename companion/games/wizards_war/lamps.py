"""Wizard's War on the board: a lamp for every Crystal and Monster, and a row for life."""

from companion.table.notices import Cues
from firmware_bridge.keys import RANKS, SUITS
from firmware_bridge.lamps import OFF, Blink, Colour, Lamp, Level, Rows, status_row
from rules.moves import Seat
from rules.playing_cards import Card
from rules.wizards_war.drafts import drafted_attack, drafted_blocks
from rules.wizards_war.state import State

READY = Lamp(Colour.GREEN, Level.BRIGHT)
EXHAUSTED = Lamp(Colour.AMBER, Level.DIM)
JUST_PLAYED = Lamp(Colour.CYAN, Level.MEDIUM, Blink.SLOW)
FIGHTING = Lamp(Colour.VIOLET, Level.BRIGHT, Blink.FAST)


def lamps(state: State, seat: Seat, cues: Cues) -> Rows:
    fighters = _fighters(state, seat, cues)

    def lamp(card: Card) -> Lamp:
        lying = state.player(seat).find(card)
        if lying is None:
            return OFF
        if card in fighters:
            return FIGHTING
        if lying.exhausted:
            return EXHAUSTED
        return JUST_PLAYED if lying.played_on == state.turn else READY

    crystals, dragons, golems = (tuple(lamp(rank + suit) for rank in RANKS) for suit in SUITS)
    playing = state.winner is None
    answer_owed = playing and state.awaited == seat != state.active
    status = status_row(
        state.life(seat),
        turn=playing and state.active == seat,
        waiting=cues.waiting or answer_owed,
        foul=cues.foul,
    )
    return crystals, dragons, golems, status


def _fighters(state: State, seat: Seat, cues: Cues) -> set[Card]:
    """Return the seat's attackers or blockers, from when they are chosen until the fight."""
    if seat == state.active:
        return {*drafted_attack(cues.draft), *(state.attack if state.fight_owed else ())}
    declared = (state.blocks or ()) if state.fight_owed else ()
    return {card for block in (*drafted_blocks(cues.draft), *declared) for card in block.blockers}
