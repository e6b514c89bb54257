"""Replacing and removing a set's file so that no version of it is ever lost.

The version before the present one is NAME.old. Those before it are NAME.1.old, NAME.2.old and
so on, from the oldest. They lie beside the file, so a backup holds them.
"""

import re
from pathlib import Path

from companion.disk import whole_file

_OLD = re.compile(r"(.+?)(?:\.([0-9]{1,9}))?\.old", re.DOTALL)


def earlier_versions(folder: Path) -> dict[str, list[Path]]:
    """Return each file's earlier versions by the file's name, the oldest first."""
    found = [(parts, path) for path in folder.glob("*.old") if (parts := _OLD.fullmatch(path.name))]
    by_name: dict[str, list[Path]] = {}
    for parts, path in sorted(found, key=lambda pair: float(pair[0][2] or "inf")):
        by_name.setdefault(parts[1], []).append(path)
    return by_name


def put(path: Path, data: bytes) -> None:
    """Raises `OSError`. If it is cut short, the file is whole, as it was or as it should be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        with whole_file(_vacated(path)) as file:
            file.write(path.read_bytes())
    with whole_file(path) as file:
        file.write(data)


def put_aside(path: Path) -> None:
    """Raises `OSError`."""
    path.replace(_vacated(path))


def _vacated(path: Path) -> Path:
    """Return NAME.old, having given what was there a number."""
    old = path.with_name(f"{path.name}.old")
    if old.exists():
        numbered = earlier_versions(path.parent).get(path.name, [])[:-1]
        last = int(numbered[-1].suffixes[-2][1:]) if numbered else 0
        old.rename(path.with_name(f"{path.name}.{last + 1}.old"))
    return old
