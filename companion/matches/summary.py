"""One short row a match, so that the archive never reads tags, which may hold a card set."""

import hashlib
import sqlite3
import unicodedata
import zlib
from collections.abc import Iterable

from companion.matches.match import Match
from rules.moves import Move


def write_summary(sql: sqlite3.Connection, match: Match) -> None:
    tags, outcome = match.setup.tags, match.outcome
    title, best_of = tags.get("Title", ""), tags.get("BestOf", "")
    simulated = "Simulated" in tags
    words = [*match.names.values(), title, match.game.title, match.game.id, f"#{match.id}"]
    words += [outcome.reason if outcome else "unfinished", "simulated" if simulated else ""]
    counted = (match.id, match.names, outcome and outcome.winners, tags.get("Series"), best_of)
    sql.execute(
        "INSERT OR REPLACE INTO summaries SELECT id, game, series, started, ?, ?, ?, ?, ?,"
        " ? || ifnull(date(started, 'unixepoch', 'localtime'), ''), NULL, NULL"
        " FROM matches WHERE id = ?",
        (
            int(best_of) if best_of.isdecimal() and len(best_of) < 3 else None,
            title,
            simulated,
            digest(match.moves) if outcome else None,
            zlib.crc32(ascii(counted).encode()),
            folded(" ".join([*words, ""])),
            match.id,
        ),
    )


def digest(moves: Iterable[Move]) -> str:
    return hashlib.sha256("\n".join(map(str, moves)).encode()).hexdigest()[:32]


def folded(text: str) -> str:
    """Return text as a search compares it: "Zoë’s" is found by "zoe's"."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
