import gc
import weakref

from companion.web.latency import MOST_OLD_OBJECTS, THOROUGH_SECONDS, favour_moves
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
