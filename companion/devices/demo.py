"""The demo: simulated players, filmed for the real reader and follower."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from companion.devices.camera import Camera
from companion.errors import NotFound
from companion.matches.setups import new_setup
from companion.table.notices import DeviceState
from companion.table.presses import Press
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.games.wizards_war.simulated.filming import Filming

SET_ASIDE = "demo.set-aside"
PLAYERS = {"A": "Demo North", "B": "Demo South"}
RUNNING = DeviceState("ok", "The table, its cards and its players are simulated.")


class Demo:
    """Sets the table's match aside while it runs, and stops if another is put on the table.

    Of its own matches it keeps only one that is finished when it stops.
    """

    def __init__(self, table: Table, camera: Camera, *, seed: int = 1) -> None:
        self._table, self._camera, self._seed = table, camera, seed
        self._filming: Filming | None = None
        self._match: int | None = None

    def __enter__(self) -> Demo:
        # A power cut may have ended the last demo.
        self.stop()
        self._table.listen(self._yield_to_real_play)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        table = self._table
        with table.changing():
            if not self._filming:
                self.stop()
                aside = table.sitting and table.sitting.match.id
                table.log.database.remember(SET_ASIDE, aside)
                self._begin_match()

    def stop(self) -> None:
        """Put back whatever was on the table before."""
        table = self._table
        with table.changing():
            self._stop_filming()
            match = table.sitting and table.sitting.match
            if match and "Simulated" in match.setup.tags and match.names == PLAYERS:
                table.pause() if match.outcome else table.delete(match.id)
                if aside := table.log.database.recall(SET_ASIDE):
                    with suppress(NotFound):
                        table.resume(aside)

    def _begin_match(self) -> None:
        from companion.games.wizards_war.simulated.filming import Filming

        table, previous = self._table, self._match
        self._stop_filming()
        filming = Filming(self._seed, table.clock, self._press, self._play_again)
        self._seed += 1
        self._camera.use(filming)
        self._match = table.start(
            new_setup("wizards-war", PLAYERS, "A", tags={"Simulated": "yes"})
        ).id
        self._filming, table.demo_match = filming, self._match
        table.report("demo", RUNNING)
        if previous:
            table.delete(previous)

    def _press(self, filming: Filming, press: Press) -> None:
        with self._table.changing():
            sitting = self._table.sitting
            if filming is self._filming and sitting and not sitting.match.outcome:
                self._table.press(press)

    def _play_again(self, filming: Filming) -> None:
        with self._table.changing():
            if filming is self._filming:
                self._begin_match()

    def _yield_to_real_play(self) -> None:
        sitting, match = self._table.sitting, self._match
        if self._filming and match and (not sitting or sitting.match.id != match):
            self._stop_filming()
            self._table.delete(match)

    def _stop_filming(self) -> None:
        filming, self._filming, self._match = self._filming, None, None
        if filming:
            self._camera.use(None)
            filming.close()
            self._table.view = self._table.demo_match = None
            self._table.report("demo", None)
