"""Wizard's War behind the protocol that every game shares."""

from collections.abc import Iterator
from dataclasses import replace

from rules.errors import Malformed
from rules.game import Chance, Json, Setup
from rules.moves import CORRECT, Move, Seat
from rules.playing_cards import total
from rules.prompts import Builder
from rules.seats import SEATS
from rules.verdicts import Outcome, Refusal, Score, Step
from rules.wizards_war import checks
from rules.wizards_war.cards import is_monster
from rules.wizards_war.computer import ComputerMatch
from rules.wizards_war.correction_prompts import build_correction
from rules.wizards_war.corrections import apply_correction, clauses_of, correct
from rules.wizards_war.moves import EXAMPLES, action_of
from rules.wizards_war.prompts import build_move
from rules.wizards_war.referee import judge
from rules.wizards_war.rulebook import RULEBOOK
from rules.wizards_war.state import State


class WizardsWar:
    id = "wizards-war"
    title = "Wizard's War"
    version = 1
    rulebook = RULEBOOK
    examples = EXAMPLES

    def start(self, setup: Setup) -> State:
        if setup.first not in SEATS:
            raise Malformed(f"First must be A or B, not {setup.first[:40]!r}")
        return State(active=setup.first)

    def seats(self, state: State) -> tuple[Seat, ...]:
        return SEATS

    def read(self, move: Move) -> Move:
        if move.verb == CORRECT:
            return correct(move.seat, *clauses_of(move))
        return replace(action_of(move).move, stands=move.stands)

    def apply(self, state: State, move: Move) -> Step[State] | Refusal:
        if move.verb == CORRECT:
            return apply_correction(state, move.seat, clauses_of(move))
        return judge(state, action_of(move), stands=move.stands)

    def prompts(self, state: State, seat: Seat) -> Builder:
        return build_move(state, seat)

    def corrections(self, state: State, seat: Seat) -> Builder:
        return build_correction(state, seat)

    def simulate(self, chance: Chance) -> tuple[Setup, Iterator[Move]]:
        match = ComputerMatch(chance)
        tags = {"Game": self.id, "A": "North", "B": "South", "First": match.state.active}
        return Setup(tags), iter(match)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.winner else (state.awaited,)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.winner,), state.reason or "") if state.winner else None

    def score(self, state: State, seat: Seat) -> Score:
        return Score(state.life(seat), total(state.player(seat).monsters))

    def describe(self, state: State) -> Json:
        blocks = [{"attacker": card, "blockers": list(by)} for card, by in state.blocks or ()]
        return {
            "turn": state.turn,
            "active": state.active,
            "phase": state.phase,
            "winner": state.winner,
            "reason": state.reason,
            "players": {seat: _describe_player(state, seat) for seat in SEATS},
            "crystal_played": state.crystal_played,
            "stack": [
                {"seat": o.seat, "card": o.card, "target": str(o.target), "damage": o.damage}
                for o in state.stack
            ],
            "attack": list(state.attack),
            "blocks": None if state.blocks is None else blocks,
            "blocks_owed": state.blocks_owed,
            "fought": state.fought,
        }


def _describe_player(state: State, seat: Seat) -> Json:
    player = state.player(seat)
    return {
        "deck": player.deck,
        "hand": player.hand,
        "shields": player.shields,
        "mana": player.mana,
        "table": [
            {"card": c.card, "exhausted": c.exhausted, "damage": c.damage} for c in player.table
        ],
        "discard": list(player.discard),
        "life": state.life(seat),
        "mana_ready": player.mana_ready,
        "known": list(player.known),
        "just_played": [
            c.card for c in player.table if is_monster(c.card) and c.played_on == state.turn
        ],
        "can_attack": [c for c in player.monsters if not checks.why_not_attack(state, seat, [c])],
    }
