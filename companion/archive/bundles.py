"""Reading a zip that came from outside. Nothing in it is ever unpacked to the disk."""

import io
import posixpath
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from companion.errors import CompanionError
from companion.folder import DATABASE
from companion.matches.limits import MOST_MOVES
from rules.record import LARGEST_RECORD

LARGEST_DOCUMENT = 4 * LARGEST_RECORD
"""In bytes. JSON adds escapes to a record's text, and some 200 bytes to each move."""
LARGEST_TEXT = LARGEST_DOCUMENT + LARGEST_RECORD
MOST_MEMBERS = MOST_MOVES + 5_000
"""A picture for each move of the longest match, and room for whatever people add."""
MOST_SQUEEZED = 20
"""How many times its own size a zip may hold, beyond `LARGEST_TEXT`."""
BACKUP_MANIFEST = "backup.json"
_LARGEST_DIRECTORY = MOST_MEMBERS * 200
DAMAGE = (EOFError, OSError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)


class Bundle:
    """The files in a zip, by their paths. Every method may raise `CompanionError`."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, io.SEEK_END)
        with _explained():
            _check_directory(file, size)
            self._zip = zipfile.ZipFile(file)
        members = self._zip.infolist()
        if {BACKUP_MANIFEST, DATABASE} <= {posixpath.basename(each.filename) for each in members}:
            raise CompanionError(
                "this is a backup of a whole table. Its owner can restore it from the"
                " Doctor page, or with the restore command."
            )
        if len(members) > MOST_MEMBERS:
            raise _crowded()
        allowance = LARGEST_TEXT + MOST_SQUEEZED * size
        if (total := sum(member.file_size for member in members)) > allowance:
            raise CompanionError(f"the zip expands to {total:,} bytes, far more than matches need")
        paths = {path_inside(member.filename): member for member in members}
        self._members = {path: member for path, member in paths.items() if _is_content(path)}

    @property
    def paths(self) -> list[str]:
        return sorted(self._members)

    def __contains__(self, path: str) -> bool:
        return path in self._members

    def read(self, path: str, largest: int) -> bytes:
        member = self._members[path]
        if member.file_size > largest:
            raise CompanionError(f"it is larger than {largest // 10**6} MB")
        if member.flag_bits & 1:
            raise CompanionError("it needs a password: zip it again without one")
        # Only these can be unpacked a bounded piece at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CompanionError("it is compressed in an unusual way: use an ordinary zip")
        with _explained(), self._zip.open(member) as packed:
            return packed.read(member.file_size + 1)


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _check_directory(file: IO[bytes], size: int) -> None:
    """Refuse a list of millions of members before `zipfile` loads it into memory."""
    file.seek(max(size - 2**17, 0))
    tail = file.read()
    for signature, layout in ((b"PK\x05\x06", "<12xI"), (b"PK\x06\x06", "<40xQ")):
        start = tail.rfind(signature)
        length = struct.unpack_from(layout, tail, start)[0] if start >= 0 else 0
        if _LARGEST_DIRECTORY < length <= size:
            raise _crowded()


def _crowded() -> CompanionError:
    return CompanionError(f"the zip holds more than {MOST_MEMBERS:,} files")


def path_inside(name: str) -> str:
    path = name.replace("\\", "/")
    if re.match(r"/|[A-Za-z]:", path) or ".." in path.split("/"):
        raise CompanionError(f"the zip names a path outside itself, {name[:60]!r}")
    return re.sub(r"^(\./)+", "", path)


def _is_content(path: str) -> bool:
    """Tell files from folders, and from what a Mac or an editor leaves beside them."""
    parts = path.split("/")
    return bool(parts[-1]) and not any(part.startswith((".", "__MACOSX")) for part in parts)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, *DAMAGE) as error:
        raise CompanionError("the zip is damaged or cut short: export it again") from error
