"""Riderz-War behind the protocol that every game shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.cardsets.reading import starter
from rules.cardsets.tags import deck_of, deck_tags
from rules.errors import Malformed
from rules.game import Chance, Json, Setup
from rules.moves import CORRECT, Move, Seat
from rules.prompts import Builder
from rules.riderz_war.cards import CARDS
from rules.riderz_war.computer import ComputerMatch
from rules.riderz_war.describing import describe
from rules.riderz_war.figures import figures
from rules.riderz_war.moves import EXAMPLES, action_of
from rules.riderz_war.prompts import build_correction, build_move
from rules.riderz_war.referee import judge
from rules.riderz_war.rulebook import RULEBOOK
from rules.riderz_war.state import State
from rules.riderz_war.turns import opening
from rules.seats import SEATS
from rules.verdicts import Outcome, Refusal, Score, Step


class RiderzWar:
    id = "riderz-war"
    title = "Riderz-War"
    version = 1
    rulebook = RULEBOOK
    examples = EXAMPLES

    def start(self, setup: Setup) -> State:
        if setup.options:
            raise Malformed(f"Options has {setup.options[0][:40]!r}, but this game has none")
        if setup.first not in SEATS:
            raise Malformed(f"First must be A or B, not {setup.first[:40]!r}")
        return opening(deck_of(setup, "A", CARDS), deck_of(setup, "B", CARDS), setup.first)

    def seats(self, state: State) -> tuple[Seat, ...]:
        return SEATS

    def read(self, move: Move) -> Move:
        return replace(action_of(move).move, stands=move.stands and move.verb != CORRECT)

    def apply(self, state: State, move: Move) -> Step[State] | Refusal:
        return judge(state, action_of(move), stands=move.stands)

    def prompts(self, state: State, seat: Seat) -> Builder:
        return build_move(state, seat)

    def corrections(self, state: State, seat: Seat) -> Builder:
        return build_correction(state, seat)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.awaited,)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def score(self, state: State, seat: Seat) -> Score:
        power = sum(figures(state, creature).power for creature in state.side(seat))
        return Score(state.player(seat).life, power)

    def describe(self, state: State) -> Json:
        return describe(state)

    def simulate(self, chance: Chance) -> tuple[Setup, Iterator[Move]]:
        decks = list(CARDS.starters)
        chance.shuffle(decks)
        tags = {"Game": self.id, "A": "North", "B": "South", "First": chance.choice(SEATS)}
        for seat, name in zip(SEATS, decks, strict=False):
            tags |= deck_tags(seat, starter(CARDS, name))
        setup = Setup(tags)
        return setup, iter(ComputerMatch(self.start(setup), chance))
