"""What tells a match from every other, whichever table or file it is in.

A match that is started at a table gets a random identity. One that arrives with none gets one
that any table would work out alike, so that two copies of it still agree.
"""

import hashlib
import re
import secrets

IDENTITY_TAG = "MatchId"
"""Carries the identity in a record. It is not among a stored match's tags."""

_PROVISIONAL = "copy-"
_FORM = re.compile(rf"({_PROVISIONAL})?[0-9a-f]{{16}}")


def new_identity() -> str:
    return secrets.token_hex(8)


def identity_of_start(started: float) -> str:
    """The first release kept a start to the microsecond. Its migration works this out in SQL."""
    return f"{int(started * 1_000_000):016x}"


def provisional_identity(content: str) -> str:
    """Name a file by what it holds. Its match may have a true identity at another table."""
    return _PROVISIONAL + hashlib.sha256(content.encode()).hexdigest()[:16]


def is_identity(text: str) -> bool:
    return bool(_FORM.fullmatch(text))


def is_true(identity: str | None) -> bool:
    """Two matches with different true identities are different, however alike they look."""
    return identity is not None and not identity.startswith(_PROVISIONAL)
