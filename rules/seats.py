"""The seats of a game for two."""

from rules.moves import Seat

SEATS = ("A", "B")


def other(seat: Seat) -> Seat:
    return "B" if seat == "A" else "A"
