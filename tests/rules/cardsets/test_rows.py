"""Rows that look like something else. Sets, deck lists and satchels must agree on each."""

import pytest

from companion.games.mtg_rpg.satchels import read_satchel
from rules import Malformed
from rules.cardsets.reading import read_set

NAMES = ("Ladle", "Whisk", "Sieve", "#2 Pencil", "#Blessed", "Sum", "Unit 7", "Unit")
KITCHEN = read_set(
    ("Type;Name\n" + "".join(f"territory;{name}\n" for name in NAMES)).encode(), "Kitchen"
)


def as_list(text):
    cards = read_set(text.encode(), "Mine", [KITCHEN])
    return {entry.name: entry.copies for entry in cards.entries}, " ".join(cards.notes)


def as_set(text):
    return as_list(text.replace("{heading}", "Type").replace("{cell}", "territory"))


def as_deck_list(text):
    return as_list(text.replace("{heading}", "Remarks").replace("{cell}", "good"))


def as_satchel(text):
    satchel = read_satchel(text.replace("{heading}", "Rarity").replace("{cell}", "rare").encode())
    return {card.name: card.count for card in satchel.cards}, " ".join(satchel.notes)


@pytest.fixture(params=[as_set, as_deck_list, as_satchel])
def read(request):
    """Read lines, each with a further cell that makes the file one of the three kinds."""

    def read_as(heading, *rows):
        lines = [f"{heading},{{heading}}", *(f"{row},{{cell}}" for row in rows)]
        return request.param("\n".join(lines))

    return read_as


def test_a_name_may_start_with_a_number_sign(read):
    assert read("Name,Copies", "Ladle,2", "#2 Pencil,3") == ({"Ladle": 2, "#2 Pencil": 3}, "")


@pytest.mark.parametrize("comment", ["#Whisker,3", "# Whisker,3", "// Whisker,3"])
def test_a_card_that_is_commented_out_is_named(read, comment):
    cards, notes = read("Name,Copies", "Ladle,2", comment)
    assert cards == {"Ladle": 2}
    assert " 3: " in notes and "Whisker" in notes and "left out as a comment" in notes


@pytest.mark.parametrize("heading", ["Copies", "Number"])
def test_a_row_that_starts_with_its_copies_can_be_commented_out(read, heading):
    assert read(f"{heading},Name", "3,Ladle", "#2,Whisk")[0] == {"Ladle": 3}


@pytest.mark.parametrize("heading", ["#", "No.", "Number", "ID", "Card #"])
@pytest.mark.parametrize("numbers", [("1", "2"), ("#7", "#3")])
def test_a_column_of_numbers_beside_the_copies_is_passed_over(read, heading, numbers):
    rows = (f"{numbers[0]},Ladle,3", f"{numbers[1]},Whisk,2")
    assert read(f"{heading},Name,Copies", *rows) == ({"Ladle": 3, "Whisk": 2}, "")


@pytest.mark.parametrize("heading", ["#", "Number"])
@pytest.mark.parametrize(
    ("cells", "copies", "said"),
    [
        ("1 2 3", [1, 1, 1], "own numbers"),
        ("11 12 13", [1, 1, 1], "own numbers"),
        ("004 002 017", [1, 1, 1], "own numbers"),
        ("146 12 31", [1, 1, 1], "own numbers"),
        ("3 3 2", [3, 3, 2], "as copies"),
        ("4 2 10", [4, 2, 10], "as copies"),
    ],
)
def test_the_cells_tell_card_numbers_from_copies(read, heading, cells, copies, said):
    rows = (f"{cell},{name}" for cell, name in zip(cells.split(), NAMES, strict=False))
    cards, notes = read(f"{heading},Name", *rows)
    assert list(cards.values()) == copies and said in notes


@pytest.mark.parametrize(
    "rows",
    [
        ('Ladle,2,"deep', "Whisk,3,quick", "Sieve,1,fine"),
        ('Ladle,2,"deep', 'Whisk,3,"quick"', "Sieve,1,fine"),
        ('Ladle,2,"deep', 'Whisk,3,"quick', "Sieve,1,fine"),
        ('Ladle,2,"deep', "Whisk,3,quick", 'Sieve,1,7"'),
        ('"Ladle,2,deep',),
    ],
)
def test_an_unclosed_quotation_mark_is_refused(read, rows):
    with pytest.raises(Malformed, match=r"(row|line) 2: a quotation mark is not closed"):
        read("Name,Copies,Notes", *rows)


@pytest.mark.parametrize(("heading", "row"), [("Name,Qty", "#REF!,2"), ("Qty,Name", "#N/A,Ladle")])
def test_a_formula_that_failed_is_no_comment(read, heading, row):
    with pytest.raises(Malformed, match=r"(row|line) 2: .*(#REF!|#N/A)"):
        read(heading, row)


def test_a_cell_may_have_several_lines(read):
    rows = ('Ladle,2,"deep,\nand ""wide"""', "Whisk,3,")
    assert read('Name,"Copies\n(in all)",Notes', *rows) == ({"Ladle": 2, "Whisk": 3}, "")


def test_an_unclosed_quotation_mark_in_the_last_cell_loses_nothing():
    assert as_list('Name,Copies,Notes\nLadle,2,"deep\n\n') == ({"Ladle": 2}, "")


def test_a_card_sorted_above_the_heading_is_named(read):
    cards, notes = read("Ladle,2,x\nName,Copies", "Whisk,3")
    assert cards == {"Whisk": 3} and "Ladle" in notes


@pytest.mark.parametrize(
    "text",
    [
        "2 #2 Pencil\n#Blessed x3\n# 1 Ladle\n1 Sum\nUnit 7 x2\nTotal 8",
        "- #2 Pencil 2\n- 3x #Blessed\n- Sum\n- 2 Unit 7",
        "Name;Copies\n#2 Pencil;2\n#Blessed;3\nSum;1\nUnit 7;2\nTotal;8",
    ],
)
def test_a_deck_list_keeps_every_name_that_a_set_has(text):
    assert as_list(text) == ({"#2 Pencil": 2, "#Blessed": 3, "Sum": 1, "Unit 7": 2}, "")


def test_a_deck_list_says_what_it_guessed():
    cards, notes = as_list("Pots and pans\nUnit 7\n2 Ladle")
    assert cards == {"Unit": 7, "Ladle": 2}
    assert "“Unit 7” is a card too" in notes and "'Pots and pans' is no card" in notes
