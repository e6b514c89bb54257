"""The moves and prompts of a simple game for two, where a move is a verb and some numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from rules.judging import BaseAction, Judge, StateT
from rules.moves import CORRECT, Move, Seat
from rules.prompts import WHAT_IS_WRONG, Builder, Option, Prompt, concede
from rules.seats import SEATS
from rules.words import Words


@dataclass(frozen=True)
class Action(BaseAction):
    numbers: tuple[int, ...] = ()

    @property
    def move(self) -> Move:
        return Move(self.seat, self.verb, tuple(map(str, self.numbers)))


@dataclass(frozen=True)
class Menu(Generic[StateT]):
    """A button for each verb of `examples`, and then the roll or number that the verb asks for."""

    judge: Judge[StateT, Action]
    examples: Mapping[str, str]
    questions: Mapping[str, Prompt]
    heading: Callable[[StateT], str]

    def action_of(self, move: Move) -> Action:
        words, asked = Words.of(move, SEATS, self.examples), self.questions.get(move.verb)
        limits = ([(1, die) for die in asked.dice] or [(asked.low, asked.high)]) if asked else []
        numbers = tuple(words.number("the number", low, high) for low, high in limits)
        words.finish()
        return Action(move.seat, move.verb, numbers)

    def build_move(self, state: StateT, seat: Seat) -> Builder:
        actions = (Action(seat, verb) for verb in self.examples if verb != CORRECT)
        options = (self._option(state, action, action.verb.title()) for action in actions)
        verb = yield Prompt("choice", self.heading(state), tuple(options))
        return (yield from (concede(seat) if verb == "concede" else self._ask(seat, verb)))

    def build_correction(self, state: StateT, seat: Seat) -> Builder:
        score = self._option(state, Action(seat, CORRECT), "The score")
        return (yield from self._ask(seat, (yield Prompt("choice", WHAT_IS_WRONG, (score,)))))

    def _option(self, state: StateT, action: Action, label: str) -> Option:
        return Option(action.verb, label, refusal=self.judge.why_not(state, action))

    def _ask(self, seat: Seat, verb: str) -> Builder:
        answer = (yield self.questions[verb]) if verb in self.questions else ""
        return Move(seat, verb, tuple(answer.split()))
