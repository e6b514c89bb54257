"""Files that are not UTF-8 are read as they were meant, or refused."""

import pytest

from rules import Malformed
from rules.cardsets.reading import read_set


def sheet(*names):
    return "Name;Type;Cost;Power;Defence\r\n" + "".join(f"{n};Mount;2;2;1\r\n" for n in names)


def names_in(cards):
    return [entry.name for entry in cards.entries]


@pytest.mark.parametrize(
    ("encoding", "said", "names"),
    [
        ("cp1252", "Windows-1252", ["Zoë"]),
        ("cp1252", "Windows-1252", ["Bjørn’s Longship", "Smørrebrød"]),
        ("cp1252", "Windows-1252", ["Æther Kettle", "Séance", "Jötun Cook", "Piñata", "½ Pint"]),
        ("cp1250", "Windows-1250", ["Złośliwy Wąż"]),
        ("cp1250", "Windows-1250", ["Černý jezdec", "Říční příšera", "Věrný kůň"]),
        ("cp1251", "Windows-1251", ["Всадник"]),
        ("cp1253", "Windows-1253", ["Μαύρος δράκος"]),
        ("cp1254", "Windows-1254", ["Kızıl Şövalye", "Dağ Kartalı", "Güneş Kılıcı"]),
        ("cp932", "Shift JIS", ["炎のドラゴン", "白い騎士"]),
        ("gbk", "GB 18030", ["火焰巨龙", "白色骑士", "森林的守护者"]),
        ("cp949", "Windows-949", ["불의 용", "하얀 기사"]),
        ("mac-roman", "Mac OS Roman", ["Théière", "Dragon doré", "Élève"]),
    ],
)
def test_a_code_page_is_recognised_and_named(encoding, said, names):
    cards = read_set(sheet(*names).encode(encoding), "Mine")
    assert names_in(cards) == names
    assert [said in note and "CSV UTF-8" in note for note in cards.notes] == [True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_is_no_guess(encoding):
    cards = read_set(sheet("Всадник").encode(encoding), "Mine")
    assert (names_in(cards), cards.notes) == (["Всадник"], ())


def test_a_weak_guess_is_refused_unless_the_file_was_in_use():
    data = sheet("El-Hajjâj").encode("cp1252")
    with pytest.raises(Malformed, match=r"line 2: .* “Hajjâj” or “Hajjāj”: save the file as UTF-8"):
        read_set(data, "Mine")
    assert names_in(read_set(data, "Mine", lenient=True)) == ["El-Hajjâj"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (sheet("Zoë").encode() + b"Caf\xe9;Mount;2;2;1", "line 3: .* not in the same encoding"),
        (b"\xef\xbb\xbf" + sheet("Zoë").encode("cp1252"), "line 2: .* not in the same encoding"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is not text"),
        (sheet("Всадник").replace(";2;", ";два;").encode("cp1251"), "cost: .* Windows-1251"),
    ],
)
def test_a_refusal_says_how_to_save_the_file(data, message):
    with pytest.raises(Malformed, match=f"{message}.* save the file as UTF-8"):
        read_set(data, "Mine")
