"""Transcribes films with the real reader: the moves, how soon they show, speed and memory.

Run as `python -m benchmarks.films FILM…`. Each film has its `.match` and `.presses` beside it.
"""

import resource
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.following import Tally
from companion.devices.camera import card_readers
from companion.following.presses_file import read_presses
from companion.matches.match import Match
from companion.matches.setups import new_setup
from companion.playback import Playback
from companion.table.presses import Key, Press
from rules.record import Record, read_record
from rules.replay import judge
from rules.wizards_war import GAME
from vision.sighting import Image, MatView
from vision.sources import Film
from vision.watcher import MatWatcher

THINNINGS = {
    "without NEXT": (Key.NEXT,),
    "without NEXT or END": (Key.NEXT, Key.END),
    "with no keys": tuple(Key),
}


class Hands:
    """Tells when a hand last left from the frames alone, without asking the watcher."""

    def __init__(self) -> None:
        self.left = 0.0
        self._before: Image | None = None

    def see(self, image: Image, moment: float) -> None:
        small = np.asarray(cv2.resize(image, (160, 90)), np.uint8)
        if self._before is not None and (cv2.absdiff(small, self._before) > 40).mean() > 0.002:
            self.left = moment
        self._before = small


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def score(label: str, truth: Record, match: Match) -> None:
    tally = Tally()
    fouls = [text.split()[1].rstrip(",") for _, text in truth.comments if text.startswith("foul")]
    tally.add(label, [move for _, move in truth.moves], fouls, match)
    same_end = match.state.winner == judge(truth).state["winner"]
    print(
        f"  {label}: {tally.wrong} of {tally.moves} moves wrong, {tally.fouls_missed} of "
        f"{tally.fouls} fouls missed, {tally.false_fouls} false, {tally.questions} questions, "
        f"{'right' if same_end else 'wrong'} winner"
    )


def replay(views: list[MatView], presses: list[Press]) -> Match:
    with closing(Playback(new_setup("wizards-war", {}, "A"), presses)) as playback:
        for view in views:
            playback.show(view.time, view)
        return playback.finish()


def measure(path: Path) -> None:
    truth = read_record(path.with_suffix(".match").read_text(encoding="utf-8"))
    presses = [p for p in read_presses(path.with_suffix(".presses"), GAME) if isinstance(p, Press)]
    views: list[MatView] = []
    delays, hands, early, began = [], Hands(), 0.0, time.process_time()
    watcher = MatWatcher(*card_readers())
    with Film(path) as film, closing(Playback(new_setup("wizards-war", {}, "A"), presses)) as table:
        for frame in film:
            hands.see(frame.image, frame.time)
            view, seq = watcher.watch(frame.image, frame.time), table.match.seq
            table.show(frame.time, view)
            if table.match.seq != seq and table.match.lines[-1].played.source == "camera":
                delays.append(frame.time - hands.left)
            views += [replace(view, picture=None)] if view else []
            early = peak_megabytes() if frame.time < 60 else early
        match, spent = table.finish(), time.process_time() - began
    print(f"{path.name}: {film.duration:.0f} s, at {film.duration / spent:.1f} s to a CPU second")
    print(f"  peak memory: {early:.0f} MB after a minute, {peak_megabytes():.0f} MB at the end")
    print(f"  hand leaving to move: median {np.median(delays):.1f} s, most {max(delays):.1f} s")
    score("with its keys", truth, match)
    for label, dropped in THINNINGS.items():
        score(label, truth, replay(views, [press for press in presses if press.key not in dropped]))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(Path(name))
