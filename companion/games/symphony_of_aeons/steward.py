"""Keys, phones and the camera all answer the game's own prompts, in one shared draft."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.matches.match import Foul, Source
from companion.table.dialogue import TABLE_ROLL, converse
from companion.table.notices import Choice, Notice
from companion.table.presses import Key, Press
from companion.table.referee import Referee
from companion.table.steward import Steward
from rules.game import Json
from rules.moves import CORRECT, Move, Seat
from rules.playing_cards import RANKS, rank
from rules.prompts import Option, Prompt
from rules.seats import other
from rules.symphony_of_aeons.grid import written
from rules.symphony_of_aeons.moves import Action
from rules.symphony_of_aeons.state import DIE, State
from rules.verdicts import Refusal

if TYPE_CHECKING:
    from companion.games.symphony_of_aeons.follower import Follower
    from vision.sighting import MatView

WATCHED_SECONDS = 5
_KEY_HELP = "♦ is for a die, ♣ for your cards, and ♥ for the other player's."


@dataclass(frozen=True)
class _Draft:
    """A move that a key or a laid card began, and that waits for an answer."""

    seat: Seat
    picks: tuple[str, ...]
    prompt: Prompt
    source: Source

    @property
    def suggestion(self) -> Option | None:
        return next((option for option in self.prompt.options if option.suggested), None)


class SymphonySteward(Steward):
    def __init__(self, referee: Referee, clock: Callable[[], float]) -> None:
        super().__init__(referee, clock)
        self._draft: _Draft | None = None
        self._follower: Follower | None = None
        self._seen_at = float("-inf")

    @property
    def _state(self) -> State:
        state: State = self.referee.match.state
        return state

    @property
    def _looking(self) -> Follower | None:
        """The follower, while pictures arrive."""
        return self._follower if self.clock() - self._seen_at < WATCHED_SECONDS else None

    @property
    def _watched(self) -> bool:
        return bool(self._looking and self._looking.sees_a_field)

    def see(self, view: MatView) -> bool:
        if not self._follower:
            # OpenCV is slow to import, and a match by phone never needs it.
            from companion.games.symphony_of_aeons.follower import Follower

            self._follower = Follower(self.referee)
        self._seen_at = self.clock()
        self._follower.see(view)
        self._follow()
        return view.settled

    def press(self, press: Press) -> None:
        seat = press.seat
        if self._draft and self._draft.seat != seat:
            self.conclude()
        if press.key is Key.CARD:
            if not press.card:
                raise CompanionError(_KEY_HELP)
            self._press_card(seat, rank(press.card), press.card[-1])
        elif press.key in (Key.LIFE_UP, Key.LIFE_DOWN):
            life = max(self._state.side(seat).life + (1 if press.key is Key.LIFE_UP else -1), 0)
            self._play(Action(seat, CORRECT, "life", numbers=(life,)).move, "key")
        elif press.key is Key.NEXT and self.draft(seat) and self._draft and self._draft.suggestion:
            self.conclude()
        elif press.key is Key.NEXT:
            self._begin(seat, "generate", TABLE_ROLL)
        elif press.key is Key.EXTRA:
            self._begin(seat, "draw")
        else:
            raise CompanionError(f"{press.key} is not needed: a turn ends with its one action.")
        self._follow()

    def key_meanings(self, seat: Seat) -> Mapping[Key, str]:
        if self._draft and self._draft.seat == seat:
            return {Key.NEXT: self._draft.suggestion.label} if self._draft.suggestion else {}
        if seat != self._state.active:
            return {}
        taking = {Key.EXTRA: "Take a card"} if self._state.side(seat).deck else {}
        return {Key.NEXT: "The table rolls a power die", **taking}

    def propose(self, move: Move, proposal: str | None = None) -> None:
        self._play(move, "phone", proposal)
        self._follow()

    def draft(self, seat: Seat) -> tuple[str, ...]:
        return self._draft.picks if self._draft and self._draft.seat == seat else ()

    def redraft(self, seat: Seat, picks: Sequence[str]) -> None:
        """A phone's own picks stay secret: they name a card that is still in the hand."""
        shared = self.draft(seat)
        if self._draft and shared and tuple(picks[: len(shared)]) == shared:
            self._advance(seat, picks, self._draft.source)
        else:
            self.withdraw(seat)

    def withdraw(self, seat: Seat) -> bool:
        if not self.draft(seat):
            return False
        self._draft = None
        if self._follower:
            self._follower.disown(seat)
        return True

    def changed(self) -> None:
        self._draft = None

    def conclude(self) -> None:
        """Answer what is still asked with the best guess, so that play never waits for it."""
        while (draft := self._draft) and draft.suggestion:
            self._advance(draft.seat, [*draft.picks, draft.suggestion.value], draft.source)

    def notices(self) -> Sequence[Notice]:
        seen = self._looking.remarks.notices() if self._looking else []
        draft = self._draft
        if not draft:
            return seen
        notice = Notice(f"asked-{len(draft.picks)}", "waiting", draft.prompt.text, draft.seat)
        if self._watched:
            # The phone shows no prompt while a camera watches.
            choices = (Choice(o.value, o.label) for o in draft.prompt.options if not o.refusal)
            notice = replace(notice, kind="question", choices=tuple(choices))
        return [notice, *seen]

    def answer(self, notice: str, choice: str, values: Mapping[str, str]) -> None:
        if self._draft and notice.startswith("asked-"):
            self._advance(self._draft.seat, [*self._draft.picks, choice], self._draft.source)
        elif not (self._follower and self._follower.remarks.answer(notice, choice, values)):
            super().answer(notice, choice, values)
        self._follow()

    def describe(self) -> Json:
        return {"watched": self._watched}

    def _follow(self) -> None:
        """Play the cards that lie on the table, for as long as each is legal in its turn."""
        while (follower := self._looking) and not self._state.outcome:
            if self._draft and follower.has_laid(other(self._draft.seat)):
                self.conclude()
            picks, draft = follower.next_play(), self._draft
            if draft and draft.source == "camera" and follower.settled:
                # The card may be taken back, or laid anew, before the question is answered.
                self._draft = draft if picks and draft.picks[: len(picks)] == picks else None
            if self._draft or not picks:
                return
            self._advance(self._state.active, picks, "camera")

    def _press_card(self, seat: Seat, number: int, suit: str) -> None:
        if suit == "D" and number <= DIE:
            self._begin(seat, "generate", str(number))
            return
        if suit not in "CH":
            raise CompanionError(f"A d{DIE} cannot show {number}." if suit == "D" else _KEY_HELP)
        owner = seat if suit == "C" else other(seat)
        card = self._state.side(owner).numbered(number)
        if not card:
            raise CompanionError(f"{{{owner}}} has no card {RANKS[number - 1]}. {_KEY_HELP}")
        address, draft = written(card.address), self._draft
        if draft and draft.seat == seat:
            if all(option.target != f"{owner}:{address}" for option in draft.prompt.options):
                raise CompanionError(f"{draft.prompt.text} Press the key of a blinking lamp.")
            self._advance(seat, [*draft.picks, address], draft.source)
        elif suit == "C" and card.place:
            self._begin(seat, "move", address)
        else:
            raise CompanionError("To move dice, press ♣ and the card that has them.")

    def _begin(self, seat: Seat, *picks: str) -> None:
        if self._draft and self._draft.seat == seat:
            raise CompanionError(f"{self._draft.prompt.text} Answer that first, or press UNDO.")
        self._advance(seat, picks, "key")

    def _advance(self, seat: Seat, picks: Sequence[str], source: Source) -> None:
        picks, asked = converse(self.referee.match, seat, picks)
        if isinstance(asked, Refusal):
            raise Foul(Move(seat, picks[0]), asked, len(self.referee.match.lines))
        if isinstance(asked, Prompt):
            self._draft = _Draft(seat, tuple(picks), asked, source)
        else:
            self._play(asked, source)

    def _play(self, move: Move, source: Source, proposal: str | None = None) -> None:
        self.referee.play([move], source, proposal=proposal)
        self._draft = None
