"""Where the user's games, decks and settings are kept."""

import os
import re
import unicodedata
from pathlib import Path

from platformdirs import user_data_path

_NAME_LENGTH = 60  # at four bytes a letter, still under the 255 bytes that file systems allow
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def data_dir() -> Path:
    """The user's data directory, or REDHANDED_HOME. Whoever writes there creates it."""
    home = os.environ.get("REDHANDED_HOME")
    return Path(home).expanduser() if home else user_data_path("redhanded", appauthor=False)


def games_dir() -> Path:
    return data_dir() / "games"


def decks_dir() -> Path:
    return data_dir() / "decks"


def safe_name(text: str) -> str:
    """One file name, valid on every system, that resembles `text`: its letters and digits, joined by hyphens."""
    name = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", text)))[:_NAME_LENGTH].strip("-") or "unnamed"
    return f"{name}_" if _RESERVED_ON_WINDOWS.fullmatch(name) else name
