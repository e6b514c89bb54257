"""How often a set that is saved in a code page is read right, refused, or read wrong.

Its names are pairs of words from the translations that Debian ships for two of its programs.
"""

import re
from collections import Counter
from pathlib import Path
from random import Random

from rules.cardsets.text import read_text
from rules.errors import Malformed

GROUPS = {
    "Western European": {"cp1252": "da de es fi fr it nl pt sv"},
    "other Latin": {"cp1250": "cs hr hu pl sk sl", "cp1254": "tr", "cp1257": "et lt"},
    "Cyrillic and Greek": {"cp1251": "bg ru uk", "cp1253": "el"},
    "East Asian": {"cp932": "ja", "cp949": "ko", "gbk": "zh_CN", "cp950": "zh_TW"},
}
SIZES, FILES = (1, 3, 15), 25


def names_in(language: str, encoding: str) -> list[str]:
    """Return those that are not all ASCII, and that the code page can hold."""
    folder = Path("/usr/share/locale", language, "LC_MESSAGES")
    files = [path for name in ("apt", "coreutils") if (path := folder / f"{name}.mo").exists()]
    assert files, f"{folder} has no translations of apt or coreutils"
    text = " ".join(path.read_bytes().decode(errors="replace") for path in files)
    pairs = {pair.title() for pair in re.findall(r"\b[^\W\d_]{2,14} [^\W\d_]{2,14}\b", text)}
    held = (name for name in pairs if name.encode(encoding, "ignore").decode(encoding) == name)
    return sorted(name for name in held if not name.isascii())


def outcome(names: list[str], encoding: str) -> str:
    lines = ["Name;Copies;Type;Cost;Power;Defence", *(f"{name};3;Mount;2;2;1" for name in names)]
    try:
        return "right" if read_text("\n".join(lines).encode(encoding)).lines == lines else "wrong"
    except Malformed:
        return "refused"


def main() -> None:
    chance = Random(7)
    for group, languages in GROUPS.items():
        pools = [(names_in(each, e), e) for e, many in languages.items() for each in many.split()]
        for size in SIZES:
            found = Counter(outcome(chance.sample(names, size), e) for names, e in pools * FILES)
            shares = (f"{found[k] / found.total():.0%} {k}" for k in ("right", "refused", "wrong"))
            print(f"{group}, {found.total()} files of {size} names: {', '.join(shares)}")


if __name__ == "__main__":
    main()
