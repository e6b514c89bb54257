from random import Random

import pytest

from rules import Malformed, judge, read_record
from rules.game import Setup
from rules.notecard_duel import GAME
from rules.notecard_duel.state import State
from rules.prompts import follow
from rules.record import read_move
from rules.verdicts import Outcome
from tests.rules import playing

MOSS = 'A fighter "Moss" hp 6 5 1 4 ac 9 attack 7;'
PIKE = 'B fighter "Pike" hp 2 2 3 2 ac 4 attack 5;'
NEWT = 'B fighter "Newt" hp 1 1 1 1 ac 1 attack 1;'
A_FIRST = "A initiative 15; B initiative 8;"
DUEL = MOSS + PIKE + A_FIRST


def play(lines, **start):
    return playing.play(GAME, State(**start), lines)


def replay(state, moves):
    for move in moves:
        step = GAME.apply(state, move)
        state = step.state
        yield step


def test_the_worked_match():
    record = read_record(
        '[Game "notecard-duel"]\n'
        + f"{MOSS}{PIKE}A initiative 8;B initiative 15;B attack 8;A attack 4 damage 5;"
        "B heal 8;A attack 20 damage 7".replace(";", "\n")
    )
    steps = replay(State(), (move for _, move in record.moves))
    assert [step.state.b.life for step in steps] == [0, 7, 7, 7, 7, 2, 7, 0]
    state = judge(record).state
    assert (state["winner"], state["reason"]) == ("A", "last-standing")
    assert [state["players"][seat]["life"] for seat in "AB"] == [15, 0]


def test_n2_the_lowest_die_is_left_out():
    assert play("A fighter Moss hp 6, 1, 1, 4 ac 9 attack 7").a.life == 11


@pytest.mark.parametrize(("options", "middle"), [("", 5), ("D6", 6)])
def test_n4_the_attack_level_picks_the_damage_die(options, middle):
    start = GAME.start(Setup({"Options": options}))
    fighters = (f"A fighter x hp 1 1 1 1 ac 1 attack {level}" for level in range(1, 13))
    dice = [playing.play(GAME, start, line).damage_die("A") for line in fighters]
    assert dice == [4, 4, 4, 4, middle, middle, 8, 8, 10, 10, 12, 12]


def test_n4_the_d6_option_allows_six_damage():
    assert play(DUEL + "A attack 1; B attack 9 damage 6", d6=True).a.life == 9


def test_n5_the_higher_roll_starts_and_a_tie_is_rolled_again():
    tied = play(MOSS + PIKE + "B initiative 8; A initiative 8")
    assert GAME.to_act(tied) == ("A", "B")
    assert playing.play(GAME, tied, "A initiative 2; B initiative 3").active == "B"


def test_n6_players_take_turns():
    assert play(DUEL + "A attack 3").active == "B"
    assert play(DUEL + "A attack 3; B heal 1").active == "A"


def test_n7_a_roll_equal_to_the_armor_class_hits():
    assert play(DUEL + "A attack 4 damage 1").b.life == 6


def test_n9_the_surge_heals_what_is_rolled():
    assert play(DUEL + "A attack 4 damage 6; B heal 2").b.life == 3


def test_n10_the_survivor_meets_the_next_fighter_as_it_is():
    state = play(MOSS + PIKE + NEWT + A_FIRST + "A heal 1; B attack 9 damage 4")
    state = playing.play(GAME, state, "A attack 9 damage 8")
    assert (state.outcome, state.phase, state.b.fighter.card.name) == (None, "initiative", "Newt")
    assert (state.a.life, state.a.fighter.surge) == (11, False)
    assert (state.b.life, state.b.fighter.surge) == (3, True)

    state = playing.play(GAME, state, A_FIRST + "A attack 1 damage 8")
    assert (state.outcome, state.b.life) == (Outcome(("A",), "last-standing"), 0)


