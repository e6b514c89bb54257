"""A drawn hand and its arm."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.drawn.faces import HEIGHT as CARD_HEIGHT
from vision.drawn.faces import WIDTH as CARD_WIDTH
from vision.drawn.faces import Colour, draw_face
from vision.sighting import Image, Point

WIDTH, LENGTH = 150.0, 1100.0
GRIP = 35.0
"""Millimetres from the top of the drawing to the point that the hand is said to be at."""
SCALE = 1.5
FAN_STEP, FAN_SPREAD = 11.0, 90.0
"""Degrees from one held card to the next, and at most from the first to the last."""
THUMB = 50.0
FAN_WIDTH, FAN_LENGTH, FAN_SCALE = 190.0, 140.0, 2.0

Limb = tuple[Point, Point, float]
"""Two ends and a thickness, in millimetres from the middle of the top edge."""
FOREARM = ((0, 190), (0, LENGTH), 62)
SLEEVE = ((0, 280), (0, LENGTH), 88)
PALM = ((0, 122), (0, 150), 84)
FINGERS = (
    ((-28, 100), (-36, 28), 18),
    ((-8, 95), (-10, 14), 19),
    ((12, 97), (15, 22), 18),
    ((30, 105), (40, 48), 16),
    ((-28, 160), (-62, 105), 21),
)


@dataclass(frozen=True)
class Hand:
    """A hand with its fingers over a point of the mat, in millimetres."""

    x: float
    y: float
    angle: float = 0
    """Where it points, in degrees clockwise: 0 reaches in from A's side, 180 from B's."""
    skin: Colour = (135, 165, 220)
    sleeve: Colour | None = (95, 55, 45)
    """None for a bare arm."""
    cards: tuple[str, ...] = ()
    """What it holds, fanned out with the faces up."""

    @property
    def middle(self) -> tuple[float, float]:
        """The centre of its drawing."""
        back, turn = LENGTH / 2 - GRIP, math.radians(self.angle)
        return self.x - back * math.sin(turn), self.y + back * math.cos(turn)


def draw_fan(cards: Sequence[str]) -> Image:
    """Return held cards, turned about the thumb, with an alpha channel. One would be central."""
    image = np.zeros((round(FAN_LENGTH * FAN_SCALE), round(FAN_WIDTH * FAN_SCALE), 4), np.uint8)
    size = round(CARD_WIDTH * FAN_SCALE), round(CARD_HEIGHT * FAN_SCALE)
    thumb = image.shape[1] / 2, image.shape[0] / 2 + THUMB * FAN_SCALE
    corner = np.array([image.shape[1] - size[0], image.shape[0] - size[1], 2]) / 2
    step = min(FAN_STEP, FAN_SPREAD / len(cards))
    for number, card in enumerate(cards):
        face = cv2.resize(draw_face(card)[..., :3], size, interpolation=cv2.INTER_AREA)
        face = cv2.rectangle(face, (0, 0), (size[0] - 1, size[1] - 1), (150, 150, 150))
        turn = cv2.getRotationMatrix2D(thumb, step * ((len(cards) - 1) / 2 - number), 1)
        turn[:, 2] = turn @ corner
        solid = cv2.cvtColor(face, cv2.COLOR_BGR2BGRA)
        cv2.warpAffine(solid, turn, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def draw_hand(skin: Colour, sleeve: Colour | None) -> Image:
    """Return a hand pointing up, with an alpha channel."""
    image = np.full((round(LENGTH * SCALE), round(WIDTH * SCALE), 4), (*skin, 0), np.uint8)

    def paint(limbs: Iterable[Limb], colour: Colour) -> None:
        # Darker towards the outline, as round things are.
        for (share, shade), (*ends, mm) in product(((1, 0.8), (0.85, 0.92), (0.6, 1)), limbs):
            a, b = ((round((x + WIDTH / 2) * SCALE), round(y * SCALE)) for x, y in ends)
            shaded = (*(level * shade for level in colour), 255)
            cv2.line(image, a, b, shaded, round(mm * share * SCALE), cv2.LINE_AA)

    paint((FOREARM, *FINGERS, PALM), skin)
    if sleeve:
        paint([SLEEVE], sleeve)
    return image
