"""Putting new files in the place of a folder's own, so that a kill leaves all or none of them.

The new files are gathered in a draft folder, whose name says how far the exchange has come.
Renaming it to `_CLEARING` decides the matter: whoever uses the folder next finishes the work.
"""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.disk import sync_folder, whole_file
from companion.errors import FolderInUse

PATIENCE = 10
"""Seconds to wait for another command that is using the folder."""

_GATHERING, _CLEARING, _PLACING = ".restore-gathering", ".restore-clearing", ".restore-placing"
_OLD = ".restore-old"
_ASIDE = "before-restore-"
_NAMES = "names.txt"


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Yield an empty folder for the new files. It is thrown away unless `exchange` takes it."""
    draft = folder / _GATHERING
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    with _locked(draft):
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def exchange(folder: Path, names: Iterable[str]) -> Path | None:
    """Let the draft's files of these names replace the folder's. Return where the old ones are."""
    draft = folder / _GATHERING
    with whole_file(draft / _NAMES) as file:
        file.write("\n".join(names).encode())
    for inner, _, _ in os.walk(draft):
        sync_folder(Path(inner))
    with _locked(folder):
        draft.rename(folder / _CLEARING)
        return _finish(folder)


def asides(folder: Path) -> dict[int, Path]:
    """Return where each exchange put the old files, by a number that is highest for the last."""
    named = ((path.name.removeprefix(_ASIDE), path) for path in folder.glob(f"{_ASIDE}*"))
    return {int(number): path for number, path in named if number.isdecimal()}


def settle(folder: Path) -> None:
    """Finish an exchange that was cut short, or clear away one that was not yet decided."""
    if _is_unfinished(folder):
        with _locked(folder):
            if _is_unfinished(folder):
                _finish(folder)
    # Without locks, a draft that is left over looks like one that is being filled.
    if sys.platform != "win32":
        with suppress(OSError, FolderInUse), _locked(folder / _GATHERING, wait=False):
            shutil.rmtree(folder / _GATHERING)


@contextmanager
def steady(folder: Path) -> Iterator[None]:
    """Hold off any exchange while the block uses the folder, which may be read-only."""
    with _locked(folder, shared=True):
        yield


def _is_unfinished(folder: Path) -> bool:
    return (folder / _CLEARING).exists() or (folder / _PLACING).exists()


def _finish(folder: Path) -> Path | None:
    """Each step can be taken again after a kill."""
    placing, old = folder / _PLACING, folder / _OLD
    if (folder / _CLEARING).exists():
        _clear(folder)
    for name in _names(placing):
        if (placing / name).exists():
            (placing / name).rename(folder / name)
    aside = None
    if old.exists():
        aside = old.rename(folder / f"{_ASIDE}{max(asides(folder), default=0) + 1}")
    sync_folder(folder)
    shutil.rmtree(placing)
    return aside


def _clear(folder: Path) -> None:
    clearing, old = folder / _CLEARING, folder / _OLD
    sync_folder(folder)
    try:
        for name in _names(clearing):
            if os.path.lexists(folder / name):
                old.mkdir(exist_ok=True)
                (folder / name).rename(old / name)
    except OSError:
        # One that cannot be moved, such as a mounted disk, must not leave half a table.
        if old.exists():
            for path in list(old.iterdir()):
                path.rename(folder / path.name)
            old.rmdir()
        clearing.rename(folder / _GATHERING)
        raise
    sync_folder(old)
    sync_folder(folder)
    clearing.rename(folder / _PLACING)
    sync_folder(folder)


def _names(draft: Path) -> list[str]:
    """The list is gone only once all is in place, and the draft itself is being removed."""
    path = draft / _NAMES
    return path.read_text("utf-8").split("\n") if path.exists() else []


@contextmanager
def _locked(folder: Path, *, shared: bool = False, wait: bool = True) -> Iterator[None]:
    """Lock the folder itself, which needs no file. Windows refuses to move open files anyway."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor, until = os.open(folder, os.O_RDONLY), time.monotonic() + PATIENCE * wait
    try:
        while True:
            try:
                fcntl.flock(
                    descriptor, fcntl.LOCK_NB | (fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
                )
                break
            except BlockingIOError:
                if time.monotonic() >= until:
                    raise FolderInUse(f"Another command is using {folder}. Try again.") from None
                time.sleep(0.05)
            except OSError:
                break  # Some network disks cannot lock a folder.
        yield
    finally:
        os.close(descriptor)
