"""Why a move is illegal. The referee, the prompts and the computer player all ask here."""

from collections import Counter
from collections.abc import Callable, Iterator

from rules import Refusal
from rules.cardsets.fields import folded
from rules.moves import CORRECT
from rules.riderz_war import battle_checks
from rules.riderz_war.cards import SPENT_GEAR, Card
from rules.riderz_war.faults import Faults, Impossible, owed_first, own_creature
from rules.riderz_war.figures import aims
from rules.riderz_war.moves import CREATURE_MENDS, UNNAMED, Action
from rules.riderz_war.paying import cost_of, owed_by_pool, purses, skill_of
from rules.riderz_war.state import HAND_LIMIT, Creature, Half, Source, State
from rules.words import counted, did_you_mean

MATCH_OVER = Impossible("R31", "The match is over.", "Start another.")
_SECOND_ALPHA = Refusal("R10", "You already have an Alpha.", "Wait until it has left.")
_HANDS = {"L": "L", "R": "R", "B": "LR", "": ""}


def why_not(state: State, action: Action, *, stands: bool = False) -> Refusal | None:
    """With `stands`, return only what makes a move impossible to carry out."""
    if state.outcome:
        return MATCH_OVER
    faults = _CHECKS[action.verb](state, action) if action.verb in _CHECKS else iter(())
    return next((fault for fault in faults if not stands or isinstance(fault, Impossible)), None)


def _in_main_phase(state: State, action: Action) -> Faults:
    if action.seat != state.active:
        yield Refusal("R6", f"It is {{{state.active}}}'s turn.", "Wait for your Main Phase.")
    elif state.triggers:
        yield owed_first(state)
    elif state.phase != "main":
        yield Refusal("R6", "Your Main Phase is over.", "Wait for your next turn.")


def _in_time(state: State, action: Action, what: str, rule: str) -> Faults:
    """`what` is a type of Gear, or "skill"."""
    own_turn = action.seat == state.active
    if what == "trap" and own_turn:
        yield Refusal("R16", "A Trap is for the other player's turn.", "Keep it until then.")
    elif not own_turn and what not in ("trap", "formation"):
        rule = "R25" if state.phase == "rush" else rule
        message = f"In {{{state.active}}}'s turn you have only Traps and Formations."
        yield Refusal(rule, message, "Wait for your own turn.")
    elif (
        state.triggers
        or state.phase not in ("main", "battle", "rush")
        or (state.phase == "rush" and action.seat != state.awaited)
    ):
        yield owed_first(state)
    elif state.phase == "battle" and what not in ("trap", "formation"):
        yield Refusal(rule, "Your Main Phase is over.", "Use it in the Rush Phase of an attack.")


def _named(state: State, action: Action, types: tuple[str, ...] = ()) -> Faults:
    """The card is in the seat's deck, and of one of `types` if any are given."""
    player = state.player(action.seat)
    card = player.card(action.card)
    if not card:
        hint = did_you_mean(action.card, (entry.name for entry in player.cards.entries))
        yield Impossible("R7", f"Your deck has no {action.card}.", f"Check the name: {hint}")
    elif card.type == "territory":
        yield Impossible("R12", f"{card} is in play from the start.", "Leave it where it is.")
    elif card.is_master:
        yield Impossible("R11", f"{card} is your Deck Master.", "Call it from the Master Zone.")
    elif types and card.type not in types:
        rule = "R15" if "dragon-rider" in (card.type, *types) else "R7"
        verb = {"dragon-rider": "call", "equipment": "equip"}.get(card.type, "summon")
        verb = "cast" if card.type in SPENT_GEAR else verb
        yield Impossible(rule, f"{card} is of the type {card.type.title()}.", f"Use {verb} for it.")
    elif state.unseen(action.seat, card) <= 0:
        yield Refusal("R7", f"Every {card} is already out.", "Choose another card.")


def _from_hand(state: State, action: Action, types: tuple[str, ...]) -> Faults:
    yield from _named(state, action, types)
    if not state.player(action.seat).hand:
        yield Refusal("R7", "Your hand is empty.", "Correct the count if that is wrong.")


def _paid(state: State, action: Action) -> Faults:
    known = {purse.id: purse for purse in purses(state, action)}
    for source, cores in action.pay:
        purse = known.get(source)
        if not purse or cores > purse.cores:
            message = f"You do not have {counted(cores, 'Core')} at {source}."
            yield Impossible("R8", message, "Pay from somewhere else.")
        elif cores > purse.spare and purse.refusal:
            yield purse.refusal
    cost, owed = cost_of(state, action), owed_by_pool(state, action)
    has = cost - owed + state.player(action.seat).pool
    if owed < 0:
        yield Impossible("R8", f"That costs only {counted(cost, 'Core')}.", "Pay exactly that.")
    elif has < cost:
        message = f"That costs {counted(cost, 'Core')}, and you have {has} to pay with."
        yield Refusal("R8", message, "Take more from your creatures, or wait a turn.")


