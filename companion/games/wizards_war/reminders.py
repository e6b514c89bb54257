"""What the table says about keys that are waiting for something."""

from collections.abc import Iterator

from companion.games.wizards_war import paying, steps
from companion.games.wizards_war.desk import Desk
from companion.games.wizards_war.run import Run
from companion.table.notices import Choice, Notice
from rules.moves import Seat
from rules.playing_cards import shown
from rules.seats import SEATS
from rules.wizards_war.referee import resolved
from rules.wizards_war.state import EXTRA_CARD_COST, HAND_LIMIT
from rules.words import counted

END_ASKED = "end-asked"
LATE_ORBS = {f"late-orb-{seat}": seat for seat in SEATS}


def reminders(desk: Desk) -> Iterator[Notice]:
    state, wishes, run = desk.state, desk.wishes, desk.run("key")
    active, defender = state.active, state.defender
    if wishes.extra:
        short = EXTRA_CARD_COST - paying.unspent(run, active)
        yield Notice("extra", "waiting", f"The extra card needs {short} more mana.", active)
    if (wishes.fight or wishes.end) and desk.waits(run):
        blocking = resolved(state).blocks_owed and not desk.is_lethal(run)
        text = "block, or press NEXT." if blocking else "answer, or press NEXT to take the hit."
        yield Notice("defender", "waiting", f"{{{defender}}}: {text}", defender)
    elif wishes.end and not desk.unfinished and state.player(active).hand > HAND_LIMIT:
        cards = counted(state.player(active).hand - HAND_LIMIT, "card")
        text = f"{{{active}}}: put {cards} from your hand on the discard pile."
        yield Notice("discard", "waiting", text, active)
    if wishes.blocker:
        text = f"{{{defender}}}: key in the attacker that {shown(wishes.blocker)} blocks."
        yield Notice("blocker", "waiting", text, defender)
    if wishes.end_asked and not wishes.end:
        choices = (Choice("end", "End my turn"), Choice("wait", "Not yet"))
        text = f"{{{defender}}} asks {{{active}}} to end the turn."
        yield Notice(END_ASKED, "question", text, active, choices=choices, private=True)
    for name, seat in LATE_ORBS.items():
        if reopened(desk, seat) is not None:
            text = f"{{{seat}}} may still cast an Orb, if nobody has drawn or taken a Shield."
            back = (Choice("back", "Step back for my Orb"),)
            yield Notice(name, "offer", text, seat, choices=back, private=True)


def answer_end_asked(desk: Desk, *, ends: bool) -> None:
    desk.wishes.end_asked = False
    desk.wishes.end |= ends


def reopened(desk: Desk, seat: Seat) -> Run | None:
    """Return the match before the other player's last step, if an Orb could be cast there."""
    before = steps.before_step(desk.run("key"), seat)
    if before is None:
        return None
    state = before.state
    player = state.player(seat)
    has_target = state.stack or state.a.monsters or state.b.monsters
    return before if has_target and player.hand and player.mana_ready else None
