"""The games that the referee knows. Each is a package of `rules` with a `GAME`."""

import importlib

from rules.errors import Malformed
from rules.game import AnyGame

GAME_IDS = (
    "wizards-war",
    "notecard-duel",
    "riderz-war",
    "symphony-of-aeons",
    "mtg-rpg",
)


def package_of(game_id: str) -> str:
    return game_id.replace("-", "_")


def game_named(name: str, version: int | None = None) -> AnyGame:
    """Return a game as it was at a version of its rules, or as it is now. Raises `Malformed`."""
    games = _versions(name)
    if version is None:
        return games[-1]
    if version > games[-1].version:
        raise Malformed(f"{games[-1].title} has no rules of version {version} here: upgrade")
    return next(game for game in games if game.version >= version)


def _versions(name: str) -> list[AnyGame]:
    """Return each version of a game, oldest first. Only a `GameRules` keeps earlier ones."""
    game_id = name.strip().lower()
    if game_id not in GAME_IDS:
        raise Malformed(f"unknown game {name[:40]!r}: choose from {', '.join(GAME_IDS)}")
    games = [importlib.import_module(f"rules.{package_of(game_id)}").GAME]
    while previous := getattr(games[0], "previous", None):
        games.insert(0, previous)
    return games
