"""The encounter on the board: mana, lands, action points and creatures."""

from companion.games.lamps import life_lamps
from companion.table.notices import Cues
from firmware_bridge.lamps import COLUMNS, OFF, Colour, Lamp, Level, Rows, bar, row, status_row
from rules.moves import Seat
from rules.mtg_rpg.describe import life_of
from rules.mtg_rpg.state import POINTS, State

MANA = {
    "W": Colour.YELLOW,
    "U": Colour.BLUE,
    "B": Colour.VIOLET,
    "R": Colour.RED,
    "G": Colour.GREEN,
    "C": Colour.WHITE,
}
POINT = Lamp(Colour.AMBER, Level.BRIGHT)
CREATURE = Lamp(Colour.CYAN, Level.MEDIUM)


def lamps(state: State, seat: Seat, cues: Cues) -> Rows:
    hero, life, full = state.heroes[seat], life_of(state, seat), state.options.health
    owes = bool(state.owed and state.owed.seat == seat)
    pool = [Lamp(MANA[mana]) for mana in hero.mana]
    lands = [Lamp(MANA[land.mana], Level.DIM) for land in state.lands(seat)]
    points = bar(hero.points if state.standing(seat) else 0, POINT, POINTS)
    creatures = bar(len(state.creatures(seat)), CREATURE, COLUMNS - POINTS - 1)
    status = status_row(
        life_lamps(life, full),
        turn=seat in state.awaited,
        waiting=cues.waiting or owes,
        foul=cues.foul,
    )
    return row(pool[:COLUMNS]), row(lands[:COLUMNS]), (*points, OFF, *creatures), status
