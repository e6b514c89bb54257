"""A drawn hand and its arm."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.drawn.faces import Colour
from vision.sighting import Image, Point

WIDTH, LENGTH = 150.0, 1100.0
GRIP = 35.0
"""Millimetres from the top of the drawing to the point that the hand is said to be at."""
SCALE = 1.5
FAN_STEP, FAN_SPREAD = 11.0, 90.0
"""Degrees from one held card to the next, and at most from the first to the last."""
THUMB = 50.0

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

    @property
    def fan(self) -> list[tuple[str, float, float, float]]:
        """Each held card with its centre and angle. They turn about a point under the thumb."""
        turn, step = math.radians(self.angle), min(FAN_STEP, FAN_SPREAD / max(len(self.cards), 1))
        x, y = self.x - THUMB * math.sin(turn), self.y + THUMB * math.cos(turn)
        angles = (
            self.angle + step * (n - (len(self.cards) - 1) / 2) for n in range(len(self.cards))
        )
        return [
            (card, x + THUMB * math.sin(math.radians(a)), y - THUMB * math.cos(math.radians(a)), a)
            for card, a in zip(self.cards, angles, strict=True)
        ]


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
