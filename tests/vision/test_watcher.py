from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.filming import (
    CodeReader,
    Filming,
    coded,
    is_hidden,
    misplacement,
    names,
    small_table,
)
from vision.drawn import Hand, Laid
from vision.mat import TappedCorners
from vision.reader import CardReader
from vision.watcher import MatWatcher
from vision.watcher.finder import MarkerFinder

CARDS = [coded(1, 150, 400), coded(2, 350, 380, 90), coded(3, 520, 150, 10)]
ALL = ["1", "2", "3"]


def thing(x, y, colour=(40, 35, 30), size=(80, 160)):
    return Laid("thing", x, y, 20, "", np.full((8, 8, 3), colour, np.uint8), *size)


def test_there_is_no_view_until_all_four_markers_have_shown():
    filming = Filming(CARDS, markers=(0, 1, 2))
    assert filming.view is None
    filming.table = small_table()
    view = filming.run(1)
    assert view.settled
    assert misplacement(view, CARDS) < 4
    assert view.picture.shape == (round(view.height * 1.5), round(view.width * 1.5), 3)


@pytest.mark.parametrize("noise", [2, 9])
def test_a_still_table_is_not_read_again(noise):
    filming = Filming(CARDS, noise=noise)
    filming.run(3)
    assert len(filming.reader.looks) == 1
    assert all(view.settled for view in filming.views)
    assert filming.view.time == pytest.approx(3.4)


def test_a_card_shows_in_the_second_frame_after_the_hand_has_left():
    filming = Filming(CARDS)
    before = filming.view.picture
    filming.cards.append(coded(4, 550, 420))
    filming.run(0.4, Hand(550, 440))
    assert not any(view.picture is not None or "4" in names(view) for view in filming.views)
    view = filming.run(0.4)
    assert names(view) == [*ALL, "4"]
    assert filming.reader.looks[1:] == [pytest.approx(110 * 135, rel=0.3)]
    corner = round((420 - 35) * 1.5), round(550 * 1.5)
    assert view.picture[corner].min() > 200 > before[corner].max()


def test_cards_are_turned_removed_and_replaced_in_the_very_same_place():
    filming = Filming(CARDS)
    filming.cards = [coded(1, 150, 400, 40), replace(coded(9, 520, 150), angle=10)]
    view = filming.run(0.4)
    assert {card.card: round(card.angle / 10) for card in view.sightings} == {"1": 4, "9": 1}


def test_what_lies_off_the_mat_is_ignored_but_a_card_on_its_edge_is_no_hand():
    filming = Filming(CARDS)
    filming.cards += [coded(4, -50, 280), coded(5, 350, 550)]
    view = filming.run(1)
    assert view.settled
    assert names(view) == [*ALL, "5"]


@pytest.mark.parametrize(
    ("surface", "skin", "sleeve"),
    [
        ("felt", (135, 165, 220), (45, 75, 30)),
        ("felt", (35, 50, 80), None),
        ("wood", (135, 170, 210), None),
        ("wood", (50, 75, 120), (200, 200, 200)),
        ("cloth", (135, 165, 220), (190, 170, 160)),
    ],
)
def test_a_resting_hand_hides_only_what_is_under_it(surface, skin, sleeve):
    filming = Filming(CARDS, surface=surface)
    hand, before = Hand(150, 340, 5, skin, sleeve), filming.view.picture
    filming.run(1, hand)
    filming.cards.append(coded(4, 300, 120))
    assert "4" in names(filming.run(0.4, hand))
    filming.run(40, hand, gap=5)
    for view in filming.views:
        assert is_hidden(view, 150, 400) and not is_hidden(view, 520, 150)
        assert "1" in names(view)
    assert np.abs(filming.view.picture[500:, :400].astype(int) - before[500:, :400]).max() < 25
    assert filming.run(0.4).settled


def test_a_hand_is_known_by_its_skin_when_its_sleeve_matches_the_table():
    filming = Filming(CARDS)
    filming.run(10, Hand(150, 340, sleeve=(58, 92, 34)), gap=1)
    assert all(is_hidden(view, 150, 400) and "1" in names(view) for view in filming.views)


