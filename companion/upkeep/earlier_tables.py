"""What the data folder held before each restore. None of it is thrown away unasked."""

import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import IO

from companion.errors import StorageError
from companion.exchange import asides
from companion.folder import DataFolder
from companion.matches.database import Database, image_of
from companion.upkeep.backups import back_up


@dataclass(frozen=True)
class EarlierTable:
    folder: DataFolder

    @property
    def name(self) -> str:
        return self.folder.path.name

    def replaced(self) -> float:
        """Return when it was set aside. Reading the database changes the folder's own date."""
        database = self.folder.database
        return (database if database.exists() else self.folder.path).stat().st_ctime

    def matches(self) -> int | None:
        """Return how many matches it holds, or None if its database is damaged."""
        with suppress(StorageError), closing(Database(image=image_of(self.folder.database))) as db:
            return db.count_matches()
        return None

    def pack(self, file: IO[bytes]) -> bool:
        """Write it as a backup, and tell whether every file could be read."""
        folder = self.folder
        # An automatic backup replaced only the database, so only that must go back.
        whole = any(path.exists() for path in (folder.settings, folder.cards, folder.pictures))
        return not back_up(folder, file, whole=whole)

    def delete(self) -> None:
        try:
            # The database goes first, so that a kill leaves no half that can be put back.
            self.folder.database.unlink(missing_ok=True)
            shutil.rmtree(self.folder.path)
        except OSError as error:
            raise StorageError(f"Cannot delete {self.name}: {error.strerror}.") from error


def earlier_tables(folder: DataFolder) -> dict[str, EarlierTable]:
    """Return them by name, the newest first."""
    newest_first = sorted(asides(folder.path).items(), reverse=True)
    return {path.name: EarlierTable(DataFolder(path)) for _, path in newest_first}
