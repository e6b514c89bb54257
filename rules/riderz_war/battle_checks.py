"""Why an attack, a block, a pass or the end of a turn is illegal."""

from rules import Refusal
from rules.riderz_war.faults import Faults, Impossible, owed_first, own_creature
from rules.riderz_war.figures import figures, opponents
from rules.riderz_war.moves import Action
from rules.riderz_war.state import Creature, State


def _between_attacks(state: State, action: Action) -> Faults:
    if action.seat != state.active:
        yield Impossible("R6", f"It is {{{state.active}}}'s turn.", "Wait for yours.")
    if state.triggers or state.phase not in ("main", "battle"):
        yield owed_first(state, Impossible)


def _able(state: State, creature: Creature) -> Faults:
    if state.turn == 1:
        yield Refusal("R22", "Nobody attacks in the first turn.", "Wait for your next turn.")
    if creature.tapped:
        yield Refusal("R22", f"{creature} is tapped.", "It untaps at the start of your turn.")
    if creature.did("attack"):
        yield Refusal("R22", f"{creature} has attacked this turn.", "Choose another creature.")


def attack(state: State, action: Action) -> Faults:
    yield from _between_attacks(state, action)
    yield from _able(state, (yield from own_creature(state, action.seat, action.place, "R22")))
    who, shields = f"{{{state.defender}}}", state.player(state.defender).shields
    target = state.at(action.aim)
    if action.aim == "territory":
        yield Impossible("R12", "Nothing can aim at a Territory.", "Attack something else.")
    elif action.aim == "shield":
        if not shields:
            yield Impossible("R23", f"{who} has no Shield left.", "Attack the player.")
    elif action.aim == "player":
        if shields:
            yield Refusal("R23", f"{who} still has a Shield.", "Attack a Shield.")
    elif not target or target.side == action.seat:
        yield Impossible("R23", f"{who} has no creature at {action.aim}.", "Choose another target.")
    elif not target.tapped:
        yield Refusal("R23", f"{target} is not tapped.", "Attack a tapped creature or a Shield.")


def block(state: State, action: Action) -> Faults:
    if state.phase != "block" or action.seat != state.defender:
        yield Impossible("R24", "There is no attack for you to block.", "Wait for one.")
    if state.triggers:
        yield owed_first(state, Impossible)
    if len(set(action.listed)) < len(action.listed):
        yield Impossible("R24", "A blocker is named twice.", "Name each once.")
    for place in action.listed:
        blocker = yield from own_creature(state, action.seat, place, "R24")
        if blocker.did("block"):
            yield Refusal("R24", f"{blocker} has blocked this turn.", "Choose another creature.")
    for creature in forced_blockers(state):
        if creature.id not in action.listed:
            yield Refusal("R24", f"{creature} must block.", "Add it to the blockers.")


def forced_blockers(state: State) -> list[Creature]:
    side = state.side(state.defender)
    return [c for c in side if not c.did("block") and figures(state, c).must_block]


def passing(state: State, action: Action) -> Faults:
    if state.phase == "block" and action.seat == state.defender:
        yield from block(state, action)
    elif not state.fight:
        yield Impossible("R25", "There is no Rush Phase to pass in.", "One follows each attack.")
    elif state.triggers or state.phase != "rush" or action.seat != state.awaited:
        yield owed_first(state, Impossible)


def order(state: State, action: Action) -> Faults:
    if state.phase != "damage" or state.triggers or action.seat != state.active:
        yield Impossible("R26", "There is no tie for you to settle.", "The lowest Life goes first.")
    lives = {creature.id: creature.cores for creature in opponents(state)}
    if sorted(action.listed) != sorted(lives):
        yield Impossible("R26", "The order must have each blocker once.", "List them all.")
    if [lives[place] for place in action.listed] != list(lives.values()):
        yield Refusal("R26", "Damage goes to the lowest Life first.", "Only ties are your choice.")


def end(state: State, action: Action) -> Faults:
    yield from _between_attacks(state, action)
    for creature in state.side(action.seat):
        if not any(_able(state, creature)) and figures(state, creature).must_attack:
            yield Refusal("R30", f"{creature} must attack.", "Attack with it first.")
