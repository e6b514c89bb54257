"""What a camera would see of cards and hands on a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Literal

import cv2
import numpy as np

from vision.drawn import hands as drawn_hands
from vision.drawn.faces import HEIGHT, WIDTH, draw_back, draw_face
from vision.drawn.hands import Hand, draw_fan, draw_hand
from vision.markers import CORNER_MARKERS, MARKER_MM, marker_cells
from vision.mat import Mat, as_polygon
from vision.sighting import Image, Sighting

Surface = Literal["felt", "wood", "cloth"]
Size = tuple[int, int]
DISTANCE_MM = 1000.0


@dataclass(frozen=True)
class Laid:
    """A card on the table, in millimetres on the mat."""

    card: str | None
    """Its name, or None for a back."""
    x: float
    y: float
    angle: float = 0
    """Degrees clockwise from upright as A sees it."""
    back: str = "red"
    face: Image | None = field(default=None, compare=False, repr=False)
    """A picture to show in place of ours. `card` must then be a name that goes with it alone."""
    width: float = WIDTH
    height: float = HEIGHT

    @property
    def sighting(self) -> Sighting:
        """What a faultless reader would report."""
        return Sighting(self.card, 1, self.x, self.y, self.angle, self.width, self.height)


@dataclass(frozen=True)
class _Sprite:
    """Something as the camera sees it, ready to be laid over a frame."""

    rows: slice
    columns: slice
    colours: Image
    clear: Image
    """How much of what lies beneath shows through, out of 255."""

    def lay_on(self, frame: Image) -> None:
        if self.colours.size:
            beneath = cv2.multiply(frame[self.rows, self.columns], self.clear, scale=1 / 255)
            frame[self.rows, self.columns] = cv2.add(beneath, self.colours)


class DrawnTable:
    """A mat with its markers, under a camera that is turned, tilted and shifted as given.

    Angles are in degrees, and `shift` is in millimetres. To bump the camera, make another table.
    """

    def __init__(
        self,
        width: float = 900,
        height: float = 660,
        *,
        size: Size = (1920, 1080),
        surface: Surface = "felt",
        turn: float = 0.8,
        tilt: float = 4,
        shift: tuple[float, float] = (0, 0),
        zoom: float = 1,
        markers: Sequence[int] = CORNER_MARKERS,
        noise: float = 2,
    ) -> None:
        self._size = size
        corners = np.array(Mat(width, height, ()).outline) - (width / 2, height / 2) + shift
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        x, y = (corners @ np.array([[cos, sin], [-sin, cos]])).T
        nearness = DISTANCE_MM / (DISTANCE_MM - y * math.sin(math.radians(tilt)))
        seen = np.column_stack([x, y * math.cos(math.radians(tilt))]) * nearness[:, None]
        scale = zoom * min(size[0] / (width + 130), size[1] / (height + 130))
        self.mat = Mat(width, height, as_polygon(seen * scale + np.array(size) / 2))
        """Where the mat truly is."""
        # A cached method would make a cycle, and keep these pictures long after the table.
        self._sprite = lru_cache(maxsize=256)(partial(_card_sprite, self.mat, size))
        self._hand = lru_cache(maxsize=8)(draw_hand)
        self._fan = lru_cache(maxsize=4)(draw_fan)
        self._bare = self._draw_surface(surface)
        for number, (x, y) in zip(CORNER_MARKERS, self.mat.outline, strict=True):
            if number in markers:
                paper = np.pad(~marker_cells(number), 1, constant_values=True) * 215 + 22
                face = np.kron(paper, np.ones((40, 40))).astype(np.uint8)
                side = MARKER_MM * 8 / 6
                laid = Laid(f"marker {number}", x, y, number * 93, "", face, side, side)
                _card_sprite(self.mat, size, laid).lay_on(self._bare)
        self._laid: tuple[tuple[Laid, ...], Image] = ((), self._bare)
        self._random = np.random.default_rng(0)
        grain = self._random.standard_normal((256, 256, 3)) * noise
        tiles = (size[1] // 256 + 2, size[0] // 256 + 1, 1)
        self._grain = np.tile(np.rint(grain).astype(np.int8), tiles)[:, : size[0]].copy()

    def frame(
        self, cards: Sequence[Laid] = (), hands: Sequence[Hand] = (), *, light: float = 1
    ) -> Image:
        """Return a new frame. Later cards lie on earlier ones, and hands are above them all."""
        if tuple(cards) != self._laid[0]:
            self._laid = tuple(cards), self._bare.copy()
            for card in cards:
                self._sprite(card).lay_on(self._laid[1])
        image = self._laid[1].copy() if hands else self._laid[1]
        for hand in hands:
            size = drawn_hands.WIDTH, drawn_hands.LENGTH
            place = Laid(None, *hand.middle, hand.angle, "", None, *size)
            drawn = self._hand(hand.skin, hand.sleeve)
            _project(self.mat, self._size, drawn, place, shadow=9).lay_on(image)
            if hand.cards:
                size = drawn_hands.FAN_WIDTH, drawn_hands.FAN_LENGTH
                place = Laid(None, hand.x, hand.y, hand.angle, "", None, *size)
                _project(self.mat, self._size, self._fan(hand.cards), place, shadow=4).lay_on(image)
        if light != 1:
            image = np.asarray(cv2.convertScaleAbs(image, alpha=light), np.uint8)
        start = self._random.integers(256)
        grain = self._grain[start : start + self._size[1]]
        return np.asarray(cv2.add(image, grain, dtype=cv2.CV_8U), np.uint8)

    def _draw_surface(self, surface: Surface) -> Image:
        random, cells, reach = np.random.default_rng(1), 1100, 3300
        if surface == "wood":
            streaks = cv2.resize(random.standard_normal((700, 14)), (cells, cells))
            texture = (1 + 0.06 * streaks)[..., None] * (125, 168, 200)
        elif surface == "cloth":
            stripes = np.arange(cells) // 9 % 2
            checks = (stripes[:, None] + stripes)[..., None] / 2
            texture = (215, 215, 220) - checks * np.array([60, 110, 130])
        else:
            clouds = cv2.resize(random.standard_normal((12, 12)), (cells, cells))
            texture = (1 + 0.04 * clouds)[..., None] * (58, 92, 34)
        step = reach / cells
        placed = self.mat.matrix @ np.array([[step, 0, -1200], [0, step, -1200], [0, 0, 1]])
        flat = np.clip(texture, 0, 255).astype(np.uint8)
        seen = cv2.warpPerspective(flat, placed, self._size, borderMode=cv2.BORDER_REFLECT)
        return np.asarray(seen, np.uint8)


def _card_sprite(mat: Mat, frame_size: Size, card: Laid) -> _Sprite:
    face = card.face
    if face is None:
        face = draw_face(card.card) if card.card else draw_back(card.back)
    scale = 1.2 * mat.px_per_mm
    size = round(card.width * scale), round(card.height * scale)
    small = cv2.resize(np.atleast_3d(face)[..., :3], size, interpolation=cv2.INTER_AREA)
    y, x = np.indices(size[::-1]) + 0.5
    radius = 3 * scale
    beyond = [np.abs(v - n / 2) - n / 2 + radius for v, n in ((x, size[0]), (y, size[1]))]
    alpha = np.clip(radius + 0.5 - np.hypot(*np.maximum(beyond, 0)), 0, 1) * 255
    colours = np.broadcast_to(np.atleast_3d(small), (*alpha.shape, 3))
    return _project(mat, frame_size, np.dstack([colours, alpha.astype(np.uint8)]), card, shadow=1)


def _project(mat: Mat, frame_size: Size, picture: Image, place: Laid, *, shadow: float) -> _Sprite:
    """Put a picture with alpha in a place, with a shadow that is `shadow` millimetres soft."""
    corners = mat.to_frame(place.sighting.outline)
    soft = 2 * round(shadow * mat.px_per_mm) + 1
    left, top = np.clip(corners.min(axis=0) - soft, 0, frame_size).astype(int)
    right, bottom = np.clip(corners.max(axis=0) + soft + 1, 0, frame_size).astype(int)
    if left >= right or top >= bottom:
        return _Sprite(slice(0), slice(0), picture[:0], picture[:0])
    rows, columns = picture.shape[:2]
    flat = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(flat, (corners - (left, top)).astype(np.float32))
    solid = cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA)
    seen = cv2.warpPerspective(solid, matrix, (right - left, bottom - top))
    alpha = cv2.extractChannel(seen, 3)
    shade = cv2.convertScaleAbs(cv2.blur(alpha, (soft, soft)), alpha=0.4)
    clear = cv2.multiply(cv2.bitwise_not(alpha), cv2.bitwise_not(shade), scale=1 / 255)
    return _Sprite(
        slice(top, bottom),
        slice(left, right),
        np.asarray(cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), np.uint8),
        np.asarray(cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR), np.uint8),
    )
