"""A match as a file: JSON, or a zip that also holds its record and pictures."""

import json
import re
import zipfile
from collections.abc import Sequence
from dataclasses import asdict
from typing import IO

from companion.archive.pictures import Picture
from companion.matches.match import Match
from companion.matches.summary import folded

FORMAT = "tabletop-companion-match"
VERSION = 1
LONGEST_LABEL = 40


def file_stem(match: Match) -> str:
    """Return a name that any file system and shell takes, such as wizards-war-7-zoe-vs-sam."""
    label = match.setup.tags.get("Title") or " vs ".join(match.names.values())
    words = re.findall(r"[^\W_]+", folded(label))
    return f"{match.game.id}-{match.id}-{'-'.join(words)[:LONGEST_LABEL]}".rstrip("-")


def match_json(match: Match, started: float | None, pictures: Sequence[str | None] = ()) -> str:
    """Return all that is kept of a match. `pictures` has each move's path within a zip."""
    moves = [
        {
            "move": str(played.move),
            "source": played.source,
            "time": played.time,
            "seq": played.seq,
            "gesture": played.gesture,
        }
        for played in (line.played for line in match.lines)
    ]
    for move, picture in zip(moves, pictures, strict=False):
        move["picture"] = picture
    outcome = match.outcome
    document = {
        "format": FORMAT,
        "version": VERSION,
        "rules_version": match.game.version,
        "identity": match.identity,
        "tags": dict(match.setup.tags),
        "started": started,
        "moves": moves,
        "comments": [{"after": after, "text": text} for after, text in match.notes],
        "outcome": outcome and asdict(outcome),
        "state": match.game.describe(match.state),
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def write_zip(
    file: IO[bytes], match: Match, started: float | None, pictures: Sequence[Picture | None]
) -> None:
    """Each picture is named after the first move that it shows."""
    names: dict[Picture | None, str] = {}
    with zipfile.ZipFile(file, "w") as bundle:
        for number, picture in enumerate(pictures, 1):
            if picture and picture not in names and (jpeg := picture.read()):
                names[picture] = f"pictures/{number:04}.jpg"
                _add(bundle, names[picture], jpeg, zipfile.ZIP_STORED)
        document = match_json(match, started, [names.get(picture) for picture in pictures])
        _add(bundle, "match.json", document.encode(), zipfile.ZIP_DEFLATED)
        _add(bundle, "match.match", match.record.encode(), zipfile.ZIP_DEFLATED)


def _add(bundle: zipfile.ZipFile, name: str, data: bytes, compression: int) -> None:
    # The default date is 1980: a zip cannot hold the 1970 of a Pi whose clock is unset.
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    bundle.writestr(member, data, compression)
