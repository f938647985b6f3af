"""How quickly a club's years of games are listed."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from redhanded.bench.commands import command_seconds
from redhanded.bench.figure import Figure
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.history import game_folders

GAMES = 1000


def measure_history(folder: Path, count: int = GAMES) -> Iterator[Figure]:
    """The games are copies of the longest log that the earlier trials left in `folder`."""
    log = max((game / LOG_NAME for game in game_folders(folder / "games")), key=lambda path: path.stat().st_size)
    for number in range(count):
        (copy := folder / "history" / f"{number:04}").mkdir(parents=True)
        shutil.copy(log, copy)
    arguments = ("log", "--games", str(folder / "history"))
    yield Figure("history.first_s", "redhanded log, when it has yet to sum any up", command_seconds(arguments), "s")
    yield Figure("history.list_s", "redhanded log, after that", command_seconds(arguments), "s", at_most=2)
