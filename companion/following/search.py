"""A beam search for the likeliest explanation of a list of clues. It knows no game."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from itertools import count
from typing import Generic, Protocol, TypeVar

WIDTH = 12
"""The most hypotheses that are kept after each clue."""
MARGIN = 7.0
"""A hypothesis that costs this much more than the best is dropped."""
PATIENCE = 25
"""After this many clues behind the best, that margin is halved."""
MOST_WEIGHED = 250
"""The most hypotheses that are worked out for one clue, which bounds the time that it takes."""
HORIZON = 120
"""How many clues back the search can think again."""


class Scored(Protocol):
    @property
    def cost(self) -> float:
        """What it has paid for good: roughly, minus the logarithm of its chance."""

    @property
    def score(self) -> float:
        """Its cost, and the price of all that it does not explain yet. Set by `weigh`."""

    @property
    def key(self) -> Hashable:
        """Of hypotheses with one key, only the best can matter from now on."""


Hypothesis = TypeVar("Hypothesis", bound=Scored)
Clue = TypeVar("Clue")
_Clue = TypeVar("_Clue", contravariant=True)
_Beam = list[tuple[Hypothesis, int]]
"""The best first, each with the number of clues for which it has been behind."""


@dataclass(frozen=True)
class Lead(Generic[Hypothesis]):
    """Candidates that have not been worked out yet. None of them will cost less than `cost`."""

    cost: float
    follow: Callable[[], Iterable[Hypothesis]]


class Model(Protocol[Hypothesis, _Clue]):
    """A game's part. Only `weigh` may change the hypothesis that it is given."""

    def weigh(self, hypothesis: Hypothesis) -> object:
        """Set the score and key of a hypothesis that `observe` or `explain` yielded."""

    def observe(self, hypothesis: Hypothesis, clue: _Clue) -> Iterable[Hypothesis]:
        """Yield each way in which the clue can be taken. There must be at least one."""

    def explain(self, hypothesis: Hypothesis, /) -> Iterable[Lead[Hypothesis]]:
        """Yield leads to the hypotheses that are one candidate move further on."""


class Search(Generic[Hypothesis, Clue]):
    """Keeps the hypotheses as they stood before each recent clue, so as to think again."""

    def __init__(self, model: Model[Hypothesis, Clue], start: Hypothesis) -> None:
        self.clues: list[Clue] = []
        self.rethought = 0
        """How many times a past clue has been taken again."""
        self._model = model
        self._beams: list[_Beam[Hypothesis]] = [[(start, 0)]]
        self._stale_from: int | None = None

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        """The best first."""
        return [hypothesis for hypothesis, _ in self._beams[-1]]

    @property
    def best(self) -> Hypothesis:
        return self._beams[-1][0][0]

    @property
    def is_rethinking(self) -> bool:
        return self._stale_from is not None

    def add(self, clue: Clue) -> None:
        self._beams.append(self._after(self._beams[-1], clue))
        self.clues.append(clue)
        if len(self.clues) > HORIZON and not self.is_rethinking:
            del self.clues[:-HORIZON], self._beams[: -HORIZON - 1]

    def insert(self, position: int, clue: Clue) -> None:
        """Put in a clue that belongs earlier. It counts once `work` has caught up."""
        self.clues.insert(position, clue)
        self._beams.insert(position, self._beams[position])
        self.rethink(position)

    def rethink(self, position: int) -> None:
        """Note that a past clue has changed. The best stays as it is until `work` catches up."""
        self._stale_from = position if self._stale_from is None else min(position, self._stale_from)

    def work(self, most: int | None = None) -> None:
        """Take up to so many past clues again, so that no one frame is held up for long."""
        if self._stale_from is not None:
            length = len(self.clues)
            end = length if most is None else min(self._stale_from + most, length)
            for place in range(self._stale_from, end):
                self._beams[place + 1] = self._after(self._beams[place], self.clues[place])
            self.rethought += end - self._stale_from
            self._stale_from = end if end < length else None

    def _after(self, beam: _Beam[Hypothesis], clue: Clue) -> _Beam[Hypothesis]:
        """Go through the cheapest ideas first, so that dear ones seldom need working out."""
        model, order = self._model, count()
        queue: list[tuple[float, int, int, Hypothesis | Lead[Hypothesis]]] = []
        kept: dict[Hashable, tuple[Hypothesis, int]] = {}
        least, weighed = math.inf, 0

        def push(found: Iterable[Hypothesis | Lead[Hypothesis]], behind: int) -> None:
            for each in found:
                heappush(queue, (each.cost, next(order), behind, each))

        for old, behind in beam:
            push(model.observe(old, clue), behind)
        while queue and queue[0][0] <= least + MARGIN and weighed < MOST_WEIGHED:
            cost, _, behind, each = heappop(queue)
            if cost > least + _margin(behind):
                continue
            if isinstance(each, Lead):
                push(each.follow(), behind)
                continue
            model.weigh(each)
            rival, weighed = kept.get(each.key), weighed + 1
            if not rival or each.score < rival[0].score - 1e-6:
                kept[each.key], least = (each, behind), min(least, each.score)
                push(model.explain(each), behind)
        (best, _), *rest = nsmallest(WIDTH, kept.values(), key=_score)
        return [(best, 0), *((h, n + 1) for h, n in rest if h.score <= least + _margin(n))]


def _margin(behind: int) -> float:
    """A rival that nothing has spoken for in a long while must be a close one to stay."""
    return MARGIN / (1 + (behind / PATIENCE) ** 2)


def _score(pair: tuple[Scored, int]) -> float:
    return pair[0].score
