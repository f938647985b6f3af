"""Restoring a backup, or merging another computer's. It adds nothing twice and overwrites nothing.

Each game and file arrives in one step, so a restore that is broken off has harmed nothing and can be run again.
"""

import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile, ZipInfo

from filelock import FileLock, Timeout

from redhanded import deck_archive
from redhanded.club.backup_format import Backup, open_backup
from redhanded.club.errors import BackupError
from redhanded.club.folders import RECORD_NAMES, STAGING_NAME, free_path, game_records
from redhanded.club.names import name_key
from redhanded.club.removal import anonymise
from redhanded.club.roster import Roster
from redhanded.club.roster_file import change_roster, read_roster
from redhanded.club.same_game import HEAD_BYTES, Kinship, Likeness, compare, started_in
from redhanded.game_log.file_format import LogError
from redhanded.game_log.log import claim
from redhanded.locales import Sentence, listed, plural
from redhanded.paths import data_dir, decks_dir
from redhanded.storage.disk import replacing, sync_folder
from rules.errors import why

_GAMES_NAMED = 5


@dataclass
class Restored:
    """What a restore did, by the names of folders and files."""

    added: list[str] = field(default_factory=list)
    continued: list[str] = field(default_factory=list)
    already_here: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)
    decks: list[str] = field(default_factory=list)
    decks_set_aside: list[str] = field(default_factory=list)
    settings: list[str] = field(default_factory=list)

    def sentences(self) -> list[str]:
        said = [plural("{count} game was added.", "{count} games were added.", len(self.added))]
        if count := len(self.continued):
            said.append(plural("{count} game was brought up to date.", "{count} games were brought up to date.", count))
        if count := len(self.already_here):
            said.append(plural("{count} game was here already.", "{count} games were here already.", count))
        if count := len(self.differing):
            differ = plural(
                "{count} game differs in the backup, and stays as it is here: {games}.",
                "{count} games differ in the backup, and stay as they are here, such as {games}.",
                count,
                games=listed(self.differing[:_GAMES_NAMED]),
            )
            said.append(differ)
        if count := len(self.decks):
            said.append(plural("{count} deck was added.", "{count} decks were added.", count))
        for deck in self.decks_set_aside:
            said.append(Sentence("The backup has another {deck}, which is now among the replaced decks.", deck=deck))
        if self.settings:
            said.append(Sentence("The settings were restored, and apply from the next start."))
        return list(said)


def restore_backup(file: Path | IO[bytes], name: str, games_dir: Path) -> Restored:
    """`name` is what a refusal calls the file."""
    with open_backup(file, name) as backup:
        read_roster(games_dir)  # A damaged one would stop the restore half way.
        try:
            games_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(games_dir / f"{STAGING_NAME}.lock", timeout=0):
                return _Restorer(backup, games_dir).run()
        except Timeout:
            raise BackupError("Another backup is being restored: wait for it to finish.") from None
        except OSError as error:
            raise BackupError(
                "The restore stopped part way ({cause}). Nothing was lost, and it can be run again.", cause=why(error)
            ) from None


