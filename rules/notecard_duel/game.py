"""The notecard duel behind the protocol that every game shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.errors import Malformed
from rules.game import Chance, Json, Setup
from rules.moves import CORRECT, Move, Seat
from rules.notecard_duel.computer import play_out
from rules.notecard_duel.moves import EXAMPLES, action_of, written
from rules.notecard_duel.prompts import build_correction, build_move
from rules.notecard_duel.referee import judge
from rules.notecard_duel.rulebook import RULEBOOK
from rules.notecard_duel.state import Notecard, State
from rules.prompts import Builder
from rules.seats import SEATS
from rules.verdicts import Outcome, Refusal, Score, Step


class NotecardDuel:
    id = "notecard-duel"
    title = "Notecard duel"
    version = 1
    rulebook = RULEBOOK
    examples = EXAMPLES

    def start(self, setup: Setup) -> State:
        for option in setup.options:
            if option != "d6":
                raise Malformed(f"Options has {option[:40]!r}, but this game's only one is d6")
        return State(d6="d6" in setup.options)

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
        return state.awaited

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.winner,), state.reason or "") if state.winner else None

    def score(self, state: State, seat: Seat) -> Score:
        side = state.side(seat)
        return Score(side.life, sum(fighter.life for fighter in side.fighters))

    def describe(self, state: State) -> Json:
        return {
            "turn": state.turn,
            "active": state.active,
            "phase": state.phase,
            "winner": state.winner,
            "reason": state.reason,
            "d6": state.d6,
            "players": {seat: _describe_side(state, seat) for seat in SEATS},
        }

    def simulate(self, chance: Chance) -> tuple[Setup, Iterator[Move]]:
        options = {"Options": "d6"} if chance.random() < 0.25 else {}
        setup = Setup({"Game": self.id, "A": "North", "B": "South", **options})
        return setup, play_out(self.start(setup), chance)


def describe_card(card: Notecard, *, d6: bool = False) -> Json:
    return {
        "card": written(card),
        "name": card.name,
        "hp": card.hp,
        "hp_dice": list(card.hp_dice),
        "ac": card.armor,
        "attack": card.level,
        "die": card.damage_die(d6=d6),
    }


def _describe_side(state: State, seat: Seat) -> Json:
    side = state.side(seat)
    return {
        "life": side.life,
        "initiative": side.initiative,
        "current": side.place if side.fighters else None,
        "fighters": [
            describe_card(f.card, d6=state.d6) | {"life": f.life, "surge": f.surge}
            for f in side.fighters
        ],
    }
