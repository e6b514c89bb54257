"""The tags of an encounter: `[Teams "AC BD"]` and `[Options "grid=16 health=30"]`."""

import re

from rules import Malformed, Setup
from rules.mtg_rpg.state import SEATS, Hero, Options, State
from rules.options import Chosen, GameOption
from rules.words import listed

OPTIONS = (
    GameOption("health", range(1, 100), Options.health, "Each character starts with this health."),
    GameOption("grid", range(6, 25), Options.grid, "The grid has this many squares a side."),
    GameOption("range", range(1, 13), Options.range, "Each range starts at this many squares."),
    GameOption("lands", range(1, 13), Options.lands, "Land Max starts at this."),
    GameOption("permanents", range(1, 13), Options.permanents, "Non Land Max starts at this."),
)


def opening(setup: Setup, chosen: Chosen) -> State:
    """Return the state before the first move. Raises `Malformed`."""
    teams = _teams(setup)
    return State(Options(**chosen), teams, {seat: Hero() for seat in sorted("".join(teams))})


def _teams(setup: Setup) -> tuple[str, ...]:
    """With no tag, it is everyone for themselves."""
    typed = setup.tags.get("Teams", "")
    teams = re.sub(r"\s*[+&]\s*", "", typed.upper())
    teams = re.sub(r"\bVS?\b\.?|[,;/]", " ", teams)
    named = [seat for seat in SEATS if seat in setup.tags or seat in teams]
    seats = SEATS[: SEATS.index(max("B", *named, "B")) + 1]
    chosen = tuple(teams.split()) or seats
    if sorted("".join(chosen)) != list(seats):
        cause = f"Teams must name each of the seats {listed(seats)} once"
        raise Malformed(f'{cause}, as in "AC BD", not {typed[:40]!r}')
    if len(chosen) < 2:
        raise Malformed("Teams names only one team, and an encounter needs two")
    return chosen
