"""A new card on a discard pile: a discard, an Orb that went straight there, or a misreading."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.following.piece import Piece
from companion.following.remarks import foul, waiting
from companion.games.wizards_war import paying, steps
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching import names, plays
from companion.games.wizards_war.watching.layout import twin
from companion.games.wizards_war.watching.names import Names
from companion.games.wizards_war.watching.orbs import Orbs
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from rules.moves import Seat
from rules.playing_cards import UNSEEN, Card, rank, shown
from rules.wizards_war import checks, moves
from rules.wizards_war.cards import is_monster, is_orb

SURE = 0.95
"""A pile is hard to read, so less than this is no ground for a foul."""


class Piles:
    def __init__(
        self, watch: Watch, orbs: Orbs, naming: Names, make_way: Callable[[Piece], bool]
    ) -> None:
        self._watch, self._orbs, self._names = watch, orbs, naming
        self._make_way = make_way

    def follow(self, piece: Piece) -> bool:
        """Write down what a card on a pile shows, and return whether there was anything."""
        watch, seat, card = self._watch, piece.pile or piece.owner, piece.name
        pile = watch.state.player(seat).discard
        if any(name in pile for name in names.likely_names(piece)):
            return False
        if self._is_one_of_the_dead(piece, seat):
            return True
        if self._peeks_out(piece) and not (watch.desk.wishes.end or self._orbs.lies_on(piece)):
            return False
        paid = is_orb(card) and paying.unspent(watch.run, seat) >= rank(card)
        aimed = is_orb(card) and bool(self._orbs.lies_on(piece))
        closing = watch.desk.wishes.end and seat == watch.state.active
        meant = aimed or (paid and not closing and not plays.leftover(watch, seat))
        if not meant and self._discard(piece, seat):
            return True
        if is_orb(card):
            with suppress(Foul):
                return self._orbs.store(piece, self._orbs.cast(piece, card))
        if not aimed and (self._discard(piece, seat) or self._make_way(piece)):
            return True
        self._remark(piece, seat, aimed=aimed)
        return False

    def reconsider(self) -> bool:
        """A discarded Orb that is then paid for was cast after all."""
        watch, run = self._watch, self._watch.run
        if run.state.phase != "closing" or watch.desk.wishes.end:
            return False
        for position in run.find("discard", since=run.turn_start):
            seat, card = run.action(position).seat, run.action(position).card
            paid_since = any(run.find("exhaust", since=position))
            paid = paid_since and is_orb(card) and paying.unspent(run, seat) >= rank(card)
            if paid and run.is_guess(position):
                with suppress(Foul):
                    return watch.store(run.replacing(position))
        return False

    def _discard(self, piece: Piece, seat: Seat) -> bool:
        watch = self._watch
        for attempt in (self._name_unseen, self._close):
            with suppress(Foul):
                if run := attempt(seat, piece.name):
                    watch.layout.count(piece, seat)
                    watch.store(run)
                    if len(names.likely_names(piece)) > 1:
                        watch.remarks.keep(self._names.ask(piece))
                    return True
        return False

    def _close(self, seat: Seat, card: Card) -> Run | None:
        watch, desk = self._watch, self._watch.desk
        run = steps.fight(steps.declare_attack(watch.run, desk.wishes.attackers), desk.wishes.pairs)
        if seat != run.state.active or run.state.winner:
            return None
        return desk.before_end(run).then(moves.discard(seat, [card]))

    def _name_unseen(self, seat: Seat, card: Card) -> Run | None:
        """Name a discard that came only after the other player had begun."""
        run = self._watch.run
        for position in run.find("discard", since=run.last_turn_start):
            cards = list(run.action(position).cards)
            if run.action(position).seat == seat and UNSEEN in cards:
                cards[cards.index(UNSEEN)] = card
                return run.replacing(position, moves.discard(seat, cards))
        return None

    def _is_one_of_the_dead(self, piece: Piece, seat: Seat) -> bool:
        """Whether this is a like card that left the table just now, and never reached a pile."""
        layout = self._watch.layout
        for old, card in layout.counted.items():
            lost = old.gone is not None and not old.pile and abs(old.gone - piece.came) < 3
            alike = card[:-1] == piece.name[:-1] or card[-1] == piece.name[-1]
            mortal = is_monster(card) or is_orb(card)
            if lost and mortal and old.owner == seat and (alike or not names.is_clear(piece)):
                layout.tracker.merge(old, piece)
                return True
        return False

    def _peeks_out(self, piece: Piece) -> bool:
        """Whether this may be an old card of the pile, misread now that another lies on it."""
        pile = (p for p in self._watch.layout.pieces if p.pile == piece.pile and p is not piece)
        buried = twin(piece.name) in self._watch.state.player(piece.pile or piece.owner).discard
        doubtful = piece.confidence < SURE or buried
        return doubtful and any(abs(p.moved - piece.came) < 1 for p in pile)

    def _remark(self, piece: Piece, seat: Seat, *, aimed: bool) -> None:
        watch, card = self._watch, piece.name
        short = rank(card) - paying.unspent(watch.run, seat)
        payable = is_orb(card) and watch.state.player(seat).mana_ready >= rank(card)
        refusal = checks.why_not_discard(watch.state, seat, [card])
        if short > 0 and (aimed or (payable and checks.targets(watch.state))):
            text = f"{shown(card)} needs {short} more mana."
            watch.said.append(waiting(f"unpaid-{piece.number}", text, seat, piece))
        elif refusal and piece.confidence >= SURE:
            watch.said.append(foul(piece, seat, refusal, partial(self._let_stand, seat, card)))

    def _let_stand(self, seat: Seat, card: Card) -> None:
        self._watch.store(self._watch.run.then(replace(moves.discard(seat, [card]), stands=True)))
