"""Judging one move."""

from rules import Refusal
from rules.judging import Judge
from rules.moves import CORRECT
from rules.seats import other
from rules.symphony_of_aeons import checks
from rules.symphony_of_aeons.corrections import correct, why_not_correct
from rules.symphony_of_aeons.moves import Action
from rules.symphony_of_aeons.state import State
from rules.symphony_of_aeons.step import PendingStep


def _why_not(state: State, action: Action) -> Refusal | None:
    if action.verb == CORRECT:
        return why_not_correct(state.side(action.seat), action)
    return None if action.verb == "concede" else checks.why_not(state, action)


def _carry_out(step: PendingStep, action: Action) -> None:
    if action.verb == "concede":
        step.tell("concession", f"{{{action.seat}}} concedes.")
        step.win(other(action.seat), "concession")
    elif action.verb == CORRECT:
        correct(step, action)
    else:
        step.take_turn(action)


judge = Judge(checks.MATCH_OVER, _why_not, _carry_out, checks.why_senseless, PendingStep.begin)