def _aimed(state: State, action: Action, source: Source) -> Faults:
    creature, aim = state.at(action.aim), source.skill.aim
    if action.aim == "territory":
        yield Impossible("R12", "Nothing can aim at a Territory.", "Choose a creature.")
    elif not aim:
        if action.aim:
            yield Impossible("R21", f"{source.card} does not aim.", "Leave the target out.")
    elif not creature:
        yield Impossible("R21", f"{source.card} needs a creature to aim at.", f"It will {aim}.")
    elif creature not in aims(state, source):
        if aim.verb == "steal" and creature.is_master:
            yield Refusal("R11", "A Deck Master never changes sides.", "Choose another creature.")
        elif aim.verb == "steal" and creature.is_alpha and creature.side != action.seat:
            yield _SECOND_ALPHA
        else:
            yield Refusal("R21", f"{source.card} cannot aim at {creature}.", f"It will {aim}.")


def _only_alpha(state: State, action: Action, card: Card | None) -> Faults:
    others = (creature for creature in state.side(action.seat) if creature.id != action.place)
    if card and card.is_alpha and any(creature.is_alpha for creature in others):
        yield _SECOND_ALPHA


def _summon(state: State, action: Action) -> Faults:
    yield from _in_main_phase(state, action)
    yield from _from_hand(state, action, ("rider", "mount"))
    yield from _only_alpha(state, action, state.player(action.seat).card(action.card))
    yield from _paid(state, action)


def _master(state: State, action: Action) -> Faults:
    player = state.player(action.seat)
    if not player.master or player.master_called:
        yield Impossible("R11", "Your Master Zone is empty.", "A Deck Master is called once.")
    yield from _in_main_phase(state, action)
    yield from _only_alpha(state, action, player.master)
    yield from _paid(state, action)


def _ride(state: State, action: Action) -> Faults:
    yield from _in_main_phase(state, action)
    rider = yield from own_creature(state, action.seat, action.place, "R13")
    mount = yield from own_creature(state, action.seat, action.aim, "R13")
    for creature, wanted in ((rider, "rider"), (mount, "mount")):
        if len(creature.halves) > 1:
            yield Impossible("R13", f"{creature} is a pair already.", "Dismount first.")
        if creature.halves[0].card.type != wanted:
            yield Impossible("R13", f"{creature} is no {wanted.title()}.", "A Rider rides a Mount.")
        if creature.did("dismount"):
            yield Refusal("R14", f"{creature} has dismounted this turn.", "Ride next turn.")
    if rider.owner != mount.owner:
        yield Impossible("R29", "They belong to different players.", "Choose another Mount.")


def _dismount(state: State, action: Action) -> Faults:
    yield from _in_main_phase(state, action)
    pair = yield from own_creature(state, action.seat, action.place, "R14")
    if len(pair.halves) < 2:
        yield Impossible("R14", f"{pair} is not a ridden pair.", "Choose a Rider on a Mount.")
    if pair.did("ride"):
        yield Refusal("R14", f"{pair} mounted this turn.", "Dismount next turn.")
    if not 1 <= (action.number or 0) < pair.cores:
        message = f"The pair has {counted(pair.cores, 'Core')}, and each half needs one."
        yield Impossible("R14", message, "Share them another way, or stay mounted.")


def fits(card: Card, creature: Creature) -> bool:
    """Whether a creature is the pair that a Dragon-Rider names."""
    return [folded(n) for n in card.pair] == [folded(half.card.name) for half in creature.halves]


def _call(state: State, action: Action) -> Faults:
    yield from _in_main_phase(state, action)
    yield from _named(state, action, ("dragon-rider",))
    pair = yield from own_creature(state, action.seat, action.place, "R15")
    card = state.player(action.seat).card(action.card)
    if pair.owner != action.seat:
        yield Impossible("R29", f"{pair} is the other player's.", "Use a pair of your own.")
    if card and not fits(card, pair):
        message = f"{card} needs {card.pair[1]} riding {card.pair[0]}."
        yield Refusal("R15", message, "Summon both, and ride first.")
    yield from _only_alpha(state, action, card)


