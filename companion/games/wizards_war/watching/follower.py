"""Follows a match from views of the mat.

`Layout` sets the physical cards beside the match. After each change, every part below is asked
in turn whether the table shows something that the match lacks, until none has anything to add.
A move is stored as soon as it shows, and lines that rest on pictures alone are revised when later
ones disagree. What is left over is waiting, a foul or a question.
"""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

from companion.following.places import is_blind
from companion.following.remarks import STAND, Remark, Remarks, question
from companion.following.tracker import SURE
from companion.games.wizards_war import steps
from companion.games.wizards_war.desk import Desk
from companion.games.wizards_war.watching import differences, names, plays
from companion.games.wizards_war.watching.arrivals import Arrivals
from companion.games.wizards_war.watching.battle import Battle
from companion.games.wizards_war.watching.layout import Layout
from companion.games.wizards_war.watching.orbs import Orbs
from companion.games.wizards_war.watching.turns import Turns
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul, Match
from companion.table.notices import Notice
from companion.table.presses import Key, Press
from rules.game import Json
from rules.seats import SEATS, other
from rules.wizards_war import moves
from rules.wizards_war.state import State
from vision.sighting import MatView

BLIND_SECONDS = 5.0
"""With no sight of the mat for this long, the camera is taken to be off."""
RESTLESS_SECONDS = 12.0
"""Every time limit runs out this soon after a change, so a still table then costs nothing."""
MOST_STEPS = 60
CAUGHT_UP_CARDS = 3
"""A first view with more strange cards than this is another match's table, not a head start."""
UNCALLED_SECONDS = 10.0
"""How long a foul that is only recorded may wait to be mended, before it stands."""

logger = logging.getLogger(__name__)


