"""An older match replays by the rules that it was played under."""

from dataclasses import replace

import pytest

from rules import GAME_IDS, Malformed, notecard_duel
from rules.game import Setup
from rules.registry import game_named
from rules.verdicts import Refusal
from tests.rules.playing import play, refusal


@pytest.fixture
def no_surrender(monkeypatch):
    """Version 2 of the duel, with a new ruling: nobody may give up."""
    old = notecard_duel.GAME

    def why_not(state, action):
        if action.verb == "concede":
            return Refusal("N11", "Nobody gives up.", "Fight on.")
        return old.judge.why_not(state, action)

    new = replace(old, version=2, previous=old, judge=replace(old.judge, why_not=why_not))
    monkeypatch.setattr(notecard_duel, "GAME", new)
    return new


def test_a_version_selects_its_rulings(no_surrender):
    old, new = game_named("notecard-duel", 1), game_named("notecard-duel", 2)
    assert new is game_named("notecard-duel") is no_surrender
    assert play(old, old.start(Setup({})), "A concede").outcome.winners == ("B",)
    assert refusal(new, new.start(Setup({})), "A concede").message == "Nobody gives up."


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_game_keeps_every_version_of_its_rules(game_id):
    versions = range(1, game_named(game_id).version + 1)
    assert [game_named(game_id, version).version for version in versions] == list(versions)


def test_rules_from_a_later_release_are_refused():
    with pytest.raises(Malformed, match="Notecard duel has no rules of version 9 here: upgrade"):
        game_named("notecard-duel", 9)


def test_the_first_wizards_war_ignores_options():
    game = game_named("wizards-war", 1)
    assert game.start(Setup({"Options": "shields=3 fast"})) == game.start(Setup({}))
