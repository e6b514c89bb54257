"""Where one turn ends and the next begins, when END is forgotten, early or late."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from companion.following.piece import Piece
from companion.following.remarks import FOUL_SECONDS, question
from companion.games.wizards_war import paying, steps
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching.battle import Battle
from companion.games.wizards_war.watching.plays import PLAYS
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from rules.moves import Seat
from rules.playing_cards import rank
from rules.verdicts import Refusal
from rules.wizards_war import checks, moves
from rules.wizards_war.cards import is_crystal, is_monster
from rules.wizards_war.referee import resolved
from rules.wizards_war.state import HAND_LIMIT, HIGH_CRYSTAL, State

MEANT_SECONDS = 11.0
"""A card that stays this long in the other player's turn has begun its owner's."""
JUST_AFTER_SECONDS = 3.0
"""A card that shows this soon after its player's END was laid before it."""


class Turns:
    """`wind_up` settles whatever the active player has left unexplained."""

    def __init__(self, watch: Watch, battle: Battle, wind_up: Callable[[], None]) -> None:
        self._watch, self._battle, self._wind_up = watch, battle, wind_up
        self._refused_end: int | None = None
        """The turn in which the other player pressed END."""
        self._passed: tuple[Piece, int, int] | None = None
        """The card that last passed the turn, the length of the record then, and the new turn."""

    def follow(self) -> bool:
        """End the turn if the other player has begun theirs."""
        watch, state, layout = self._watch, self._watch.state, self._watch.layout
        seat, fighting = state.defender, state.fight_owed or watch.desk.attack_draft()
        if self._passed and self._is_withdrawn(*self._passed):
            return self._take_back_end(*self._passed)
        readied = [p for p in layout.straightened(state, seat) if not self._battle.is_blocking(p)]
        enough = len(readied) >= min(len(layout.still_sideways(state, seat)), 2)
        if readied and (enough or watch.desk.wishes.end or self._has_drawn(seat)):
            return self.end()
        if not fighting and any(is_monster(p.name) for p in layout.turned(state, seat)):
            return self.end()
        if self._was_skipped() and not layout.still_sideways(state, state.active):
            return bool(layout.straightened(state, state.active)) and self._end_both()
        return False

    def end(self) -> bool:
        """Make good a forgotten END, or one that was waiting."""
        watch, seat, turn = self._watch, self._watch.state.defender, self._watch.state.turn
        self._wind_up()
        if watch.state.turn != turn or watch.state.winner:
            return True
        run = watch.run
        early = self._began_early(run, seat)
        with suppress(Foul):
            ended = watch.desk.finish_turn(run.cut(early))
            moved = [line for line in run.tail(early) if line.move.verb != "skip-draw"]
            return watch.store(ended.spliced(ended.length, moved))
        return watch.store(watch.desk.finish_turn(run))

    def pressed_out_of_turn(self, seat: Seat, *, ends: bool) -> None:
        """END or EXTRA from the other player may show that their turn began unannounced."""
        wishes, state = self._watch.desk.wishes, self._watch.state
        waiting_for_discards = wishes.end and not state.fight_owed
        loose = paying.loose(self._watch.run, seat)
        used = [p for p in self._watch.layout.still_sideways(state, seat) if p.name not in loose]
        begun = self._has_drawn(seat) or not (ends or used)
        if waiting_for_discards or (begun and not resolved(state).blocks_owed):
            self.end()
        elif ends:
            self._refused_end = state.turn

    def make_way(self, piece: Piece) -> bool:
        """Pass the turn to the owner of a Crystal, Monster or discard, if it shows that."""
        watch, state = self._watch, self._watch.state
        if piece.pile:
            full = state.player(piece.pile).hand >= HAND_LIMIT and not state.fight_owed
            begun = piece.pile != state.active and self._has_drawn(piece.pile)
            return full and begun and self.end()
        if piece.owner == state.active:
            second = is_crystal(piece.name) and state.crystal_played
            drawn = watch.layout.decks.draws(piece.owner, since=self._last_active())
            again = self._refused_end == state.turn or bool(drawn)
            return second and again and self._was_skipped() and self._end_both()
        if self._reopen(piece):
            return True
        if not watch.desk.wishes.end and self._is_out_of_turn(piece):
            return False
        self._passed = (piece, watch.run.length, state.turn + 1)
        return self.end()

    def _is_out_of_turn(self, piece: Piece) -> bool:
        """Whether a card is likelier a foul than the start of its owner's turn."""
        watch, seat = self._watch, piece.owner
        others = [p for p in watch.layout.newcomers() if p.owner == seat and p.in_play]
        if self._has_drawn(seat) or len(others) > 1 or watch.now - piece.came > MEANT_SECONDS:
            return False
        attacked = steps.declare_attack(watch.run, watch.desk.wishes.attackers).state
        defending = attacked.fight_owed and watch.layout.shields[seat] > 0
        loose = paying.loose(watch.run, seat)
        used = [p for p in watch.layout.still_sideways(watch.state, seat) if p.name not in loose]
        return bool(defending or used)

    def _is_withdrawn(self, piece: Piece, length: int, turn: int) -> bool:
        watch, run = self._watch, self._watch.run
        own = any(line.move.seat == piece.owner for line in run.tail(run.turn_start))
        idle = run.state.turn == turn and run.length > length and not own
        gone = not piece.pile and watch.layout.has_left(piece)
        return idle and gone and run.is_guess(length) and not self._has_begun()

    def _take_back_end(self, piece: Piece, length: int, _: int) -> bool:
        """Give the turn back, since it passed only for a card that has gone again."""
        watch, self._passed = self._watch, None
        watch.rewind(length)
        self._battle.start_afresh()
        if (piece.gone or watch.now) - piece.came >= FOUL_SECONDS:
            watch.desk.referee.note(f"foul W6 {piece.owner}: A card was played out of turn.")
        return True

    def with_unannounced_extra(self, run: Run) -> Run:
        """Add the extra card if ten mana went on nothing else, and the player drew twice."""
        watch, seat = self._watch, run.state.active
        if paying.unspent(run, seat) == 0 or not self._drew_twice(run):
            return run
        try:
            after = steps.take_extra(run)
        except Foul:
            return run
        turn = run.state.turn

        def settle(choice: str, _: Mapping[str, str]) -> None:
            run = watch.run
            for position in run.find("extra-draw", since=0):
                if choice == "no" and run.before(position).turn == turn:
                    watch.store(_without_extra(run, position))

        text = f"Did {{{seat}}} take the extra card?"
        watch.remarks.keep(question(f"extra-{turn}", text, {"yes": "Yes", "no": "No"}, settle))
        return after

    def _drew_twice(self, run: Run) -> bool:
        watch, seat = self._watch, run.state.active
        plays = (run.action(p) for p in run.find(*PLAYS, since=run.turn_start))
        laid = (watch.layout.piece(play.seat, play.card) for play in plays)
        first_play = min((piece.came for piece in laid if piece), default=watch.now)
        draws = watch.layout.decks.draws(seat, since=watch.desk.turn_began - 5)
        return sum(time < first_play for time in draws) > 1

    def _began_early(self, run: Run, seat: Seat) -> int:
        """Return where the next player's own turn began, if that was with Crystals or an Orb.

        Crystals that they had used in the other's turn would have been straightened by now.
        """
        sideways = {p.name for p in self._watch.layout.still_sideways(run.state, seat)}
        start = run.length
        for position in range(run.length - 1, run.turn_start - 1, -1):
            action = run.action(position)
            crystals = action.cards if action.verb == "exhaust" else action.pay
            if action.seat == seat and crystals and sideways.issuperset(crystals):
                start = position
            elif action.verb not in ("resolve", "skip-draw") or not run.is_open(position):
                break
        readying = self._watch.layout.straightened(run.state, seat)
        return run.length if readying else start

    def _reopen(self, piece: Piece) -> bool:
        """Take back an END that overtook its own player's last card, and wish for it again."""
        watch, run, began = self._watch, self._watch.run, self._watch.desk.turn_began
        just_after = not self._has_begun() and piece.came - began < JUST_AFTER_SECONDS
        keep = run.turn_start - 1
        if keep < 0 or not (just_after or piece.hidden_since < began):
            return False
        while keep and run.played(keep - 1).gesture == run.played(keep).gesture:
            keep -= 1
        plain = ("exhaust", "crystal", "summon")
        since = range(run.turn_start, run.length)
        if not all(run.is_guess(p) and run.action(p).verb in plain for p in since):
            return False
        if not run.is_open(keep) or _why_not_play(resolved(run.before(keep)), piece):
            return False
        watch.rewind(keep)
        self._battle.start_afresh()
        watch.desk.wishes.end = watch.desk.unfinished = True
        return True

    def _has_begun(self) -> bool:
        """Whether the active player has done anything at all this turn."""
        watch, run = self._watch, self._watch.run
        seat, began = run.state.active, watch.desk.turn_began
        moved = any(line.move.seat == seat for line in run.tail(run.turn_start))
        turned = any(p.turned >= began for p, _ in watch.layout.table(run.state, seat))
        return moved or turned or bool(watch.layout.decks.draws(seat, since=began))

    def _has_drawn(self, seat: Seat) -> bool:
        """Whether the other player has drawn since the active one last did anything."""
        return bool(self._watch.layout.decks.draws(seat, since=self._last_active()))

    def _last_active(self) -> float:
        watch, run = self._watch, self._watch.run
        own = (line for line in run.tail(run.turn_start) if line.move.seat == run.state.active)
        times = (watch.desk.stored_at(line) for line in own if line.move.verb != "resolve")
        return max(times, default=watch.desk.turn_began)

    def _was_skipped(self) -> bool:
        """Whether the other player has had a whole turn in which nothing else showed."""
        state, decks = self._watch.state, self._watch.layout.decks
        theirs = decks.draws(state.defender, since=self._last_active())
        return self._refused_end == state.turn or bool(theirs)

    def _end_both(self) -> bool:
        watch = self._watch
        watch.store(watch.desk.finish_turn(watch.run))
        return bool(watch.state.winner) or watch.store(watch.desk.finish_turn(watch.run))


def _why_not_play(state: State, piece: Piece) -> Refusal | None:
    seat, card = piece.owner, piece.name
    if not is_crystal(card):
        return checks.why_not_summon(state, seat, card)
    returns = next(iter(state.player(seat).crystals), None) if rank(card) >= HIGH_CRYSTAL else None
    return checks.why_not_crystal(state, seat, card, returns)


def _without_extra(run: Run, position: int) -> Run:
    """With one card fewer in the hand, an unseen discard at the end of that turn goes too."""
    try:
        return paying.refund(run, position)
    except Foul as foul:
        if foul.move.verb != "discard":
            raise
    discard = next(p for p in range(position, run.length) if run.action(p).verb == "discard")
    action = run.action(discard)
    fewer = [moves.discard(action.seat, action.cards[1:])] if action.cards[1:] else []
    lines = run.tail(position + 1)
    lines[discard - position - 1 : discard - position] = map(run.new, fewer)
    return run.spliced(position, lines)
