"""Pig: roll as often as you dare, and bank the total before a 1 wipes it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.dice import ask_roll, why_not_rolled
from rules.game import Chance, Json, Setup
from rules.moves import Move, Seat
from rules.prompts import Builder, Option, Prompt, ask_number, concede
from rules.verdicts import Event, Outcome, Refusal, Score, Step
from rules.words import Words

SEATS, GOAL, OTHER = ("A", "B"), 50, {"A": "B", "B": "A"}
RULEBOOK = {
    "P1": "Take turns.",
    "P2": "Roll a d6 into the pot as often as you like. A 1 loses the pot and ends your turn.",
    "P3": "Bank a pot that has something in it. That ends your turn.",
    "P4": f"The first to bank {GOAL} wins.",
}
EXAMPLES = {"roll": "A roll 4", "bank": "A bank", "concede": "B concede", "correct": "A correct 12"}


@dataclass(frozen=True)
class State:
    active: Seat
    banked: dict[Seat, int]
    pot: int = 0
    outcome: Outcome | None = None


def why_not(state: State, seat: Seat, verb: str) -> Refusal | None:
    """One check serves both the prompts and the referee."""
    if state.outcome:
        return Refusal("P4", "The match is over.", "Start another.")
    if verb in ("roll", "bank") and seat != state.active:
        return Refusal("P1", f"It is {{{state.active}}}'s turn.", "Wait for them.")
    if verb == "bank" and not state.pot:
        return Refusal("P3", "The pot is empty.", "Roll first.")
    return None


def with_total(state: State, seat: Seat, total: int) -> State:
    outcome = Outcome((seat,), "goal") if total >= GOAL else None
    return replace(state, banked=state.banked | {seat: total}, outcome=outcome)


class Pig:
    id, title, version, rulebook, examples = "pig", "Pig", 1, RULEBOOK, EXAMPLES

    def start(self, setup: Setup) -> State:
        return State("B" if setup.first == "B" else "A", dict.fromkeys(SEATS, 0))

    def read(self, move: Move) -> Move:
        words = Words.of(move, SEATS, EXAMPLES)
        numbers = [words.number("the number", 0)] if move.verb in ("roll", "correct") else []
        words.finish()
        return replace(move, words=tuple(map(str, numbers)))

    def apply(self, state: State, move: Move) -> Step[State] | Refusal:
        seat, numbers = move.seat, [int(word) for word in move.words]
        if (foul := why_not(state, seat, move.verb)) and (state.outcome or not move.stands):
            return foul
        passed = replace(state, active=OTHER[seat], pot=0)
        if move.verb == "roll":
            if foul := why_not_rolled("P2", numbers, 6):
                return foul
            after = passed if numbers == [1] else replace(state, pot=state.pot + numbers[0])
            deed = f"rolls {numbers[0]}"
        elif move.verb == "bank":
            after, deed = with_total(passed, seat, state.banked[seat] + state.pot), "banks the pot"
        elif move.verb == "correct":
            after, deed = with_total(state, seat, numbers[0]), f"really has {numbers[0]}"
        else:
            after, deed = replace(state, outcome=Outcome((OTHER[seat],), "concession")), "concedes"
        return Step(after, (Event(move.verb, f"{{{seat}}} {deed}.", seat),))

    def prompts(self, state: State, seat: Seat) -> Builder:
        verbs = ("roll", "bank", "concede")
        options = tuple(Option(v, v.title(), refusal=why_not(state, seat, v)) for v in verbs)
        verb = yield Prompt("choice", f"The pot holds {state.pot}.", options)
        if verb == "concede":
            return (yield from concede(seat))
        results = (yield from ask_roll("Roll the die.", 6)) if verb == "roll" else ()
        return Move(seat, verb, tuple(map(str, results)))

    def corrections(self, state: State, seat: Seat) -> Builder:
        total = Option("total", "The banked total", refusal=why_not(state, seat, "correct"))
        yield Prompt("choice", "What is wrong?", (total,))
        return Move(seat, "correct", (str((yield from ask_number("How much?", 0, GOAL))),))

    def seats(self, state: State) -> tuple[Seat, ...]:
        return SEATS

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.outcome else (state.active,)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def score(self, state: State, seat: Seat) -> Score:
        return Score(life=state.banked[seat], strength=state.pot * (seat == state.active))

    def describe(self, state: State) -> Json:
        end, players = state.outcome, {seat: {"life": state.banked[seat]} for seat in SEATS}
        winner, reason = (end.winners[0], end.reason) if end else (None, None)
        return {"winner": winner, "reason": reason, "pot": state.pot, "players": players}

    def simulate(self, chance: Chance) -> tuple[Setup, Iterator[Move]]:
        def moves(state: State) -> Iterator[Move]:
            while not state.outcome:
                roll = Move(state.active, "roll", (str(chance.randint(1, 6)),))
                yield (move := roll if state.pot < 15 else Move(state.active, "bank"))
                step = self.apply(state, move)
                assert isinstance(step, Step)
                state = step.state

        setup = Setup({"Game": self.id, "A": "North", "B": "South"})
        return setup, moves(self.start(setup))


GAME = Pig()
