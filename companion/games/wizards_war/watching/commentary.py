"""What the table says about its best reading: what it waits for, its fouls and its questions."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from companion.following.clues import CLEAR, Topic
from companion.following.hypothesis import Owned
from companion.following.questions import Questions
from companion.following.remarks import STAND, Remark, Remarks, Settle, ringed, waiting
from companion.games.wizards_war.desk import Desk
from companion.games.wizards_war.watching import endings, turns
from companion.games.wizards_war.watching.costs import Misfit
from companion.games.wizards_war.watching.follower import WarFollower
from companion.games.wizards_war.watching.reading import Difference, Reading
from companion.table.notices import Notice
from companion.table.referee import Referee
from rules.game import Json
from rules.playing_cards import DECK, rank, shown
from rules.seats import SEATS
from rules.verdicts import Refusal
from rules.wizards_war.cards import is_crystal
from rules.wizards_war.state import HIGH_CRYSTAL
from rules.words import counted

RETURN_SECONDS = 2.0
"""How long a high Crystal waits for another to be picked up."""
UNCALLED_SECONDS = 10.0
"""How long a foul that is only recorded may wait to be mended, before it stands."""
MOST_TROUBLE = 2
"""With more cards than this that no move explains, the table is lost, and calls no foul."""
LOST_SECONDS = 5.0

_FOULS = (Misfit.UNPLAYED, Misfit.TURNED, Misfit.BAD_BLOCK)
_CHORES = {
    Misfit.TO_DISCARD: "put {} on the discard pile.",
    Misfit.TO_TAKE_BACK: "take {} back into your hand.",
    Misfit.TO_LAY: "lay {} on the table.",
    Misfit.PILED: "put {} back on the table, since the match has it in play.",
    Misfit.TO_STRAIGHTEN: "straighten {}.",
}


class Commentary:
    def __init__(self, referee: Referee, desk: Desk, pause: Callable[[], None]) -> None:
        self._questions = Questions(referee, {card: shown(card) for card in DECK}, _wording)
        self.follower = WarFollower(desk, self._questions.recall)
        self._remarks = Remarks(referee)
        self._pause = pause
        self._now, self._lost_since = desk.now, math.inf
        self._said: tuple[Reading | None, float, list[Remark]] = None, 0, []

    def update(self, now: float) -> None:
        self._now, best = now, self.follower.best
        about, when, said = self._said
        if about is not best or now - when >= 0.5:
            said = list(self._say(best)) if best.desk.watched else []
            self._said = best, now, said
        self._remarks.state(said, now)
        for remark in said:
            uncalled = remark.notice.choices == (STAND,) and self._remarks.record_only
            if uncalled and self._remarks.age(remark, now) > UNCALLED_SECONDS:
                remark.settle(STAND.value, {})

    def notices(self) -> list[Notice]:
        best = self.follower.best
        return (
            [*self._remarks.notices(), endings.as_it_lies_offer(best.state)]
            if best.desk.watched
            else []
        )

    def answer(self, notice: str, choice: str, values: Mapping[str, str]) -> bool:
        """Take an answer, and return whether it was to one of the camera's notices."""
        if notice != endings.AS_IT_LIES:
            return self._remarks.answer(notice, choice, values)
        endings.take_as_it_lies(self.follower, values)
        return True

    def conclude(self, now: float) -> None:
        """A film is over, so what it left under way gets its best guess."""
        self.follower.search.work()
        for remark in (
            *self._questions.ask(self.follower, now, final=True),
            *endings.last_hit(self.follower, now, final=True),
        ):
            self._remarks.note(remark)
        endings.conclude(self.follower, now)

    def cards(self) -> list[Json]:
        return [
            {
                "seat": target.seat,
                "card": target.card,
                "x": round(place.spot.sighting.x),
                "y": round(place.spot.sighting.y),
                "angle": round(place.spot.sighting.angle),
                "sideways": place.sideways,
            }
            for target, place in self.follower.best.places.items()
            if place.counted and not place.piled and place.gone != "lifted"
        ]

    def _say(self, h: Reading) -> Iterator[Remark]:
        follower, now = self.follower, self._now
        if endings.is_swept(follower):
            yield from endings.why_swept(follower, now, self._pause)
            return
        trouble = h.has(*_FOULS, Misfit.PILED, Misfit.RISEN)
        if len(trouble) + len(h.stood) > MOST_TROUBLE:
            self._lost_since = min(self._lost_since, now)
            if now - self._lost_since >= LOST_SECONDS:
                yield endings.lost(follower)
            return
        self._lost_since = math.inf
        yield from endings.last_hit(follower, now)
        yield from self._questions.ask(follower, now)
        for each in h.has(Misfit.UNPAID):
            short = rank(each.card) - h.state.player(each.seat).mana
            needs = f"{short} more mana" if short > 0 else "a target: lay it on one"
            yield waiting(
                f"unpaid-{each.seat}{each.card}", f"{shown(each.card)} needs {needs}.", each.seat
            )
        yield from filter(None, (self._objection(h, each) for each in h.has(*_FOULS)))
        for target, refusal, _ in h.stood:
            yield _foul(h, target, refusal)
        yield from _chores(h)

    def _objection(self, h: Reading, wrong: Difference) -> Remark | None:
        place = h.places[wrong.owned]
        laid, (_, refusal) = wrong.kind == Misfit.UNPLAYED, turns.foul(h, wrong)
        if place.gone or not refusal:
            return None
        if laid and place.spot.sighting.confidence < CLEAR and not place.spot.named:
            return self._questions.which_card(self.follower, place.spot, [wrong.card])
        high = laid and is_crystal(wrong.card) and rank(wrong.card) >= HIGH_CRYSTAL
        if high and self._now - place.first.came < RETURN_SECONDS:
            return waiting(f"return-{wrong.seat}", refusal.mend, wrong.seat)
        return _foul(h, wrong.owned, refusal, partial(self._let_stand, h, wrong))

    def _let_stand(self, h: Reading, foul: Difference, *_: object) -> None:
        new = next(turns.let_stand(h, foul))
        new.stood = h.stood
        self.follower.go_on_from(new)


