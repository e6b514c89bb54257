"""Moves made on a phone, with the same chances to answer as at the table."""

from collections.abc import Sequence
from contextlib import suppress

from companion.errors import Conflict
from companion.games.wizards_war import steps
from companion.games.wizards_war.desk import Desk
from companion.matches.match import Foul
from rules.moves import CORRECT, Move, Seat
from rules.playing_cards import shown
from rules.wizards_war import drafts

_LEAVE_THE_STACK = ("exhaust", "orb", "concede", "end", CORRECT)


def propose(desk: Desk, move: Move) -> None:
    """Play a move, or hold it if the other player must speak first."""
    _let_opponent_answer(desk, move)
    run, state = desk.run("phone"), desk.state
    if move.verb == "end" and move.seat == state.active and not move.stands:
        desk.wishes.end |= state.fight_owed or bool(desk.attack_draft())
        if desk.wishes.end:
            desk.carry_on("phone")
            return
    try:
        after = run.then(move)
    except Foul:
        late = move.verb == "orb" and steps.before_step(run, move.seat)
        with suppress(Foul):
            if late and desk.take(late.then(move)):
                return
        raise
    if move.verb == "fight" and desk.waits(run) and desk.could_answer(state.defender):
        desk.wishes.fight = True
        return
    desk.take(after)
    desk.carry_on("phone")


def draft(desk: Desk, seat: Seat) -> tuple[str, ...]:
    if seat == desk.state.active:
        return drafts.attack_picks(desk.attack_draft())
    return drafts.block_picks(steps.grouped(desk.block_draft()))


def changes_draft(desk: Desk, seat: Seat, picks: Sequence[str]) -> bool:
    shared = not picks or picks[0].startswith(("attack ", "block "))
    return shared and tuple(picks) != draft(desk, seat)


def redraft(desk: Desk, seat: Seat, picks: Sequence[str]) -> None:
    state, wishes = desk.state, desk.wishes
    if seat == state.active and not state.attack:
        wishes.attackers = list(drafts.drafted_attack(picks))
    elif seat == state.defender and state.blocks is None:
        blocks = drafts.drafted_blocks(picks)
        wishes.blockers = {card: attacker for attacker, by in blocks for card in by}


def _let_opponent_answer(desk: Desk, move: Move) -> None:
    """W12: a move that resolves the stack must not rush one's own Orb past the opponent."""
    state = desk.state
    if not state.stack or state.awaited == move.seat or move.stands:
        return
    if move.verb not in _LEAVE_THE_STACK and desk.could_answer(state.awaited):
        orb = shown(state.stack[-1].card)
        name = desk.match.setup.name(state.awaited)
        raise Conflict(f"{name} may answer {orb} first, or press NEXT to let it resolve.")
