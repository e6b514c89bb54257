"""What importing ten times as many matches costs, and how long upkeep holds up a move."""

import io
import itertools
import json
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from urllib.request import Request, urlopen

from benchmarks.served import Served
from companion.archive.archive import Archive
from companion.folder import DataFolder
from companion.matches.database import Database
from companion.matches.log import MatchLog
from rules.game import Setup
from rules.record import write_record
from rules.registry import game_named

FEW = 40
LONG_MATCH = 10_000
REPEATS = 3


def _records(kind: str) -> Iterator[bytes]:
    """Records with no identity, which are the dearest to tell apart."""
    game, chance = game_named("wizards-war"), random.Random(3)
    setup, script = game.simulate(chance)
    moves = list(script)
    for number in itertools.count():
        names = {"A": "North", "B": "South"}
        if kind == "the same moves, other players":
            names = {"A": f"North {number}", "B": f"South {number}"}
        else:
            setup, script = game.simulate(chance)
            moves = list(
                itertools.islice(script, 40 + number % 20 if "unfinished" in kind else None)
            )
        yield write_record(Setup({**setup.tags, **names}), moves).encode()


def _import_seconds(records: list[bytes]) -> float:
    """Return the CPU time of importing each record twice, into an empty archive."""
    with tempfile.TemporaryDirectory() as name, closing(Database(Path(name, "db"))) as database:
        archive, started = Archive(MatchLog(database), DataFolder(Path(name))), time.process_time()
        added = sum(archive.import_file(io.BytesIO(data), "")[0].new for data in records * 2)
        assert added == len(records)
        return time.process_time() - started


def scaling() -> None:
    same_players = "other moves, the same players"
    for kind in ("the same moves, other players", same_players, f"unfinished, {same_players}"):
        records = list(itertools.islice(_records(kind), 10 * FEW))
        # Half before and half after, in case the machine's speed drifts.
        tenths = [records[n * FEW : (n + 1) * FEW] for n in range(10)]
        before, many = [*map(_import_seconds, tenths[:5])], _import_seconds(records)
        few = statistics.mean([*before, *map(_import_seconds, tenths[5:])])
        print(f"{kind}: {few:.2f} s for {FEW}, {many:.2f} s for {10 * FEW}: {many / few:.1f} times")


def _slowest_move(served: Served, work: Callable[[], object]) -> float:
    """Play all the while that `work` runs, and return the longest wait in milliseconds."""
    match = served.ask("/api/matches", {"game": "wizards-war"})["id"]
    worker, waits = threading.Thread(target=work), [0.0]
    worker.start()
    for number in range(5_000):
        started = time.perf_counter()
        served.ask(f"/api/matches/{match}/moves", {"move": f"A correct life {number % 5 + 1}"})
        waits.append(time.perf_counter() - started)
        worker.join(0.02)
        if not worker.is_alive():
            break
    worker.join()
    return 1000 * max(waits)


def delays() -> None:
    with tempfile.TemporaryDirectory() as name, Served(Path(name)) as served:
        players = itertools.count()

        def send(path: str, data: bytes | None = None) -> bytes:
            request = Request(served.url + path, data, {"Authorization": f"Bearer {served.key}"})
            with urlopen(request, timeout=120) as response:
                return bytes(response.read())

        def import_long() -> int:
            player, moves = next(players), "A correct life 4\n" * LONG_MATCH
            record = f'[Game "wizards-war"]\n[A "a{player}"]\n[B "b{player}"]\n{moves}'
            return int(json.loads(send("/api/imports", record.encode()))["matches"][0]["id"])

        export = send(f"/api/matches/{import_long()}/export.zip")
        for label, work in {
            "nothing else": lambda: time.sleep(2),
            f"importing a match of {LONG_MATCH:,} moves": import_long,
            "importing it again": lambda: send("/api/imports", export),
            "downloading a backup": lambda: send("/api/backup"),
        }.items():
            waits = sorted(_slowest_move(served, work) for _ in range(REPEATS))
            print(f"slowest move during {label}: {', '.join(f'{ms:.0f}' for ms in waits)} ms")
        backup, started = send("/api/backup"), time.perf_counter()
        send("/api/restore", backup)
        print(f"restoring that table while it runs: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    scaling()
    delays()
