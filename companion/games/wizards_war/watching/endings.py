"""What the camera never decides alone: who has won, and how to go on when it is lost."""

from collections.abc import Callable, Iterator, Mapping

from companion.following.remarks import Remark, question
from companion.games.wizards_war import steps
from companion.games.wizards_war.watching.follower import WarFollower
from companion.games.wizards_war.watching.reading import Reading
from companion.table.notices import Choice, Field, Notice
from rules.moves import Move
from rules.seats import SEATS, other
from rules.wizards_war import moves
from rules.wizards_war.cards import is_orb
from rules.wizards_war.corrections import RANGES, Clause, correct, restate
from rules.wizards_war.state import State

AS_IT_LIES = "as-it-lies"
SWEPT_SECONDS = 3.0
HIT_SECONDS = 12.0
"""How long an attack that would win may lie untouched before the table asks."""
_TAKE = {"take": "Take the table as it lies"}


def last_hit(follower: WarFollower, now: float, *, final: bool = False) -> Iterator[Remark]:
    """Ask about an end of the match that the cards suggest, but cannot show."""
    desk = follower.desk
    if desk.state.winner:
        return
    still = final or now - desk.stirred > HIT_SECONDS
    end = (
        follower.best if follower.best.state.winner else _winning(follower.best) if still else None
    )
    if end and end.state.winner:
        hit = end.state.reason == "direct-hit"
        text = "Did the last attack hit {}?" if hit else "Has {} run out of cards?"
        text = text.format(f"{{{other(end.state.winner)}}}")
        yield question(
            f"last-{end.turn}",
            text,
            {"yes": f"Yes: {{{end.state.winner}}} won"},
            lambda *_: _confirm(follower, end),
        )


def conclude(follower: WarFollower, now: float) -> None:
    best = follower.best
    if end := best if best.state.winner else _winning(best):
        _confirm(follower, end)
    elif best.desk.wishes.end:
        follower.set_watching(now, watching=False)


def is_swept(follower: WarFollower) -> bool:
    """Whether a table that had cards on it has none."""
    state = follower.best.state
    had = len(state.a.table) + len(state.b.table) >= 2 and bool(follower.best.places)
    return had and all(spot.on_pile for spot in follower.evidence.spots)


def why_swept(follower: WarFollower, now: float, pause: Callable[[], None]) -> Iterator[Remark]:
    if now - follower.best.desk.stirred < SWEPT_SECONDS:
        return
    choices = {"paused": "Paused", **{seat: f"{{{seat}}} conceded" for seat in SEATS}}
    end = follower.best if follower.best.state.winner else _winning(follower.best)
    if end:
        choices = {"finished": f"Finished: {{{end.state.winner}}} won", **choices}
    else:
        choices |= {f"{other(seat)} lost": f"Finished: {{{seat}}} won" for seat in SEATS}

    def settle(choice: str, _: Mapping[str, str]) -> None:
        if choice == "paused":
            pause()
        elif end and choice == "finished":
            _confirm(follower, end)
        else:
            conceded = follower.desk.run("phone").then(moves.concede(choice[0]))
            follower.go_on_from(follower.best.branch(0, conceded))

    text = "The table is clear. Is the match finished, conceded or paused?"
    yield question("swept", text, choices, settle)


def lost(follower: WarFollower) -> Remark:
    text = "The table has lost track of the match. Check these, and play on from the cards."
    fields = _counts(follower.desk.state)
    return question(
        "lost", text, _TAKE, lambda _, values: take_as_it_lies(follower, values), fields=fields
    )


def as_it_lies_offer(state: State) -> Notice:
    text = "Take the table as it lies. The camera cannot see these, so check them first."
    choices = tuple(Choice(*each) for each in _TAKE.items())
    return Notice(AS_IT_LIES, "offer", text, choices=choices, fields=_counts(state))


def take_as_it_lies(follower: WarFollower, values: Mapping[str, str]) -> None:
    """Correct the match to what lies on the table, with the counts that the players gave."""
    desk, lines = follower.desk.copy(), []
    for seat in SEATS:
        lying = {
            target.card: place.sideways
            for target, place in follower.best.places.items()
            if target.seat == seat
            and not (place.piled or place.gone == "lifted" or is_orb(target.card))
        }
        counts = [Clause(c, number=int(values[f"{c}-{seat}"])) for c in ("hand", "shields")]
        if orbs := desk.state.orbs(seat):
            lines.append(correct(seat, Clause("move", orbs, word="discard")))
        table = restate(seat, lying, (card for card, sideways in lying.items() if sideways))
        rest = correct(seat, *counts, Clause("mana", number=0))
        lines.append(Move(seat, table.verb, (*table.words, ",", *rest.words)))
    turn = correct(values["turn"], Clause("turn"), Clause("phase", word="play"))
    desk.take(desk.run("phone").then(*lines, turn))
    follower.start_from(type(desk)(desk.match, desk.now), mended=False)


def _counts(state: State) -> tuple[Field, ...]:
    turn = tuple(Choice(seat, f"{{{seat}}}") for seat in SEATS)
    fields = [Field("turn", "Whose turn is it?", state.active, turn)]
    for seat in SEATS:
        for count, label in (("hand", "cards in hand"), ("shields", "Shields")):
            value, (low, high) = getattr(state.player(seat), count), RANGES[count]
            fields.append(
                Field(f"{count}-{seat}", f"{{{seat}}}'s {label}", str(value), (), low, high)
            )
    return tuple(fields)


def _winning(h: Reading) -> Reading | None:
    """Return the reading with its attack fought, if that would win."""
    run = steps.declare_attack(h.run, h.desk.wishes.attackers)
    return h.branch(0, steps.fight(run, h.desk.wishes.pairs)) if h.desk.is_lethal(run) else None


def _confirm(follower: WarFollower, end: Reading) -> None:
    """Make the last move a person's own, so that the result is no guess."""
    run = end.desk.run("phone")
    last = run.length - 1
    follower.go_on_from(end.branch(0, run.cut(last).then(run.played(last).move)))
