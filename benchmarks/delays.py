"""How long one visitor's slowest requests hold up another phone's moves.

A real server stores 100 card sets and a match of 10,000 moves. A phone makes 20 moves a second,
and each request is sent meanwhile. The slowest of those moves is timed by the clock, and by the
server's CPU time, which other programs on the machine disturb far less. That needs Linux.
"""

import json
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.endurance import record_of
from benchmarks.served import Served
from companion.folder import DataFolder
from companion.matches.database import Database
from companion.matches.log import MatchLog
from companion.matches.match import Played
from rules import read_record

CARD_SETS, MOVES, TRIES, GAP_SECONDS = 100, 10_000, 3, 0.05
CARD_SET = (files("rules.riderz_war") / "starters/ember-host.toml").read_bytes()

Ask = tuple[str, str, object]


def fill(folder: DataFolder) -> None:
    """Each try gets two long matches: one to finish and delete, and one to play on in."""
    folder.cards.mkdir()
    for number in range(CARD_SETS):
        (folder.cards / f"set-{number}.toml").write_bytes(CARD_SET + f"\n# {number}".encode())
    record = read_record(record_of(MOVES))
    moves = [Played(move, "camera", None, n, n) for n, (_, move) in enumerate(record.moves, 1)]
    with closing(Database(folder.database)) as database:
        for _ in range(2 * TRIES):
            MatchLog(database).create(record.setup, time.time(), moves)


def requests(attempt: int) -> dict[str, Ask | None]:
    past, resumed = (f"/api/matches/{2 * attempt + n}" for n in (1, 2))
    another = record_of(MOVES - 10 - attempt).encode()
    return {
        "no request": None,
        "list the card sets": ("GET", "/api/cards", None),
        "print a card set": ("GET", f"/api/cards/set-{attempt}.toml/a4.pdf", None),
        "delete a card set": ("DELETE", f"/api/cards/set-{attempt}.toml", None),
        "upload a card set": ("POST", f"/api/cards?name=new-{attempt}.toml", CARD_SET),
        "show the long match": ("GET", past, None),
        "list its moves": ("GET", f"{past}/moves", None),
        "get its record": ("GET", f"{past}/record", None),
        "get its replay": ("GET", f"{past}/replay", None),
        "export it": ("GET", f"{past}/export.zip", None),
        "retitle it": ("PATCH", past, {"title": "Long"}),
        "move in it, off the table": ("POST", f"{past}/moves", {"move": "B concede"}),
        "get the standings": ("GET", "/api/standings", None),
        "import another": ("POST", "/api/imports?name=long.match", another),
        "back up": ("GET", "/api/backup", None),
        "delete it": ("DELETE", past, None),
        "resume one": ("POST", f"{resumed}/resume", {}),
        "no request, in that match": None,
        "retitle that on the table": ("PATCH", resumed, {"title": "Longer"}),
        "mend its first move": (
            "POST",
            "/api/table/amend",
            {"position": 0, "moves": ["A crystal 5D"]},
        ),
    }


class Cost(NamedTuple):
    """Milliseconds by the clock, and those that the whole server spent computing meanwhile."""

    clock: float
    server: float


class Client:
    def __init__(self, served: Served, headers: dict[str, str]) -> None:
        self._served, self._headers = served, headers
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(self, method: str, path: str, body: object = None) -> Cost:
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = Request(self._served.url + path, data, self._headers, method=method)
        began = self._now()
        with self._opener.open(request, timeout=300) as response:
            response.read()
        return Cost(*(end - start for start, end in zip(began, self._now(), strict=True)))

    def _now(self) -> Cost:
        fields = Path(f"/proc/{self._served.process.pid}/stat").read_text().split()
        ticks = int(fields[13]) + int(fields[14])
        return Cost(1000 * time.perf_counter(), 1000 * ticks / os.sysconf("SC_CLK_TCK"))


def slowest_move(phone: Client, work: Callable[[], object]) -> Cost:
    costs: list[Cost] = []
    with ThreadPoolExecutor(1) as other:
        working = other.submit(work)
        while not (costs and working.done()):
            costs.append(phone.ask("POST", "/api/table/moves", {"move": "A correct hand 7"}))
            time.sleep(GAP_SECONDS)
        working.result()
    return Cost(*map(max, zip(*costs, strict=True)))


def main() -> None:
    slowest: dict[str, list[Cost]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as data:
        fill(DataFolder(Path(data)))
        with Served(Path(data)) as served:
            phone = Client(served, {})
            other = Client(served, {"Authorization": f"Bearer {served.key}"})
            phone.ask("GET", "/")
            phone.ask("POST", "/api/seats/A", {})
            for attempt in range(TRIES):
                served.ask("/api/matches", {"game": "wizards-war"})
                for name, ask in requests(attempt).items():
                    work = partial(other.ask, *ask) if ask else partial(time.sleep, 2)
                    slowest[name].append(slowest_move(phone, work))
    print(f"The slowest move in each of {TRIES} tries, in ms: by the clock | in the server's CPU")
    for name, costs in slowest.items():
        clock, server = ("".join(f"{ms:5.0f}" for ms in row) for row in zip(*costs, strict=True))
        print(f"{name:26}{clock} |{server}")


if __name__ == "__main__":
    main()
