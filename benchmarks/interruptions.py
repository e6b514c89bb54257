"""Kills backup, restore and import: nothing may be lost, and nothing left to clean up by hand.

Each command runs in a forked child, so that a kill lands in its work and not in Python's start.
By default the kills come at random moments. With --steps, one comes before each step that
touches the disk.
"""

import itertools
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from click.testing import CliRunner

from companion.archive.archive import Archive
from companion.cli import main
from companion.folder import DataFolder
from companion.matches.database import Database, image_of
from companion.matches.log import MatchLog
from companion.matches.match import Played
from rules.registry import game_named
from vision.jpeg import encode_jpeg

KILLS = 200
_DISK_CALLS = {os.fsync, os.link, os.mkdir, os.rename, os.replace, os.rmdir, os.unlink}
_EXPECTED = {"cards", "pictures", "settings.toml", "table.lock"}
_EXPECTED |= {f"matches.sqlite{suffix}" for suffix in ("", "-wal", "-shm")}

Contents = dict[str, object]


def run(*words: object) -> None:
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def contents(path: Path) -> Contents:
    """Return each match as its JSON, and every other file as it is."""
    folder = DataFolder(path)
    found: Contents = {
        str(file.relative_to(path)): file.read_bytes()
        for file in (folder.settings, *folder.cards.glob("*"), *folder.pictures.glob("*/*"))
    }
    with closing(Database(image=image_of(folder.database))) as database:
        archive = Archive(MatchLog(database), folder)
        for match_id, identity in database.read("SELECT id, identity FROM matches"):
            found[identity] = archive.export_json(archive.match(match_id))
    return found


def fill(path: Path, matches: int, moves: int, chance: random.Random) -> None:
    folder = DataFolder(path)
    folder.cards.mkdir(parents=True)
    (folder.cards / f"{path.name}.txt").write_text(path.name)
    folder.settings.write_text(f"# {path.name}")
    with closing(Database(folder.database)) as database:
        archive = Archive(MatchLog(database), folder)
        for _ in range(matches):
            setup, script = game_named("wizards-war").simulate(chance)
            started = chance.uniform(1.7e9, 1.8e9)
            numbered = enumerate(itertools.islice(script, moves), 1)
            played = [Played(move, "camera", started + n, n, n) for n, move in numbered]
            match = archive.log.create(setup, started, played)
            for seq in range(1, len(played), 10):
                noise = np.random.default_rng(seq).integers(0, 255, (120, 160, 3), np.uint8)
                archive.pictures.add(match.id, seq, seq, encode_jpeg(noise))


@dataclass
class Trial:
    """Two tables, `old` and `new`, and a copy of the first on which each command is cut short."""

    home: Path

    def __post_init__(self) -> None:
        self.data, self.out = self.home / "data", self.home / "out"
        self.old, self.new = contents(self.home / "old"), contents(self.home / "new")
        run("backup", self.home / "new.zip", "--data", self.home / "new")
        run("export", "--data", self.home / "new", "--out", self.home / "exports")
        self.commands: dict[str, list[object]] = {
            "backup": ["backup", self.out / "backup.zip"],
            "restore": ["restore", self.home / "new.zip"],
            "import": ["import", *sorted((self.home / "exports").iterdir())],
        }
        self.reset()
        self.run("import")
        self.both = contents(self.data)
        added = self.new.keys() - {"settings.toml", "cards/new.txt"}
        assert len(self.both.items() - self.old.items()) == len(added)

    def reset(self) -> None:
        for path in (self.data, self.out):
            shutil.rmtree(path, ignore_errors=True)
        shutil.copytree(self.home / "old", self.data)
        self.out.mkdir()

    def run(self, name: str) -> None:
        run(*self.commands[name], "--data", self.data)

    def killed(self, name: str, arm: Callable[[], object]) -> bool:
        """Run a command in a child, which first arms its own end. Say whether that came."""
        self.reset()
        if not (child := os.fork()):
            try:
                arm()
                self.run(name)
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL, -signal.SIGALRM), f"{name} failed"
        return status != 0

    def check(self, name: str) -> str:
        """Return what the kill left, after any command has opened the folder."""
        run("export", 1, "--data", self.data, "--out", self.home / "scratch")
        names = {path.name for path in self.data.iterdir()}
        assert names <= {*_EXPECTED, "before-restore-1"}, f"left to clean up: {names}"
        checks = {"backup": self._backup, "restore": self._restore, "import": self._import}
        return f"{name}: {checks[name](contents(self.data))}"

    def _backup(self, found: Contents) -> str:
        assert found == self.old, "the table changed"
        left = [path.name for path in self.out.iterdir()]
        assert left in ([], ["backup.zip"]), f"left to clean up: {left}"
        if not left:
            self.run("backup")
        run("restore", self.out / "backup.zip", "--data", self.out / "restored")
        assert contents(self.out / "restored") == self.old, "the backup is not whole"
        return "a whole backup" if left else "no file"

    def _restore(self, found: Contents) -> str:
        assert found in (self.old, self.new), "neither the old table nor the new"
        if found == self.old:
            self.run("restore")
        assert contents(self.data) == self.new
        assert contents(self.data / "before-restore-1") == self.old, "the old table is lost"
        return "the old table" if found == self.old else "the new table"

    def _import(self, found: Contents) -> str:
        assert self.old.items() <= found.items() <= self.both.items(), "a match is not whole"
        self.run("import")
        assert contents(self.data) == self.both, "a second import did not finish the work"
        return "nothing" if found == self.old else "all" if found == self.both else "some"


def prepare(home: Path, matches: int, moves: int) -> Trial:
    chance = random.Random(1)
    fill(home / "old", matches, moves, chance)
    fill(home / "new", matches, moves, chance)
    return Trial(home)


def kill_at_random(trial: Trial, kills: int) -> Counter[str]:
    """SIGALRM has no handler, so it ends the child as abruptly as SIGKILL does."""
    chance, outcomes, seconds = random.Random(2), Counter[str](), {}
    for name in trial.commands:
        trial.reset()
        started = time.perf_counter()
        trial.run(name)
        seconds[name] = time.perf_counter() - started
    names = itertools.cycle(trial.commands)
    name = next(names)
    for _ in range(10 * kills):
        delay = chance.uniform(1e-4, 1.5 * seconds[name])
        if trial.killed(name, partial(signal.setitimer, signal.ITIMER_REAL, delay)):
            outcomes[trial.check(name)] += 1
            name = next(names)
        if outcomes.total() == kills:
            break
    return outcomes


def kill_at_each_step(trial: Trial) -> Counter[str]:
    outcomes = Counter[str]()
    for name in trial.commands:
        for step in range(1000):
            if not trial.killed(name, partial(_die_before, step)):
                break
            outcomes[trial.check(name)] += 1
    return outcomes


def _die_before(step: int) -> None:
    steps = itertools.count()

    def watch(_frame: object, event: str, called: Any) -> None:
        stores = event == "c_call" and (called in _DISK_CALLS or called.__name__ == "executemany")
        if stores and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if "--steps" in sys.argv:
            counts = kill_at_each_step(prepare(Path(scratch), matches=1, moves=2))
        else:
            counts = kill_at_random(prepare(Path(scratch), matches=4, moves=1000), KILLS)
    print(f"{counts.total()} kills lost nothing, and left nothing to clean up. They left:")
    for outcome, count in sorted(counts.items()):
        print(f"  {outcome} ({count})")