def test_a_black_playmat_is_not_darkness():
    filming = Filming(CARDS)
    filming.cards.append(coded(4, 300, 120))
    view = filming.run(1, retouch=lambda frame: cv2.subtract(frame, (50, 85, 30, 0)))
    assert view.settled
    assert names(view) == [*ALL, "4"]


def test_a_trembling_camera_changes_nothing():
    filming, random = Filming([*CARDS, Laid("KS", 300, 150)]), np.random.default_rng(0)

    def tremble(frame):
        x, y = random.normal(0, 0.5, 2)
        return cv2.warpAffine(frame, np.array([[1, 0, x], [0, 1, y]]), frame.shape[1::-1])

    filming.run(3, retouch=tremble)
    assert all(view.settled and names(view) == ALL for view in filming.views)


def test_one_marker_of_three_that_wavers_does_not_move_the_mat():
    finder = MarkerFinder()
    finder.follow(small_table().frame([]), 0, changed=True)
    mat, frame = finder.mat, small_table(markers=(0, 1, 2)).frame([])
    shifted = cv2.warpAffine(frame, np.array([[1, 0, 0.8], [0, 1, 0]]), frame.shape[1::-1])
    x, y = finder.seen[1].mean(axis=0).astype(int)
    near = np.s_[max(y - 70, 0) : y + 70, max(x - 70, 0) : x + 70]
    frame[near] = shifted[near]

    finder.follow(frame, 1, changed=True)
    assert (len(finder.seen), finder.mat is mat) == (3, True)


def test_a_card_that_is_held_over_the_mat_and_taken_back_is_never_reported():
    filming = Filming(CARDS)
    filming.cards.append(coded(4, 560, 330))
    filming.run(3, Hand(560, 385))
    filming.cards.pop()
    assert filming.run(0.4).settled
    assert {tuple(names(view)) for view in filming.views} == {tuple(ALL)}


@pytest.mark.parametrize("surface", ["felt", "wood", "cloth"])
def test_a_hand_that_was_there_from_the_start_leaves_nothing_behind(surface):
    watcher, table = MatWatcher(CodeReader()), small_table(surface=surface)
    for step in range(9):
        view = watcher.watch(table.frame(CARDS, [Hand(350, 330)] * (step < 4)), step / 5)
    assert view.settled
    assert names(view) == ALL


@pytest.mark.parametrize("surface", ["felt", "wood"])
@pytest.mark.parametrize(("y", "patience"), [(260, 3), (560, 13)])
def test_a_phone_put_down_becomes_part_of_the_table(surface, y, patience):
    filming = Filming(CARDS, surface=surface)
    filming.cards.append(thing(540, y))
    filming.run(1)
    assert filming.run(patience, gap=1).picture is not None
    filming.cards.pop()
    assert filming.run(1).settled
    assert {tuple(names(view)) for view in filming.views} == {tuple(ALL)}


def test_a_card_under_a_book_is_remembered():
    filming = Filming(CARDS)
    filming.cards.append(thing(350, 380, size=(150, 200)))
    view = filming.run(4, gap=0.5)
    assert view.settled
    assert names(view) == ALL


@pytest.mark.parametrize("surface", ["felt", "wood"])
def test_lamps_and_soft_shadows_change_nothing(surface):
    filming = Filming(CARDS, surface=surface)
    for light in (0.55, 1.1, 0.8):
        filming.run(0.4, light=light)
    filming.run(0.4, retouch=lambda frame: cv2.multiply(frame, (0.6, 0.85, 1, 0)))
    for x in (300, 500, 700):
        shade = cv2.circle(np.full((86, 128, 3), 255, np.uint8), (x // 10, 70), 28, (150,) * 3, -1)
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), 4), (1280, 860))
        filming.run(0.2, retouch=lambda frame, by=shade: cv2.multiply(frame, by, scale=1 / 255))
    assert all(view.settled and names(view) == ALL for view in filming.views)


