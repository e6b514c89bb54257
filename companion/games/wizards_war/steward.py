"""Wizard's War at a table: takes keys, taps and pictures, and alone stores the moves."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.games.wizards_war import paying, phones, reminders
from companion.games.wizards_war.desk import Desk
from companion.games.wizards_war.keys import Keys
from companion.games.wizards_war.run import Run
from companion.table.notices import Notice
from companion.table.presses import Key, Press
from companion.table.referee import Referee
from companion.table.steward import Steward
from rules.game import Json
from rules.moves import CORRECT, Move, Seat

if TYPE_CHECKING:
    from companion.games.wizards_war.watching.commentary import Commentary
    from companion.games.wizards_war.watching.follower import WarFollower
    from vision.sighting import MatView


class WarSteward(Steward):
    def __init__(self, referee: Referee, clock: Callable[[], float]) -> None:
        super().__init__(referee, clock)
        self._desk = Desk(referee.match, clock())
        """What the log holds, with what has been asked for since."""
        self._known = referee.match
        self._follower: WarFollower | None = None
        self._commentary: Commentary | None = None

    def see(self, view: MatView) -> bool:
        if not self._follower:
            # They need OpenCV, which a table with no camera never loads.
            from companion.games.wizards_war.watching.commentary import Commentary

            self._commentary = Commentary(self.referee, self._desk, self._pause)
            self._follower = self._commentary.follower
        caught_up = self._follower.see(view)
        self._store()
        return caught_up

    def press(self, press: Press) -> None:
        shows_turn = press.key in (Key.END, Key.EXTRA, Key.NEXT)
        self._enter(
            lambda desk: Keys(desk).press(press), presser=press.seat if shows_turn else None
        )

    def key_meanings(self, seat: Seat) -> Mapping[Key, str]:
        return Keys(self._desk).meanings(seat)

    def propose(self, move: Move, proposal: str | None = None) -> None:
        if not (proposal and self.referee.log.holds(self.referee.match, proposal)):
            self._enter(partial(phones.propose, move=move), proposal)

    def draft(self, seat: Seat) -> tuple[str, ...]:
        return phones.draft(self._desk, seat)

    def redraft(self, seat: Seat, picks: Sequence[str]) -> None:
        if phones.changes_draft(self._desk, seat, picks):
            self._enter(partial(phones.redraft, seat=seat, picks=picks))

    def withdraw(self, seat: Seat) -> bool:
        if not self._desk.copy().withdraw(seat):
            return False
        self._enter(partial(Desk.withdraw, seat=seat))
        return True

    def gesture_start(self) -> int:
        """A card goes back together with the Crystals that were exhausted just before it."""
        keep, run = super().gesture_start(), Run(self.referee.match, "key")
        if keep < run.length and run.action(keep).verb in paying.COSTLY:
            payment = (run.action(keep).seat, "exhaust")
            while keep and (run.action(keep - 1).seat, run.action(keep - 1).verb) == payment:
                keep -= 1
        return keep

    def changed(self) -> None:
        before, match = self._known, self.referee.match
        self._known = match
        kept = before.moves_in_common(match) == len(before.lines)
        added = [line.played.move for line in match.lines[len(before.lines) :]] if kept else []
        if kept and not added and match.start == before.start:
            return  # Only a name or the title has changed.
        if added and self._follower and not any(move.verb == CORRECT for move in added):
            self._enter(lambda desk: desk.take(desk.run("api").then(*added)))
            return
        if added:
            self._desk = self._desk.copy()
            self._desk.follow(match)
        else:
            self._desk = Desk(match, self.clock())
        if self._follower:
            self._follower.start_from(self._desk)
            self._store()

    def tick(self) -> None:
        if self._follower:
            self._follower.tick(self.clock())
            self._store()
        else:
            self._enter(lambda _: None)

    def conclude(self) -> None:
        if self._commentary:
            self._commentary.conclude(self.clock())
            self._store()

    def notices(self) -> Sequence[Notice]:
        seen = self._commentary.notices() if self._commentary else []
        return [*seen, *reminders.reminders(self._desk)]

    def answer(self, notice: str, choice: str, values: Mapping[str, str]) -> None:
        if self._commentary and self._commentary.answer(notice, choice, values):
            self._store()
        elif notice == reminders.END_ASKED:
            self._enter(partial(reminders.answer_end_asked, ends=choice == "end"))
        elif earlier := reminders.reopened(self._desk, reminders.LATE_ORBS[notice]):
            self._write(earlier)
            self._known = self._desk.match
            self.changed()

    def describe(self) -> Json:
        desk = self._desk
        return {
            "watched": desk.watched,
            "ending": desk.wishes.end,
            "extra": desk.wishes.extra,
            "cards": self._follower.cards() if self._follower else [],
        }

    def _pause(self) -> None:
        self.paused = True

    def _enter(
        self,
        act: Callable[[Desk], object],
        proposal: str | None = None,
        presser: Seat | None = None,
    ) -> None:
        """Do what a person asked: to every reading of the camera's, or else to the match itself."""
        if self._follower:
            try:
                self._follower.enter(self.clock(), lambda h: act(h.confirmed()), presser)
            finally:
                self._store(proposal)
            return
        desk = self._desk.copy()
        desk.now = self.clock()
        act(desk)
        desk.carry_on()
        if desk.match is not self._desk.match:
            self._write(desk.run("key"), proposal)
        desk.match, self._desk = self.referee.match, desk

    def _store(self, proposal: str | None = None) -> None:
        assert self._follower and self._commentary
        desk = self._follower.desk
        if desk.match.lines is not self._desk.match.lines:
            self._write(desk.run("camera"), proposal)
        self._desk = desk
        self._commentary.update(self.clock())

    def _write(self, run: Run, proposal: str | None = None) -> None:
        """Make the log say what a run does. A move that is in both keeps its time and gesture."""
        old = self.referee.match.lines
        keep = self.referee.match.moves_in_common(run.match)
        if keep < max(len(old), run.length):
            seq, now = self.referee.match.seq + 1, self.referee.now()
            earlier, added = [line.played for line in old[keep:]], []
            for played in run.tail(keep):
                same = next((each for each in earlier if each.move == played.move), None)
                if same:
                    earlier.remove(same)
                added.append(same or replace(played, time=now, seq=seq, gesture=seq))
            self.referee.rewrite(keep, added, proposal)
        self._known = self.referee.match
