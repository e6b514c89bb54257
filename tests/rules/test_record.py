import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules import Malformed, read_record
from rules.game import Setup
from rules.record import LARGEST_RECORD, decode, write_record
from tests.rules.playing import seeded

CLEAN = '[Game "wizards-war"]\n[A "Zoë"]\n[First "A"]\n\nA crystal 5D\nA summon 10H pay 5D\n'


def rewritten(data):
    record = read_record(decode(data))
    return write_record(record.setup, (move for _, move in record.moves))


def test_the_documented_example_runs():
    assert doctest.testmod(rules) == (0, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_editor_may_save_it(encoding, mark, ending):
    data = (mark + CLEAN.replace("\n", ending)).encode(encoding)
    assert rewritten(data) == CLEAN
    assert [line for line, _ in read_record(decode(data)).moves] == [5, 6]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("A summon 10H pay 5D", "a SUMMON th Pay 5d"),
        ("10H", "10♥"),
        ("10H", "10♥\ufe0f"),
        ("10H", "T♡"),
        ("A crystal 5D", " \tA   crystal\u00a05D  # it's \"free"),
        ("A crystal 5D", "\u200bA crystal 5D#x"),
        ('[A "Zoë"]', "[A “Zoë”]"),
        ('[A "Zoë"]', "[A „Zoë“]"),
        ('[A "Zoë"]', '[ a\t"Zoë" ]  # not "Zoe"]'),
        ('[First "A"]', "[first A]"),
        ('[Game "wizards-war"]', '[GAME "Wizards-War"]'),
        ("pay 5D\n", "pay 5D\n\n\x1a"),
    ],
)
def test_what_people_type_reads_as_the_clean_form(clean, typed):
    assert rewritten(CLEAN.replace(clean, typed).encode()) == CLEAN


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no record here"),
        ("A end", 1, "must start with a tag"),
        ('\n[Game "chess"]', 2, "unknown game 'chess'"),
        ('[Game "wizards-war"]\n[First "C"]', 2, "First must be A or B"),
        ('[Game "wizards-war"] [A "Ann"]', 1, "one a line"),
        ('[Game "wizards-war"]\n[A "An', 2, "not a tag"),
        ('[Game "wizards-war"]\n[A "Ann"]\n[A "Bo"]', 3, "a second A tag"),
        (CLEAN + CLEAN, 7, "a file holds one match"),
        (CLEAN + "A", 7, "a seat and a verb"),
        (CLEAN + 'A end "', 7, "not closed"),
        (CLEAN + "A end" + " x" * 20_000, 7, "at most 20,000 characters"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_an_unreadable_record_names_line_and_cause(text, line, cause):
    with pytest.raises(Malformed, match=cause) as caught:
        read_record(text)
    assert caught.value.line == line


def test_another_encoding_is_not_guessed():
    with pytest.raises(Malformed, match="line 2: not UTF-8"):
        decode(CLEAN.encode("cp1252"))


def test_a_huge_file_is_refused():
    with pytest.raises(Malformed, match="larger than"):
        decode(b" " * (LARGEST_RECORD + 1))


def test_unknown_tags_and_comments_are_kept():
    text = CLEAN.replace("\n\n", '\n[Place "Kitchen"]\n\n') + "# foul W5 unpaid\n"
    record = read_record(text)
    assert write_record(record.setup, (m for _, m in record.moves), record.comments) == text


def test_a_typed_name_may_hold_quotes():
    setup = read_record('[Game "wizards-war"]\n[A "Ann "Ace" Lee"]').setup
    assert setup.name("A") == 'Ann "Ace" Lee'


@seeded(100)
@given(name=st.text() | st.text('"\\]“”# \n\u2028'))
def test_any_name_round_trips(name):
    setup = Setup({"Game": "wizards-war", "A": name})
    assert read_record(decode(write_record(setup, []).encode())).setup == setup


@pytest.mark.parametrize(
    ("line", "comments"),
    [
        ('A fighter "No. #1" hp 6 5 1 4 ac 9 attack 7', []),
        ('A fighter "No. #1" hp 6 5 1 4 ac 9 attack 7 # it\'s "good', ["it's \"good"]),
        ("A fighter “No. #1” hp 6 5 1 4 ac 9 attack 7#", [""]),
    ],
)
def test_a_comment_starts_at_the_first_hash_outside_quotes(line, comments):
    record = read_record(f'[Game "notecard-duel"]\n{line}')
    assert list(record.comments) == [(1, text) for text in comments]


def test_a_tag_spelt_almost_like_one_of_the_referees_stays_apart():
    tags = {"Game": "wizards-war", "game": "3", "first": "B", "First": "A", "options": "x"}
    assert read_record(write_record(Setup(tags), [])).setup.tags == tags | {"Options": ""}