def test_n11_a_player_may_give_up_at_any_time():
    assert play("B concede").outcome == Outcome(("A",), "concession")
    assert play(DUEL + "A concede").outcome == Outcome(("B",), "concession")


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("N1", MOSS + "A initiative 3"),
        ("N1", MOSS + "A attack 3"),
        ("N1", MOSS + "A correct life 3"),
        ("N1", MOSS * 10),
        ("N1", MOSS + PIKE + "A initiative 3;" + MOSS),
        ("N1", MOSS + PIKE + "A initiative 3; B initiative 3;" + MOSS),
        ("N2", "A fighter x hp 6 5 7 4 ac 9 attack 7"),
        ("N2", "A fighter x hp 6 5 4 ac 9 attack 7"),
        ("N3", "A fighter x hp 6 5 1 4 ac 13 attack 7"),
        ("N4", "A fighter x hp 6 5 1 4 ac 9 attack 0"),
        ("N5", MOSS + PIKE + "A initiative 21"),
        ("N5", MOSS + PIKE + "A initiative 3; A initiative 4"),
        ("N5", MOSS + PIKE + "A initiative 3; A attack 2"),
        ("N5", DUEL + "B initiative 20"),
        ("N6", DUEL + "B attack 2"),
        ("N6", DUEL + "B heal 2"),
        ("N7", DUEL + "A attack 21 damage 1"),
        ("N7", DUEL + "A attack 3 damage 1"),
        ("N8", DUEL + "A attack 4"),
        ("N8", DUEL + "A attack 4 damage 9"),
        ("N8", DUEL + "A attack 1; B attack 9 damage 6"),
        ("N8", DUEL + "A let-stand attack 4 damage -3"),
        ("N9", DUEL + "A heal 9"),
        ("N9", DUEL + "A heal 1; B attack 1; A heal 1"),
        ("N9", DUEL + "B correct life 8"),
        ("N10", DUEL + "B correct life -1"),
        ("N11", DUEL + "A attack 9 damage 7; B heal 3"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals(rule, lines):
    assert playing.refusal(GAME, State(), lines.rstrip(";")).rule == rule


@pytest.mark.parametrize(
    "line",
    [
        "A attack",
        "A attack high",
        "A heal 3 damage 2",
        'A fighter "" hp 1 1 1 1 ac 1 attack 1',
        "A fighter Big Moss hp 1 1 1 1 ac 1 attack 1",
        "A correct surge",
    ],
)
def test_malformed_moves_show_an_example(line):
    with pytest.raises(Malformed, match="write it like"):
        read_move(GAME, line)


def test_an_unknown_option_names_its_line():
    with pytest.raises(Malformed, match="line 2: Options has 'd7'"):
        read_record('[Game "notecard-duel"]\n[Options "d7"]')


def test_a_parent_may_let_a_second_surge_stand():
    state = play(DUEL + "A attack 4 damage 6; B heal 1; B let-stand heal 3")
    assert (state.b.life, state.active) == (5, "A")


def test_corrections():
    state = play(DUEL + "B correct life 2; B correct surge spent; B correct turn")
    assert (state.b.life, state.b.fighter.surge, state.active) == (2, False, "B")
    assert playing.play(GAME, state, "B correct life 0").outcome.winners == ("A",)


def test_damage_is_asked_for_only_after_a_hit():
    state = play(DUEL)
    assert str(follow(GAME.prompts(state, "A"), ["attack", "3"])) == "A attack 3"
    assert follow(GAME.prompts(state, "A"), ["attack", "4"]).dice == (8,)


def test_simulated_fighters_stay_within_their_hit_points_and_heal_once():
    for seed in range(200):
        setup, moves = GAME.simulate(Random(seed))
        steps = list(replay(GAME.start(setup), moves))
        for step in steps:
            fighters = (*step.state.a.fighters, *step.state.b.fighters)
            assert all(0 <= fighter.life <= fighter.card.hp for fighter in fighters)
        heals = sum(event.kind == "heal" for step in steps for event in step.events)
        assert heals == sum(not fighter.surge for fighter in fighters)
