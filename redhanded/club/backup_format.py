"""A backup is a ZIP file. This says what it may hold, and checks one from end to end before anything is restored."""

import json
import lzma
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from redhanded.club import roster_file
from redhanded.club.errors import BackupError
from redhanded.club.folders import GRABS_NAME, RECORD_NAMES
from redhanded.club.roster import Roster
from redhanded.game_log.log import TORN_NAME
from redhanded.storage.versioned import MAX_JSON_MB, refuse_newer
from rules.errors import why

VERSION = 1
MANIFEST_NAME = "backup.json"
SETTINGS_NAMES = ("settings.json", "box.json")
DECK_SUFFIXES = (".deck", ".renamed")
# Room for the stills of some thousand games, and for many times the usual budget of clips.
MAX_BACKUP_BYTES = 50 * 2**30
MAX_FILES = 1_000_000
# The largest real file is a deck, which is limited to 150 MB.
MAX_FILE_BYTES = 200 * 10**6
# Logs shrink about fifteen times, and pictures not at all.
_MAX_SHRINKING = 200

# One part of a path that means the same on every system, and leads neither up nor to a Windows device.
_PLAIN = re.compile(r'(?!\.|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^\x00-\x1f\ud800-\udfff/\\:*?"<>|]+(?<![. ])', re.I)
_MAX_PART_BYTES = 240
_LEADS_OUTSIDE = re.compile(r"^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)")
_UNREADABLE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Backup:
    """An open backup that has passed every check."""

    archive: ZipFile
    games: dict[str, dict[str, ZipInfo]]
    """Each game's files, by its folder and then by their path inside that."""
    decks: list[ZipInfo]
    settings: list[ZipInfo]
    roster: Roster


def is_plain(part: str) -> bool:
    return _PLAIN.fullmatch(part) is not None and len(part.encode()) <= _MAX_PART_BYTES


def belongs_to_a_game(parts: Sequence[str]) -> bool:
    """Caches and locks do not."""
    if len(parts) == 1:
        return parts[0] in (*RECORD_NAMES, TORN_NAME)
    return len(parts) == 3 and parts[0] == GRABS_NAME and all(map(is_plain, parts))


def too_large(sizes: Sequence[int]) -> bool:
    return len(sizes) > MAX_FILES or sum(sizes) > MAX_BACKUP_BYTES or max(sizes, default=0) > MAX_FILE_BYTES


@contextmanager
def open_backup(file: Path | IO[bytes], name: str) -> Iterator[Backup]:
    """`name` is what a refusal calls the file."""
    with _refusing(name):
        archive = ZipFile(file)
    with archive:
        with _refusing(name):
            backup = _checked(archive, name)
        yield backup


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError("{path} cannot be read: {cause}.", path=name, cause=why(error)) from None
    except _UNREADABLE:
        raise BackupError("{name} is damaged, or is not a Red-Handed backup. Nothing was changed.", name=name) from None


def _checked(archive: ZipFile, name: str) -> Backup:
    members = archive.infolist()
    if any(_LEADS_OUTSIDE.search(member.filename) for member in members):
        raise BackupError("{name} holds a path that leads outside the backup. Nothing was changed.", name=name)
    sizes, packed = [member.file_size for member in members], sum(member.compress_size for member in members)
    if too_large(sizes) or sum(sizes) > MAX_JSON_MB * 1e6 + _MAX_SHRINKING * packed:
        raise BackupError("{name} unpacks to more than a backup may hold. Nothing was changed.", name=name)
    files = {member.filename: member for member in members if not member.is_dir()}
    if MANIFEST_NAME not in files:
        raise BadZipFile
    # A ZIP file's own list has no checksum, and damage to it can hide files without an error.
    expected = _json_object(archive, files[MANIFEST_NAME], VERSION, name).get("files")
    if not isinstance(expected, int) or len(files) - 1 < expected:
        raise BadZipFile
    roster = Roster()
    if listed := files.get(roster_file.ROSTER_NAME):
        stored = _json_object(archive, listed, roster_file.VERSION, name)
        roster = roster_file.ROSTER_FILE.validate_python(stored).roster
    games: dict[str, dict[str, ZipInfo]] = {}
    decks = []
    for path, member in files.items():
        match path.split("/"):
            case ["games", folder, *inside] if belongs_to_a_game(inside):
                if not is_plain(folder):
                    raise BadZipFile
                games.setdefault(folder, {})["/".join(inside)] = member
            case ["decks", deck] if is_plain(deck) and deck.endswith(DECK_SUFFIXES):
                decks.append(member)
    if any(game.keys().isdisjoint(RECORD_NAMES) for game in games.values()) or archive.testzip() is not None:
        raise BadZipFile
    return Backup(archive, games, decks, [files[each] for each in SETTINGS_NAMES if each in files], roster)


def _json_object(archive: ZipFile, member: ZipInfo, known_version: int, name: str) -> dict[str, object]:
    stored = json.loads(archive.read(member)) if member.file_size <= MAX_JSON_MB * 1e6 else None
    if not isinstance(stored, dict):
        raise BadZipFile
    refuse_newer(stored, known_version, Path(name), BackupError)
    return stored
