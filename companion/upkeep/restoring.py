"""Putting a backup in the place of what a data folder holds, which is kept beside it."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import IO

from companion.archive.pictures import Pictures
from companion.disk import whole_file
from companion.errors import CompanionError, Conflict, Damaged, StorageError
from companion.exchange import drafting, exchange
from companion.folder import DATABASE, DataFolder
from companion.matches.database import Database
from companion.upkeep.backups import KEPT, Backup, explained
from companion.upkeep.settings import settings_at_same_address

OWNER = "owner"
"""The name under which the database remembers the owner's phone."""

_DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm")


def restore(folder: DataFolder, path: Path) -> Path | None:
    """Restore a folder that no table is using. Return where what it held has been moved to."""
    with (
        folder.claimed(),
        _naming(str(path)),
        path.open("rb") as file,
        _drafted(folder, file) as (_, names),
    ):
        return exchange(folder.path, names)


class Restorer:
    """Restores a running table. `closed` shuts it for a block, and then opens it afresh."""

    def __init__(
        self, folder: DataFolder, closed: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._folder, self._closed = folder, closed
        self._busy = threading.Lock()

    def restore(self, file: IO[bytes], name: str, owner: object) -> Path | None:
        """Play goes on while the backup is checked. The table keeps its owner and its address."""
        if not self._busy.acquire(blocking=False):
            raise Conflict("Another backup is being restored. Wait for it to finish.")
        try:
            with _naming(name), _drafted(self._folder, file) as (draft, names):
                with closing(Database(draft.database)) as database:
                    database.remember(OWNER, owner or database.recall(OWNER))
                if settings := settings_at_same_address(draft.settings, self._folder.settings):
                    with whole_file(draft.settings) as written:
                        written.write(settings)
                with self._closed():
                    return exchange(self._folder.path, names)
        finally:
            self._busy.release()


@contextmanager
def _drafted(folder: DataFolder, file: IO[bytes]) -> Iterator[tuple[DataFolder, list[str]]]:
    """Unpack and check a backup. Yield where it lies, and the names of what it replaces."""
    backup = Backup(file)
    with drafting(folder.path) as path:
        backup.unpack(path)
        draft = DataFolder(path)
        try:
            with closing(Database(draft.database)) as database:
                if not backup.whole:
                    Pictures(folder.pictures, database).number_past()
        except Damaged as error:
            raise CompanionError("its database is damaged.") from error
        except StorageError as error:
            raise CompanionError(str(error).replace(f"{path}{os.sep}", "its ")) from error
        yield draft, sorted({*_DATABASE_FILES, *(KEPT if backup.whole else ())})


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        with explained():
            yield
    except CompanionError as error:
        raise type(error)(f"Cannot restore {name}: {error}") from error
