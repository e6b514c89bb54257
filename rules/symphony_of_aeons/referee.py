"""Judging one move."""

from rules.moves import CORRECT
from rules.seats import other
from rules.symphony_of_aeons import checks
from rules.symphony_of_aeons.corrections import correct, why_not_correct
from rules.symphony_of_aeons.moves import Action
from rules.symphony_of_aeons.performance import Performance
from rules.symphony_of_aeons.state import State
from rules.verdicts import Refusal, Step


def judge(state: State, action: Action, *, stands: bool = False) -> Step[State] | Refusal:
    """Carry a move out or refuse it. One that `stands` is refused only if it makes no sense."""
    if state.outcome:
        return checks.MATCH_OVER
    seat = action.seat
    performance = Performance(state, seat)
    if action.verb == "concede":
        performance.tell("concession", f"{{{seat}}} concedes.")
        performance.win(other(seat), "concession")
    elif action.verb == CORRECT:
        if refusal := why_not_correct(state.side(seat), action):
            return refusal
        correct(performance, action)
    else:
        if foul := checks.why_not(state, action):
            if refusal := checks.why_senseless(state, action) if stands else foul:
                return refusal
            performance.tell("let-stand", f"{{{seat}}}'s foul ({foul.rule}) is let stand.")
        performance.take_turn(action)
    return Step(performance.state, tuple(performance.events))
