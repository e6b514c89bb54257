"""Crystals, Monsters and Orbs, as the camera sees them played."""

import pytest

from companion.table.presses import Key


def test_a_crystal_is_laid_anywhere_in_its_owners_half(watched):
    table = watched()
    table.place("A", "5D", (700, 345), 20)
    assert table.lines == ["A crystal 5D"]


@pytest.mark.parametrize("script", ["A lay KD, A pick_up 3D", "A pick_up 3D, A lay KD"])
def test_a_high_crystal_sends_another_back_before_or_after(watched, script):
    assert watched("3D 5D").do(script).lines == ["A crystal KD return 3D"]


def test_a_high_crystal_may_take_the_place_of_the_one_it_returns(watched):
    table = watched("3D 5D")
    old = table.find("A", "3D")
    with table.one_reach():
        table.pick_up("A", "3D")
        table.place("A", "KD", (old.x + 3, old.y), old.angle)
    assert table.lines == ["A crystal KD return 3D"]


def test_a_returned_crystal_leaves_its_mana(watched):
    table = watched("3D").do("A turn 3D, A pick_up 3D, A lay KD, A lay 2C")
    assert table.lines == ["A exhaust 3D", "A crystal KD return 3D", "A summon 2C"]


@pytest.mark.parametrize(("degrees", "lines"), [(28, []), (40, ["A exhaust 5D"])])
def test_sideways_is_35_degrees_from_how_the_card_lay(watched, degrees, lines):
    table = watched()
    table.place("A", "5D", (300, 500), 25)
    table.turn("A", "5D", degrees)
    assert table.lines[1:] == lines


def test_a_crystal_turned_back_before_it_pays_is_ready(watched):
    assert watched("5D").do("A turn 5D, A straighten 5D").lines == []


@pytest.mark.parametrize("script", ["A lay 7C, A turn 5D 3D", "A turn 5D 3D, A lay 7C"])
def test_a_monster_is_paid_before_or_after(watched, script):
    assert watched("5D 3D").do(script).lines == ["A summon 7C pay 5D 3D"]


def test_an_unpaid_card_waits_and_is_no_foul(watched):
    table = watched("5D 3D").do("A lay 7C, A turn 5D, wait 10")
    assert table.said("waiting") == ["7♣ needs 2 more mana."]
    assert table.notes == []


def test_crystals_turned_together_are_shared_out(watched):
    table = watched("6D 4D 3D").do("A turn 6D 4D 3D, A lay 5C 7H")
    assert table.lines == ["A summon 5C pay 6D", "A summon 7H pay 4D 3D"]


def test_an_earlier_share_is_changed_so_that_every_card_is_paid(watched):
    table = watched("2D 3D 6D 4D").do("A turn 2D 3D 6D 4D, A lay 5C 2H 7H")
    assert table.lines == ["A summon 5C pay 6D", "A summon 2H pay 2D", "A summon 7H pay 4D 3D"]


def test_cards_keep_their_order_though_the_later_is_paid_first(watched):
    table = watched("8D 2D").do("A lay 7H 2C, A turn 2D 8D")
    assert table.lines == ["A summon 7H pay 8D", "A summon 2C pay 2D"]


def test_several_moves_under_one_hand_are_caught_up(watched):
    table = watched("3D 6C")
    with table.one_reach():
        table.do("A lay 7H 5D, A turn 5D 3D 6C")
    table.press("A", Key.NEXT)
    assert table.lines == ["A crystal 5D", "A summon 7H pay 5D 3D", "A attack 6C"]


def test_nudges_and_hands_are_no_moves(watched):
    table = watched("5D 7C", "3D 2H")
    with table.resting_hand("A"):
        table.do("A nudge 5D 7C, B nudge 2H, A hover, B hover, wait 4")
    table.do("A lay 7C")
    assert (table.lines, table.notes, table.said("waiting")) == ([], [], [])


@pytest.mark.parametrize("script", ["A lay 2D, A pick_up 2D", "A lay 7C, A pick_up 7C"])
def test_a_card_that_is_taken_back_is_no_move(watched, script):
    table = watched("9D").do(f"{script}, wait 2")
    assert (table.lines, table.notes) == ([], [])


def test_a_summons_is_taken_back_with_its_payment(watched):
    table = watched("9D").do("A lay 7C, A turn 9D, A pick_up 7C, A straighten 9D, wait 2")
    assert table.lines == []


def test_a_card_exhausted_by_key_may_stay_as_it_lies(watched):
    table = watched("5D 3D")
    table.press("A", Key.CARD, "5D")
    assert table.do("A lay 4C, wait 2").lines == ["A summon 4C pay 5D"]
    assert table.do("A turn 5D").lines == ["A summon 4C pay 5D"]


@pytest.mark.parametrize("script", ["A EXTRA, A turn 8D 2D", "A turn 8D 2D, A EXTRA"])
def test_the_extra_card_is_paid_before_or_after(watched, script):
    table = watched("8D 2D", then="A correct phase reset")
    assert table.do(script).lines == ["A extra-draw pay 8D 2D"]


def test_an_extra_card_taken_without_the_key_shows_by_the_draw(watched):
    table = watched("8D 2D", then="A correct phase reset")
    assert table.do("A turn 8D 2D, A draw, wait 1").lines == ["A extra-draw pay 8D 2D"]
    assert table.do("A END, wait 10").notes == []


