"""The duel on the board: a lamp for each hit point, the fighters in line, and the surge."""

from companion.games.lamps import life_lamps
from companion.table.notices import Cues
from firmware_bridge.lamps import COLUMNS, OFF, Colour, Lamp, Level, Rows, bar, row, status_row
from rules.moves import Seat
from rules.notecard_duel.state import State

HEALTH = Lamp(Colour.GREEN, Level.BRIGHT)
WOUND = Lamp(Colour.RED, Level.DIM)
FIGHTER = Lamp(Colour.BLUE, Level.MEDIUM)
SURGE = Lamp(Colour.CYAN, Level.BRIGHT)


def lamps(state: State, seat: Seat, cues: Cues) -> Rows:
    side = state.side(seat)
    full = side.fighter.card.hp if side.fighters else 0
    # Ten to a row, as the keys count: ♦ is 1 to 10 and ♣ is 11 to 20.
    points = [HEALTH] * side.life + [WOUND] * (full - side.life)
    standing = sum(fighter.life > 0 for fighter in side.fighters)
    surge = SURGE if side.life and side.fighter.surge else OFF
    status = status_row(
        life_lamps(side.life, full),
        turn=seat in state.awaited,
        waiting=cues.waiting or bool(cues.draft),
        foul=cues.foul,
    )
    return row(points[:10]), row(points[10:]), (*bar(standing, FIGHTER, COLUMNS - 1), surge), status
