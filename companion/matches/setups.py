"""The tags of a new match."""

import secrets
import unicodedata
from collections.abc import Mapping

from companion.errors import CompanionError
from companion.matches.database import Database
from companion.matches.identity import IDENTITY_TAG
from companion.matches.limits import check_name, check_title
from companion.matches.match import Match
from companion.matches.series import series_score
from rules.cardsets.tags import spelt_out
from rules.game import Setup
from rules.moves import Seat
from rules.record import tag_spelling
from rules.registry import game_named

SEATS = tuple("ABCDEF")
LONGEST_SERIES = 9


def checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    check_name(name)
    return name


def new_setup(
    game_id: str,
    players: Mapping[Seat, str],
    first: Seat | None = None,
    best_of: int = 1,
    tags: Mapping[str, str] | None = None,
) -> Setup:
    """Return a set-up that the game accepts. With no `first`, a random seat starts."""
    game = game_named(game_id)
    if not 1 <= best_of <= LONGEST_SERIES:
        raise CompanionError(f"A series is the best of 1 to {LONGEST_SERIES} matches.")
    _check_tags(tags or {})
    names = {seat.upper(): checked_name(name) for seat, name in players.items()}
    chosen = {"Game": game.id, **names, **(tags or {})} | {"Game": game.id}
    seats = game.seats(game.start(Setup(chosen)))
    for seat in (*names, *([first.upper()] if first else [])):
        if seat not in seats:
            raise CompanionError(f"There is no seat {seat[:20]!r}: use {', '.join(seats)}.")
    chosen["First"] = first.upper() if first else secrets.choice(seats)
    if best_of > 1:
        chosen |= {"Series": secrets.token_hex(8), "BestOf": str(best_of)}
    return Setup(chosen | spelt_out(Setup(chosen), seats))


def rematch_setup(database: Database, match: Match) -> Setup:
    """Return the next match of the same players and series. The loser starts."""
    tags = {name: value for name, value in match.setup.tags.items() if name != "Title"}
    winners = match.outcome.winners if match.outcome else ()
    tags["First"] = secrets.choice([seat for seat in match.seats if seat not in winners])
    series = series_score(database, match)
    if series and series["winner"]:
        tags["Series"] = secrets.token_hex(8)
    return Setup(tags)


def _check_tags(tags: Mapping[str, str]) -> None:
    check_title(tags.get("Title", ""))
    for name in tags:
        if name == IDENTITY_TAG:
            raise CompanionError(f"The table gives each match its own {IDENTITY_TAG}.")
        if name != tag_spelling(name):
            raise CompanionError(f"Spell the tag {name!r} as {tag_spelling(name)!r}.")
