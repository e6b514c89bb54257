"""What each game needs beyond its rules, in a folder named as its package of `rules`.

The folder's `KIT` names its parts. Its `static/table.js` draws the game on the page.
"""

import importlib
import importlib.util
from dataclasses import replace
from pathlib import Path

from companion.table.kit import Kit
from companion.table.prompt_steward import PromptSteward
from companion.table.steward import Steward
from rules.registry import package_of

__all__ = ["Kit", "PromptSteward", "Steward"]


def kit_for(game_id: str) -> Kit:
    """Return a game's kit. One with no folder here is played from plain prompts."""
    name = f"{__name__}.{package_of(game_id)}"
    found = importlib.util.find_spec(name) and importlib.import_module(name)
    static = Path(__file__).parent / package_of(game_id) / "static"
    return replace(getattr(found, "KIT", Kit()), static=static)
