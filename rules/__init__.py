"""The games. Pure: no files, clock or randomness of their own.

Three functions are public, with the types that they and a `Game` take and return.

>>> verdict = judge(read_record('[Game "wizards-war"]\\nA crystal 5D\\nA summon 7C pay 5D'))
>>> verdict.line, verdict.foul.rule, verdict.foul.message
(3, 'W5', '7♣ costs 7 mana, and you have 5.')
"""

from rules.errors import Malformed, RulesError
from rules.game import Chance, Game, Json, Setup
from rules.moves import Move, Seat
from rules.prompts import Builder, Option, Prompt
from rules.record import Record, read_record
from rules.registry import GAME_IDS, game_named
from rules.replay import Verdict, judge
from rules.verdicts import Event, Outcome, Refusal, Score, Step

__all__ = [
    "GAME_IDS", "Builder", "Chance", "Event", "Game", "Json", "Malformed", "Move", "Option",
    "Outcome", "Prompt", "Record", "Refusal", "RulesError", "Score", "Seat", "Setup", "Step",
    "Verdict", "game_named", "judge", "read_record",
]  # fmt: skip
