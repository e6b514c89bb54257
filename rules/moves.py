"""A move as one line of a record, `SEAT VERB WORDS…`, whatever the game."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from rules.errors import Malformed

Seat = str

CORRECT = "correct"
"""The verb of a correction, in every game."""
LET_STAND = "let-stand"
"""Written before the verb of a foul that the players let stand."""
LONGEST_LINE = 20_000

_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[“„”][^”“"]*[”“"]|#.*|,|[^\s,#"“„”]+|["“„”]', re.DOTALL)


@dataclass(frozen=True)
class Move:
    """Each comma is a word of its own, and free text is one word, made by `quote`."""

    seat: Seat
    verb: str
    words: tuple[str, ...] = ()
    stands: bool = False
    """The players overruled the referee: the game carries the move out as well as it can."""

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        head = (self.seat, LET_STAND, self.verb) if self.stands else (self.seat, self.verb)
        return "".join(w if w == "," else f" {w}" for w in (*head, *self.words))[1:]


def quote(text: str) -> str:
    """Return any text as one word that stays on one line."""
    plain = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ud800-\udfff]", lambda c: f"\\u{ord(c[0]):04x}", plain)


def unquote(word: str) -> str:
    """Return the text of a word, which may be bare or in straight or curly quotes."""
    if len(word) < 2 or word[0] not in '"“„”':
        return word
    try:
        return str(json.loads(word, strict=False))
    except ValueError:
        return word[1:-1]


def split_words(line: str) -> list[str]:
    """Return the words of a line, without its comment."""
    if len(line) > LONGEST_LINE:
        raise Malformed(f"a line may have at most {LONGEST_LINE:,} characters")
    words = []
    for found in _WORD.finditer(line):
        # Stop at the first: each unclosed mark costs a search of the rest of the line.
        if found[0] in ('"', "“", "„", "”"):
            raise Malformed("a quotation mark is not closed")
        if not found[0].startswith("#"):
            words.append(found[0])
    return words


def split_move(line: str) -> Move:
    """Split a typed line into seat, verb and words. `Game.read` then checks the words."""
    if re.search(r"[\r\n]", line.strip()):
        raise Malformed("give one move at a time, on one line")
    words = split_words(line)
    stands = len(words) > 1 and words[1].lower() == LET_STAND
    if stands:
        del words[1]
    if len(words) < 2:
        raise Malformed(
            f"{line.strip()[:40]!r} is not a move: write a seat and a verb, as in A end"
        )
    return Move(words[0].upper(), words[1].lower(), tuple(words[2:]), stands)
