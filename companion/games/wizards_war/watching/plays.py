"""Crystals and Monsters that are laid, Crystals that are turned, and either taken back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.following.piece import Piece
from companion.games.wizards_war import paying
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from rules.moves import Seat
from rules.playing_cards import Card, rank
from rules.seats import SEATS
from rules.wizards_war import moves
from rules.wizards_war.cards import is_crystal, is_orb
from rules.wizards_war.moves import Action
from rules.wizards_war.state import HIGH_CRYSTAL

PLAYS = ("crystal", "summon", "orb")
GLIMPSE_SECONDS = 2.5
"""A card that leaves this soon was only being thought about."""


def turn_crystals(watch: Watch) -> bool:
    """Exhaust the Crystals that were turned, and ready those turned back before they paid."""
    state, layout = watch.state, watch.layout
    for seat in SEATS:
        if cards := [p.name for p in layout.turned(state, seat) if is_crystal(p.name)]:
            return watch.store(watch.run.then(moves.exhaust(seat, cards)))
        for piece in layout.straightened(state, seat):
            unused = piece.name in paying.loose(watch.run, seat)
            if is_crystal(piece.name) and (unused or seat == state.active):
                with suppress(Foul):
                    if watch.store(paying.without(watch.run, seat, piece.name)):
                        return True
    return False


def lay(watch: Watch, piece: Piece, card: Card) -> Run:
    """Return the match with a Crystal or Monster played. Raises `Foul`."""
    if is_crystal(card):
        move = moves.crystal(piece.owner, card, picked_up(watch, piece, card))
        return in_order(watch, watch.run, piece, lambda run, at: run.inserting(at, move))
    action = Action(piece.owner, "summon", (card,))
    return in_order(watch, watch.run, piece, lambda run, at: paying.buy(run, action, at))


def in_order(watch: Watch, run: Run, piece: Piece, add: Callable[[Run, int], Run]) -> Run:
    """Add a play before those that began after it, if that is legal, or else at the end."""
    later = (p for p in range(run.turn_start, run.length) if _began(watch, run, p) > piece.came)
    position = next(later, run.length)
    if position < run.length:
        try:
            return add(run, position)
        except Foul as foul:
            with suppress(Foul):
                return add(run, run.length)
            if foul.refusal.rule == "W5":
                raise
    return add(run, run.length)


def picked_up(watch: Watch, piece: Piece, card: Card) -> Card | None:
    """Return the Crystal that went back to the hand for a high one, if any has."""
    if rank(card) < HIGH_CRYSTAL:
        return None
    crystals = [p for p, _ in watch.layout.table(watch.state, piece.owner) if is_crystal(p.name)]
    gone = [p for p in crystals if p.gone is not None or watch.layout.is_replaced(p, piece)]
    if not gone and watch.now - piece.came > 3:
        gone = [p for p in crystals if p.under]
    newest = max(gone, key=lambda p: p.gone or watch.now, default=None)
    return newest.name if newest else None


def take_back(watch: Watch) -> bool:
    """Drop a play whose card has gone back to the hand."""
    run = watch.run
    for position in run.find(*PLAYS, since=run.last_turn_start):
        action = run.action(position)
        piece = watch.layout.piece(action.seat, action.card)
        lifted = piece and (piece.gone or piece.under)
        if piece and lifted and run.is_guess(position) and _is_taken_back(watch, position, piece):
            with suppress(Foul):
                without = paying.refund(run, position)
                watch.layout.forget(piece)
                return watch.store(without)
    return False


def return_another(watch: Watch) -> bool:
    """Follow a player who puts the returned Crystal back and picks up another."""
    run, layout = watch.run, watch.layout
    for position in run.find("crystal", since=run.turn_start):
        action = run.action(position)
        piece = layout.piece(action.seat, action.card)
        back = any(
            (p.owner, p.name) == (action.seat, action.returns) and p.in_play for p in layout.pieces
        )
        if piece and back and run.is_guess(position):
            returns = picked_up(watch, piece, action.card)
            with suppress(Foul):
                return watch.store(run.replacing(position, replace(action, returns=returns).move))
    return False


def leftover(watch: Watch, seat: Seat) -> bool:
    """Whether a seat's unspent Crystals were all turned before its last card was paid for."""
    run = watch.run
    bought = (p for p in run.find(*paying.COSTLY, since=run.turn_start))
    last = next((p for p in bought if run.action(p).seat == seat), None)
    pieces = (watch.layout.piece(seat, card) for card in paying.loose(run, seat))
    paid = watch.desk.stored_at(run.played(last)) if last is not None else None
    return paid is not None and all(piece and piece.turned <= paid for piece in pieces)


def _is_taken_back(watch: Watch, position: int, piece: Piece) -> bool:
    run, layout, seat = watch.run, watch.layout, piece.owner
    if piece.pile or not layout.is_held(watch.state, piece) or _is_being_swept(watch):
        return False
    if position < run.turn_start and (piece.gone or watch.now) > watch.desk.turn_began:
        return False
    others = [p for p in layout.newcomers() if p.in_play and _kind(p) == _kind(piece)]
    swapped = any(layout.is_replaced(piece, p) for p in others if not is_orb(p.name))
    if is_crystal(piece.name):
        return swapped or layout.has_left(piece) or (piece.gone is not None and bool(others))
    paid = [layout.piece(seat, card) for card in run.action(position).pay]
    refunded = any(p in layout.straightened(watch.state, seat) for p in paid)
    wanted = bool(others) and not watch.state.stack and not watch.state.attack
    glimpsed = not is_orb(piece.name) and (piece.gone or watch.now) - piece.came < GLIMPSE_SECONDS
    return swapped or (layout.has_left(piece) and (refunded or wanted or glimpsed))


def _kind(piece: Piece) -> tuple[bool, bool, Seat]:
    orb = is_orb(piece.name)
    return is_crystal(piece.name), orb, "" if orb else piece.owner


def _is_being_swept(watch: Watch) -> bool:
    table = (piece for seat in SEATS for piece, _ in watch.layout.table(watch.state, seat))
    return sum(piece.gone is not None and not piece.pile for piece in table) > 2


def _began(watch: Watch, run: Run, position: int) -> float:
    """Return when the table first showed a line. Exhausting fits in anywhere."""
    action, layout = run.action(position), watch.layout
    if action.verb in ("exhaust", "extra-draw", "skip-draw"):
        return float("-inf")
    piece = layout.piece(action.seat, action.card) if action.verb in PLAYS else None
    if piece and run.played(position).source == "camera":
        return piece.came
    return watch.desk.stored_at(run.played(position))
