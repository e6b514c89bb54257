from contextlib import closing

import pytest

from companion.archive.archive import Archive
from companion.folder import DataFolder
from companion.games import kit_for
from companion.matches.database import Database
from companion.matches.log import MatchLog
from companion.table.table import Table


def _opened(path):
    """Only a match on a disk gets an identity."""
    database = Database(path)
    database.read("PRAGMA synchronous = OFF")
    return closing(database)


@pytest.fixture
def table(clock, tmp_path_factory):
    with _opened(tmp_path_factory.mktemp("here") / "matches.sqlite") as database:
        yield Table(MatchLog(database), clock, kit_for=kit_for)


@pytest.fixture
def archive(table, tmp_path):
    return Archive(table.log, DataFolder(tmp_path / "here"))


@pytest.fixture
def elsewhere(tmp_path, tmp_path_factory):
    """The archive of another table."""
    with _opened(tmp_path_factory.mktemp("there") / "matches.sqlite") as database:
        yield Archive(MatchLog(database), DataFolder(tmp_path / "there"))
