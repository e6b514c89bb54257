"""The cards as they lie, set beside the match as it stands."""

from collections.abc import Iterator

from companion.following.decks import Decks
from companion.following.piece import Piece
from companion.following.places import half, overlap, pile_strip, turn_between
from companion.following.tracker import Tracker
from companion.games.wizards_war.run import Run
from rules.moves import Seat
from rules.playing_cards import DECK, Card
from rules.seats import SEATS
from rules.wizards_war.cards import is_crystal, is_orb
from rules.wizards_war.state import State, Target
from vision.sighting import MatView

LEFT_SECONDS = 1.0
"""How long a card must be off a clear table to have left it. Under a hand it takes longer."""
LEFT_UNDER_HAND_SECONDS = 4.0
LAID_SIDEWAYS = 45
"""A Crystal first seen this far from upright was laid and turned in one go."""


class Layout:
    """How a card lies is kept apart from whether it is exhausted."""

    def __init__(self) -> None:
        self.tracker = Tracker(twin)
        self.now = 0.0
        self.counted: dict[Piece, Card] = {}
        """The pieces that the match knows or knew, with the names it has for them."""
        self.spent: set[Piece] = set()
        """Those whose lying sideways is already in the match, or is to be overlooked."""
        self.disputed: set[Piece] = set()
        """Those that a person has overruled. They show nothing until they agree again."""
        self.ignored: set[Piece] = set()
        """Those that are taken to be no card of the match at all."""
        self.shields = dict.fromkeys(SEATS, 0)
        self.decks = Decks()
        self.stirred = 0.0
        """When a card last changed."""

    def see(self, view: MatView) -> bool:
        """Take in a view, and return whether any card lies differently."""
        known = tuple(s for s in view.sightings if s.card is None or s.card in DECK)
        view = MatView(view.time, view.width, view.height, known, view.hidden)
        changed = self.tracker.see(view)
        self.decks.see(view, self.pieces)
        if changed:
            self.stirred = self.now
            backs = (seen for seen in view.sightings if seen.card is None)
            halves = [half(view, seen) for seen in backs if not pile_strip(view, seen)]
            self.shields = {seat: halves.count(seat) for seat in SEATS}
        return changed

    @property
    def pieces(self) -> list[Piece]:
        return self.tracker.pieces

    def piece(self, seat: Seat, card: Card) -> Piece | None:
        """Return the piece that a card of the match is, unless it is disputed or was never seen."""
        for piece, name in self.counted.items():
            if name == card and piece.owner == seat and piece not in self.disputed:
                return piece
        return None

    def table(self, state: State, seat: Seat) -> Iterator[tuple[Piece, bool]]:
        """Yield the pieces of a seat's Crystals and Monsters, and whether each is exhausted."""
        own = {c: p for p, c in self.counted.items() if p.owner == seat and p not in self.disputed}
        for lying in state.player(seat).table:
            if piece := own.get(lying.card):
                yield piece, lying.exhausted

    def newcomers(self) -> list[Piece]:
        """Return the pieces that the match has no place for yet, as they were laid."""
        fresh = (p for p in self.pieces if p not in self.counted and p not in self.disputed)
        present = (piece for piece in fresh if piece.gone is None and piece not in self.ignored)
        return sorted(present, key=lambda piece: (piece.came, not is_crystal(piece.name)))

    def turned(self, state: State, seat: Seat) -> list[Piece]:
        """Return the ready cards that have been turned sideways, in that order."""
        ready = (piece for piece, exhausted in self.table(state, seat) if not exhausted)
        turned = (p for p in ready if p.in_play and p.sideways and p not in self.spent)
        return sorted(turned, key=lambda piece: piece.turned)

    def straightened(self, state: State, seat: Seat) -> list[Piece]:
        """Return the exhausted cards that were turned sideways and have been turned back."""
        used = (piece for piece, exhausted in self.table(state, seat) if exhausted)
        return [p for p in used if p in self.spent and p.in_play and not p.sideways]

    def still_sideways(self, state: State, seat: Seat) -> list[Piece]:
        return [p for p, _ in self.table(state, seat) if p in self.spent and p.sideways]

    def has_left(self, piece: Piece) -> bool:
        """Whether a card is on a pile, or has been off the mat for longer than a slide takes."""
        if piece.pile or piece.gone is None:
            return bool(piece.pile)
        settled = self.tracker.view.settled
        return self.now - piece.gone >= (LEFT_SECONDS if settled else LEFT_UNDER_HAND_SECONDS)

    def is_replaced(self, piece: Piece, by: Piece) -> bool:
        """Whether a new card lies so squarely on an old one's place that it must have gone."""
        return by in piece.under and overlap(piece.sighting, by.sighting) > 0.6

    def count(self, piece: Piece, seat: Seat) -> None:
        """Note that a piece is the match's card of that name and seat."""
        twins = [p for p, name in self.counted.items() if (p.owner, name) == (seat, piece.name)]
        for twin in twins:
            self.forget(twin)
        piece.owner = seat
        self.counted[piece] = piece.name
        if is_crystal(piece.name):
            _square_up(piece)

    def forget(self, piece: Piece) -> None:
        self.counted.pop(piece, None)
        self.spent.discard(piece)

    def bind(self, run: Run) -> None:
        """Pair pieces with the match's cards, so that a move made by phone counts once."""
        state = run.state
        for piece in list(self.counted):
            if piece.under and is_crystal(piece.name) and not self.is_held(state, piece):
                # It was not covered after all: it went back to the hand.
                piece.gone, piece.under = self.now, []
            put_away = piece.pile and self.counted[piece] in state.player(piece.owner).discard
            if not self.is_held(state, piece) and (put_away or self._is_long_gone(piece)):
                self.forget(piece)
                piece.owner = piece.pile or piece.owner
        for piece in self.pieces:
            if piece.gone is None and piece not in self.counted:
                self._adopt(run, piece)
        self.ignored = {piece for piece in self.ignored if piece.gone is None}
        self.disputed = {piece for piece in self.disputed if not self.agrees(state, piece)}
        for piece, card in self.counted.items():
            lying = state.player(piece.owner).find(card)
            if lying and lying.exhausted == piece.sideways:
                (self.spent.add if piece.sideways else self.spent.discard)(piece)

    def is_held(self, state: State, piece: Piece) -> bool:
        """Whether the match has a piece's card on the table or the stack."""
        card = self.counted.get(piece, "")
        return bool(state.player(piece.owner).find(card)) or card in state.orbs(piece.owner)

    def agrees(self, state: State, piece: Piece) -> bool:
        """Whether a piece is where the match has it."""
        if self.is_held(state, piece):
            return piece.in_play
        if piece.pile and piece.gone is None:
            return piece.name in state.player(piece.pile).discard
        return piece.gone is not None

    def overrule(self, state: State, pieces: list[Piece]) -> None:
        """Take the match's word over the table's, for all that these pieces show so far."""
        self.disputed |= {piece for piece in pieces if not self.agrees(state, piece)}
        self.spent = {piece for piece in self.counted if piece.sideways}

    def _is_long_gone(self, piece: Piece) -> bool:
        return piece.gone is not None and self.now - piece.gone > 2 * LEFT_SECONDS

    def _adopt(self, run: Run, piece: Piece) -> None:
        card, state = piece.name, run.state
        seats = [piece.pile] if piece.pile else SEATS if is_orb(card) else [piece.owner]
        for seat in seats:
            twins = [p for p, name in self.counted.items() if (p.owner, name) == (seat, card)]
            if any(twin.in_play and not (twin.under and piece.pile) for twin in twins):
                continue
            lying = state.player(seat).find(card)
            held = lying or card in state.orbs(seat)
            if held or (not twins and not piece.pile and Target(seat, card) in _tapped_in(run)):
                self.count(piece, seat)
                _square_up(piece)
                return


def twin(card: Card) -> Card:
    """Return the other card of the same rank and colour."""
    return card.translate(str.maketrans("CSHD", "SCDH"))


def _square_up(piece: Piece) -> None:
    if turn_between(piece.ready_angle, 0) >= LAID_SIDEWAYS:
        piece.ready_angle = 0


def _tapped_in(run: Run) -> Iterator[Target]:
    """Yield the cards lately played without the camera, which may be laid only afterwards."""
    for position in run.find("crystal", "summon", "orb", since=run.last_turn_start):
        if run.played(position).source != "camera":
            yield Target(run.action(position).seat, run.action(position).card)
