"""Each card that is new on the mat is a play, is waiting, is a foul, or is a question."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.following.piece import Piece
from companion.following.places import distance, overlap
from companion.following.remarks import Remark, foul, waiting
from companion.following.tracker import SURE
from companion.games.wizards_war import paying
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching import lookalikes, names, plays
from companion.games.wizards_war.watching.names import Names
from companion.games.wizards_war.watching.orbs import Orbs
from companion.games.wizards_war.watching.piles import Piles
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from rules.moves import Seat
from rules.playing_cards import Card, rank, shown
from rules.seats import SEATS
from rules.wizards_war import moves
from rules.wizards_war.cards import is_crystal, is_orb
from rules.wizards_war.moves import action_of
from rules.wizards_war.state import HIGH_CRYSTAL

PAYING_SECONDS = 4.0
RETURN_SECONDS = 1.5
"""How long the table may be still, with no Crystal picked up for a high one, before it is wrong."""


class Arrivals:
    """`make_way` passes the turn to a piece's owner, if its being laid shows that."""

    def __init__(
        self, watch: Watch, orbs: Orbs, naming: Names, make_way: Callable[[Piece], bool]
    ) -> None:
        self._watch, self._orbs, self._names, self._make_way = watch, orbs, naming, make_way
        self._piles = Piles(watch, orbs, naming, self._pass_turn)
        self._unplayed: list[tuple[Piece, Foul]] = []
        """The clearly read cards that the last look could not write down, and why not."""
        self.winding_up = False
        self.pending = False
        """Whether some card is about to be read again."""

    def follow(self) -> bool:
        """Write down the first new card that can be, and say what holds up the others."""
        watch = self._watch
        self._unplayed, self.pending = [], False
        for piece in watch.layout.newcomers():
            self._names.recall(piece)
            if piece.confidence < names.FAINT or self._is_a_double(piece):
                continue
            fresh = watch.now - piece.moved < names.SECOND_LOOK_SECONDS and not self.winding_up
            if fresh and not names.is_clear(piece):
                self.pending = True
            elif self._piles.follow(piece) if piece.pile else self._follow(piece):
                return True
        return self._piles.reconsider()

    def _pass_turn(self, piece: Piece) -> bool:
        this_turn = piece.came >= self._watch.desk.turn_began - 1
        return this_turn and not self.winding_up and self._make_way(piece)

    def wind_up(self) -> None:
        """Play has gone on past the active player's unplayed cards, so they stand."""
        watch = self._watch
        self.winding_up = True
        try:
            for _ in range(2 * len(watch.layout.pieces)):
                if not (plays.turn_crystals(watch) or self.follow() or self._overlook_one()):
                    break
        finally:
            self.winding_up = False
        for piece in watch.layout.newcomers():
            if piece.pile == watch.state.active and watch.now - piece.came > 1:
                watch.layout.ignored.add(piece)

    def _overlook_one(self) -> bool:
        active = self._watch.state.active
        stuck = next(((p, why) for p, why in self._unplayed if why.move.seat == active), None)
        if stuck:
            self._overlook(*stuck)
        return bool(stuck)

    def _overlook(self, piece: Piece, why: Foul) -> None:
        """Let a foul stand unasked, but keep it on show until somebody agrees."""
        watch = self._watch
        if why.refusal.rule == "W5" and self._pay_with_unstraightened(piece, why):
            return
        with suppress(Foul):
            if piece.confidence >= SURE:
                self._stand(piece, why)
                watch.remarks.keep(foul(piece, why.move.seat, why.refusal, lambda: None))
                return
        watch.layout.ignored.add(piece)
        watch.remarks.keep(self._names.ask(piece))

    def _follow(self, piece: Piece) -> bool:
        old = lookalikes.vanished_for(self._watch, piece)
        if old and distance(old.sighting, piece.sighting) < lookalikes.SAME_PLACE_MM:
            return self._merge(old, piece)
        if self._play_as_twin(piece):
            return True
        watch, refusals, legal = self._watch, [], []
        for card in names.likely_names(piece):
            try:
                legal.append((card, self._attempt(piece, card)))
            except Foul as refusal:
                refusals.append(refusal)
        unpaid = [why for why in refusals if why.refusal.rule == "W5"]
        if legal:
            # A name that is as likely may yet be paid for.
            dearer = (action_of(why.move).card for why in unpaid)
            rival = any(names.is_close(piece, card, legal[0][0]) for card in dearer)
            patient = rival and not self.winding_up and watch.now - piece.came < PAYING_SECONDS
            self.pending |= patient
            return not patient and self._write(piece, legal)
        why = refusals[0]
        if old and not is_orb(piece.name):
            self.pending = True
            return watch.now - piece.came >= 1 and self._merge(old, piece)
        aimed = is_orb(piece.name) or lookalikes.is_aimed(watch, piece)
        if not aimed and piece.confidence > 0.5 and self._pass_turn(piece):
            return True
        if names.is_clear(piece):
            self._unplayed.append((piece, why))
            watch.said.append(self._remark(piece, why))
        elif unpaid:
            watch.said.append(self._unpaid(piece, unpaid[0]))
        elif watch.now - piece.moved > 3:
            watch.said.append(self._names.ask(piece))
        return False

    def _play_as_twin(self, piece: Piece) -> bool:
        card, read = lookalikes.suggested(self._watch, piece), piece.name
        with suppress(Foul):
            if card:
                store, piece.name = self._attempt(piece, card), card
                if store():
                    self._names.guessed(piece, read)
                    return True
                piece.name = read
        return False

    def _merge(self, old: Piece, piece: Piece) -> bool:
        if piece.confidence >= old.confidence - 0.02:
            self._watch.remarks.keep(self._names.ask(old, [old.name, piece.name]))
        self._watch.layout.tracker.merge(old, piece)
        return True

    def _attempt(self, piece: Piece, card: Card) -> Callable[[], bool]:
        """Return what stores a piece as this card. Raises `Foul`."""
        if not is_orb(card):
            return partial(self._store, piece, plays.lay(self._watch, piece, card))
        cast = self._orbs.cast(piece, card)
        if self._orbs.should_wait(piece, card, cast):
            return lambda: False
        return partial(self._orbs.store, piece, cast)

    def _store(self, piece: Piece, run: Run) -> bool:
        self._watch.layout.count(piece, piece.owner)
        return self._watch.store(run)

    def _write(self, piece: Piece, legal: list[tuple[Card, Callable[[], bool]]]) -> bool:
        """The rules may break a tie between doubtful readings. If they cannot, a person does."""
        close = [way for way in legal if names.is_close(piece, way[0], legal[0][0])]
        # People pay little over the price, so the dearest name that is paid for is the likeliest.
        card, store = max(close, key=lambda way: 0 if is_crystal(way[0]) else rank(way[0]))
        read = piece.name
        piece.name = card
        if not store():
            piece.name = read
            return False
        if len(legal) > 1 or piece.confidence < 2 * names.RIVAL:
            self._watch.remarks.keep(self._names.ask(piece, [card, *dict(legal)]))
        return True

    def _remark(self, piece: Piece, why: Foul) -> Remark:
        watch, card, seat = self._watch, piece.name, why.move.seat
        player, rule = watch.state.player(seat), why.refusal.rule
        if rule == "W5" and self._may_yet_be_paid(piece, seat):
            return self._unpaid(piece, why)
        if rule == "W11" and not self._orbs.lies_on(piece) and watch.state.phase != "closing":
            text = f"Lay {shown(card)} partly on its target."
            return waiting(f"aim-{piece.number}", text, None, piece)
        if rule == "W9" and self._may_yet_return(piece) and player.crystals:
            text = f"{{{seat}}}: pick up a Crystal for {shown(card)}."
            return waiting(f"return-{piece.number}", text, seat, piece)
        return foul(piece, seat, why.refusal, partial(self._stand, piece, why))

    def _may_yet_be_paid(self, piece: Piece, seat: Seat) -> bool:
        state, wishes = self._watch.state, self._watch.desk.wishes
        if seat == state.active and wishes.end:
            return False
        crystal_to_come = seat == state.active and not state.crystal_played
        payers = SEATS if is_orb(piece.name) else (seat,)
        most = max(state.player(payer).mana_ready for payer in payers)
        return crystal_to_come or most >= rank(piece.name)

    def _may_yet_return(self, piece: Piece) -> bool:
        watch = self._watch
        high = rank(piece.name) >= HIGH_CRYSTAL and not watch.state.crystal_played
        return high and watch.now - max(watch.desk.stirred, piece.came) < RETURN_SECONDS

    def _unpaid(self, piece: Piece, why: Foul) -> Remark:
        seat, card = why.move.seat, action_of(why.move).card
        short = max(rank(card) - paying.unspent(self._watch.run, seat), 1)
        text = f"{shown(card)} needs {short} more mana."
        return waiting(f"unpaid-{piece.number}", text, seat, piece)

    def _stand(self, piece: Piece, why: Foul) -> None:
        watch, seat = self._watch, why.move.seat
        action = action_of(why.move)
        if action.cards != (piece.name,):
            verb = "crystal" if is_crystal(piece.name) else "summon"
            action = moves.Action(piece.owner, verb, (piece.name,))
        run = watch.run.then(replace(replace(action, pay=()).move, stands=True))
        watch.layout.count(piece, seat)
        watch.store(run)

    def _pay_with_unstraightened(self, piece: Piece, why: Foul) -> bool:
        """A Crystal that was never straightened, or is covered, may have paid after all."""
        watch, seat = self._watch, why.move.seat
        ready = (p for p, used in watch.layout.table(watch.state, seat) if not used)
        hidden = [p.name for p in ready if is_crystal(p.name) and (p.sideways or p.under or p.gone)]
        if not hidden or sum(map(rank, hidden)) + paying.unspent(watch.run, seat) < rank(
            piece.name
        ):
            return False
        with suppress(Foul):
            return watch.store(watch.run.then(moves.exhaust(seat, hidden)))
        return False

    def _is_a_double(self, piece: Piece) -> bool:
        """Whether this is a second reading of a card, such as its far corner or its picture."""
        layout = self._watch.layout
        others = (p for p in layout.counted if p.in_play and not p.under and not piece.pile)
        if piece.confidence < SURE and any(
            overlap(piece.sighting, p.sighting) > 0.75 for p in others
        ):
            return True
        twin = layout.piece(piece.owner, piece.name)
        if not twin or not twin.in_play or piece.pile or is_orb(piece.name):
            return False
        return len(names.likely_names(piece)) == 1 and (
            distance(twin.sighting, piece.sighting) < 110 or not names.is_clear(piece)
        )
