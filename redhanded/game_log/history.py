"""The saved games: listing, finding and deleting them."""

import os
import shutil
from pathlib import Path

from redhanded.game_log.file_format import LOG_NAME, LogError
from redhanded.game_log.log import claim
from redhanded.game_log.summary import GameSummary, summary_of
from rules.errors import why

__all__ = ["GameSummary", "delete_game", "find_game", "game_folders", "latest_unfinished"]


def game_folders(games_dir: Path) -> list[Path]:
    """Newest first: a folder's name begins with the time at which its game started."""
    try:
        folders = [folder for folder in games_dir.iterdir() if os.path.isfile(folder / LOG_NAME)]  # noqa: PTH113
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LogError(
            "The games in {games_dir} cannot be listed: {cause}.", games_dir=games_dir, cause=why(error)
        ) from None
    return sorted(folders, key=lambda folder: folder.name, reverse=True)


def find_game(text: str, games_dir: Path) -> Path:
    """The game that a user typed: a path, a name or a part that fits only one, or "last".

    A path may lead anywhere, so this is not for text that came over the network.
    """
    for path in (Path(text), games_dir / text):
        # `os.path` answers False where `Path` raises, as for an overlong name.
        if text and os.path.isfile(path / LOG_NAME):  # noqa: PTH113
            return path.resolve()
    if os.path.isfile(text):  # noqa: PTH113
        return Path(text).resolve().parent if Path(text).name == LOG_NAME else Path(text)
    folders = game_folders(games_dir)
    wanted = text.strip().casefold()
    found = folders[:1] if wanted == "last" else [folder for folder in folders if wanted in folder.name.casefold()]
    if len(found) > 1:
        raise LogError(
            '"{text}" fits {count} games, such as {one} and {other}.',
            text=text,
            count=len(found),
            one=found[0].name,
            other=found[1].name,
        )
    if not found:
        raise LogError(
            'There is no game "{text}" in {games_dir}; `redhanded log` lists the games.',
            text=text[:200],
            games_dir=games_dir,
        )
    return found[0]


def latest_unfinished(games_dir: Path) -> Path:
    """The game to resume: the one last played that has no winner.

    A damaged one is not passed over, since resuming an older game in its place would be a nasty surprise.
    """
    logs = {folder: (folder / LOG_NAME).stat() for folder in game_folders(games_dir)}
    begun = [folder for folder, status in logs.items() if status.st_size]
    for folder in sorted(begun, key=lambda folder: logs[folder].st_mtime, reverse=True):
        if not summary_of(folder).finished:
            return folder
    raise LogError("There is no unfinished game in {games_dir} to resume.", games_dir=games_dir)


def delete_game(folder: Path) -> None:
    """Remove a game with its clips, unless a referee has it open."""
    if not (folder / LOG_NAME).is_file():
        raise LogError("{folder} is not a saved game.", folder=folder)
    try:
        claim(folder).release()  # Windows cannot remove a file that is held.
        shutil.rmtree(folder)
    except OSError as error:
        raise LogError("The game {name} cannot be deleted: {cause}.", name=folder.name, cause=why(error)) from None
