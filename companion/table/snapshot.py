"""A match as JSON: all that a page shows, and nothing that is secret."""

from dataclasses import asdict

from companion.matches.match import Line, Match
from companion.matches.series import series_score
from companion.table.reopening import reopenings
from companion.table.sitting import Sitting
from rules.game import Json

RECENT_MOVES = 8


def describe_sitting(sitting: Sitting | None) -> Json:
    if not sitting:
        return {"match": None, "seq": 0, "state": None}
    series = series_score(sitting.referee.log.database, sitting.match)
    return describe_match(sitting.match) | _describe_manners(sitting) | {"series": series}


def describe_match(match: Match, count: int | None = None) -> Json:
    """Describe a match after its first `count` moves, or after all."""
    count = len(match.lines) if count is None else count
    game, state = match.game, match.state_after(count)
    outcome = game.outcome(state)
    recent = range(max(count - RECENT_MOVES, 0), count)
    return {
        "match": match.id,
        "seq": match.seq,
        "game": game.id,
        "title": game.title,
        "players": match.names,
        "first": match.setup.first,
        "simulated": "Simulated" in match.setup.tags,
        "state": game.describe(state),
        "scores": {seat: asdict(game.score(state, seat)) for seat in game.seats(state)},
        "to_act": game.to_act(state),
        "outcome": outcome and asdict(outcome),
        "reopened": reopenings(match),
        "moves": count,
        "recent": [describe_line(match.lines[position], position) for position in recent],
    }


def describe_line(line: Line, position: int) -> Json:
    played = line.played
    return {
        "position": position,
        "move": str(played.move),
        "seat": played.move.seat,
        "source": played.source,
        "time": played.time,
        "events": [asdict(event) for event in line.events],
    }


def _describe_manners(sitting: Sitting) -> Json:
    steward, seats = sitting.steward, sitting.match.seats
    if not sitting.match.outcome:
        with sitting.guarded():
            return {
                "keys": {seat: dict(steward.key_meanings(seat)) for seat in seats},
                "drafts": {seat: steward.draft(seat) for seat in seats},
                "manners": steward.describe(),
            }
    return {"keys": {}, "drafts": {}, "manners": {}}
