"""`redhanded backup` and `redhanded restore`: the games, roster, decks and settings, in one file."""

from pathlib import Path
from typing import Annotated

import typer

from redhanded.cli.flags import FlagError, Games, InLanguage, flag
from redhanded.cli.output import emit, say
from redhanded.locales import Sentence


def backup(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A new file, or a folder for it (default: this one).")
    ] = None,
    no_clips: Annotated[bool, flag("--no-clips", "Leave the video clips out.")] = False,
    games: Games = None,
    language: InLanguage = "en",
) -> None:
    """Write the games, roster, decks and settings to one file."""
    import os

    from redhanded.club.backup import backup_name, write_backup
    from redhanded.paths import games_dir

    # `os.path` answers False where `Path` raises, as for an overlong name.
    path = file or Path()
    if os.path.isdir(path):  # noqa: PTH112
        path /= backup_name()
    if os.path.lexists(path):
        raise FlagError("{path} is there already, and a backup never replaces a file: give another name.", path=path)
    write_backup(games or games_dir(), path, clips=not no_clips)
    say(Sentence("The backup is in {path}.", path=path))


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, from this computer or another.")],
    games: Games = None,
    as_json: Annotated[bool, flag("--json", "Print what was done as a line of JSON.")] = False,
    language: InLanguage = "en",
) -> None:
    """Restore a backup, or merge another computer's. Nothing is added twice or overwritten."""
    from dataclasses import asdict

    from redhanded.club.restore import restore_backup
    from redhanded.paths import games_dir

    done = restore_backup(file, str(file), games or games_dir())
    if as_json:
        emit(asdict(done))
        return
    for sentence in done.sentences():
        say(sentence)
