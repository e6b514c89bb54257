"""What follows from a state: each creature's figures, and who can be hit."""

from dataclasses import dataclass

from rules import Seat
from rules.riderz_war.cards import is_of_kind
from rules.riderz_war.skills import CHOSEN, Effect
from rules.riderz_war.state import Creature, Source, State


def reaches(source: Source, effect: Effect, creature: Creature) -> bool:
    """Whether an effect works on a creature, or may be aimed at it."""
    if effect.kind and not any(is_of_kind(half.card, effect.kind) for half in creature.halves):
        return False
    if effect.whom == "self":
        return any(half.serial == source.serial for half in creature.halves)
    friendly = creature.side == source.seat
    return effect.whom in ("any", "all") or friendly == effect.whom.startswith("friend")


def may_steal(state: State, seat: Seat, creature: Creature) -> bool:
    second_alpha = creature.is_alpha and any(c.is_alpha for c in state.side(seat))
    return creature.side != seat and not creature.is_master and not second_alpha


def aims(state: State, source: Source) -> list[Creature]:
    """Return the creatures at which a skill may be aimed (R21)."""
    aim = source.skill.aim
    steals = any(e.verb == "steal" and e.whom in CHOSEN for e in source.skill.effects)
    return [
        creature
        for creature in state.creatures
        if aim and reaches(source, aim, creature)
        if not steals or may_steal(state, source.seat, creature)
    ]


def amount_of(state: State, source: Source, effect: Effect) -> int:
    return effect.amount * (len(state.side(source.seat)) if effect.per_friend else 1)


@dataclass(frozen=True)
class Figures:
    power: int
    defence: int
    must_attack: bool
    must_block: bool


def figures(state: State, creature: Creature) -> Figures:
    held = [(boost.verb, boost.amount) for boost in creature.boosts]
    for half in creature.halves:
        held += [("power", half.card.power or 0), ("defence", half.card.defence or 0)]
    held += [
        (effect.verb, amount_of(state, source, effect))
        for source in state.permanent_skills
        for effect in source.skill.effects
        if reaches(source, effect, creature)
    ]
    verbs = {verb for verb, _ in held}
    power, defence = (sum(n for verb, n in held if verb == of) for of in ("power", "defence"))
    return Figures(max(power, 0), max(defence, 0), "must-attack" in verbs, "must-block" in verbs)


def opponents(state: State) -> list[Creature]:
    """Return the creatures that the attacker would now fight, from the lowest Life up."""
    fight = state.fight
    found = (state.find(serial) for serial in (fight.blockers or (fight.target,) if fight else ()))
    return sorted((c for c in found if c and c.side == state.defender), key=lambda c: c.cores)


def attacker_of(state: State) -> Creature | None:
    attacker = state.find(state.fight.attacker) if state.fight else None
    return attacker if attacker and attacker.side == state.active else None


def blows(state: State, attacker: Creature, defenders: list[Creature]) -> tuple[int, int]:
    """Return the damage that an attacker would deal and take (R26)."""
    own, theirs = figures(state, attacker), [figures(state, each) for each in defenders]
    dealt = own.power - sum(each.defence for each in theirs)
    return max(dealt, 0), max(sum(each.power for each in theirs) - own.defence, 0)


def tie_matters(state: State) -> bool:
    """Whether the damage runs out among blockers of equal Life."""
    attacker, defenders = attacker_of(state), opponents(state)
    left = blows(state, attacker, defenders)[0] if attacker else 0
    for life in sorted({each.cores for each in defenders}):
        tied = sum(each.cores == life for each in defenders)
        if left < life * tied:
            return left > 0 and tied > 1
        left -= life * tied
    return False
