import json
from urllib.request import urlopen

import pytest

from rules.record import read_record
from tests.companion.web.phones import phone

NEW = {"game": "wizards-war", "players": {"A": "North", "B": "South"}, "first": "A"}


@pytest.fixture
def match(program):
    started = program.post("/api/matches", json=NEW)
    assert started.status_code == 201
    return f"/api/matches/{started.json['id']}"


def test_a_move_is_stored_and_in_the_record(program, match):
    played = program.post(f"{match}/moves", json={"move": "a crystal 5♦", "seq": 0})

    assert (played.status_code, played.json["seq"]) == (200, 1)
    assert played.json["state"]["players"]["A"]["hand"] == 6
    assert program.get(match).json["state"] == played.json["state"]
    tags, moves = program.get(f"{match}/record").text.split("\n\n")
    assert tags.startswith('[Game "wizards-war"]\n[A "North"]\n[B "South"]\n[First "A"]\n[MatchId ')
    assert moves == "A crystal 5D\n"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"move": "B crystal 5D"}, 422, "W6"),
        ({"move": "A crystl 5D"}, 400, "crystl"),
        ({"move": "A end\nB end"}, 400, "one move"),
        ({"move": "A end", "seq": 3}, 409, "moved on"),
        ({"move": "A end", "seq": "0"}, 400, "whole number"),
        ({"move": 5}, 400, "must be text"),
        ({"move": "\ud800"}, 400, "not valid JSON"),
        ({}, 400, "missing"),
        ([], 400, "JSON object"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(program, match, body, status, cause):
    refused = program.post(f"{match}/moves", json=body)
    assert refused.status_code == status
    assert cause in refused.text
    assert program.get(match).json["seq"] == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "snap"}, "unknown game"),
        ({"first": "Z"}, "no seat"),
        ({"players": {"C": "West"}}, "no seat"),
        ({"players": {"A": "x" * 500}}, "at most"),
        ({"players": ["North"]}, "must be an object"),
        ({"best_of": 0}, "best of"),
        ({"tags": {"a b": "c"}}, "cannot name a tag"),
    ],
)
def test_a_bad_set_up_is_explained(program, change, cause):
    refused = program.post("/api/matches", json=NEW | change)
    assert refused.status_code == 400
    assert cause in refused.json["message"]


@pytest.mark.parametrize("name", ["<b>Zoë</b>", "=1+1", 'a"]', "two\nlines", "back\\", "“x” # y"])
def test_any_name_comes_back_from_the_record(program, name):
    match_id = program.post("/api/matches", json=NEW | {"players": {"A": name}}).json["id"]
    record = read_record(program.get(f"/api/matches/{match_id}/record").text)
    assert record.setup.name("A") == name


def test_a_retried_move_counts_once(program, match):
    body = {"move": "A crystal 5D", "seq": 0, "id": "tap-1"}
    answers = [program.post(f"{match}/moves", json=body) for _ in range(2)]
    assert [(a.status_code, a.json["seq"]) for a in answers] == [(200, 1), (200, 1)]


def test_a_replaced_match_can_be_resumed(program, match):
    program.post(f"{match}/moves", json={"move": "A crystal 5D"})
    program.post("/api/matches", json=NEW)
    assert program.get("/api/table").json["moves"] == 0

    program.post(f"{match}/resume")
    assert program.get("/api/table").json["moves"] == 1


def test_only_players_post_and_only_for_their_own_seat(app, match):
    north, spectator = phone(app, "A"), phone(app)
    stranger, wrong_key = app.test_client(), {"Authorization": "Bearer nope"}
    move = {"move": "A end"}

    assert stranger.post(f"{match}/moves", json=move).status_code == 401
    assert stranger.post(f"{match}/moves", json=move, headers=wrong_key).status_code == 401
    assert spectator.post(f"{match}/moves", json=move).status_code == 403
    assert spectator.post("/api/matches", json=NEW).status_code == 403
    assert phone(app, "B").post(f"{match}/moves", json=move).status_code == 403
    assert north.post(f"{match}/moves", json=move).status_code == 200
    assert spectator.get(match).json["seq"] == 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
    ],
)
def test_other_sites_are_turned_away(program, match, headers, status):
    assert program.get(match, headers=headers).status_code == status


def test_the_stream_gives_the_state_and_then_each_move(program, match, url):
    with urlopen(f"{url}/api/events", timeout=30) as stream:
        events = (json.loads(line[5:]) for line in stream if line.startswith(b'data: {"match":'))
        assert next(events)["seq"] == 0
        for text in ("A crystal 5D", "A end"):
            program.post(f"{match}/moves", json={"move": text})
        seen = [next(event for event in events if event["seq"] == seq) for seq in (1, 2)]
    assert [event["state"]["active"] for event in seen] == ["A", "B"]
