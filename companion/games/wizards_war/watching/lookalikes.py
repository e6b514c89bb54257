"""A reader can be sure, and wrong, between ♣ and ♠ or ♥ and ♦. How a card is used can tell.

Such a guess goes against a clear reading, so the players are asked about it.
"""

from companion.following.piece import Piece
from companion.following.places import distance, overlap
from companion.games.wizards_war import paying
from companion.games.wizards_war.watching import plays
from companion.games.wizards_war.watching.layout import twin
from companion.games.wizards_war.watching.watch import Watch
from rules.playing_cards import Card, rank
from rules.seats import other
from rules.wizards_war.cards import is_crystal, is_dragon, is_golem, is_orb
from rules.wizards_war.state import HIGH_CRYSTAL

SAME_PLACE_MM = 15
SURE = 0.97
MEANT = 0.2
"""The least overlap that cannot be mere untidiness."""


def suggested(watch: Watch, piece: Piece) -> Card | None:
    """Return a piece's twin, if it is being used as only the twin could be."""
    card, seat, state = piece.name, piece.owner, watch.state
    if piece.pinned:
        return None
    unspent = paying.unspent(watch.run, seat)
    beneath = _beneath(watch, piece, MEANT)
    if is_orb(card):
        aimed = any(p.owner != seat or is_orb(p.name) for p in _beneath(watch, piece, 0.04))
        answering = paying.unspent(watch.run, other(seat)) >= rank(card) > unspent
        used_so = not (beneath or aimed or answering)
    elif is_dragon(card):
        foe_pays = paying.unspent(watch.run, other(seat)) >= rank(card)
        used_so = any(is_orb(p.name) or foe_pays for p in beneath)
    elif is_golem(card):
        used_so = piece.sideways and unspent < rank(card) and not state.attack
    else:
        paid = unspent >= rank(card) and not plays.leftover(watch, seat)
        used_so = paid and state.crystal_played and watch.layout.stirred > piece.came
    return twin(card) if used_so else None


def vanished_for(watch: Watch, piece: Piece) -> Piece | None:
    """Return a like card in play that vanished just as this one came, and so may be this one."""
    layout, state, card = watch.layout, watch.state, piece.name
    high = is_crystal(card) and rank(card) >= HIGH_CRYSTAL
    may_return = high and (piece.owner != state.active or not state.crystal_played)
    for old, _ in (*layout.table(state, "A"), *layout.table(state, "B")):
        together = old.gone is not None and abs(old.gone - piece.came) < 1.5
        covered = layout.is_replaced(old, piece) and not is_orb(card)
        alike = old.name[:-1] == card[:-1] or card[-1] in (old.name[-1], twin(old.name)[-1])
        returned = may_return and is_crystal(old.name)
        near = distance(old.sighting, piece.sighting) < SAME_PLACE_MM
        # Only a blocker goes far, and then a sure reading would hardly be so wrong.
        slid = piece.confidence < SURE and old.owner == state.defender and not is_crystal(old.name)
        if (together or covered) and alike and (near or slid) and not (old.pile or returned):
            return old
    return None


def is_aimed(watch: Watch, piece: Piece) -> bool:
    """Whether a card lies on a Monster or an Orb as if on purpose."""
    return bool(_beneath(watch, piece, MEANT))


def _beneath(watch: Watch, piece: Piece, share: float) -> list[Piece]:
    others = (p for p in watch.layout.counted if p.in_play and p is not piece)
    targets = (p for p in others if not is_crystal(p.name) and p.moved <= piece.moved)
    return [p for p in targets if overlap(piece.sighting, p.sighting) > share]
