"""Rolling the dice for a player, and whole matches between computer players."""

from collections.abc import Iterator

from rules import Chance, Move, Seat
from rules.dice import roll
from rules.notecard_duel.moves import Action
from rules.notecard_duel.referee import judge
from rules.notecard_duel.state import SURGE_DIE, Notecard, State
from rules.seats import SEATS, other

NAMES = ("Moss", "Pike", "Thistle", "Ember", "Puddle", "Flint", "Bramble", "Turnip", "Sprocket")


def roll_up(chance: Chance, name: str) -> Notecard:
    return Notecard(name, roll(chance, 6, 4), chance.randint(1, 12), chance.randint(1, 12))


def play_out(state: State, chance: Chance) -> Iterator[Move]:
    names = list(NAMES)
    chance.shuffle(names)
    a_side = chance.choice((1, 1, 2, 3))
    joining = [Action(s, "fighter", card=roll_up(chance, names.pop())) for s in SEATS * a_side]
    while not state.outcome:
        action = joining.pop(0) if joining else _decide(state, state.awaited[0], chance)
        state = judge.after(state, action)
        yield action.move


def _decide(state: State, seat: Seat, chance: Chance) -> Action:
    if not state.active:
        return Action(seat, "initiative", chance.randint(1, 20))
    side, foe = state.side(seat), state.side(other(seat))
    if side.fighter.surge and side.fighter.card.hp - side.life > SURGE_DIE // 2 + 1:
        return Action(seat, "heal", chance.randint(1, SURGE_DIE))
    hopeless = sum(f.life for f in foe.fighters) > 8 * sum(f.life for f in side.fighters)
    if hopeless and chance.random() < 0.04:
        return Action(seat, "concede")
    to_hit = chance.randint(1, 20)
    damage = chance.randint(1, state.damage_die(seat)) if state.hits(seat, to_hit) else None
    return Action(seat, "attack", to_hit, damage)
