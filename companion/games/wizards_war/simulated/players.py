"""Acts out a match between computer players, with the habits of people."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from random import Random

from companion.games.wizards_war.simulated.stage import Scene, Stage
from companion.table.presses import Key
from rules.moves import Move, Seat
from rules.playing_cards import Card
from rules.seats import SEATS
from rules.wizards_war import checks
from rules.wizards_war.cards import is_crystal, is_monster
from rules.wizards_war.computer import ComputerMatch
from rules.wizards_war.moves import Action, action_of
from rules.wizards_war.state import State, Target

FOUL_SECONDS = 6


@dataclass(frozen=True)
class Habits:
    """The chance of each, whenever it could happen."""

    skips_next: float = 0.6
    forgets_end: float = 0.15
    all_at_once: float = 0.15
    """A whole move is made under one hand."""
    fidgets: float = 0.2
    """A nudge, a hovering hand or a resting one."""
    second_thoughts: float = 0.1
    """A Monster is turned to attack, and turned back."""
    fouls: float = 0.05
    """Unless it is 0, the first chance of one is always taken."""


@dataclass(frozen=True)
class _Turn:
    """One move, with the match on each side of it and the mover's hand afterwards."""

    action: Action
    before: State
    after: State
    hand: tuple[Card, ...]


class Performance:
    """Iterate for the scenes of one whole match, which A begins."""

    def __init__(self, seed: int, habits: Habits | None = None, untidy: float = 1) -> None:
        self._chance, self._habits = Random(seed), habits or Habits()
        self.stage = Stage(self._chance, untidy)
        self.fouls: list[str] = []
        """The rule of each foul that has been made, and mended."""
        match, self._script = ComputerMatch(Random(seed), "A"), []
        before = match.state
        for move in match:
            hand = tuple(match.hidden[move.seat].hand)
            self._script.append(_Turn(action_of(move), before, match.state, hand))
            before = match.state
        self.moves: list[Move] = [turn.action.move for turn in self._script]
        self.winner = match.state.winner
        self._turned: set[Target] = set()
        self._ended = False

    def __iter__(self) -> Iterator[Scene]:
        stage = self.stage
        stage.wait(1.4)
        for position, turn in enumerate(self._script):
            if turn.action.verb == "concede":
                stage.sweep()
                stage.wait(4)
                break
            with self._fidgeting(turn):
                self._act(turn, position)
            self._foul(turn)
            while stage.scenes:
                yield stage.scenes.popleft()
        stage.wait(2)
        yield from stage.scenes

    def _does(self, chance: float) -> bool:
        return self._chance.random() < chance

    def _act(self, turn: _Turn, position: int) -> None:
        action, seat, stage = turn.action, turn.action.seat, self.stage
        match action.verb:
            case "exhaust":
                self._turn(seat, action.cards)
            case "extra-draw":
                pay, press = (
                    partial(self._turn, seat, action.pay),
                    partial(stage.press, seat, Key.EXTRA),
                )
                self._in_any_order([pay, press], at_once=False)
                stage.draw(seat)
            case "crystal":
                back = [partial(self._pick_up, seat, action.returns)] if action.returns else []
                self._in_any_order([partial(stage.lay, seat, action.card), *back])
            case "summon" | "orb":
                self._buy(action, position)
            case "attack":
                self._attack(turn)
            case "block":
                for attacker, blockers in action.blocks:
                    for blocker in blockers:
                        stage.lay_on(seat, blocker, Target(turn.before.active, attacker))
                self._next(seat)
            case "resolve" | "fight":
                self._clear_up(turn)
            case "discard" | "end":
                self._close(turn)

    def _buy(self, action: Action, position: int) -> None:
        seat, stage = action.seat, self.stage
        following = self._script[position + 1].action
        if action.verb == following.verb == "summon" and self._does(0.3):
            self._turn(seat, (*action.pay, *following.pay))
        lay = partial(stage.lay, seat, action.card)
        if action.target:
            lay = partial(stage.lay_on, seat, action.card, action.target)
        self._in_any_order([lay, partial(self._turn, seat, action.pay)])

    def _attack(self, turn: _Turn) -> None:
        seat, state, stage = turn.action.seat, turn.before, self.stage
        spare = (card for card in state.player(seat).monsters if card not in turn.action.cards)
        able = [card for card in spare if not checks.why_not_attack(state, seat, [card])]
        if able and self._does(self._habits.second_thoughts):
            stage.turn(seat, able[0])
            stage.straighten(seat, able[0])
        with self._maybe_at_once():
            self._turn(seat, turn.action.cards)
        self._next(seat)

    def _clear_up(self, turn: _Turn) -> None:
        """Orbs and the dead go to the piles, survivors go home, and lost Shields are picked up."""
        stage, before, after = self.stage, turn.before, turn.after
        if after.winner:
            stage.press(before.defender, Key.NEXT)
            stage.press(before.active, Key.NEXT)
            return
        self._next(turn.action.seat)
        with self._maybe_at_once():
            for orb in reversed(before.stack):
                stage.discard(orb.seat, orb.card)
            fought = (before.blocks or ()) if turn.action.verb == "fight" else ()
            for card in reversed([card for _, blockers in fought for card in blockers]):
                if after.player(before.defender).find(card):
                    stage.lay(before.defender, card)
            for seat in (before.defender, before.active):
                for card in before.player(seat).monsters:
                    if not after.player(seat).find(card):
                        self._turned.discard(Target(seat, card))
                        stage.discard(seat, card)
        self._take_shields(turn)

    def _close(self, turn: _Turn) -> None:
        seat, stage = turn.action.seat, self.stage
        # With nothing to show that the next turn has begun, END cannot be left out.
        forgets = not turn.after.winner and self._does(self._habits.forgets_end)
        if not self._ended and not forgets:
            stage.press(seat, Key.END)
        self._ended = turn.action.verb == "discard" and not forgets
        for card in turn.action.cards:
            stage.discard(seat, card)
        if turn.action.verb == "end" and not turn.after.winner:
            seat = turn.after.active
            with self._maybe_at_once():
                for target in sorted(t for t in self._turned if t.seat == seat):
                    self._turned.remove(target)
                    stage.straighten(*target)
            stage.draw(seat)
            self._take_shields(turn)

    def _take_shields(self, turn: _Turn) -> None:
        for seat in SEATS:
            for _ in range(turn.before.player(seat).shields - turn.after.player(seat).shields):
                self.stage.take_shield(seat)

    def _foul(self, turn: _Turn) -> None:
        """Now and then break a rule, leave it for a while, and put it right."""
        seat, action, stage = turn.action.seat, turn.action, self.stage
        first = self._habits.fouls > 0 and not self.fouls
        if not (first or self._does(self._habits.fouls)) or turn.after.winner:
            return
        crystals = [card for card in turn.hand if is_crystal(card) and card != action.returns]
        if action.verb == "crystal" and crystals:
            self._blunder("W9", partial(stage.lay, seat, crystals[0]))
            stage.pick_up(seat, crystals[0])
        elif action.verb == "summon":
            self._blunder("W14", partial(stage.turn, seat, action.card))
            stage.straighten(seat, action.card)
        elif action.verb == "fight" and (monsters := [c for c in turn.hand if is_monster(c)]):
            self._blunder("W6", partial(stage.lay, seat, monsters[0]))
            stage.pick_up(seat, monsters[0])

    def _blunder(self, rule: str, gesture: Callable[[], None]) -> None:
        gesture()
        self.stage.wait(FOUL_SECONDS)
        self.fouls.append(rule)

    def _fidgeting(self, turn: _Turn) -> AbstractContextManager[None]:
        seat = self._chance.choice(SEATS)
        if not self._does(self._habits.fidgets):
            return nullcontext()
        table = turn.before.player(seat).table
        if table and self._does(0.4):
            self.stage.nudge(seat, self._chance.choice(table).card)
        elif self._does(0.5):
            self.stage.hover(seat)
        else:
            return self.stage.resting_hand(seat)
        return nullcontext()

    def _maybe_at_once(self) -> AbstractContextManager[None]:
        return self.stage.one_reach() if self._does(self._habits.all_at_once) else nullcontext()

    def _in_any_order(self, gestures: list[partial[None]], *, at_once: bool = True) -> None:
        self._chance.shuffle(gestures)
        with self._maybe_at_once() if at_once else nullcontext():
            for gesture in gestures:
                gesture()

    def _next(self, seat: Seat) -> None:
        if not self._does(self._habits.skips_next):
            self.stage.press(seat, Key.NEXT)

    def _turn(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        for card in cards:
            if Target(seat, card) not in self._turned:
                self._turned.add(Target(seat, card))
                self.stage.turn(seat, card)

    def _pick_up(self, seat: Seat, card: Card) -> None:
        self._turned.discard(Target(seat, card))
        self.stage.pick_up(seat, card)
