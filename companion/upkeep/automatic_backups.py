"""The dated backups that a table keeps of its own database."""

import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from companion.disk import whole_file
from companion.errors import CompanionError, Damaged, NotFound, StorageError
from companion.folder import DataFolder
from companion.matches.database import Database
from companion.table.notices import DeviceState
from companion.table.table import Table
from companion.upkeep.backups import Backup, back_up, explained

NEWEST_KEPT = 2
DAYS_KEPT = 5
"""Besides the newest, the last backup of each of this many days of play is kept."""
PAUSE = 300
"""The least seconds between two backups, to spare the SD card, unless a match has ended."""
PAUSE_PER_MEGABYTE = 30
"""The least seconds between any two, for each megabyte of the last one."""

# Numbered, since a Pi's clock jumps.
_NAME = re.compile(r"(\d{1,9})-(\d{4}-\d\d-\d\d-\d{6})\.zip")
_MOMENT = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True, order=True)
class Saved:
    number: int
    made: datetime
    path: Path

    def matches(self) -> int | None:
        """Check the backup, and return how many matches it holds, or None if it is damaged."""
        with suppress(CompanionError), explained(), self.path.open("rb") as file:
            return Backup(file).check()
        return None

    def recall(self, name: str) -> object:
        with explained(), self.path.open("rb") as file, closing(Backup(file).database()) as copy:
            return copy.recall(name)


def saved_backups(folder: DataFolder) -> list[Saved]:
    """Return the automatic backups, the newest first."""
    found = []
    for path in folder.backups.glob("*.zip"):
        with suppress(ValueError):
            if parts := _NAME.fullmatch(path.name):
                made = datetime.strptime(parts[2], _MOMENT).replace(tzinfo=UTC)
                found.append(Saved(int(parts[1]), made, path))
    return sorted(found, reverse=True)


def saved_backup(folder: DataFolder, name: str) -> Saved:
    for saved in saved_backups(folder):
        if saved.path.name == name:
            return saved
    raise NotFound(f"There is no backup {name[:60]!r}. A newer one may have taken its place.")


def newest_good(folder: DataFolder) -> Saved | None:
    return next((saved for saved in saved_backups(folder) if saved.matches() is not None), None)


def save_backup(folder: DataFolder, now: float) -> Path:
    """Make a backup, and only then drop those that are no longer needed."""
    number = max((saved.number for saved in saved_backups(folder)), default=0) + 1
    path = folder.backups / f"{number:04}-{datetime.fromtimestamp(now, UTC):{_MOMENT}}.zip"
    try:
        folder.backups.mkdir(exist_ok=True)
        with whole_file(path) as file:
            back_up(folder, file, whole=False)
        backups = saved_backups(folder)
        last_of_day = {saved.made.date(): saved for saved in reversed(backups)}
        # If the database was lost and the table began anew, only this one has the old matches.
        largest = max(backups, key=lambda saved: saved.path.stat().st_size)
        kept = {largest, *backups[:NEWEST_KEPT], *sorted(last_of_day.values())[-DAYS_KEPT:]}
        unwanted = [saved.path for saved in backups if saved not in kept]
        for old in [*unwanted, *folder.backups.glob(".*.part")]:
            old.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"No automatic backup could be made: {error.strerror}.") from error
    return path


class AutomaticBackups:
    """Call `check` every second or so, from one thread. It never holds the table."""

    def __init__(
        self, table: Table, folder: DataFolder, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._table, self._folder, self._clock = table, folder, clock
        self._changes: object = None
        self._finished = 0
        self._last, self._megabytes = float("-inf"), 0.0

    def check(self) -> None:
        waited = self._clock() - self._last
        due = waited >= PAUSE or _finished(self._table.log.database) > self._finished
        if due and waited >= self._megabytes * PAUSE_PER_MEGABYTE:
            self.save()

    def save(self) -> None:
        """Make a backup now, if anything has changed. A failure is shown on the page."""
        database, trouble = self._table.log.database, None
        try:
            changes = database.changes
            if changes == self._changes:
                return
            self._last, self._finished = self._clock(), _finished(database)
            path = save_backup(self._folder, self._table.wall_clock.now())
            self._changes, self._megabytes = changes, path.stat().st_size / 1e6
        except Damaged:
            database.damaged = True
        except StorageError as error:
            fix = "Download a backup under Doctor, and check the disk."
            trouble = DeviceState("trouble", str(error), fix)
        if self._table.devices.get("backups") != trouble:
            self._table.report("backups", trouble)


def _finished(database: Database) -> int:
    return int(database.read("SELECT count(*) FROM summaries WHERE digest NOT NULL")[0][0])
