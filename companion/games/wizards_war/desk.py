"""What the players have asked for this turn, and storing it as soon as it can be done."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from companion.games.wizards_war import steps
from companion.games.wizards_war.run import Run
from companion.matches.match import Foul, Played, Source
from companion.table.referee import Referee
from rules.moves import Seat
from rules.playing_cards import Card
from rules.wizards_war.referee import resolved
from rules.wizards_war.state import HAND_LIMIT, State

LAST_WORD_SECONDS = 8.0
"""How long a confirmed winning hit waits, with the table still, for the attacker to call it."""


@dataclass
class Wishes:
    """All of it lapses with the turn."""

    turn: int
    attackers: list[Card] = field(default_factory=list)
    blockers: dict[Card, Card] = field(default_factory=dict)
    """Each with the attacker that it blocks."""
    blocker: Card | None = None
    """One that was named by key, before its attacker."""
    extra: bool = False
    fight: bool = False
    end: bool = False
    end_asked: bool = False
    """By the player whose turn it is not."""
    conceded_hit: float | None = None
    """When the defender last said that they have no more to do about the attack."""

    @property
    def pairs(self) -> steps.Pairs:
        return list(self.blockers.items())


class Desk:
    """Keys, phones and the camera all write through it, so they share one draft."""

    def __init__(self, referee: Referee, clock: Callable[[], float]) -> None:
        self.referee = referee
        self.clock = clock
        self.known = referee.match
        """The match as it was after the last change that the desk has heard of."""
        self.final = referee.match.seq
        self.wishes = Wishes(self.state.turn)
        self.watched = False
        """Whether a camera will see the discards."""
        self.unfinished = False
        """Whether the camera sees a play that END should wait for."""
        self.stirred = clock()
        """When something last moved on the table."""
        self.turn_began = self.last_turn_began = clock()
        self.before_end: Callable[[Run], Run] = lambda run: run
        """The camera's chance to add what only the whole turn shows."""
        self._times: dict[int, float] = {}

    @property
    def state(self) -> State:
        state: State = self.referee.match.state
        return state

    def run(self, source: Source) -> Run:
        return Run(self.referee.match, source, self.referee.now(), self.final)

    def store(self, run: Run, proposal: str | None = None) -> bool:
        """Make a run the match, and return whether that changed anything."""
        old, new = self.referee.match.lines, run.match.lines
        keep = min(len(old), len(new))
        keep = next((p for p in range(keep) if old[p].played != new[p].played), keep)
        if keep == len(old) == len(new):
            return False
        before = self.state
        self.referee.rewrite(keep, run.tail(keep), proposal)
        self.known = self.referee.match
        self.moved_on(before)
        return True

    def stored_at(self, played: Played) -> float:
        """Return when a line was first stored, on the table's clock."""
        return self._times.get(played.seq, float("-inf"))

    def moved_on(self, before: State) -> None:
        """Drop the wishes that a change of state has overtaken."""
        state, wishes = self.state, self.wishes
        self._times[self.referee.match.seq] = self.clock()
        if state.turn != wishes.turn:
            self.wishes, self.unfinished = Wishes(state.turn), False
            self.last_turn_began, self.turn_began = self.turn_began, self.clock()
        elif len(state.stack) > len(before.stack):
            wishes.fight, wishes.conceded_hit = False, None
            wishes.end &= state.stack[-1].seat == state.active

    def start_afresh(self) -> None:
        """Take the match as a person's last word."""
        self.final, self.wishes = self.referee.match.seq, Wishes(self.state.turn)

    def carry_on(self, source: Source = "key") -> bool:
        """Fulfil what was wished for, as far as can be. Return whether the match changed."""
        wishes, changed = self.wishes, False
        if wishes.extra:
            with suppress(Foul):
                changed = self.store(steps.take_extra(self.run("key")))
            wishes.extra = self.state.phase == "reset"
        run = self.run(source)
        if wishes.end and not self.unfinished:
            run = steps.declare_attack(run, wishes.attackers)
        if (wishes.fight or wishes.end or self._last_word_is_over()) and not self.waits(run):
            run = steps.fight(run)
        if wishes.end and not (self.unfinished or run.state.fight_owed or run.state.winner):
            run = self.before_end(run)
            seen_later = self.watched and run.state.player(run.state.active).hand > HAND_LIMIT
            run = steps.resolve(run, run.state.active) if seen_later else steps.end_turn(run)
        return self.store(run) or changed

    def waits(self, run: Run) -> bool:
        """Whether the fight waits for the defender, to block or to confirm a winning hit."""
        if not run.state.fight_owed:
            return False
        if resolved(run.state).blocks_owed:
            return True
        return self.is_lethal(run) and not self._confirmed(run)

    def is_lethal(self, run: Run) -> bool:
        return run.state.fight_owed and bool(steps.fight(run, self.wishes.pairs).state.winner)

    def finish_turn(self, run: Run) -> Run:
        """Run every step of the turn that is still open, waiting for nobody."""
        run = steps.fight(steps.declare_attack(run, self.wishes.attackers), self.wishes.pairs)
        return run if run.state.winner else steps.end_turn(self.before_end(run))

    def attack_draft(self) -> list[Card]:
        return steps.legal_attackers(self.state, self.wishes.attackers)

    def block_draft(self) -> steps.Pairs:
        return steps.legal_pairs(self.state, self.wishes.pairs)

    def could_answer(self, seat: Seat) -> bool:
        """Whether a player might have an Orb, and the mana for it."""
        player = self.state.player(seat)
        return player.hand > 0 and player.mana_ready > 0

    def _confirmed(self, run: Run) -> bool:
        said = (run.played(p).source != "camera" for p in run.find("block", since=run.turn_start))
        return self.wishes.conceded_hit is not None or any(said)

    def _last_word_is_over(self) -> bool:
        since = self.wishes.conceded_hit
        if since is None or self.state.stack:
            return False
        still = self.clock() - max(since, self.stirred) >= LAST_WORD_SECONDS
        return still and self.is_lethal(self.run("key"))