@pytest.mark.parametrize(
    "script", ["{0} on 4S {1}:7C, {0} turn 5D", "{0} turn 5D, {0} on 4S {1}:7C"]
)
@pytest.mark.parametrize("seats", ["AB", "BA", "AA", "BB"])
def test_the_payer_is_the_caster_of_an_orb(watched, script, seats):
    table = watched("5D 7C", "5D 7C").do(script.format(*seats))
    assert table.lines == ["{} orb 4S at {}:7C pay 5D".format(*seats)]


def test_an_orb_may_be_aimed_at_an_orb_of_the_same_name(watched):
    table = watched("5D", "6D 3C").do("A turn 5D, A on 4S B:3C, B turn 6D, B on 4S A:4S")
    table.do("B discard 4S, A discard 4S")
    assert table.lines[1:] == ["B orb 4S at A:4S pay 6D", "A resolve"]
    assert table.state.b.monsters == ("3C",)
    assert table.said("waiting") == []


def between_two(table, share):
    left, right = table.find("B", "3C"), table.find("B", "4H")
    table.place("B", "4H", (left.x + 70, left.y))
    table.place("A", "4S", (left.x + 70 * share, left.y + 30))
    return right


def test_an_orb_is_aimed_at_its_largest_overlap(watched):
    table = watched("5D", "3C 4H").do("A turn 5D")
    between_two(table, 0.7)
    assert (table.lines, table.notes) == (["A orb 4S at B:4H pay 5D"], [])


def test_a_near_tie_between_targets_is_a_question(watched):
    table = watched("5D", "3C 4H").do("A turn 5D")
    between_two(table, 0.5)
    assert table.notices("question") == []
    [question] = table.do("wait 9").notices("question")
    other = question.choices[1].value
    table.answer("question", other)
    assert table.lines == [f"A orb 4S at {other.split()[-1]} pay 5D"]


@pytest.mark.parametrize("dead", ["3C", "4H"])
def test_the_dead_settle_a_near_tie(watched, dead):
    table = watched("5D", "3C 4H").do("A turn 5D")
    between_two(table, 0.5)
    table.do(f"A discard 4S, B discard {dead}")
    assert table.lines == [f"A orb 4S at B:{dead} pay 5D", "B resolve"]


def test_a_paid_orb_that_goes_straight_to_the_pile_is_a_question(watched):
    table = watched("5D", "7C 9H").do("A turn 5D, A discard 4S, wait 9")
    assert table.said("question") == ["What was 4♠ aimed at?"]
    table.answer("question", "A 4S B:7C")
    assert table.lines == ["A orb 4S at B:7C pay 5D", "B resolve"]


def test_the_pile_that_an_orb_goes_to_settles_a_doubtful_caster(watched):
    table = watched("5D", "6D 7C").do("A turn 5D, B turn 6D, B on 4S B:7C")
    assert "A orb 4S at B:7C pay 5D" in table.lines
    assert "B orb 4S at B:7C pay 6D" in table.do("A straighten 5D, B discard 4S").lines


@pytest.mark.parametrize("keys", ["B NEXT,", ""])
def test_orbs_resolve_with_or_without_next(watched, keys):
    table = watched("5D", "4H").do(f"A on 4S B:4H, A turn 5D, {keys} A discard 4S")
    assert table.lines[1:] == ["B resolve"]
    assert table.said("waiting") == ["{B}: put 4♥ on the discard pile."]
    assert table.do("B discard 4H").said("waiting") == []


def test_a_covered_card_is_remembered(watched):
    table = watched("5D", "9H").do("A turn 5D")
    beneath = table.find("B", "9H")
    table.place("A", "4S", (beneath.x + 5, beneath.y + 5))
    assert table.do("wait 8").lines == ["A orb 4S at B:9H pay 5D"]
    assert table.do("A discard 4S").said("waiting") == []


def test_a_move_made_by_phone_and_then_seen_counts_once(watched):
    table = watched("5D 3D", "4H")
    table.tap("A summon 2C pay 3D")
    assert table.said("waiting") == ["{A}: lay 2♣ on the table."]
    table.tap("A orb 4S at B:4H pay 5D")
    table.tap("B resolve")
    table.do("A lay 2C, A turn 3D 5D, A on 4S B:4H, wait 4, A discard 4S, B discard 4H")
    assert table.lines == ["A summon 2C pay 3D", "A orb 4S at B:4H pay 5D", "B resolve"]
    assert (table.notes, table.said("waiting")) == ([], [])


@pytest.mark.parametrize("hand", [4, 8])
def test_an_orb_may_be_paid_for_after_it_has_gone_to_the_pile(watched, hand):
    table = watched("5D", "3C 4H", hand=hand).do("A discard 4S, wait 4, A turn 5D, B discard 3C")
    assert table.lines == ["A orb 4S at B:3C pay 5D", "B resolve"]
    assert table.do("wait 9").notes == []


def test_a_crystal_that_was_swapped_in_its_place_can_be_played_again(watched):
    table = watched("3D")
    old = table.find("A", "3D")
    with table.one_reach():
        table.pick_up("A", "3D")
        table.place("A", "KD", (old.x + 3, old.y), old.angle)
    table.do("A END, B draw, B END, A draw").place("A", "3D", (600, 500))
    assert table.lines[-1] == "A crystal 3D"