def _equip(state: State, action: Action) -> Faults:
    yield from _from_hand(state, action, ("equipment",))
    yield from _in_time(state, action, "equipment", "R16")
    creature = yield from own_creature(state, action.seat, action.place, "R17")
    if card := state.player(action.seat).card(action.card):
        yield from _handled(creature.halves[-1 if action.rider else 0], card)
    yield from _paid(state, action)


def _handled(half: Half, item: Card) -> Faults:
    needed, has = set(_HANDS[item.handling]), half.card.handling
    if not needed <= set(_HANDS[has]):
        message = f"{item} needs Handling {item.handling}, and {half.card} has {has or 'none'}."
        yield Refusal("R17", message, "Choose another creature.")
    for gear in half.gear:
        if needed & set(_HANDS[gear.card.handling]):
            message = f"{half.card} is holding {gear.card} ({gear.card.handling})."
            yield Refusal("R17", message, "Choose an item for a free hand.")
    if len(half.gear) >= 2:
        yield Impossible("R17", f"{half.card} has both hands full.", "Choose another creature.")


def _cast(state: State, action: Action) -> Faults:
    yield from _from_hand(state, action, SPENT_GEAR)
    if source := skill_of(state, action):
        yield from _in_time(state, action, source.card.type, "R16")
        yield from _aimed(state, action, source)
    yield from _paid(state, action)


def _skill(state: State, action: Action) -> Faults:
    rule = "R11" if action.place == "master" else "R28" if action.trigger else "R18"
    if action.place != "master":
        yield from own_creature(state, action.seat, action.place, rule)
    source = skill_of(state, action)
    if not source or source.skill.when != "use":
        yield Impossible(rule, "There is no such skill to use.", "Others work by themselves.")
        return
    yield from _in_time(state, action, "skill", rule)
    creature = state.find(source.serial)
    half = creature and next(half for half in creature.halves if half.serial == source.serial)
    used = half and ("trigger" if action.trigger else "skill") in half.did
    if state.player(action.seat).master_used if action.place == "master" else used:
        yield Refusal(rule, f"{source.card} has used that this turn.", "Wait for your next turn.")
    if half and half.negated:
        yield Refusal("R19", f"{source.card} is negated.", "Its skills no longer work.")
    if creature and creature.tapped and source.skill.taps:
        yield Refusal("R18", f"{creature} is tapped already.", "Wait until it untaps.")
    yield from _aimed(state, action, source)
    yield from _paid(state, action)


def _trigger(state: State, action: Action) -> Faults:
    if not state.triggers or state.awaited != action.seat:
        yield Impossible("R20", "No trigger of yours is waiting.", "They go off by themselves.")
    yield from _aimed(state, action, state.triggers[0])


def _shield(state: State, action: Action) -> Faults:
    if state.phase != "shield" or state.triggers or action.seat != state.defender:
        yield Impossible("R27", "None of your Shields has just broken.", "Leave them face down.")
    if action.card:
        yield from _named(state, action)
        card = state.player(action.seat).card(action.card)
        if not card or not card.shield_trigger or card.type == "dragon-rider":
            yield Impossible("R28", f"{card} has no Shield trigger.", "Just take it in your hand.")


def _discard(state: State, action: Action) -> Faults:
    player = state.player(action.seat)
    if state.phase != "end" or state.triggers or action.seat != state.active:
        yield Impossible("R30", "You discard only in your End Phase.", "End your turn first.")
    if len(action.listed) > (owed := player.hand - HAND_LIMIT):
        yield Impossible("R30", f"You discard only {counted(owed, 'card')}.", "Keep six.")
    for name in action.listed:
        if name != UNNAMED:
            kinds = ("rider", "mount", "equipment", *SPENT_GEAR)
            yield from _named(state, Action(action.seat, action.verb, name), kinds)
    for card, count in Counter(player.card(name) for name in action.listed).items():
        if card and count > state.unseen(action.seat, card):
            yield Refusal("R7", f"You cannot hold {count} of {card}.", "Name another card.")


def _correct(state: State, action: Action) -> Faults:
    if action.mend in CREATURE_MENDS:
        yield from own_creature(state, action.seat, action.place, "R9")


_CHECKS: dict[str, Callable[[State, Action], Iterator[Refusal]]] = {
    "summon": _summon,
    "master": _master,
    "ride": _ride,
    "dismount": _dismount,
    "call": _call,
    "equip": _equip,
    "cast": _cast,
    "skill": _skill,
    "trigger": _trigger,
    "attack": battle_checks.attack,
    "block": battle_checks.block,
    "pass": battle_checks.passing,
    "order": battle_checks.order,
    "shield": _shield,
    "end": battle_checks.end,
    "discard": _discard,
    CORRECT: _correct,
}
