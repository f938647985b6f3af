"""Whether a game in a backup is one that this computer already has, and how the two copies differ."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from redhanded.club.names import is_anonymous, name_key
from redhanded.club.record_text import entries, players_in, text_of

# The time of the start comes early in a record, after the players' names.
HEAD_BYTES = 4096
_STARTED = re.compile(r'"started":\s*"([^"]*)"')


class Kinship(Enum):
    """What the backup's copy is to ours. The closest comes first."""

    SAME = auto()
    EARLIER = auto()
    LATER = auto()
    """It was played on, or corrected, after ours was copied."""
    ANONYMISED = auto()
    """A child has been removed from one of them."""
    DIVERGED = auto()
    """Each has been changed in a way of its own."""


@dataclass(frozen=True)
class Likeness:
    kinship: Kinship
    removed: tuple[tuple[str, str], ...] = ()
    """The names that the backup still holds and we have removed, each with its stand-in."""


def started_in(head: bytes) -> str:
    """Copies of a game agree in this, so no others need be compared."""
    found = _STARTED.search(text_of(head[:HEAD_BYTES]))
    return found[1] if found else ""


def compare(our_record: bytes, their_record: bytes) -> Likeness | None:
    """For records that started at the same second. None if they are two games all the same, as at two tables."""
    if our_record == their_record:
        return Likeness(Kinship.SAME)
    ours, theirs = _unversioned(our_record), _unversioned(their_record)
    if not (ours and theirs):
        return None
    if ours == theirs:
        return Likeness(Kinship.SAME)
    if theirs == ours[: len(theirs)]:
        return Likeness(Kinship.EARLIER)
    if ours == theirs[: len(ours)]:
        return Likeness(Kinship.LATER)
    if len(players_in(ours[:1])) != len(players_in(theirs[:1])):
        return None
    seats = list(zip(players_in(ours), players_in(theirs), strict=False))
    if len({*_fingerprint(ours), *_fingerprint(theirs)}) > 1 or not seats:
        return None
    anonymised = [(our, their) for our, their in seats if our != their and (is_anonymous(our) or is_anonymous(their))]
    if any(our != their and (our, their) not in anonymised for our, their in seats[: len(players_in(ours[:1]))]):
        return None
    if anonymised:
        removed = tuple((name_key(their), our) for our, their in anonymised if not is_anonymous(their))
        return Likeness(Kinship.ANONYMISED, removed)
    return Likeness(Kinship.DIVERGED) if ours[0] == theirs[0] else None


def _unversioned(content: bytes) -> list[Any]:
    """A later release may raise the version of a log that it carries on."""
    return [entry | {"version": None} if isinstance(entry, dict) else entry for entry in entries(content)]


def _fingerprint(record: list[Any]) -> list[str]:
    """What no two games share and no name is part of: the first grab's time, or the winning seats of a result."""
    for entry in record:
        if isinstance(entry, dict) and entry.get("number") == 1:
            return [repr(entry.get("t"))]
        if isinstance(entry, dict) and "event" not in entry and isinstance(winners := entry.get("winners"), list):
            return [repr([name in winners for name in players_in(record)])]
    return []
