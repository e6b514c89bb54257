"""Refereeing a whole record."""

from dataclasses import dataclass

from rules.game import Json
from rules.record import Record
from rules.registry import game_of
from rules.verdicts import Outcome, Refusal


@dataclass(frozen=True)
class Verdict:
    """What the referee says of a record."""

    state: Json
    """As the game describes it: at the end, or just before the foul."""
    outcome: Outcome | None
    moves: int
    """How many moves were accepted."""
    foul: Refusal | None = None
    line: int | None = None
    """Where the foul is."""


def judge(record: Record) -> Verdict:
    """Referee a record up to its end or its first foul."""
    game = game_of(record.setup)
    state = game.start(record.setup)
    for count, (line, move) in enumerate(record.moves):
        step = game.apply(state, move)
        if isinstance(step, Refusal):
            return Verdict(game.describe(state), game.outcome(state), count, step, line)
        state = step.state
    return Verdict(game.describe(state), game.outcome(state), len(record.moves))
