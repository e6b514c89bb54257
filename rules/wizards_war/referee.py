"""Judging one move: the order of the checks, and what the players may let stand."""

from dataclasses import replace

from rules.playing_cards import UNSEEN, rank, shown
from rules.verdicts import Refusal, Step
from rules.wizards_war import checks
from rules.wizards_war.cards import is_crystal
from rules.wizards_war.effects import Effects
from rules.wizards_war.moves import Action
from rules.wizards_war.state import EXTRA_CARD_COST, HAND_LIMIT, State

_LEAVES_THE_STACK = ("exhaust", "orb", "concede", "resolve")


def resolved(state: State) -> State:
    """Return the state once the stack has resolved, which is what most moves act on (W12)."""
    effects = Effects(state)
    effects.resolve()
    return effects.state


def judge(state: State, action: Action, *, stands: bool = False) -> Step[State] | Refusal:
    """Carry a move out or refuse it. One that `stands` is refused only if it makes no sense."""
    if state.winner:
        return checks.MATCH_OVER
    effects = Effects(state)
    if action.verb not in _LEAVES_THE_STACK:
        effects.resolve()
    foul = checks.why_not_exhaust(effects.state.player(action.seat), action.pay)
    if action.pay:
        effects.exhaust(action.seat, [card for card in action.pay if is_crystal(card)])
    foul = foul or _why_not(effects.state, action) or _why_unpaid(effects.state, action)
    if foul and not stands:
        return foul
    if foul:
        if not _makes_sense(effects.state, action):
            return replace(foul, mend="This cannot stand as it is. Correct the table instead.")
        effects.tell("let-stand", action.seat, f"'s foul ({foul.rule}) is let stand.")
    _carry_out(effects, action)
    return Step(effects.state, tuple(effects.events))


def _why_not(state: State, action: Action) -> Refusal | None:
    seat = action.seat
    check = {
        "exhaust": lambda: checks.why_not_exhaust(state.player(seat), action.cards),
        "extra-draw": lambda: checks.why_not_extra_draw(state, seat),
        "skip-draw": lambda: checks.why_not_choose_draw(state, seat),
        "crystal": lambda: checks.why_not_crystal(state, seat, action.card, action.returns),
        "summon": lambda: checks.why_not_summon(state, seat, action.card),
        "orb": lambda: checks.why_not_orb(state, seat, action.card, action.target),
        "resolve": lambda: checks.why_not_resolve(state),
        "attack": lambda: checks.why_not_attack(state, seat, action.cards),
        "block": lambda: checks.why_not_block(state, seat, action.blocks),
        "fight": lambda: checks.why_not_fight(state, seat, action.firsts),
        "discard": lambda: checks.why_not_discard(state, seat, action.cards),
        "end": lambda: checks.why_not_end(state, seat),
    }.get(action.verb)
    return check() if check else None


def _why_unpaid(state: State, action: Action) -> Refusal | None:
    mana = state.player(action.seat).mana
    if action.verb == "extra-draw":
        return checks.why_not_afford(mana, EXTRA_CARD_COST, "The extra card")
    if action.verb in ("summon", "orb"):
        return checks.why_not_afford(mana, rank(action.card), shown(action.card))
    return None


def _makes_sense(state: State, action: Action) -> bool:
    """Whether a foul could be done with real cards on this table."""
    player = state.player(action.seat)
    match action.verb:
        case "exhaust":
            return all(player.find(card) for card in action.cards)
        case "extra-draw":
            return player.deck + player.shields > 0
        case "crystal" | "summon" | "orb":
            wanted = "Monster" if action.verb == "summon" else action.verb.title()
            return not checks.why_not_kind("", action.card, wanted) and _at_hand(state, action)
        case "discard":
            return _at_hand(state, action)
        case "attack":
            return action.seat == state.active and set(action.cards) <= set(player.monsters)
        case "block":
            defending = action.seat == state.defender and state.fight_owed
            return defending and all(
                attacker in state.attack and set(blockers) <= set(player.monsters)
                for attacker, blockers in action.blocks
            )
        case "fight":
            return state.fight_owed
    return action.verb != "resolve"


def _at_hand(state: State, action: Action) -> bool:
    player = state.player(action.seat)
    in_play = (*(c.card for c in player.table), *state.orbs(action.seat))
    named = [card for card in (*action.cards, *in_play) if card != UNSEEN]
    hidden = player.hand + player.deck + player.shields
    return len(named) == len(set(named)) and len(action.cards) <= hidden


def _carry_out(effects: Effects, action: Action) -> None:  # noqa: C901 - one flat case a verb
    state, seat = effects.state, action.seat
    if state.phase == "reset" and seat == state.active and action.verb != "exhaust":
        effects.state = replace(state, phase="play")
    match action.verb:
        case "exhaust":
            effects.exhaust(seat, action.cards)
            effects.tell("exhaust", seat, f" exhausts {shown(*action.cards)}.")
        case "extra-draw":
            effects.extra_draw(seat)
        case "skip-draw":
            effects.tell("skip-draw", seat, " takes no extra card.")
        case "crystal":
            effects.crystal(seat, action.card, action.returns)
        case "summon":
            effects.summon(seat, action.card)
        case "orb" if action.target:
            effects.cast(seat, action.card, action.target)
        case "resolve":
            effects.resolve()
        case "attack":
            effects.attack(seat, action.cards)
        case "block":
            effects.block(seat, action.blocks)
        case "fight":
            effects.fight(action.firsts)
        case "discard":
            # A stray discard that is let stand must not cost the player the rest of the turn.
            if not checks.why_not_close(state, seat) and state.player(seat).hand > HAND_LIMIT:
                effects.open_closing()
            effects.discard(seat, action.cards)
        case "end":
            effects.end_turn()
        case "concede":
            effects.lose(seat, "concession", " concedes.")