class _Restorer:
    def __init__(self, backup: Backup, games_dir: Path) -> None:
        self._backup = backup
        self._archive = backup.archive
        self._games_dir = games_dir
        self._staging = games_dir / STAGING_NAME
        self._done = Restored()

    def run(self) -> Restored:
        copies = self._our_copies()
        stand_ins = self._removed_names([likeness for _, likeness in copies.values()])
        try:
            for name, files in self._backup.games.items():
                if name in copies:
                    self._complete_game(*copies[name], files)
                else:
                    self._add_game(name, files, stand_ins)
        finally:
            shutil.rmtree(self._staging, ignore_errors=True)
        sync_folder(self._games_dir)
        roster = reduce(Roster.without, stand_ins, self._backup.roster)
        if roster != Roster():
            change_roster(self._games_dir, "restore", (), lambda ours: ours.joined_with(roster))
        for deck in self._backup.decks:
            self._add_deck(deck)
        for settings in self._backup.settings:
            if self._add_file(settings, data_dir() / settings.filename):
                self._done.settings.append(settings.filename)
        return self._done

    def _our_copies(self) -> dict[str, tuple[Path, Likeness]]:
        """The record here of each game in the backup that has one. No record stands for two games."""
        unclaimed: dict[str, list[Path]] = {}
        for record in game_records(self._games_dir):
            with record.open("rb") as file:
                unclaimed.setdefault(started_in(file.read(HEAD_BYTES)), []).append(record)
        copies = {}
        for name, files in self._backup.games.items():
            theirs = self._archive.read(_record_of(files))
            candidates, kin = unclaimed.get(started_in(theirs), []), []
            for ours in sorted(candidates, key=lambda record: record.parent.name != name):
                if likeness := compare(ours.read_bytes(), theirs):
                    kin.append((ours, likeness))
                    if likeness.kinship is Kinship.SAME:
                        break
            if kin:
                copies[name] = min(kin, key=lambda copy: copy[1].kinship.value)
                candidates.remove(copies[name][0])
        return copies

    def _removed_names(self, likenesses: list[Likeness]) -> dict[str, str]:
        """A backup from before a child was removed must not bring them back, under any spelling."""
        return {
            name_key(spelling): stand_in
            for likeness in likenesses
            for name, stand_in in likeness.removed
            for spelling in self._backup.roster.person(name).spellings
        }

    def _add_game(self, name: str, files: dict[str, ZipInfo], stand_ins: dict[str, str]) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        staged = self._staging / name
        for path, member in files.items():
            self._add_file(member, staged / path)
        staged = (anonymise(staged, stand_ins) if stand_ins else None) or staged
        self._done.added.append(staged.rename(free_path(self._games_dir / staged.name)).name)

    def _complete_game(self, ours: Path, likeness: Likeness, files: dict[str, ZipInfo]) -> None:
        game, kinship = ours.parent, likeness.kinship
        if kinship is Kinship.LATER and not self._continue(ours, _record_of(files)):
            kinship = Kinship.DIVERGED
        if kinship in (Kinship.SAME, Kinship.EARLIER, Kinship.LATER):
            for path, member in files.items():
                self._add_file(member, game / path)
        outcomes = {Kinship.LATER: self._done.continued, Kinship.DIVERGED: self._done.differing}
        outcomes.get(kinship, self._done.already_here).append(game.name)

    def _continue(self, ours: Path, theirs: ZipInfo) -> bool:
        """Their log has every event of ours, and more. False if a referee has the game open, or has just changed it."""
        with suppress(LogError):
            lock = claim(ours.parent)
            try:
                if compare(ours.read_bytes(), self._archive.read(theirs)) == Likeness(Kinship.LATER):
                    _unpack(self._archive, theirs, ours)
                    return True
            finally:
                lock.release()
        return False

    def _add_deck(self, member: ZipInfo) -> None:
        path = decks_dir() / member.filename.rpartition("/")[2]
        if path.suffix != ".deck":
            self._add_file(member, path)
        elif self._add_file(member, path):
            self._done.decks.append(path.stem)
        else:
            kept = [path, *(old.path for old in deck_archive.archived_in(decks_dir()) if old.origin == path)]
            content = self._archive.read(member)
            if not any(each.stat().st_size == len(content) and each.read_bytes() == content for each in kept):
                self._set_aside(member, path.name)
                self._done.decks_set_aside.append(path.name)

    def _set_aside(self, deck: ZipInfo, file_name: str) -> None:
        """Put it among the replaced decks, without its ever taking the place of ours."""
        with TemporaryDirectory(dir=decks_dir(), prefix=STAGING_NAME) as staging:
            _unpack(self._archive, deck, Path(staging, file_name))
            kept = deck_archive.archive(Path(staging, file_name))
            (decks_dir() / deck_archive.FOLDER).mkdir(exist_ok=True)
            kept.path.parent.rename(decks_dir() / deck_archive.FOLDER / kept.id)

    def _add_file(self, member: ZipInfo, path: Path) -> bool:
        if path.exists():
            return False
        _unpack(self._archive, member, path)
        return True


def _record_of(files: dict[str, ZipInfo]) -> ZipInfo:
    return next(files[name] for name in RECORD_NAMES if name in files)


def _unpack(archive: ZipFile, member: ZipInfo, path: Path) -> None:
    """The file keeps its time, which says which game to resume and which clip is the oldest."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        with archive.open(member) as packed, scratch.open("wb") as file:
            shutil.copyfileobj(packed, file)
            if path.name in RECORD_NAMES:
                file.flush()
                os.fsync(file.fileno())
        with suppress(OverflowError, ValueError):
            os.utime(scratch, (time.time(), time.mktime((*member.date_time, 0, 0, -1))))
