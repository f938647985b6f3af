"""The folders of a club's games, whether they hold a referee's log or only a result."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from redhanded.game_log.file_format import LOG_NAME, LogError
from redhanded.paths import safe_name
from rules.errors import why

RESULT_NAME = "result.json"
RECORD_NAMES = (LOG_NAME, RESULT_NAME)
"""A game's record is the one of these that its folder holds."""
GRABS_NAME = "grabs"
# Hidden, so that a game which is only half restored is in nobody's history.
STAGING_NAME = ".restoring"


def record_in(folder: Path) -> Path | None:
    # `os.path` answers False where `Path` raises, as for a folder that may not be entered.
    return next((path for name in RECORD_NAMES if os.path.isfile(path := folder / name)), None)  # noqa: PTH113


def game_records(games_dir: Path) -> list[Path]:
    """Newest first: a folder's name begins with the time at which its game started."""
    try:
        folders = sorted(games_dir.iterdir(), key=lambda folder: folder.name, reverse=True)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LogError(
            "The games in {games_dir} cannot be listed: {cause}.", games_dir=games_dir, cause=why(error)
        ) from None
    return [record for folder in folders if (record := record_in(folder))]


def folder_name(when: str, players: Iterable[str]) -> str:
    return f"{when}-{safe_name(' '.join(players))[:40]}".strip("-")


def free_path(wanted: Path) -> Path:
    """That path, or failing that the first with a number after it that is not taken."""
    paths = (wanted if number == 1 else wanted.with_name(f"{wanted.name}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists())
