"""Satchel lists as people paste and save them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.mtg_rpg.satchels import read_satchel
from rules import Malformed
from rules.mtg_rpg.character import Card, Character
from rules.mtg_rpg.sheets import read_sheet, written
from tests.rules.playing import seeded

EXPECTED = [
    (4, "Cinder Dart", "common"),
    (1, "Zoë, Kiln's Heir", "rare"),
    (10, "Mountain", "basic"),
]
PLAIN = "4 Cinder Dart (common)\n1 Zoë, Kiln's Heir (rare)\n10 Mountain\n"
CSV = 'Count,Name,Rarity\n4,Cinder Dart,common\n1,"Zoë, Kiln\'s Heir",rare\n10,Mountain,common\n'
SEMICOLONS = "Qty;Card name;Rarity\n4;Cinder Dart;C\n1;Zoë, Kiln's Heir;R\n10;Mountain;L\n"
SAME = {
    "plain": PLAIN,
    "4x": "4x Cinder Dart [C]\n1X Zoë, Kiln’s Heir [R]\n10 x mountains",
    "set and number": "Deck\n4 Cinder Dart (M10) 146 common\n"
    "1 Zoë, Kiln's Heir (ABC) 12a *F* - Rare\n10 Mountain (UNC) 242",
    "count last": "Cinder Dart x4, common\nZoë, Kiln's Heir - rare\nMountain ×10",
    "bare count last": "Cinder Dart 4 (common)\nZoë, Kiln's Heir (rare) 1\nMountain 10",
    "headings": "Tamsin's satchel\n\nCommons (4):\n- 4 Cinder Dart\n\n// Rares\n\n"
    "• 1 Zoë, Kiln's Heir\n\nLands\n10 Mountain\nTotal: 15 cards",
    "set first": "4 [M10] Cinder Dart (c)\n1 [ABC] Zoë, Kiln's Heir (r)\n10 [M10] Mountain",
    "printings": "3 Cinder Dart (uncommon)\n1 Zoë, Kiln's Heir (rare)\n10 Mountain\n"
    "1 cinder  dart (common)\n0 Slag Ram (common)",
    "no header": "4;Cinder Dart;common\n1;Zoë, Kiln's Heir;rare\n10;Mountain;",
    "no header, commas": 'Cinder Dart,4,common\n"Zoë, Kiln\'s Heir",1,rare\nMountain,10,',
    "copied cells": "4\tCinder Dart\tCommon\n1\tZoë, Kiln's Heir\tRare\n10\tMountain\t\n",
    "csv": CSV,
    "from a chat": f"```csv\n{CSV.replace('rare', 'Ｒare.')}```",
    "semicolons": SEMICOLONS,
    "title row": f"My satchel;;\n;;\n{SEMICOLONS};;\n15;Total;",
    "sep line": f"sep=;\r\n{SEMICOLONS}",
    "other columns": "Name,Set code,Number,Rarity,Quantity\nCinder Dart,M10,146,common,4.0\n"
    '"Zoë, Kiln\'s Heir",ABC,12,rare,1\nMountain,M10,242,common,10',
    "markdown": "| Count | Name | Rarity |\n|---|---|---|\n| 4 | Cinder Dart | common |\n"
    "| 1 | Zoë, Kiln's Heir | rare |\n| 10 | Mountain | |",
}


def read(text, known=()):
    data = text if isinstance(text, bytes) else text.encode()
    return [(card.count, card.name, card.rarity) for card in read_satchel(data, known).cards]


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_each_way_of_writing_a_list_loads_the_same(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [PLAIN, CSV], ids=["plain", "csv"])
def test_each_way_of_saving_it_loads_the_same(text, ending, encoding):
    assert read(text.replace("\n", ending).encode(encoding)) == EXPECTED


def test_a_list_without_rarities_loads_and_names_each_line_that_needs_one():
    for text in ("10 Mountain\n4x Cinder Dart", "10 Mountain (ABC) 1\n4 Cinder Dart (ABC) 12"):
        satchel = read_satchel(text.encode())
        assert satchel.cards[1] == Card("Cinder Dart", 4, "unrated")
        assert satchel.notes == ("Line 2: Cinder Dart has no rarity yet.",)


def test_a_rarity_that_the_table_knows_is_filled_in():
    known = [Card("Cinder Dart", 9, "uncommon", earned=True)]
    assert read_satchel(b"4 cinder dart", known).cards == (Card("cinder dart", 4, "uncommon"),)
    assert read("4 Cinder Dart (rare)", known) == [(4, "Cinder Dart", "rare")]


@pytest.mark.parametrize(
    "name",
    ["Druid's Legacy", "Fire // Ice", "Circle of Warding: Red", "Xan the Bold", "Oath - Sworn"],
)
def test_a_name_that_looks_like_something_else_is_kept_whole(name):
    assert read(f"2 {name} (common)") == [(2, name, "common")]


def test_a_number_at_the_end_is_the_count_in_a_list_that_has_no_other():
    satchel = read_satchel(b"Slag Ram 3\nForest 12")
    assert [(card.count, card.name) for card in satchel.cards] == [(3, "Slag Ram"), (12, "Forest")]
    assert satchel.notes == ("Line 1: Slag Ram has no rarity yet.",)


@pytest.mark.parametrize(
    ("line", "card", "note"),
    [
        ("2 Unit 7", (2, "Unit 7"), "no rarity"),
        ("#1 Fan x2", (2, "#1 Fan"), "no rarity"),
        ("Known 7", (1, "Known 7"), "no rarity"),
        ("Unit 7", (7, "Unit"), "7 was read as copies"),
        ("Unit 3000", (1, "Unit 3000"), "3000 was not read as copies"),
        ("Unit (ABC) 7", (1, "Unit"), "7 was not read as copies"),
    ],
)
def test_a_number_that_may_be_something_else_is_pointed_out(line, card, note):
    satchel = read_satchel(f"9 Forest\n{line}".encode(), [Card("Known 7", 1, "unrated")])
    assert (satchel.cards[1].count, satchel.cards[1].name) == card
    assert note in satchel.notes[0]


def test_a_code_page_is_recognised_and_named():
    satchel = read_satchel("2 Огненный шар (rare)".encode("cp1251"))
    assert satchel.cards == (Card("Огненный шар", 2, "rare"),)
    assert "read as Windows-1251" in satchel.notes[0]


def test_types_and_colours_come_from_their_columns():
    rows = "Name,Type Line,Mana Cost,Rarity\nQueen,Legendary Creature,{2}{R}{G},rare\nCrag,Land,,u"
    assert read_satchel(rows.encode()).cards == (
        Card("Queen", 1, "rare", colours="RG", legend=True),
        Card("Crag", 1, "uncommon", land=True),
    )


def test_whatever_is_left_out_is_named():
    satchel = read_satchel(b"Burn\n4 Dart (c)\n\nSideboard\n1 Ram (c)\n\nMaybeboard\n1 Whelp")
    assert [card.name for card in satchel.cards] == ["Dart", "Ram"]
    assert sorted(note[:6] for note in satchel.notes) == ["Line 1", "Line 5", "Line 8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Dart\n2 Ram (uncomon)", "line 2: 'uncomon' is not a rarity: did you mean 'uncommon'"),
        ("4 Dart\n\n-2 Ram", "line 3: '-2' is not a number of copies"),
        ("1.5 Dart", "line 1: '1.5' is not a number of copies"),
        ("4 Dart\n4", "line 2: the card's name is missing"),
        ("4x Dart, 2x Ram", "line 1: .* one card a line"),
        ("999 Dart", "line 1: '999' is not a number of copies"),
        ("Title\nCount;Name;Rarity\n4;Dart;special", "line 3: 'special' is not a rarity"),
        ("Count;Name\nfour;Dart", "line 2: 'four' is not a number"),
        ("Count;Name\n4;Dart\n;Ram", "line 3: 'Ram' has no count"),
        ("Count,Name\n1,Zoe, Heir", "line 2: this row has more cells"),
        ('Count,Name\n1,"Dart\n2,Ram\n', "line 2: a quotation mark is not closed"),
        ("Count,Rarity\n4,common", "line 1: no column is headed Name"),
        ("4 Dart (ABC) 12 signed", "line 1: .* is more than a name"),
        ("Name,Count,Count\nDart,1,2", "line 1: two columns"),
        ("\n".join(f"1 Card n{number}" for number in range(81)), "line 81: .* at most 80"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"4 Dart\n\x89PNG\x00\x01", "line 2: this is not text"),
        (" \n", "there is no card here"),
        ("x" * 100_001, "at most 100 kB"),
    ],
    ids=range(19),
)
def test_a_list_that_cannot_be_used_names_the_line_and_the_cause(text, message):
    with pytest.raises(Malformed, match=message):
        read(text)


@seeded(300)
@given(seed=st.integers(0), junk=st.binary(max_size=4) | st.text(max_size=4).map(str.encode))
def test_a_damaged_list_gives_a_message_or_cards_that_fit_on_a_sheet(seed, junk):
    chance = Random(seed)
    data = chance.choice(list(SAME.values())).encode()
    for insert in (junk, chance.choice([b"", *(bytes([sign]) for sign in b'",;\n([x9')])):
        cut = chance.randrange(len(data))
        data = data[:cut] + insert + data[cut + chance.randint(0, 6) :]
    try:
        sheet = Character("Ash", satchel=read_satchel(data).cards)
    except Malformed as error:
        assert "\n" not in str(error)
    else:
        assert read_sheet(written(sheet)) == sheet
