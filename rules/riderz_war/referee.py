"""Judging a move, and carrying it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rules.moves import CORRECT
from rules.riderz_war.cards import Card
from rules.riderz_war.checks import why_not
from rules.riderz_war.effects import resolve
from rules.riderz_war.figures import opponents, tie_matters
from rules.riderz_war.moves import COUNTS, Action
from rules.riderz_war.paying import cost_of, owed_by_pool, skill_of
from rules.riderz_war.run import Run
from rules.riderz_war.state import Creature, Fight, Gear, Source, State
from rules.riderz_war.turns import carry_on, deal_damage
from rules.seats import other
from rules.verdicts import Refusal, Step
from rules.words import counted, listed

_Found = TypeVar("_Found")


def judge(state: State, action: Action, *, stands: bool = False) -> Step[State] | Refusal:
    if refusal := why_not(state, action, stands=stands):
        return refusal
    run = Run(state)
    if stands:
        run.say("let-stand", "The players let this stand.", action.seat)
    _VERBS[action.verb](run, action)
    fight = run.state.fight
    if fight and state.phase == "rush" and action.verb in ("cast", "equip", "skill"):
        run.set(fight=replace(fight, to_rush=other(action.seat), passes=0))
    carry_on(run)
    return Step(run.state, tuple(run.events))


def _checked(found: _Found | None) -> _Found:
    assert found is not None, "the checks have let an impossible move through"
    return found


def _card(run: Run, action: Action) -> Card:
    return _checked(run.state.player(action.seat).card(action.card))


def _creature(run: Run, place: str) -> Creature:
    return _checked(run.state.at(place))


def _pay(run: Run, action: Action) -> int:
    """Take the cost, and return it. What a foul leaves unpaid comes from the supply."""
    cost, pay = cost_of(run.state, action), dict(action.pay)
    run.add(action.seat, pool=-owed_by_pool(run.state, action), trash=-pay.get("trash", 0))
    for creature in run.state.side(action.seat):
        left = {
            gear.serial: replace(gear, cores=gear.cores - pay.get(f"{creature.id}.{number}", 0))
            for number, gear in enumerate(creature.gear, 1)
        }
        for old in creature.halves:
            half = replace(old, gear=tuple(left[gear.serial] for gear in old.gear))
            run.drop_gear(half, (gear for gear in half.gear if not gear.cores))
        paid = run.update(creature, cores=creature.cores - pay.get(creature.id, 0))
        if not paid.cores:
            run.leave(paid)
    return cost


def _summon(run: Run, action: Action) -> None:
    card, seat = _card(run, action), action.seat
    run.say("summon", f"{{{seat}}} summons {card} with {counted(card.cost, 'Core')}.", seat)
    run.add(seat, hand=-1)
    run.arrive(seat, card, _pay(run, action))


def _master(run: Run, action: Action) -> None:
    seat = action.seat
    card = _checked(run.state.player(seat).master)
    run.say("summon", f"{{{seat}}} calls the Deck Master, {card}.", seat)
    run.set_player(seat, master_called=True)
    run.arrive(seat, card, _pay(run, action))


def _ride(run: Run, action: Action) -> None:
    rider, mount = _creature(run, action.place), _creature(run, action.aim)
    run.say("ride", f"{rider} rides {mount}.", action.seat)
    run.lift(rider)
    pair = run.update(
        mount,
        halves=mount.halves + rider.halves,
        cores=mount.cores + rider.cores,
        tapped=mount.tapped or rider.tapped,
        boosts=mount.boosts + rider.boosts,
    )
    run.mark(pair.halves, "ride")


def _dismount(run: Run, action: Action) -> None:
    pair, share = _creature(run, action.place), action.number or 0
    mount, rider = pair.halves
    run.say("ride", f"{rider.card} dismounts with {counted(share, 'Core')}.", action.seat)
    run.update(pair, halves=(mount,), cores=pair.cores - share)
    run.put(
        Creature(pair.side, run.free_place(pair.side), pair.owner, (rider,), share, pair.tapped)
    )
    run.mark(pair.halves, "dismount")


def _call(run: Run, action: Action) -> None:
    card, pair = _card(run, action), _creature(run, action.place)
    run.say("summon", f"{{{action.seat}}} calls {card} from the Riderz-Trump.", action.seat)
    run.leave(replace(pair, cores=0))
    run.arrive(action.seat, card, pair.cores, pair.place)


def _equip(run: Run, action: Action) -> None:
    card, seat = _card(run, action), action.seat
    index = -1 if action.rider else 0
    run.say("equip", f"{_creature(run, action.place).halves[index].card} takes up {card}.", seat)
    run.add(seat, hand=-1)
    cores = _pay(run, action)
    if not (creature := run.state.at(action.place)):
        run.add(seat, trash=cores)
        run.to_drop_zone(seat, card)
        return
    half = creature.halves[index]
    run.update_half(half.serial, gear=(*half.gear, Gear(run.serial(), card, seat, cores)))
    if card.skill and not half.negated:
        run.trigger([Source(seat, card, card.skill, half.serial)], "on-arrival")


def _use(run: Run, action: Action) -> None:
    """Cast a Gear, or use a skill."""
    seat, source = action.seat, _checked(skill_of(run.state, action))
    aim = run.state.at(action.aim)
    if action.verb == "cast":
        run.say("cast", f"{{{seat}}} plays {source.card}.", seat)
        run.add(seat, hand=-1)
        run.to_drop_zone(seat, source.card)
    elif action.place == "master":
        run.set_player(seat, master_used=True)
    else:
        creature = _creature(run, action.place)
        run.update(creature, tapped=creature.tapped or source.skill.taps)
        half = creature.halves[-1 if action.rider else 0]
        run.mark([half], "trigger" if action.trigger else "skill")
    # The Cores reach the Trash-Pool only afterwards, so an effect cannot take back its own cost.
    cost = _pay(run, action)
    resolve(run, source, aim)
    run.add(seat, trash=cost)


def _trigger(run: Run, action: Action) -> None:
    source, *rest = run.state.triggers
    run.set(triggers=tuple(rest))
    resolve(run, source, run.state.at(action.aim))


def _attack(run: Run, action: Action) -> None:
    attacker, target = _creature(run, action.place), run.state.at(action.aim)
    whom = "a Shield" if action.aim == "shield" else target or f"{{{run.state.defender}}}"
    run.say("attack", f"{attacker} attacks {whom}.", action.seat)
    run.update(attacker, tapped=True)
    run.mark(attacker.halves, "attack")
    fight = Fight(attacker.serial, "shield" if action.aim == "shield" else "player")
    run.set(phase="block", fight=replace(fight, target=target.serial) if target else fight)
    run.trigger(attacker.skills, "on-attack")


def _block(run: Run, action: Action) -> None:
    blockers, seat = [_creature(run, place) for place in action.listed], action.seat
    names = listed(map(str, blockers))
    run.say("block", f"{{{seat}}} {f'blocks with {names}' if names else 'does not block'}.", seat)
    serials = tuple(blocker.serial for blocker in blockers)
    run.set(phase="rush", fight=replace(_checked(run.state.fight), blockers=serials, to_rush=seat))
    for blocker in blockers:
        run.mark(blocker.halves, "block")
        run.trigger(blocker.skills, "on-block")


def _pass(run: Run, action: Action) -> None:
    if run.state.phase == "block":
        _block(run, action)
    else:
        run.say("pass", f"{{{action.seat}}} passes.", action.seat)
    fight = _checked(run.state.fight)
    if not fight.passes:
        run.set(fight=replace(fight, to_rush=other(action.seat), passes=1))
    elif tie_matters(run.state):
        run.set(phase="damage")
    else:
        deal_damage(run, opponents(run.state))


def _order(run: Run, action: Action) -> None:
    deal_damage(run, [_creature(run, place) for place in action.listed])


def _shield(run: Run, action: Action) -> None:
    seat, card = action.seat, run.state.player(action.seat).card(action.card)
    run.say("shield", f"{{{seat}}} takes the Shield{f', and shows {card}' if card else ''}.", seat)
    run.add(seat, shields=-1, hand=1)
    run.set(phase="battle")
    if card and card.shield_trigger:
        run.trigger([Source(seat, card, card.shield_trigger)], "use")


def _end(run: Run, action: Action) -> None:
    run.say("end", f"{{{action.seat}}} ends the turn.", action.seat)
    run.set(phase="end")
    run.trigger(run.state.skills(action.seat), "on-end")


def _discard(run: Run, action: Action) -> None:
    seat = action.seat
    cards = [run.state.player(seat).card(name) for name in action.listed]
    run.say("discard", f"{{{seat}}} discards {listed(str(c or 'a card') for c in cards)}.", seat)
    run.add(seat, hand=-len(cards))
    for card in cards:
        run.to_drop_zone(seat, card)


def _correct(run: Run, action: Action) -> None:
    seat, mend = action.seat, action.mend
    if mend in COUNTS:
        run.say("correct", f"Corrected: {{{seat}}}'s {mend} to {action.number}.", seat)
        run.set_player(seat, **{mend: action.number})
        return
    creature = _creature(run, action.place)
    now = f"has {counted(action.number or 0, 'Core')}" if mend == "cores" else f"is {mend}"
    run.say("correct", f"Corrected: {creature} {now}.", seat)
    if mend in ("tapped", "untapped"):
        run.update(creature, tapped=mend == "tapped")
    elif action.number:
        run.update(creature, cores=action.number)
    else:
        run.leave(creature)


_VERBS: dict[str, Callable[[Run, Action], None]] = {
    "summon": _summon,
    "master": _master,
    "ride": _ride,
    "dismount": _dismount,
    "call": _call,
    "equip": _equip,
    "cast": _use,
    "skill": _use,
    "trigger": _trigger,
    "attack": _attack,
    "block": _block,
    "pass": _pass,
    "order": _order,
    "shield": _shield,
    "end": _end,
    "discard": _discard,
    "concede": lambda run, action: run.lose(action.seat, "concede"),
    CORRECT: _correct,
}
