"""What each rule does. What each rule refuses is in test_refusals."""

import pytest

from rules.game import Setup
from rules.playing_cards import rank
from rules.record import read_move
from rules.wizards_war import GAME
from rules.wizards_war.cards import kind
from rules.wizards_war.state import State
from tests.rules.wizards_war.positions import play, position, side, table


def test_w1_the_deal():
    state = GAME.start(Setup({"First": "b"}))
    assert (state.turn, state.active, state.phase) == (1, "B", "play")
    assert [(p.deck, p.hand, p.shields) for p in (state.a, state.b)] == [(40, 7, 5)] * 2


def test_w2_ranks_and_suits():
    assert [(rank(card), kind(card)) for card in ("AD", "JC", "QH", "KS")] == [
        (1, "Crystal"),
        (11, "Dragon"),
        (12, "Golem"),
        (13, "Orb"),
    ]


def test_w3_both_players_own_each_card():
    assert table(play(position(b="5D"), "A crystal 5D"), "A") == "5D"


def test_w3_a_returned_crystal_is_known_until_it_is_played():
    state = play(position(side("3D", hand=1)), "A crystal KD return 3D; A end; B end")
    assert state.a.known == ("3D",)
    assert play(state, "A crystal 3D").a.known == ()


def test_w3_an_unseen_discard_may_have_been_the_returned_crystal():
    state = play(position(side("3D", hand=9)), "A crystal KD return 3D; A discard 2H")
    assert state.a.known == ("3D",)
    assert play(state, "A discard ??").a.known == ()


def test_w4_either_player_exhausts_at_any_time():
    state = play(position(b="5D 3D 2D"), "B exhaust 5D 3D")
    assert (state.b.mana, table(state, "B")) == (8, "5D* 3D* 2D")


def test_w5_paying_gives_no_change():
    assert play(position("9D"), "A summon 2C pay 9D").a.mana == 0


def test_w5_mana_outlasts_a_free_crystal_but_not_the_turn():
    state = play(position("9D", "4D"), "A exhaust 9D; B exhaust 4D; A crystal 2D")
    assert (state.a.mana, state.b.mana) == (9, 4)
    state = play(state, "A end")
    assert (state.a.mana, state.b.mana) == (0, 0)


def test_w6_the_phases_of_a_turn():
    state, phases = position(side("KD 5C", hand=8), phase="reset"), []
    for line in ("A exhaust KD", "A skip-draw", "A attack 5C", "A fight", "A discard ??"):
        state = play(state, line)
        phases.append(state.phase)
    assert phases == ["reset", "play", "battle", "battle", "closing"]


def test_w7_only_the_active_player_resets_and_draws():
    state = play(position("5D*", "4D* 7C*"), "A end")
    assert (table(state, "A"), table(state, "B")) == ("5D*", "4D 7C")
    assert (state.a.hand, state.b.hand, state.turn) == (5, 6, 10)


@pytest.mark.parametrize(("crystals", "phase"), [("5D 4D", "play"), ("6D* 4D", "reset")])
def test_w7_the_reset_phase_waits_only_for_crystals_worth_ten(crystals, phase):
    assert play(position(b=crystals), "A end").phase == phase


def test_w7_the_extra_card():
    state = play(position("9D 2D", phase="reset"), "A extra-draw pay 9D 2D")
    assert (state.a.hand, state.a.mana, state.phase) == (6, 0, "play")


def test_w7_an_orb_of_the_active_player_closes_the_reset_phase():
    assert play(position("KD", "2C", phase="reset"), "A orb 2S at B:2C pay KD").phase == "play"


def test_w8_an_empty_deck_costs_a_shield_and_then_the_match():
    state = play(position(b=side(shields=1, deck=0)), "A end")
    assert (state.b.shields, state.b.hand, state.winner) == (0, 6, None)
    state = play(state, "B end; A end")
    assert (state.winner, state.reason) == ("A", "out-of-cards")


def test_w9_a_high_crystal_may_return_one_that_has_given_its_mana():
    state = play(position("3D"), "A exhaust 3D; A crystal 10D return 3D")
    assert (table(state, "A"), state.a.mana, state.a.hand) == ("10D", 3, 5)


def test_w10_a_monster_enters_ready():
    state = play(position("5D 3D"), "A summon 8H pay 5D 3D")
    assert (table(state, "A"), state.a.hand) == ("5D* 3D* 8H", 4)


def test_w11_an_orb_may_be_cast_out_of_turn_after_the_fight_and_at_ones_own():
    state = play(position("5C", "9D 2H*"), "A attack 5C; A fight; B orb 2S at B:2H pay 9D; A end")
    assert state.b.discard == ("2S", "2H")


def test_w12_orbs_resolve_last_first_and_weaken_each_other():
    state = play(
        position("7C 2D", "8D AD"),
        """
        B orb 8S at A:7C pay 8D
        A orb 2S at B:8S pay 2D
        B exhaust AD
        """,
    )
    assert (len(state.stack), state.a.discard, GAME.to_act(state)) == (2, (), ("B",))
    state = play(state, "A resolve")
    assert (state.a.find("7C").damage, state.a.discard, state.b.discard) == (6, ("2S",), ("8S",))