@pytest.mark.parametrize(
    "retouch",
    [
        lambda frame: frame // 30,
        lambda frame: np.full_like(frame, 120),
        lambda frame: cv2.blur(frame, (25, 25)),
    ],
    ids=["dark", "covered", "out of focus"],
)
def test_no_card_is_lost_while_the_camera_is_blind(retouch):
    filming = Filming(CARDS)
    assert is_hidden(filming.run(2, retouch=retouch), 350, 280)
    assert not filming.watcher.sees_mat
    assert filming.run(1).settled
    assert {tuple(names(view)) for view in filming.views} == {tuple(ALL)}


@pytest.mark.parametrize(
    ("bump", "markers"),
    [
        ({"shift": (1, 0)}, 4),
        ({"turn": 3, "shift": (25, -12), "tilt": 7}, 4),
        ({"turn": 6, "shift": (30, 22), "tilt": 6}, 3),
        ({"shift": (0, 60)}, 2),
    ],
)
def test_a_bump_loses_and_invents_no_card(bump, markers):
    filming = Filming(CARDS, surface="wood")
    filming.table = small_table(surface="wood", **bump)
    view = filming.run(1)
    assert len(filming.watcher.framing.markers) == markers
    assert view.settled
    assert misplacement(view, CARDS) < 6
    assert {tuple(names(view)) for view in filming.views} == {tuple(ALL)}


def test_a_bump_under_a_resting_hand_keeps_the_card_beneath_it():
    filming = Filming(CARDS, surface="wood")
    filming.run(1, Hand(150, 340))
    filming.table = small_table(surface="wood", turn=3, shift=(25, -12), tilt=7)
    view = filming.run(1, Hand(150, 340))
    assert is_hidden(view, 150, 400) and not is_hidden(view, 520, 150)
    assert filming.run(1).settled
    assert {tuple(names(view)) for view in filming.views} == {tuple(ALL)}


def test_play_goes_on_with_every_marker_covered():
    filming = Filming(CARDS)
    filming.cards += [thing(x, y, size=(90, 90)) for x, y in filming.table.mat.outline]
    filming.run(15, gap=1)
    filming.cards.append(coded(4, 300, 120))
    view = filming.run(0.4)
    assert view.settled
    assert names(view) == [*ALL, "4"]


def test_tapped_corners_stand_in_for_markers_and_follow_a_bump():
    bare = small_table(markers=(), surface="wood")
    corners = TappedCorners.of(bare.mat, bare.frame())
    cards = [*CARDS, coded(4, 120, 100), coded(5, 600, 450)]
    filming = Filming(cards, corners=corners, markers=(), surface="wood")
    filming.run(0.6, Hand(350, 200))
    assert misplacement(filming.run(0.4), cards) < 2
    filming.table = small_table(markers=(), surface="wood", turn=3, shift=(20, -12))
    view = filming.run(1)
    assert view.settled
    assert misplacement(view, cards) < 5


class Unsure(CodeReader):
    """Answers each look at a card with the next of some (name, confidence, runner-up), or None."""

    def __init__(self, *answers):
        super().__init__()
        self.answers = list(answers)

    def read(self, image, *, px_per_mm):
        found = super().read(image, px_per_mm=px_per_mm)
        if not found or not (answer := self.answers.pop(0)):
            return []
        name, chance, other = answer
        guesses = ((name, chance), (other, 1 - chance))
        return [replace(found[0], card=name, confidence=chance, guesses=guesses)]


def readings(*answers):
    filming = Filming(reader=Unsure(*answers))
    filming.cards.append(CARDS[0])
    filming.run(2)
    assert not filming.reader.answers
    return [names(view) for view in filming.views[1:]], filming.view


def test_a_near_tie_does_not_flicker_and_stays_doubtful():
    seen, view = readings(*[("6H", 0.55, "8H"), ("8H", 0.6, "6H")] * 2)
    assert seen == [["6H"]] * 9
    assert view.sightings[0].confidence == pytest.approx(0.475)


