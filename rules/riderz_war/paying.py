"""What a move costs, and where its Cores can come from (R8)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules import Refusal
from rules.riderz_war.moves import Action
from rules.riderz_war.state import Creature, Gear, Source, State


@dataclass(frozen=True)
class Purse:
    """A card with Cores on it, or the Trash-Pool."""

    id: str
    name: str
    cores: int
    spare: int
    """How many it may give."""
    refusal: Refusal | None = None
    """Why it may give no more than that."""


def skill_of(state: State, action: Action) -> Source | None:
    """Return the skill that a `cast` or `skill` move sets off, if there is one."""
    seat, player = action.seat, state.player(action.seat)
    if action.verb == "cast":
        card = player.card(action.card)
        return Source(seat, card, card.effect) if card and card.effect else None
    if action.place == "master":
        card = player.master
        halves = (half for creature in state.side(seat) for half in creature.halves)
        serial = next((half.serial for half in halves if half.card is card), None)
        return Source(seat, card, card.master_skill, serial) if card and card.master_skill else None
    creature = state.at(action.place)
    if not creature or action.verb != "skill":
        return None
    half = creature.halves[-1 if action.rider else 0]
    skill, trigger = half.card.skill, half.card.shield_trigger
    if action.trigger:
        skill = trigger and replace(trigger, cost=half.card.cost)
    return Source(seat, half.card, skill, half.serial) if skill else None


def cost_of(state: State, action: Action) -> int:
    if action.verb == "skill":
        source = skill_of(state, action)
        return source.skill.cost if source else 0
    if action.verb in ("summon", "equip", "cast"):
        card = state.player(action.seat).card(action.card)
        return card.cost if card else 0
    return int(action.verb == "master")


def purses(state: State, action: Action) -> Iterator[Purse]:
    """Yield every place but the pool from which a player might think of paying."""
    trash = state.player(action.seat).trash
    waiting = Refusal("R8", "Cores in the Trash-Pool cannot pay.", "They come back next turn.")
    yield Purse("trash", "the Trash-Pool", trash, trash * (action.verb == "master"), waiting)
    for creature in state.side(action.seat):
        barred = _why_not_pay(state, action, creature, creature)
        needed = creature.is_master or creature.id in (action.place, action.aim)
        last = Refusal("R8", f"{creature} must keep its last Core.", "Pay from somewhere else.")
        spare = 0 if barred else creature.cores - needed
        yield Purse(creature.id, str(creature), creature.cores, spare, barred or last)
        for number, gear in enumerate(creature.gear, 1):
            barred = _why_not_pay(state, action, creature, gear)
            spare = 0 if barred else gear.cores
            yield Purse(f"{creature.id}.{number}", gear.card.name, gear.cores, spare, barred)


def _why_not_pay(
    state: State, action: Action, creature: Creature, holder: Creature | Gear
) -> Refusal | None:
    if holder.owner != action.seat:
        return Refusal("R29", "Those Cores are the other player's.", "Pay with your own.")
    if state.fight and creature.serial in (state.fight.attacker, *state.fight.blockers):
        return Refusal("R25", f"{creature} is fighting, and cannot pay.", "Pay with other Cores.")
    return None


def owed_by_pool(state: State, action: Action) -> int:
    return cost_of(state, action) - sum(cores for _, cores in action.pay)


def with_core_from(action: Action, source: str) -> Action:
    pay = dict(action.pay)
    pay[source] = pay.get(source, 0) + 1
    return replace(action, pay=tuple(pay.items()))


def paid_somehow(state: State, action: Action) -> Action:
    """Make up what the pool lacks from wherever most is left, as far as that goes."""
    short = owed_by_pool(state, action) - state.player(action.seat).pool
    if short <= 0:
        return action
    left = {p.id: p.spare - dict(action.pay).get(p.id, 0) for p in purses(state, action)}
    for _ in range(short):
        source = "trash" if left["trash"] > 0 else max(left, key=lambda each: left[each])
        if left[source] > 0:
            left[source] -= 1
            action = with_core_from(action, source)
    return action
