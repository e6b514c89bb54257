"""`rules` exports its functions, the types that they take and return, and no more."""

import inspect
from dataclasses import is_dataclass
from typing import get_args, get_origin, get_type_hints

import rules

FUNCTIONS = {"game_named", "judge", "read_record"}
NOT_CLASSES = {"GAME_IDS", "Builder", "Json", "Seat"}
ERRORS = {"Malformed", "RulesError"}


def gather(hint, found):
    """Add each class of this package that a type, or what it holds and does, leads to."""
    for argument in get_args(hint):
        gather(argument, found)
    hint = get_origin(hint) or hint
    if not getattr(hint, "__module__", "").startswith("rules.") or hint in found:
        return
    if inspect.isclass(hint):
        found.add(hint)
        members = [m for name, m in vars(hint).items() if inspect.isfunction(m) and name[0] != "_"]
        for member in members:
            gather(member, found)
    if inspect.isfunction(hint) or is_dataclass(hint):
        for each in get_type_hints(hint).values():
            gather(each, found)


def test_the_public_names_are_the_functions_and_their_types():
    found = set()
    for name in FUNCTIONS:
        gather(getattr(rules, name), found)
    assert all(getattr(rules, each.__name__) is each for each in found)
    types = {each.__name__ for each in found}
    assert set(rules.__all__) == FUNCTIONS | NOT_CLASSES | ERRORS | types
