import gc
import json
import weakref

from companion.web.latency import (
    MOST_OLD_OBJECTS,
    SLICE,
    THOROUGH_SECONDS,
    SlicedJson,
    favour_moves,
)
from tests.companion.playing import start


class Cycle:
    def __init__(self):
        self.itself = self


def old_garbage():
    """Return a weak reference to a cycle that was dropped after it had grown large and old."""
    cycle = Cycle()
    cycle.states = [[] for _ in range(MOST_OLD_OBJECTS)]
    gc.collect()
    return weakref.ref(cycle)


def is_collected(reference):
    gc.collect()
    return reference() is None


def test_a_long_answer_is_the_same_json_as_a_short_one(app):
    for count in (0, SLICE, SLICE + 1, 2 * SLICE):
        answer = {"seq": 1, 'a "name"': [{"move": f"é {n}"} for n in range(count)], "end": None}
        assert list(json.loads(SlicedJson(app).dumps(answer)).items()) == list(answer.items())


def test_old_garbage_is_left_during_play_but_not_for_ever(table, clock):
    favour_moves(table)
    start(table)
    garbage = old_garbage()
    young = weakref.ref(Cycle())
    assert is_collected(young)
    assert not is_collected(garbage)
    clock.now += THOROUGH_SECONDS + 1
    assert is_collected(garbage)

    garbage = old_garbage()
    table.pause()
    assert is_collected(garbage)

    table.feed.close()
    gc.collect()
    assert gc.get_freeze_count() == 0