class Follower:
    def __init__(self, desk: Desk, pause: Callable[[], None]) -> None:
        layout = Layout()
        self._watch = watch = Watch(desk, layout, Remarks(desk.referee, layout.tracker.is_hidden))
        self._pause = pause
        self._names = names.Names(watch)
        self._orbs, self._battle = Orbs(watch), Battle(watch)
        self._turns = Turns(watch, self._battle, self._wind_up)
        self._arrivals = Arrivals(watch, self._orbs, self._names, self._turns.make_way)
        desk.before_end = self._turns.with_unannounced_extra
        self._seen_at = desk.clock()
        self._looked = self._restless = float("-inf")
        self._seq = -1
        self._started = False

    def see(self, view: MatView) -> bool:
        """Follow one view, and return whether it leaves nothing for a key to wait for."""
        watch = self._watch
        watch.layout.now = view.time
        if not is_blind(view):
            self._seen_at, watch.desk.watched = watch.desk.clock(), True
        changed = watch.layout.see(view)
        if changed or not view.settled:
            watch.desk.stirred = self._restless = view.time
        if not self._started and (view.settled or view.sightings):
            self._take_first_look()
        if changed:
            self._orbs.note_aims()
        if changed or self._is_due():
            self.look()
        return watch.layout.tracker.is_calm and not self._arrivals.pending

    def tick(self) -> None:
        desk = self._watch.desk
        if desk.clock() - self._seen_at > BLIND_SECONDS:
            desk.watched = desk.unfinished = False

    def look(self) -> None:
        """Add all that the table shows to the match, and say what is left over."""
        watch = self._watch
        if not (self._started and watch.desk.watched):
            return
        self._looked = watch.now
        watch.layout.bind(watch.run)
        if differences.is_swept(watch):
            watch.remarks.state(self._ask_why_swept(), watch.now)
            return
        for _ in range(MOST_STEPS):
            watch.said.clear()
            if watch.state.winner or not self._step():
                break
        else:
            logger.warning("The table has no steady reading at move %d.", watch.run.length)
            watch.layout.overrule(watch.state, watch.layout.pieces)
            watch.desk.final = watch.run.match.seq
        if self._seq != watch.run.match.seq:
            self._seq, self._restless = watch.run.match.seq, watch.now
        watch.remarks.state([*watch.said, *differences.differences(watch)], watch.now)
        watch.remarks.drop(self._is_stale)

    def before_press(self, press: Press) -> bool:
        """Let the table show what a key means, and return whether the key is still needed."""
        watch, run = self._watch, self._watch.run
        if not watch.desk.watched or press.seat == watch.state.active:
            return True
        if press.key is Key.END and not watch.desk.wishes.end:
            start = run.turn_start
            if start and run.is_guess(start - 1) and watch.now - watch.desk.turn_began < 6:
                return False
        if press.key in (Key.END, Key.EXTRA):
            self._turns.pressed_out_of_turn(press.seat, ends=press.key is Key.END)
        return not watch.state.winner

    def changed(self, before: Match) -> None:
        """A person has undone or mended something, and their word stands over the table's."""
        watch, layout = self._watch, self._watch.layout
        _carry_mended_names(watch, before.state)
        known = [p for p in layout.pieces if p in layout.counted or p.pile]
        layout.bind(watch.run)
        layout.overrule(watch.state, known)
        watch.remarks.drop(lambda _: True)
        self._battle.start_afresh()
        self.look()

    def conclude(self) -> None:
        """The pictures are over, so finish what they showed to be under way."""
        watch, desk = self._watch, self._watch.desk
        run = steps.declare_attack(watch.run, desk.wishes.attackers)
        if desk.is_lethal(run) and not desk.wishes.end:
            if not (desk.wishes.fight or desk.wishes.conceded_hit):
                text = f"Did the last attack hit {{{watch.state.defender}}}?"
                watch.remarks.keep(question("last", text, {"yes": "Yes"}, lambda *_: None))
            watch.store(steps.fight(run, desk.wishes.pairs))
        elif desk.wishes.end:
            self._turns.end()

    def notices(self) -> list[Notice]:
        watch = self._watch
        if not watch.desk.watched:
            return []
        return [*watch.remarks.notices(), differences.as_it_lies_offer(watch.state)]

    def answer(self, notice: str, choice: str, values: Mapping[str, str]) -> bool:
        """Take an answer, and return whether it was to one of the camera's notices."""
        watch = self._watch
        if notice == differences.AS_IT_LIES:
            before = watch.desk.referee.match
            watch.desk.store(watch.desk.run("phone").then(*differences.as_it_lies(watch, values)))
            watch.desk.start_afresh()
            self.changed(before)
            watch.layout.ignored |= watch.layout.disputed | set(watch.layout.newcomers())
            watch.layout.disputed = set()
        elif not watch.remarks.answer(notice, choice, values):
            return False
        self.look()
        return True

    def describe(self) -> list[Json]:
        return [
            {
                "seat": piece.owner,
                "card": card,
                "x": round(piece.sighting.x),
                "y": round(piece.sighting.y),
                "angle": round(piece.sighting.angle),
                "sideways": piece.sideways,
            }
            for piece, card in self._watch.layout.counted.items()
            if piece.in_play
        ]

    def _is_due(self) -> bool:
        """Whether a time limit may have run out, or somebody else has moved."""
        watch = self._watch
        still, since_look = watch.now - self._restless, watch.now - self._looked
        lifted = any(piece.gone and not piece.pile for piece in watch.layout.counted)
        eager = lifted or bool(watch.said) or self._arrivals.pending
        due = still < RESTLESS_SECONDS and since_look >= (0.15 if eager else 1)
        return due or self._seq != watch.desk.referee.match.seq

    def _take_first_look(self) -> None:
        watch, layout = self._watch, self._watch.layout
        self._started = True
        layout.bind(watch.run)
        strange = [piece for piece in layout.newcomers() if piece.in_play]
        if watch.run.length or len(strange) > CAUGHT_UP_CARDS:
            layout.overrule(watch.state, layout.pieces)
        layout.ignored |= {piece for piece in layout.newcomers() if piece.pile}
        self._battle.start_afresh()

    def _step(self) -> bool:
        watch = self._watch
        if (
            self._names.reread()
            or plays.take_back(watch)
            or plays.return_another(watch)
            or plays.turn_crystals(watch)
            or self._battle.draft()
            or self._orbs.resolve()
            or self._turns.follow()
            or self._arrivals.follow()
            or self._battle.read()
            or self._orbs.reconsider()
            or differences.follow_the_players(watch)
        ):
            return True
        self._battle.remark()
        active = (r for r in watch.said if r.notice.seat == watch.state.active)
        unpaid = any(r.notice.id.startswith("waiting-unpaid") for r in watch.said)
        uncalled = bool(watch.said) and watch.remarks.record_only
        watch.desk.unfinished = not uncalled and (unpaid or any(active) or self._arrivals.pending)
        if uncalled and self._overlook_old_fouls():
            return True
        changed = watch.desk.carry_on("key")
        watch.layout.bind(watch.run)
        return changed

    def _overlook_old_fouls(self) -> bool:
        watch, seq = self._watch, self._watch.run.match.seq
        fouls = (remark for remark in watch.said if remark.notice.kind == "foul")
        if old := [foul for foul in fouls if watch.remarks.age(foul, watch.now) > UNCALLED_SECONDS]:
            with suppress(Foul):
                old[0].settle(STAND.value, {})
        return watch.run.match.seq != seq

    def _wind_up(self) -> None:
        self._battle.draft()
        self._arrivals.wind_up()
        self._battle.let_fouls_stand()
        self._battle.read(final=True)

    def _is_stale(self, remark: Remark) -> bool:
        """A question lapses once a whole turn has passed without an answer."""
        watch, piece = self._watch, remark.piece
        if remark.notice.kind == "foul" and piece and not piece.in_play:
            return True
        if remark.notice.id.startswith("question-name") and piece and piece.confidence >= SURE:
            return not piece.pinned
        return watch.remarks.kept_since(remark) < watch.desk.last_turn_began

    def _ask_why_swept(self) -> list[Remark]:
        watch = self._watch
        if watch.now - watch.layout.stirred < differences.SWEPT_SECONDS:
            return []
        run = steps.declare_attack(watch.run, watch.desk.wishes.attackers)
        choices = {"paused": "Paused", **{seat: f"{{{seat}}} conceded" for seat in SEATS}}
        if watch.desk.is_lethal(run):
            choices = {"finished": f"Finished: {{{watch.state.active}}} won", **choices}
        else:
            choices |= {f"{other(seat)} lost": f"Finished: {{{seat}}} won" for seat in SEATS}

        def settle(choice: str, _: Mapping[str, str]) -> None:
            if choice == "paused":
                self._pause()
            elif choice == "finished":
                watch.store(steps.fight(run, watch.desk.wishes.pairs))
            else:
                watch.store(watch.desk.run("phone").then(moves.concede(choice[0])))

        text = "The table is clear. Is the match finished, conceded or paused?"
        return [question("swept", text, choices, settle)]


def _carry_mended_names(watch: Watch, before: State) -> None:
    """If a mend swapped one card of a side for another, that is the misread piece's name."""
    for seat in SEATS:
        old, new = ({c.card for c in s.player(seat).table} for s in (before, watch.state))
        if len(old - new) == len(new - old) == 1:
            [wrong], [right] = old - new, new - old
            piece = watch.layout.piece(seat, wrong)
            lying = any(
                (p.owner, p.name) == (seat, right) for p in watch.layout.pieces if p.in_play
            )
            was_returned = right in (*before.player(seat).known, *before.player(seat).discard)
            if piece and piece.in_play and not lying and not was_returned:
                piece.pin(right)
                watch.layout.counted[piece] = right
