"""What can be told of a stored match without replaying it, which may take seconds."""

from typing import Any

from companion.errors import NotFound
from companion.matches.database import Database
from rules.moves import Seat


class StoredMatches:
    """Each method raises `NotFound` if there is no such match."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def seats(self, match_id: int) -> list[Seat]:
        return [
            seat for (seat,) in self._read("SELECT seat FROM results WHERE match = ?", match_id)
        ]

    def is_finished(self, match_id: int) -> bool:
        return self._read("SELECT reason FROM results WHERE match = ?", match_id)[0][0] is not None

    def _read(self, query: str, match_id: int) -> list[Any]:
        rows = self._database.read(query, (match_id,)) if 0 < match_id < 2**63 else []
        if not rows:
            raise NotFound(f"There is no match {match_id}.")
        return rows
