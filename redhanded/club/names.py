"""When two names are the same, when they only look alike, and which names belong to nobody."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from redhanded.club.errors import ClubError
from redhanded.referee.lineup import MAX_NAME_LENGTH

_ANONYMOUS = re.compile(r"Anon \d{6}")
# Zero-width spaces, direction marks and byte-order marks come along, unseen, with pasted text.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


def tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def checked_name(text: str) -> str:
    """The name as a game's log would hold it."""
    name = tidied(text)
    if not name:
        raise ClubError("A player needs a name.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ClubError("A name holds a character that cannot be printed.")
    if len(name) > MAX_NAME_LENGTH:
        raise ClubError('"{name}…" is longer than {limit} characters.', name=name[:20], limit=MAX_NAME_LENGTH)
    if is_anonymous(name):
        raise ClubError('"{name}" is the kind of name that stands for a removed player.', name=name)
    return name


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for names that are one player without asking: the set-up would not seat both at one table either."""
    return tidied(name).casefold()


def look(name: str) -> str:
    """Equal for names that differ only by case, spaces, punctuation or accents. roster-picker.js does the same."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.category(letter).startswith(("Mn", "Z", "P")))


def is_anonymous(name: str) -> bool:
    return _ANONYMOUS.fullmatch(name) is not None


def anonymous_name(taken: Collection[str]) -> str:
    """A stand-in for a removed name. It is random, so that two computers do not give one to different children."""
    while (name := f"Anon {secrets.randbelow(10**6):06}") in taken:
        continue
    return name
