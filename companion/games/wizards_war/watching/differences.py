"""What the players have still to do for the table to agree with the match, and the ways out."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from companion.following.piece import Piece
from companion.following.remarks import Remark, question, waiting
from companion.games.wizards_war.watching import names
from companion.games.wizards_war.watching.watch import Watch
from companion.matches.match import Foul
from companion.table.notices import Choice, Field, Notice
from rules.moves import Move, Seat
from rules.playing_cards import shown
from rules.seats import SEATS
from rules.wizards_war.cards import is_monster, is_orb
from rules.wizards_war.corrections import RANGES, Clause, correct, restate
from rules.wizards_war.state import State
from rules.words import counted

AS_IT_LIES = "as-it-lies"
SWEPT_SECONDS = 3.0


def differences(watch: Watch) -> Iterator[Remark]:
    state, layout = watch.state, watch.layout
    for piece in layout.pieces:
        if text := _wrong_with(watch, piece):
            seat = piece.owner
            yield waiting(f"differs-{piece.number}", f"{{{seat}}}: {text}", seat, piece)
    known = {(piece.owner, card) for piece, card in layout.counted.items()}
    for seat in SEATS:
        if unseen := [c.card for c in state.player(seat).table if (seat, c.card) not in known]:
            yield waiting(f"unseen-{seat}", f"{{{seat}}}: lay {shown(*unseen)} on the table.", seat)
        if stale := _to_straighten(watch, seat):
            yield waiting(f"stale-{seat}", f"{{{seat}}}: straighten {shown(*stale)}.", seat)
    if guard := watch.guard:
        owed = layout.shields[guard.seat] - state.player(guard.seat).shields
        if owed > 0 and layout.shields[guard.seat] <= guard.held:
            shields = "a Shield" if owed == 1 else counted(owed, "Shield")
            yield waiting("shield", f"{{{guard.seat}}}: pick up {shields}.", guard.seat)


def _wrong_with(watch: Watch, piece: Piece) -> str | None:
    state, layout = watch.state, watch.layout
    if piece not in layout.counted and piece not in layout.disputed:
        return None
    card, player = shown(piece.name), state.player(piece.owner)
    if layout.is_held(state, piece):
        if layout.has_left(piece):
            return f"{card} is still in play, so put it back on the table."
        turned_back = piece in layout.spent and not piece.sideways
        if turned_back and piece.owner == state.active:
            return f"{card} is exhausted, so turn it sideways."
        return None
    if layout.agrees(state, piece):
        return None
    if piece.name in player.discard:
        return f"put {card} on the discard pile."
    return f"take {card} back into your hand."


def _to_straighten(watch: Watch, seat: Seat) -> list[str]:
    table = watch.layout.table(watch.state, seat)
    ready = (piece for piece, exhausted in table if not exhausted and piece.in_play)
    return [piece.name for piece in ready if piece.sideways and piece in watch.layout.spent]


def follow_the_players(watch: Watch) -> bool:
    """Correct the match where play has gone on for a whole turn against it."""
    state, layout = watch.state, watch.layout
    for piece, card in layout.counted.items():
        if not is_monster(card) or piece in layout.disputed:
            continue
        held, seat = layout.is_held(state, piece), piece.owner
        if held and piece.pile and piece.moved < watch.desk.turn_began and _has_played(watch):
            return _correct(watch, piece, "discard", f"Was {{{seat}}}'s {shown(card)} destroyed?")
        dead = not held and piece.in_play and card in state.player(seat).discard
        attacking = piece.sideways and piece.turned > watch.desk.turn_began and seat == state.active
        if (
            dead
            and attacking
            and card in watch.run.before(watch.run.turn_start).player(seat).discard
        ):
            return _correct(watch, piece, "table", f"Is {{{seat}}}'s {shown(card)} still in play?")
    return False


def _has_played(watch: Watch) -> bool:
    return watch.run.length > watch.run.turn_start


def _correct(watch: Watch, piece: Piece, place: str, text: str) -> bool:
    move = correct(piece.owner, Clause("move", (piece.name,), word=place))

    def settle(choice: str, _: Mapping[str, str]) -> None:
        run = watch.run
        lines = [p for p in run.find("correct", since=0) if run.played(p).move == move]
        if choice == "no" and lines:
            watch.desk.store(run.replacing(lines[0]))
            watch.layout.count(piece, piece.owner)
            watch.layout.disputed.add(piece)

    with suppress(Foul):
        watch.store(watch.run.then(move))
        watch.layout.spent.discard(piece)
        choices = {"yes": "Yes", "no": "No"}
        watch.remarks.keep(question(f"place-{piece.number}", text, choices, settle, piece))
        return True
    return False


def is_swept(watch: Watch) -> bool:
    """Whether a table that had cards on it has none."""
    layout = watch.layout
    seen = sum(layout.is_held(watch.state, piece) for piece in layout.counted)
    return seen >= 2 and not any(piece.in_play for piece in layout.pieces)


def as_it_lies_offer(state: State) -> Notice:
    turn = tuple(Choice(seat, f"{{{seat}}}") for seat in SEATS)
    fields = [Field("turn", "Whose turn is it?", state.active, turn)]
    for seat in SEATS:
        for count, label in (("hand", "cards in hand"), ("shields", "Shields")):
            value, (low, high) = getattr(state.player(seat), count), RANGES[count]
            fields.append(
                Field(f"{count}-{seat}", f"{{{seat}}}'s {label}", str(value), (), low, high)
            )
    text = "Take the table as it lies. The camera cannot see these, so check them first."
    choices = (Choice("take", "Take the table as it lies"),)
    return Notice(AS_IT_LIES, "offer", text, choices=choices, fields=tuple(fields))


def as_it_lies(watch: Watch, values: Mapping[str, str]) -> list[Move]:
    """Return the corrections that make the match what lies on the table."""
    state, layout, lines = watch.state, watch.layout, []
    for seat in SEATS:
        lying = [p for p in layout.pieces if p.in_play and p not in layout.ignored]
        sure = (p for p in lying if p.confidence >= names.FAINT and not is_orb(p.name))
        cards = {piece.name: piece.sideways for piece in sure if piece.owner == seat}
        counts = [Clause(c, number=int(values[f"{c}-{seat}"])) for c in ("hand", "shields")]
        counts.append(Clause("mana", number=0))
        if orbs := state.orbs(seat):
            lines.append(correct(seat, Clause("move", orbs, word="discard")))
        table = restate(seat, cards, (card for card, sideways in cards.items() if sideways))
        lines.append(Move(seat, table.verb, (*table.words, ",", *correct(seat, *counts).words)))
    return [*lines, correct(values["turn"], Clause("turn"), Clause("phase", word="play"))]