def test_w12_an_overwhelmed_orb_deals_nothing():
    state = play(position("7C 9D", "2D"), "B orb 2S at A:7C pay 2D; A orb 9S at B:2S pay 9D")
    assert play(state, "B resolve").a.find("7C").damage == 0


def test_w12_an_orb_whose_target_is_gone_does_nothing():
    state = play(position("3D 4D", "3C"), "A orb 3S at B:3C pay 3D; A orb 4S at B:3C pay 4D")
    state = play(state, "A crystal 2D")
    assert (state.stack, state.a.discard, state.b.discard) == ((), ("4S", "3S"), ("3C",))


def test_w13_damage_adds_up_but_does_not_weaken():
    state = play(
        position("6C 2D", "8H"),
        "A orb 2S at B:8H pay 2D; A attack 6C; B block 6C with 8H; A fight",
    )
    assert (table(state, "A"), table(state, "B")) == ("2D*", "")


def test_w14_attackers_stay_exhausted_through_the_other_turn():
    state = play(position("2C 3C 4H"), "A attack 2C 3C 4H; A fight")
    assert table(play(state, "A end"), "A") == "2C* 3C* 4H*"


def test_w15_a_blocker_stays_ready():
    state = play(position("2C", "9H"), "A attack 2C; B block 2C with 9H; A fight")
    assert (table(state, "B"), state.b.shields) == ("9H", 5)


def test_w15_no_declaration_is_needed_once_the_attackers_are_gone():
    state = play(position("2C", "9H 2D"), "A attack 2C; B orb 2S at A:2C pay 2D; A fight")
    assert (state.fought, state.b.shields) == (True, 5)


def test_w16_an_attacker_whose_blocker_is_gone_stays_blocked():
    state = play(
        position("5C 2D", "2H"),
        "A attack 5C; B block 5C with 2H; A orb 2S at B:2H pay 2D; A fight 5C first 2H",
    )
    assert (state.b.shields, state.a.find("5C").damage) == (5, 0)


@pytest.mark.parametrize(("fight", "left"), [("A fight", "6H"), ("A fight 9C first 6H", "4H")])
def test_w17_the_first_blocker_weakens_the_attacker_for_the_second(fight, left):
    state = play(position("9C", "4H 6H"), f"A attack 9C; B block 9C with 4H 6H; {fight}")
    assert (table(state, "A"), table(state, "B")) == ("", left)


def test_w17_an_attacker_that_dies_never_meets_the_second_blocker():
    state = play(position("4C", "5H AH"), "A attack 4C; B block 4C with 5H AH; A fight")
    assert table(state, "B") == "5H AH"


def test_w17_only_the_first_fight_weakens_and_the_printed_rank_still_protects():
    state = play(
        position("KC", "4H 6H 2D"),
        "A attack KC; B block KC with 6H 4H; B orb 2S at A:KC pay 2D; A fight",
    )
    assert (state.a.find("KC").damage, table(state, "B")) == (12, "2D*")


def test_w18_shields_go_to_the_hand_and_then_the_hit_is_direct():
    state = play(position("2C 3C", side(shields=2)), "A attack 2C 3C; A fight")
    assert (state.b.shields, state.b.hand, state.life("B"), state.winner) == (0, 7, 1, None)
    state = play(state, "A end; B discard ??; B end; A attack 2C; A fight")
    assert (state.winner, state.reason, state.life("B")) == ("A", "direct-hit", 0)


def test_w19_closing_heals_and_trims_the_hand():
    state = play(position(side("2D", hand=10), "9H"), "A orb 2S at B:9H pay 2D; A discard 2H")
    assert state.b.find("9H").damage == 0
    assert play(state, "A discard ??; A end").a.discard == ("2S", "2H", "??")


def test_w20_conceding_out_of_turn():
    state = play(State(), "B concede")
    assert (state.winner, state.reason, state.life("B")) == ("A", "concession", 6)


def test_events_tell_the_fight_in_plain_words():
    state = play(position("5C 2C", "3H"), "A attack 5C 2C; B block 5C with 3H")
    assert [event.text for event in GAME.apply(state, read_move(GAME, "A fight")).events] == [
        "{A} calls the fight.",
        "{A}'s 5♣ fights {B}'s 3♥.",
        "{B}'s 3♥ is destroyed.",
        "{B} loses a Shield to 2♣.",
    ]


def test_the_description_says_who_can_attack_and_what_can_be_paid():
    described = GAME.describe(play(position("5C 2D 9D"), "A summon 2H pay 2D"))["players"]["A"]
    assert (described["can_attack"], described["just_played"]) == (["5C"], ["2H"])
    assert (described["life"], described["mana_ready"]) == (6, 9)
