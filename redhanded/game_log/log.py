"""A game's log on disk: append-only, with one writer, and never a reason to stop refereeing."""

import errno
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from redhanded.game_log.file_format import LOG_NAME, Log, LogError, encode_line, log_bytes, log_path, parse_log
from redhanded.game_log.summary import summary_of
from redhanded.locales import Sentence
from redhanded.paths import safe_name
from redhanded.referee.events import Event, Start
from redhanded.storage.disk import append_durably, replacing, sync_folder
from rules.errors import why

__all__ = ["GameLog", "Log", "LogError", "claim", "read_log"]

TORN_NAME = "torn-lines.txt"
_LOCK_NAME = "game.lock"

Warn = Callable[[str], None]


def read_log(game: Path) -> Log:
    """The events of a game, which may be running. Nothing is written."""
    path = log_path(game)
    return parse_log(log_bytes(path), path)


def claim(folder: Path) -> FileLock:
    """Become the game's only writer. The system lets go of the lock when its process dies."""
    lock = FileLock(folder / _LOCK_NAME, timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise LogError("The game {name} is open in another referee; stop that one first.", name=folder.name) from None
    return lock


class GameLog:
    """The writer of one game. Use it from one thread at a time.

    While the disk takes nothing, `trouble` says why and events wait in memory. Each later event tries again.
    """

    def __init__(self, folder: Path, warn: Warn | None) -> None:
        self.folder = folder
        self.events: list[Event] = []
        self.trouble: str | None = None
        self.whole = True
        """False once it has been closed with events that never reached the disk."""
        self._path = folder / LOG_NAME
        self._warn = warn or (lambda _: None)
        self._lock: FileLock | None = None
        self._content = bytearray()
        self._saved_bytes: int | None = None  # None until the file has been compared with `_content`.
        self._on_disk = False
        self._to_mend: tuple[bytes, Log] | None = None

    @classmethod
    def create(cls, games_dir: Path, start: Start, warn: Warn | None = None) -> Self:
        """Begin a game in a new folder, named after the time and the players."""
        log = cls(_new_folder(games_dir, start), warn)
        log.append(start)
        return log

    @classmethod
    def resume(cls, folder: Path, warn: Warn | None = None) -> Self:
        """Take over a saved game. Raises `LogError`, with the log untouched, if it is damaged or in use."""
        log = cls(folder, warn)
        log_bytes(log._path)  # Leave no lock file in a folder that holds no game.
        with suppress(OSError):  # A read-only disk is reported when saving fails.
            log._lock = claim(folder)
        try:
            found = log_bytes(log._path)
            read = parse_log(found, log._path)
        except LogError:
            log._release()
            raise
        log.events, log._content = list(read.events), bytearray(read.intact)
        if not read.intact.startswith(found):
            log._to_mend = found, read
        if read.notice:
            log._warn(read.notice)
        log._save()
        return log

    def append(self, event: Event) -> None:
        """On return the event is on the disk, unless `trouble` says otherwise. Never raises for the disk's sake."""
        self.events.append(event)
        self._content += encode_line(event)
        self._save()

    def close(self) -> None:
        if self.trouble or (self._lock and not self._path.exists()):
            self._save()
        if self.trouble:
            self.whole = False
            self._warn(Sentence("The end of this game could not be saved in {folder}.", folder=self.folder))
        elif self._lock:
            summary_of(self.folder)  # Worked out now, so that the history need not do it for many games at once.
        self.trouble = None
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _save(self) -> None:
        try:
            # Someone may have removed the folder or saved the file anew since the last event.
            if self._saved_bytes is None or not self._path.exists() or self._path.stat().st_size != self._saved_bytes:
                self._saved_bytes = self._take_stock()
            append_durably(self._path, bytes(self._content[self._saved_bytes :]))
        except OSError as error:
            self._saved_bytes = None
            if not self.trouble:
                self.trouble = Sentence(
                    "The game is not being saved in {folder} ({cause}), but play goes on.",
                    folder=self.folder,
                    cause=why(error),
                )
                self._warn(self.trouble)
            return
        if not self._saved_bytes:
            sync_folder(self.folder)
            sync_folder(self.folder.parent)
        self._saved_bytes, self._on_disk = len(self._content), True
        if self.trouble:
            self.trouble = None
            self._warn(Sentence("The game's log is being saved again, with every call in it."))

    def _take_stock(self) -> int:
        """How much of the game the file holds. A write that stopped in mid-line is simply carried on."""
        if self._on_disk and not self.folder.exists():
            self._on_disk = False
            self._release()  # The lock's file went with the folder.
            self._warn(
                Sentence(
                    "{folder} was removed. This game's log is written again, but its replays so far are lost.",
                    folder=self.folder,
                )
            )
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._lock = self._lock or claim(self.folder)
        except LogError:
            raise OSError(errno.EBUSY, Sentence("another referee has it open")) from None
        on_disk = self._path.read_bytes() if self._path.exists() else b""
        if self._to_mend and on_disk == self._to_mend[0]:
            on_disk, self._to_mend = self._mend(self._to_mend[1]), None
        if not self._content.startswith(on_disk):
            raise OSError(errno.EBUSY, Sentence("something else has changed its log"))
        return len(on_disk)

    def _mend(self, log: Log) -> bytes:
        """Move a torn line to a file of its own, and leave the log ready for more UTF-8."""
        if log.torn:
            append_durably(self.folder / TORN_NAME, log.torn.rstrip(b"\r\n") + b"\n")
        with replacing(self._path) as scratch:
            append_durably(scratch, log.intact)
        sync_folder(self.folder)
        return log.intact

    def _release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None


def _new_folder(games_dir: Path, start: Start) -> Path:
    started = datetime.fromisoformat(start.started) if start.started else datetime.now()
    name = f"{started:%Y-%m-%d-%H%M%S}-{safe_name(' '.join(start.players))[:40].rstrip('-')}"
    with suppress(OSError):  # Here and below: the first save runs into the same trouble, and reports it.
        games_dir.mkdir(parents=True, exist_ok=True)
    for attempt in count(1):
        folder = games_dir / (name if attempt == 1 else f"{name}-{attempt}")
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        except OSError:
            pass
        break
    return folder
