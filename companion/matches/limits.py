"""What a match may hold. The log checks each write, so what it stores can be imported again."""

from companion.errors import CompanionError
from companion.matches.match import Match
from rules.moves import LONGEST_LINE
from rules.record import LARGEST_RECORD

MOST_MOVES = 20_000
"""A long match has a few hundred."""
MOST_COMMENTS = 20_000
LONGEST_NAME = 60
LONGEST_TITLE = 100
"""Of a title given by Rename. A program's tags and an import may hold a longer one."""


def check_counts(moves: int, comments: int) -> None:
    if moves > MOST_MOVES:
        raise CompanionError(f"A match holds at most {MOST_MOVES:,} moves.")
    if comments > MOST_COMMENTS:
        raise CompanionError(f"A match holds at most {MOST_COMMENTS:,} comments.")


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise CompanionError(f"A name may have at most {LONGEST_NAME} characters.")


def check_title(title: str) -> None:
    if len(title) > LONGEST_TITLE:
        raise CompanionError(f"A title may have at most {LONGEST_TITLE} characters.")


def check_match(match: Match, checked: int = 0) -> None:
    """Raise `CompanionError` for a match past a limit. Its first `checked` moves are known good."""
    check_counts(len(match.lines), len(match.notes))
    for name in match.names.values():
        check_name(name)
    moves = [str(line.played.move) for line in match.lines[checked:]]
    if any(len(move) > LONGEST_LINE for move in moves):
        raise CompanionError(f"A move may have at most {LONGEST_LINE:,} characters.")
    try:
        "".join([*match.setup.tags.values(), *moves]).encode()
        size = match.record_size
    except UnicodeEncodeError:
        raise CompanionError("A text holds half of a character, such as \\ud800.") from None
    if size > LARGEST_RECORD:
        raise CompanionError(f"A match's record holds at most {LARGEST_RECORD // 10**6} MB.")
