"""Keeps the interpreter itself from holding up a move while another request works hard."""

import gc
import sys

from companion.table.table import Table

SWITCH_SECONDS = 0.0005
"""A move gives up the interpreter lock dozens of times, for the database and the socket. Beside a
busy thread it waits this long to get it back each time, and Python's default is ten times that."""
THOROUGH_SECONDS = 3600
_FULL = 2


def favour_moves(table: Table) -> None:
    """Tune the whole process for this table, in place of any earlier one."""
    sys.setswitchinterval(SWITCH_SECONDS)
    others = [callback for callback in gc.callbacks if not isinstance(callback, _ShortCollections)]
    gc.callbacks[:] = [*others, _ShortCollections(table)]
    gc.freeze()


class _ShortCollections:
    """A full garbage collection stops every thread, for longer the more states are in memory.

    So during play it skips whatever outlived the last one, except once an hour.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._thorough_at = table.clock()

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] != _FULL:
            return
        table = self._table
        if phase == "stop":
            if not table.feed.closed:
                gc.freeze()
        elif table.feed.closed or not table.in_play or self._is_overdue():
            self._thorough_at = table.clock()
            gc.unfreeze()

    def _is_overdue(self) -> bool:
        return self._table.clock() - self._thorough_at > THOROUGH_SECONDS
