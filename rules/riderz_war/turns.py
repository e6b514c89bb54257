"""The steps that follow by themselves: set-up, the start and end of a turn, triggers, damage."""

from dataclasses import replace

from rules.cardsets.sets import CardSet
from rules.moves import Seat
from rules.riderz_war.cards import Card
from rules.riderz_war.effects import resolve
from rules.riderz_war.figures import aims, attacker_of, blows, figures, opponents
from rules.riderz_war.run import Run
from rules.riderz_war.state import (
    FULL_POOL,
    HAND_LIMIT,
    OPENING_HAND,
    SHIELDS,
    Creature,
    Player,
    State,
)
from rules.seats import SEATS
from rules.words import counted


def opening(a: CardSet[Card], b: CardSet[Card], first: Seat) -> State:
    """Return the first player's first Main Phase (R3)."""
    run = Run(State(_dealt(a), _dealt(b), first))
    _begin_turn(run)
    carry_on(run)
    return run.state


def _dealt(deck: CardSet[Card]) -> Player:
    cards = [e.card for e in deck.entries for _ in range(e.copies) if e.card.type != "dragon-rider"]
    master = next((card for card in cards if card.is_master), None)
    territory = next((card for card in cards if card.type == "territory"), None)
    left = len(cards) - bool(master) - bool(territory) - SHIELDS - OPENING_HAND
    return Player(deck, left, master, territory)


def carry_on(run: Run) -> None:
    """Go on until a player has something to decide."""
    while not run.decide():
        state = run.state
        if state.triggers:
            source = state.triggers[0]
            if aims(state, source):
                return
            run.set(triggers=state.triggers[1:])
            if not source.skill.aim:
                resolve(run, source)
        elif state.phase == "standby":
            run.set(phase="main")
        elif state.phase == "end" and state.player(state.active).hand <= HAND_LIMIT:
            _hand_over(run)
        elif _is_void(state):
            run.say("fight", "The attack comes to nothing.", state.active)
            run.set(phase="battle", fight=None)
        else:
            return


def _is_void(state: State) -> bool:
    """Whether the attacker has left, or a correction has taken away what was to be decided."""
    if state.phase == "shield":
        return not state.player(state.defender).shields
    if state.phase == "damage" and not opponents(state):
        return True
    return state.fight is not None and attacker_of(state) is None


def _hand_over(run: Run) -> None:
    rested = (
        replace(c, boosts=(), halves=tuple(replace(h, did=frozenset()) for h in c.halves))
        for c in run.state.creatures
    )
    run.set(creatures=tuple(rested), active=run.state.defender, turn=run.state.turn + 1)
    for seat in SEATS:
        run.set_player(seat, master_used=False)
    _begin_turn(run)


def _begin_turn(run: Run) -> None:
    seat = run.state.active
    for creature in run.state.side(seat):
        run.update(creature, tapped=False)
    run.draw(seat, 1)
    player = run.state.player(seat)
    new = min(max(FULL_POOL - player.pool, 0) + (run.state.turn > 1), run.state.supply(seat))
    run.add(seat, pool=new + player.trash, trash=-player.trash)
    pool = counted(run.state.player(seat).pool, "Core")
    run.say("turn", f"{{{seat}}} untaps, draws, and has {pool} in the pool.", seat)
    run.set(phase="standby")
    run.trigger(run.state.skills(seat), "on-standby")


def deal_damage(run: Run, defenders: list[Creature]) -> None:
    """End a fight. `defenders` are in the order in which they are hurt (R26, R27)."""
    state = run.state
    fight, attacker, seat = state.fight, attacker_of(state), state.defender
    run.set(phase="battle", fight=None)
    if not fight or not attacker:
        return
    power, told = figures(state, attacker).power, len(run.events)
    if defenders:
        dealt, taken = blows(state, attacker, defenders)
        for defender in defenders:
            dealt = run.hurt(defender, dealt)
        run.hurt(attacker, taken)
    elif power and not fight.blockers:
        if fight.target == "player":
            run.add(seat, life=-power)
            run.say("life", f"{{{seat}}} loses {counted(power, 'Life Point')}.", seat)
        elif fight.target == "shield" and state.player(seat).shields:
            run.set(phase="shield")
            run.say("shield", f"{attacker} breaks one of {{{seat}}}'s Shields.", seat)
    if len(run.events) == told:
        run.say("fight", "No damage is done.", state.active)