def test_better_looks_outvote_a_doubtful_first_one():
    seen, view = readings(("6H", 0.55, "8H"), *[("8H", 0.99, "6H")] * 3)
    assert seen == [["6H"]] + [["8H"]] * 8
    assert [name for name, _ in view.sightings[0].guesses] == ["8H", "6H"]


def test_a_card_missed_at_first_is_found_by_a_second_look():
    assert readings(None, ("8H", 0.99, "6H"))[0] == [[]] + [["8H"]] * 8


def test_a_doubtful_card_that_is_never_seen_again_is_dropped():
    assert readings(("6H", 0.4, "8H"), None, None, None)[0][-1] == []


def test_an_index_that_peeps_out_of_a_pile_is_not_a_new_card():
    class Peeping(CodeReader):
        def read(self, image, *, px_per_mm):
            return [
                replace(top, card=name, x=top.x + shift, indices=((0, 0),) * indices)
                for top in super().read(image, px_per_mm=px_per_mm)
                for name, shift, indices in (("5D", 8, 1), ("QH", 0, 2))
            ]

    assert names(Filming(CARDS[:1], Peeping()).view) == ["QH"]


HELD = ("2C", "9H", "KS", "4D", "JC", "7S", "AH")


class RealFilming(Filming):
    """Ordinary cards and the real reader, since a fan shows too little of a code."""

    def __init__(self, cards=(), **camera):
        super().__init__(cards, CardReader(), **camera)

    def sway(self, seconds, cards=HELD):
        for step in range(round(seconds * 5)):
            self.run(0.2, Hand(300 + 8 * np.sin(step / 5), 535, cards=cards))
        return self.view


def is_white(picture, x, y):
    return (
        picture[round(y * 1.5), round(x * 1.5) - 30 : round(x * 1.5) + 30].min(axis=1).max() > 215
    )


@pytest.mark.parametrize("surface", ["felt", "wood", "cloth"])
def test_held_cards_are_never_read_or_pictured_and_do_not_blind_their_neighbours(surface):
    filming = RealFilming(surface=surface)
    filming.cards = [Laid("5D", 300, 440)]
    filming.run(0.4)
    bare = filming.view.picture[round(500 * 1.5) :].astype(int)
    filming.sway(2)
    filming.cards = [Laid("5D", 300, 450, 88), Laid("QH", 395, 470)]
    view = filming.sway(0.8)
    assert {card.card: abs(card.angle) > 45 for card in view.sightings} == {"5D": True, "QH": False}
    filming.cards.pop(0)
    assert names(filming.sway(1)) == ["QH"]
    assert {name for view in filming.views for name in names(view)} == {"5D", "QH"}
    pictures = [view.picture for view in filming.views if view.picture is not None]
    assert len(pictures) > len(filming.views) / 3
    for picture in pictures:
        assert np.abs(picture[round(500 * 1.5) :] - bare)[:, 330:520].max() < 60


@pytest.mark.parametrize("cards", [HELD, HELD[:2], HELD[:1]], ids=len)
def test_held_cards_do_not_become_furniture_however_still_they_are(cards):
    filming = RealFilming()
    filming.run(100 if len(cards) < 3 else 400, Hand(300, 535, cards=cards), gap=20)
    assert not any(names(view) for view in filming.views)
    assert not is_white(filming.view.picture, 300, 520)


def test_cards_that_are_held_from_the_first_frame_are_not_read_or_pictured():
    watcher, table = MatWatcher(CardReader()), small_table()
    hand, cards = Hand(300, 530, cards=HELD), [Laid("5D", 500, 300)]
    views = [watcher.watch(table.frame(cards, [hand], light=1 - n / 99), n / 5) for n in range(15)]
    assert {name for view in views for name in names(view)} == {"5D"}
    assert not any(is_white(view.picture, 300, 520) for view in views if view.picture is not None)
    assert views[-1].picture is not None
