"""What the parts of the follower share."""

from dataclasses import dataclass, field

from companion.following.remarks import Remark, Remarks
from companion.games.wizards_war.desk import Desk
from companion.games.wizards_war.run import Run
from companion.games.wizards_war.watching.layout import Layout
from rules.moves import Seat
from rules.seats import SEATS
from rules.wizards_war.state import State


@dataclass(frozen=True)
class Guard:
    """The defender's Shields as the last attack began."""

    seat: Seat
    seen: int
    held: int


@dataclass
class Watch:
    desk: Desk
    layout: Layout
    remarks: Remarks
    said: list[Remark] = field(default_factory=list)
    """What the present look at the table has left unexplained."""
    guard: Guard | None = None

    @property
    def state(self) -> State:
        return self.desk.state

    @property
    def run(self) -> Run:
        return self.desk.run("camera")

    @property
    def now(self) -> float:
        return self.layout.now

    def store(self, run: Run) -> bool:
        """Make a run the match, and return whether that changed anything."""
        changed = self.desk.store(run)
        self.layout.bind(self.run)
        return changed

    def rewind(self, keep: int) -> bool:
        """Drop all but the first lines, so that what the table shows is read afresh."""
        before = self.run.before(keep)
        for seat in SEATS:
            for piece, exhausted in list(self.layout.table(self.state, seat)):
                lying = before.player(seat).find(piece.name)
                if not lying:
                    self.layout.forget(piece)
                elif exhausted and not lying.exhausted:
                    self.layout.spent.discard(piece)
        return self.store(self.run.cut(keep))
