"""Pig's keys, lamps, camera and route, written against the first release's `Kit` and `Steward`."""

from flask import Blueprint

from companion.games import Kit
from companion.table.notices import Choice, Notice
from companion.table.presses import Key
from companion.table.steward import Steward
from companion.web.context import table
from firmware_bridge.lamps import DARK, Colour, Lamp, Level, bar
from rules.moves import Move

POT = Lamp(Colour.AMBER, Level.BRIGHT)


class PigSteward(Steward):
    def __init__(self, referee, clock):
        super().__init__(referee, clock)
        self.drafts, self.watched = {}, False

    def see(self, view):
        self.watched = True
        return view.settled

    def press(self, press):
        if press.key is Key.CARD:
            self.referee.play([Move(press.seat, "roll", (press.card[:-1],))], "key")
        else:
            super().press(press)

    def key_meanings(self, seat):
        return {Key.CARD: "Enter a die"}

    def draft(self, seat):
        return self.drafts.get(seat, ())

    def redraft(self, seat, picks):
        self.drafts[seat] = tuple(picks)

    def withdraw(self, seat):
        return bool(self.drafts.pop(seat, ()))

    def notices(self):
        if not (self.watched and self.referee.match.state.pot):
            return []
        return [Notice("bank", "question", "Bank the pot?", choices=(Choice("yes", "Bank"),))]

    def answer(self, notice, choice, values):
        self.referee.play([Move(self.referee.match.state.active, "bank")], "phone")

    def describe(self):
        return {"watched": self.watched}


def lamps(state, seat, cues):
    return bar(state.pot, POT), *DARK[1:]


blueprint = Blueprint("pot", __name__)


@blueprint.get("/pot")
def pot():
    return {"pot": table().sitting.match.state.pot}


KIT = Kit(PigSteward, lamps, blueprint)
