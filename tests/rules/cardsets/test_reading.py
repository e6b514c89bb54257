import csv
import io
from random import Random

import pytest

from rules import Malformed
from rules.cardsets.reading import LARGEST_SET, read_set, starter
from rules.cardsets.sets import marker_of
from rules.riderz_war import CARDS

EMBER = starter(CARDS, "ember-host")
TOML = CARDS.starter_file("ember-host").decode()
SMALL = (
    'game = "riderz-war"\n\n[[card]]\nname = "Zoë"\ntype = "action"\ncost = 1\neffect = "draw 1"\n'
)


def read(text, encoding="utf-8"):
    return read_set(text.encode(encoding), "Ember Host", [EMBER])


def sheet(separator=",", heading=str):
    keys = list(dict.fromkeys(key for entry in EMBER.entries for key in entry.fields.values))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(heading, keys))
    writer.writerows([entry.fields.values.get(key, "") for key in keys] for entry in EMBER.entries)
    return text.getvalue()


def listing(row):
    return "\n".join(row(entry.name, entry.copies) for entry in EMBER.entries)


SAVED = {
    "crlf": TOML.replace("\n", "\r\n"),
    "curly quotes": TOML.replace(' "', " “").replace('"', "”"),
    "other case": TOML.replace("cost =", "Cost =").replace('"mount"', '"MOUNT"'),
    "single brackets": TOML.replace("[[card]]", "[Card]"),
    "csv": sheet(),
    "from a chat": f"```csv\n{sheet().replace(',mount,', ',Ｍount.,').replace(',3,', ',３,')}```",
    "semicolons": sheet(";"),
    "tabs": sheet("\t"),
    "title and empty rows": "sep=;\nMy cards;;\n;;\n" + sheet(";").replace("\n", "\n;;;\n\n"),
    "headings in capitals": sheet(";", lambda key: key.upper().replace("-", " ")),
    "list": listing(lambda name, copies: f"{copies} {name}"),
    "list with x": "My deck\n\n" + listing(lambda name, copies: f"{name.upper()} x{copies}"),
    "list, no heading": listing(lambda name, copies: f'"{name}";{copies};'),
    "list in a sheet": "Deck;\n;\nQty;Card\n"
    + listing(lambda n, copies: f"{copies},00;{n.lower()}"),
    "list with notes and a total": "Card;Count;Notes\n"
    + listing(lambda name, copies: f"{name};{copies};good")
    + "\n;;more to come\nTotal;54",
    "list with a total in its heading": "Card;Qty;;Total;54\n" + listing("{};{}".format),
    "list, a copy a row": listing(lambda name, copies: "\n".join([name] * copies)),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_set_loads_the_same_however_it_was_saved(how):
    assert read(SAVED[how]) == EMBER


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_usual_encoding_keeps_accents(encoding):
    assert read(SMALL, encoding).entries[0].name == "Zoë"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("cost", "cots"), "line 6: card “Zoë”, cots: .* did you mean 'cost'"),
        (SMALL.replace("= 1", "= 1.5"), "line 6: card “Zoë”, cost: '1.5' is not a whole number"),
        (SMALL.replace("draw", "drw"), "line 7: card “Zoë”, effect: .* did you mean 'draw'"),
        (SMALL.replace("cost = 1\n", ""), "line 3: card “Zoë”, cost: this must be filled in"),
        (SMALL.replace('"action"', "action"), "line 5: cannot read 'type = action'"),
        (SMALL + 'name = "Other"\n', r"line 8: .* is a \[\[card\]\] missing"),
        (SMALL + "power = 2", "line 8: card “Zoë”, power: a card of the type action"),
        (SMALL + SMALL.partition("\n")[2].upper(), "line 10: card “ZOË”, name: an earlier card"),
        ("format = 2\n" + SMALL, "line 1: format: this set is for a later version"),
        (SMALL.replace("riderz", "riders"), "line 1: game: .* did you mean 'riderz-war'"),
        ("Title\n\n" + sheet(";").replace(";5;5;", ";five;5;"), "row 4: card “Queen Sereth”, cost"),
        ("name,name\nA,B", "row 1: two columns are headed 'name'"),
        ("name,copies\nScorch,1,2", "row 2: card “Scorch”: '2' is in a column with no heading"),
        ("3 Scorch\n\n2 Ash Pitt", "row 3: card “Ash Pitt”: .* did you mean “Ash Pit”"),
        ("Scorche\n2 Ash Pit", "row 1: .* did you mean “Scorch”"),
        ("", "there are no cards"),
        ("PK\x03\x04", "save it as CSV"),
        pytest.param("#" * (LARGEST_SET + 1), "at most 200,000 bytes", id="large"),
        pytest.param("Name" + ",No" * 100, "at most 100 columns", id="wide"),
        pytest.param("1 Scorch\n" * 500, "at most 200 cards", id="long"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(Malformed, match=message):
        read(text)


def test_a_marker_follows_the_name_alone_unless_it_is_pinned():
    assert read(SMALL.replace("= 1", "= 2")).entries[0].marker == marker_of("ZOË") == 46260
    assert read(SMALL + "marker = 7").entries[0].marker == 7
    with pytest.raises(Malformed, match="“Zoë” has marker 7 too"):
        read(SMALL + "marker = 7" + SMALL.partition("\n")[2].replace("Zoë", "Al") + "marker = 7")


def test_a_damaged_file_is_read_or_malformed():
    chance = Random(1)
    junk = [*'"[]{}=,;:*#\n\t\0“\\', "[[card]]", "9" * 5000, "[" * 2000, "must", " per friend", "é"]
    for _ in range(400):
        text = chance.choice([TOML[:900], sheet(";")[:700], SAVED["list"][:90]])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(junk) + text[at + chance.choice([0, 1, 8]) :]
        try:
            assert read(text, chance.choice(["utf-8", "utf-16", "cp1252"])).entries
        except Malformed as error:
            assert "\n" not in str(error) and len(str(error)) < 500
