"""The match record: tags, then one move a line."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.errors import Malformed
from rules.game import AnyGame, Setup
from rules.moves import Move, quote, split_move, unquote
from rules.registry import VERSION_TAG, game_named, game_of

LARGEST_RECORD = 4_000_000
"""In bytes. A long match takes about ten thousand."""

_TAG = re.compile(
    r"""
    \[ \s*+ ([^\s"“„”\]]++) \s*+
    ( "(?:[^"\\]|\\.)*+"      # as the product writes it
    | ["“„”] [^\]]* ["”“]      # as people type it: curly quotes, or a nickname in quotes
    | [\w-]++ )
    \s*+ \] \s*+ (?:\#(.*))?
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[“„”][^”“"]*+[”“"]|[^#])*+#(.*)', re.DOTALL)
"""What follows the first # outside quotes, in a line that is known to be a move."""
LINE_END = re.compile(r"\r\r\n|\r\n|\n|\r")
_INVISIBLE = "\ufeff\u200b\x1a"
"""Left by editors and by pasting: a byte-order mark, a zero-width space, an end-of-file mark."""
_KNOWN_TAGS = {
    name.lower(): name for name in ("Game", "First", "Options", "Teams", VERSION_TAG, *"ABCDEF")
}


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: tuple[tuple[int, Move], ...]
    """Each move with its line number."""
    comments: tuple[tuple[int, str], ...] = ()
    """Each comment with the number of moves before it, counting one on its own line."""


def decode(data: bytes, largest: int = LARGEST_RECORD) -> str:
    """Return a file's text, however an editor saved it. Raises `Malformed`."""
    if len(data) > largest:
        raise Malformed(f"larger than {largest:,} bytes")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(LINE_END.split(data[: error.start].decode(encoding, "replace")))
        raise Malformed("not UTF-8 text: save the file as UTF-8", line) from None
    return text.removeprefix("\ufeff")


def _encoding_of(data: bytes) -> str:
    # Without a byte-order mark, UTF-16 shows by the zero half of its first, plain letter.
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-16-be" if data.startswith((codecs.BOM_UTF16_BE, b"\0")) else "utf-8"


def read_move(game: AnyGame, line: str) -> Move:
    """Return one typed move as the game spells it. Raises `Malformed`."""
    return game.read(split_move(line))


def read_record(text: str) -> Record:
    """Read a record without judging its moves. Raises `Malformed`, with the line."""
    tags: dict[str, str] = {}
    tag_lines: dict[str, int] = {}
    moves: list[tuple[int, Move]] = []
    comments: list[tuple[int, str]] = []
    lines = list(_lines(text))
    spelt = {found[1] for _, line in lines if (found := _TAG.fullmatch(line))}
    for number, line in lines:
        try:
            if line.startswith("#"):
                comment: str | None = line[1:]
            elif line.startswith("["):
                name, value, comment = _read_tag(line, spelt)
                if name in tags and (tags[name] != value or moves):
                    raise Malformed(f"a second {name[:40]} tag: a file holds one match")
                tags[name], tag_lines[name] = value, number
            elif "Game" in tags:
                moves.append((number, read_move(game_named(tags["Game"]), line)))
                comment = found[1] if (found := _COMMENT.match(line)) else None
            else:
                raise Malformed('the record must start with a tag such as [Game "wizards-war"]')
        except Malformed as error:
            raise Malformed(error.cause, number) from None
        if comment is not None:
            comments.append((len(moves), comment.strip()))
    return Record(_checked_setup(tags, tag_lines), tuple(moves), tuple(comments))


def count_lines(text: str) -> tuple[int, int]:
    """Return how many lines are moves, and how many are comments, without reading them."""
    starts = Counter(line[0] for _, line in _lines(text))
    return starts.total() - starts["["] - starts["#"], starts["#"]


def tag_spelling(name: str) -> str:
    """Return the name as records spell it: the referee's own tags may be typed in any case."""
    return _KNOWN_TAGS.get(name.lower(), name)


def lines_before(text: str, line: int) -> str:
    """Return a record's text up to, and without, one line."""
    return "\n".join(LINE_END.split(text)[: line - 1])


def write_record(
    setup: Setup, moves: Iterable[Move], comments: Iterable[tuple[int, str]] = ()
) -> str:
    """Return the record's text. A comment is placed after that many moves."""
    body = [((count, 1), str(move)) for count, move in enumerate(moves)]
    body += [((count, 0), f"# {' '.join(text.split())}") for count, text in comments]
    body.sort(key=lambda placed: placed[0])
    # A tag `options` would be read back as `Options`, unless that is there too.
    named = {**setup.tags}
    for name in setup.tags:
        named.setdefault(tag_spelling(name), "")
    tags = [f"[{name} {quote(value)}]" for name, value in named.items()]
    return "\n".join([*tags, "", *(line for _, line in body), ""])


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(LINE_END.split(text), 1):
        if line := line.strip().strip(_INVISIBLE).strip():
            yield number, line


def _read_tag(line: str, spelt: set[str]) -> tuple[str, str, str | None]:
    """Return name, value and comment. `spelt` has the names of all tags, as they were typed."""
    found = _TAG.fullmatch(line)
    if not found:
        raise Malformed(f'{line[:40]!r} is not a tag: write one a line, like [A "North"]')
    name, value = tag_spelling(found[1]), unquote(found[2])
    # The first release let a program add tags of its own named `game` or `first`.
    if name in spelt and len(name) > 1:
        name = found[1]
    return name, game_named(value).id if name == "Game" else value, found[3]


def _checked_setup(tags: dict[str, str], tag_lines: dict[str, int]) -> Setup:
    if "Game" not in tags:
        raise Malformed('there is no record here: one starts with [Game "wizards-war"]', 1)
    setup = Setup(tags)
    try:
        game_of(setup).start(setup)
    except Malformed as error:
        blamed = (line for name, line in tag_lines.items() if error.cause.startswith(f"{name} "))
        raise Malformed(error.cause, next(blamed, tag_lines["Game"])) from None
    return setup
