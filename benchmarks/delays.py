"""How long one visitor's slowest requests hold up another phone's moves.

A real server stores 100 card sets and a match of 10,000 moves. A phone makes 20 moves a second,
and each request is sent meanwhile. The delay is the slowest of those moves, less the usual time.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from benchmarks.endurance import record_of
from benchmarks.served import Served
from companion.folder import DataFolder
from companion.matches.database import Database
from companion.matches.log import MatchLog
from companion.matches.match import Played
from rules import read_record

CARD_SETS, TRIES, GAP_SECONDS = 100, 3, 0.05
MOST_MOVES, ROOM = 10_000, 500
"""The long match on the table lacks ROOM moves, so that the phone can add its own."""
CARD_SET = (files("rules.riderz_war") / "starters/ember-host.toml").read_bytes()

Ask = tuple[str, str, object]


def fill(folder: DataFolder) -> None:
    """Each try gets a full match, but for the one move that it adds, and one to play on in."""
    folder.cards.mkdir()
    for number in range(CARD_SETS):
        (folder.cards / f"set-{number}.toml").write_bytes(CARD_SET + f"\n# {number}".encode())
    record = read_record(record_of(MOST_MOVES - 1))
    moves = [Played(move, "camera", None, n, n) for n, (_, move) in enumerate(record.moves, 1)]
    with closing(Database(folder.database)) as database:
        for count in (len(moves), len(moves) - ROOM) * TRIES:
            MatchLog(database).create(record.setup, time.time(), moves[:count])


def requests(attempt: int) -> dict[str, Ask]:
    full, roomy = (f"/api/matches/{2 * attempt + n}" for n in (1, 2))
    another = record_of(MOST_MOVES - 10 - attempt).encode()
    return {
        "list the card sets": ("GET", "/api/cards", None),
        "print a card set": ("GET", f"/api/cards/set-{attempt}.toml/a4.pdf", None),
        "delete a card set": ("DELETE", f"/api/cards/set-{attempt}.toml", None),
        "upload a card set": ("POST", f"/api/cards?name=new-{attempt}.toml", CARD_SET),
        "show the long match": ("GET", full, None),
        "list its moves": ("GET", f"{full}/moves", None),
        "get its record": ("GET", f"{full}/record", None),
        "get its replay": ("GET", f"{full}/replay", None),
        "export it": ("GET", f"{full}/export.zip", None),
        "retitle it": ("PATCH", full, {"title": "Long"}),
        "move in it, off the table": ("POST", f"{full}/moves", {"move": "B concede"}),
        "get the standings": ("GET", "/api/standings", None),
        "import another": ("POST", "/api/imports?name=long.match", another),
        "back up": ("GET", "/api/backup", None),
        "delete it": ("DELETE", full, None),
        "resume one": ("POST", f"{roomy}/resume", {}),
        "retitle that on the table": ("PATCH", roomy, {"title": "Longer"}),
        "mend its first move": (
            "POST",
            "/api/table/amend",
            {"position": 0, "moves": ["A crystal 5D"]},
        ),
    }


class Client:
    def __init__(self, served: Served, headers: dict[str, str]) -> None:
        self._url, self._headers = served.url, headers
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(self, method: str, path: str, body: object = None) -> float:
        """Return how many milliseconds the answer took."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        began = time.perf_counter()
        request = Request(self._url + path, data, self._headers, method=method)
        with self._opener.open(request, timeout=300) as response:
            response.read()
        return 1000 * (time.perf_counter() - began)


def moves_during(phone: Client, work: Callable[[], object]) -> list[float]:
    times: list[float] = []
    with ThreadPoolExecutor(1) as other:
        working = other.submit(work)
        while not (times and working.done()):
            times.append(phone.ask("POST", "/api/table/moves", {"move": "A correct hand 7"}))
            time.sleep(GAP_SECONDS)
        working.result()
    return times


def main() -> None:
    slowest: dict[str, list[float]] = {}
    usual: list[float] = []
    with tempfile.TemporaryDirectory() as data:
        fill(DataFolder(Path(data)))
        with Served(Path(data)) as served:
            phone = Client(served, {})
            other = Client(served, {"Authorization": f"Bearer {served.key}"})
            phone.ask("GET", "/")
            phone.ask("POST", "/api/seats/A", {})
            for attempt in range(TRIES):
                served.ask("/api/matches", {"game": "wizards-war"})
                usual += (quiet := moves_during(phone, partial(time.sleep, 2)))
                slowest.setdefault("no request", []).append(max(quiet))
                for name, ask in requests(attempt).items():
                    times = moves_during(phone, partial(other.ask, *ask))
                    slowest.setdefault(name, []).append(max(times))
    median = statistics.median(usual)
    print(f"A move usually takes {median:.0f} ms. The longest delay in each of {TRIES} tries:")
    for name, times in slowest.items():
        print(f"{name:28}", *(f"{max(each - median, 0):5.0f}" for each in times), "ms")


if __name__ == "__main__":
    main()
