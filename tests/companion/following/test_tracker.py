"""Which sighting is which card, whatever the game."""

import pytest

from companion.following.tracker import Tracker
from vision.sighting import MatView, Sighting

EVERYWHERE = (((0, 0), (900, 0), (900, 660), (0, 660)),)


def card(name, x, y, angle=0):
    return Sighting(name, 1, x, y, angle, 63, 88)


class Mat:
    def __init__(self, *cards):
        self.tracker, self.time = Tracker(), 0
        self.shows(*cards)
        self.first = list(self.tracker.pieces)

    def shows(self, *cards, hidden=(), after=1):
        self.time += after
        self.tracker.see(MatView(self.time, 900, 660, cards, hidden))
        return self.tracker.pieces


def test_a_card_belongs_to_the_half_where_it_is_laid_and_keeps_its_owner():
    mat = Mat(card("7C", 300, 450), card("5H", 300, 200))
    mat.shows(card("7C", 300, 450))
    pieces = mat.shows(card("7C", 300, 450), card("5H", 300, 410), after=3)
    assert [(piece.name, piece.owner) for piece in pieces] == [("7C", "A"), ("5H", "B")]


def test_the_same_card_of_two_decks_is_kept_apart():
    mat = Mat(card("7C", 300, 450), card("7C", 600, 200))
    mat.shows(card("7C", 300, 450), card("7C", 300, 410))
    mat.shows(card("7C", 300, 450), card("7C", 60, 230))
    assert [(piece.owner, piece.pile) for piece in mat.first] == [("A", None), ("B", "B")]


def test_a_card_from_the_hand_is_not_the_opponents_copy_from_a_pile():
    mat = Mat(card("4S", 60, 230))
    mat.shows(card("9H", 61, 231, 20))
    assert len(mat.shows(card("9H", 61, 231, 20), card("4S", 400, 200), after=5)) == 3


def test_a_covered_card_is_remembered_until_it_is_uncovered():
    mat = Mat(card("7C", 300, 450))
    mat.shows(card("4S", 305, 440))
    assert mat.first[0].in_play
    mat.shows()
    assert not mat.first[0].in_play


def test_a_card_under_a_hand_has_not_gone():
    mat = Mat(card("7C", 300, 450))
    mat.shows(hidden=EVERYWHERE)
    assert mat.first[0].in_play


@pytest.mark.parametrize(("x", "y", "pile"), [(790, 450, "A"), (770, 450, None), (110, 200, "B")])
def test_piles_lie_in_the_last_120_mm_at_a_players_right_hand(x, y, pile):
    assert Mat(card("7C", x, y)).first[0].pile == pile


def test_a_card_laid_on_one_in_play_is_not_on_a_pile():
    mat = Mat(card("7C", 80, 360))
    assert mat.shows(card("7C", 80, 360), card("4S", 80, 315))[1].pile is None


def test_squaring_up_a_crooked_card_is_not_turning_it():
    mat = Mat(card("7C", 300, 450, 40))
    assert not mat.shows(card("7C", 300, 450, 2))[0].sideways


def test_a_card_that_lands_while_its_old_place_is_hidden_is_one_card():
    mat = Mat(card("KC", 262, 254, 90), card("JC", 267, 409))
    arm = (((220, 350), (320, 350), (320, 660), (220, 660)),)
    mat.shows(card("JC", 305, 230), card("JC", 267, 409), hidden=arm)
    pieces = mat.shows(card("JC", 305, 230), after=0.2)
    assert [(p.name, p.owner, p.in_play) for p in pieces] == [("KC", "B", True), ("JC", "A", True)]
