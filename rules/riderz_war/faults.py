"""What the checks share. A check yields each fault of a move, the most telling first."""

from collections.abc import Generator, Iterator

from rules import Refusal, Seat
from rules.riderz_war.state import HAND_LIMIT, Creature, State

Faults = Iterator[Refusal]


class Impossible(Refusal):
    """A fault that the players cannot let stand. A check is never resumed after one."""


def own_creature(
    state: State, seat: Seat, place: str, rule: str
) -> Generator[Refusal, None, Creature]:
    creature = state.at(place)
    while not creature or creature.side != seat:
        yield Impossible(rule, f"You have no creature at {place}.", "Choose one of your own.")
    return creature


def owed_first(state: State, kind: type[Refusal] = Refusal) -> Refusal:
    """Say what the match is waiting for."""
    who = f"{{{state.awaited}}}"
    if state.triggers:
        return kind("R20", f"{who} must aim {state.triggers[0].card} first.", "Wait for that.")
    rule, owed = {
        "block": ("R24", "may block"),
        "rush": ("R25", "may rush or pass"),
        "damage": ("R26", "must say which blocker is hurt"),
        "shield": ("R27", "must take the broken Shield"),
        "end": ("R30", f"must discard down to {HAND_LIMIT}"),
    }.get(state.phase, ("R6", "must end their turn"))
    return kind(rule, f"{who} {owed} first.", "Wait for that.")
