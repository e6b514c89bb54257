"""When each place on the mat last moved."""

import math

import numpy as np

from vision.watcher.grid import Mask

STILL = 0.15
"""Seconds without movement before a change is read."""
SPECK_CELLS = 4


class Motion:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._moved = np.full(shape, -math.inf)

    def note(self, time: float, where: Mask) -> None:
        self._moved[where] = time

    def since(self, time: float) -> Mask:
        """Return the places that have moved after a time."""
        return self._moved > time

    def still_for(self, time: float, where: Mask) -> float:
        """Seconds since more than a speck of a region moved."""
        moved = self._moved[where]
        if len(moved) <= SPECK_CELLS:
            return math.inf
        return time - float(np.partition(moved, -SPECK_CELLS)[-SPECK_CELLS])

    def mostly_still_for(self, time: float, where: Mask) -> float:
        """Seconds since half of a region moved."""
        return time - float(np.median(self._moved[where]))
