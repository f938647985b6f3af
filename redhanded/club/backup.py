"""Making a backup: the games, the roster, the decks and the settings, in one file."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from redhanded.club import backup_format
from redhanded.club.backup_format import MANIFEST_NAME, belongs_to_a_game, is_plain
from redhanded.club.errors import BackupError
from redhanded.club.folders import game_records
from redhanded.club.roster_file import ROSTER_NAME, read_roster
from redhanded.paths import data_dir, decks_dir, safe_name
from redhanded.storage.disk import replacing
from rules.errors import why

_CLIP_SUFFIX = ".mp4"
_PACKED_ALREADY = (_CLIP_SUFFIX, ".jpg", ".deck")


def backup_name() -> str:
    return f"redhanded-backup-{date.today()}.zip"


def write_backup(games_dir: Path, path: Path, *, clips: bool) -> None:
    """The file appears whole or not at all."""
    chunks = backup_chunks(games_dir, clips=clips)
    try:
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise BackupError("{path} cannot be written: {cause}.", path=path, cause=why(error)) from None


def backup_chunks(games_dir: Path, *, clips: bool) -> Iterator[bytes]:
    """A backup as it is made, so that a download starts at once. One that could not be restored is refused first."""
    read_roster(games_dir)
    files, sizes = {}, []
    for name, path in _contents(games_dir):
        with suppress(FileNotFoundError):
            if clips or path.suffix != _CLIP_SUFFIX:
                sizes.append(path.stat().st_size)
                files[name] = path
    if backup_format.too_large(sizes):
        raise BackupError("That is more than one backup may hold: leave the clips out, or delete some old games.")
    return _packed(files, clips)


def _contents(games_dir: Path) -> Iterator[tuple[str, Path]]:
    yield ROSTER_NAME, games_dir / ROSTER_NAME
    yield from ((name, data_dir() / name) for name in backup_format.SETTINGS_NAMES)
    for deck in sorted(decks_dir().glob("*")):
        if deck.suffix in backup_format.DECK_SUFFIXES and not deck.name.startswith("."):
            yield f"decks/{deck.name if is_plain(deck.name) else safe_name(deck.stem) + deck.suffix}", deck
    for number, record in enumerate(game_records(games_dir)):
        game = record.parent
        # A folder that someone renamed may have a name that another system does not allow.
        folder = game.name if is_plain(game.name) else f"{safe_name(game.name)}-{number}"
        for path in sorted(game.rglob("*")):
            if belongs_to_a_game(parts := path.relative_to(game).parts):
                yield "/".join(("games", folder, *parts)), path


class _Outflow(io.RawIOBase):
    """A file that cannot seek, so that what has been written to it can be sent on."""

    def __init__(self) -> None:
        self._waiting = io.BytesIO()

    def write(self, data: Any) -> int:
        return self._waiting.write(data)

    def drain(self) -> bytes:
        written, self._waiting = self._waiting.getvalue(), io.BytesIO()
        return written


def _packed(files: dict[str, Path], clips: bool) -> Iterator[bytes]:
    outflow, made = _Outflow(), datetime.now().astimezone().isoformat(timespec="seconds")
    with ZipFile(outflow, "w", strict_timestamps=False) as archive:
        for name, path in files.items():
            try:
                archive.write(path, name, ZIP_STORED if path.suffix in _PACKED_ALREADY else ZIP_DEFLATED)
            except FileNotFoundError:  # The budget for clips has removed it meanwhile.
                continue
            except OSError as error:
                raise BackupError("{path} cannot be read: {cause}.", path=path, cause=why(error)) from None
            yield outflow.drain()
        manifest = {"version": backup_format.VERSION, "made": made, "clips": clips, "files": len(archive.infolist())}
        archive.writestr(MANIFEST_NAME, json.dumps(manifest))
    yield outflow.drain()
