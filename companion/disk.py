"""Writing files so that a kill or a power cut leaves each one whole, or not there at all."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


@contextmanager
def whole_file(path: Path, *, overwrite: bool = True) -> Iterator[IO[bytes]]:
    """Yield a file that can be read back, and gets its name when the block ends. Raises `OSError`.

    Linux gives a file with no name, which vanishes with the process. Elsewhere, and on FAT, a kill
    leaves a hidden draft, which the next try writes over.
    """
    _check_free(path, overwrite)
    draft = path.with_name(f".{path.name}.part")
    nameless = _nameless_file(path.parent)
    try:
        with nameless or draft.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            _check_free(path, overwrite)
            if nameless:
                draft.unlink(missing_ok=True)
                # A link cannot take the place of a file, and a rename can.
                _link(file, draft if path.exists() else path)
        if draft.exists():
            draft.replace(path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def sync_folder(path: Path) -> None:
    """Put a folder's list of names on the disk, where the system can."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _check_free(path: Path, overwrite: bool) -> None:
    if not overwrite and path.exists():
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


def _nameless_file(folder: Path) -> IO[bytes] | None:
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
    return None


def _link(file: IO[bytes], path: Path) -> None:
    # Python follows the link in /proc only when it is given a descriptor, which Linux ignores here.
    os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
