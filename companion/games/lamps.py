"""What the games' lamps have in common."""

import math

from firmware_bridge.lamps import LIFE_LAMPS


def life_lamps(life: int, full: int) -> int:
    """Return how many lamps to light: one a point, or a share if the board has too few."""
    return math.ceil(LIFE_LAMPS * life / max(full, LIFE_LAMPS))
