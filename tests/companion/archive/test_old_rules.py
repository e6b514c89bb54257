"""First-release matches of Wizard's War could have Options, which were ignored."""

import io
import json

import pytest

from companion.matches.match import unplayed
from companion.matches.setups import new_setup
from rules import Malformed, Setup, read_record
from tests.companion.archive.keeping import companion

TAGS = {"Game": "wizards-war", "A": "North", "B": "South", "Options": "fast"}
RECORD = '[Game "wizards-war"]\n[Options "fast"]\n\nA crystal 5D\n'


def imported(archive, text, answer=None):
    [result] = archive.import_file(io.BytesIO(text.encode()), "old", lambda *_: answer)
    return archive.log.load(result.id)


def test_a_stored_match_loads_is_renamed_and_has_a_rematch(table):
    old = table.log.add(unplayed(Setup(TAGS), 1), None)
    table.resume(old.id)
    table.retag(old.id, {"A": "Ada"})
    assert table.log.load(old.id).game.version == 1
    assert table.rematch().game.version == 2


def test_a_new_match_is_refused(table):
    with pytest.raises(Malformed, match="Options has 'fast'"):
        table.start(Setup(TAGS))


def test_a_record_and_its_export_are_imported(archive, elsewhere):
    match = imported(archive, RECORD)
    assert read_record(match.record).setup.options == ("fast",)
    export = archive.export_json(match)
    assert json.loads(export)["rules_version"] == 1
    assert imported(elsewhere, export).record == match.record


def test_a_record_is_stored_under_the_version_that_it_names(archive):
    match = imported(archive, '[Game "wizards-war"]\n[rulesversion "2"]\nA end')
    assert (match.game.version, match.setup.tags) == (2, {"Game": "wizards-war"})


def test_a_copy_that_replaces_a_match_brings_its_rules(table, archive):
    match = table.start(new_setup("wizards-war", {}, "A"))
    table.play(match.id, read_record(RECORD).moves[0][1])
    copy = f'[Game "wizards-war"]\n[MatchId "{match.identity}"]\n[First B]\n[Options fast]\nB end'
    replaced = imported(archive, copy, "same")
    assert (replaced.id, replaced.game.version, replaced.setup.first) == (match.id, 1, "B")


def test_a_record_checks_with_a_warning(tmp_path):
    (tmp_path / "old.match").write_text(RECORD)
    result = companion("check", tmp_path / "old.match")
    assert result.exit_code == 0 and "'fast'" in result.stderr