def _foul(h: Reading, card: Owned, refusal: Refusal, stand: Settle | None = None) -> Remark:
    name, choices = f"foul-{card.seat}{card.card}-{refusal.rule}", (STAND,) if stand else ()
    notice = Notice(name, "foul", refusal.message, card.seat, refusal.rule, refusal.mend, choices)
    remark = Remark(notice, stand) if stand else Remark(notice)
    return ringed(remark, h.places[card].spot.sighting) if card in h.places else remark


def _wording(topic: Topic, values: list[str]) -> tuple[str, list[str]]:
    if topic[0] == "extra":
        return f"Was the extra card taken in turn {topic[1]}?", [value.title() for value in values]
    if topic[0] == "block":
        return "Which attacker was blocked?", [shown(value) for value in values]
    casts = [value.replace(":", " ").split() for value in values]
    labels = [f"{{{owner}}}'s {shown(card)}, by {{{caster}}}" for caster, _, owner, card in casts]
    return f"What was {shown(casts[0][1])} aimed at?", labels


def _chores(h: Reading) -> Iterator[Remark]:
    for seat in SEATS:
        for kind, text in _CHORES.items():
            if cards := [each.card for each in h.has(kind) if each.seat == seat]:
                yield waiting(
                    f"{kind.name}-{seat}", f"{{{seat}}}: {text.format(shown(*cards))}", seat
                )
        if owed := sum(each.seat == seat for each in h.has(Misfit.TO_TAKE_SHIELD)):
            shields = "a Shield" if owed == 1 else counted(owed, "Shield")
            yield waiting(f"shield-{seat}", f"{{{seat}}}: pick up {shields}.", seat)
