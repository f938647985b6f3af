"""Every game's summary in one file, so that years of games open without reading a single log."""

import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from redhanded.club.folders import RESULT_NAME, game_records
from redhanded.club.results import summary_of_result
from redhanded.game_log.summary import VERSION, GameSummary, summary_of
from redhanded.storage.disk import write_whole

INDEX_NAME = "index.json"
# A memory stick's clock ticks every 2 s, so a file that is younger can change again and keep its time.
_CLOCK_TICK_S = 2.0


@dataclass(frozen=True)
class _IndexEntry:
    stamp: tuple[int, int] | None
    """The size and time of the record that was summed up; None if they cannot be trusted."""
    summary: GameSummary


@dataclass(frozen=True)
class _IndexFile:
    version: int
    games: list[_IndexEntry]


_INDEX_FILE = TypeAdapter(_IndexFile)


@dataclass(frozen=True)
class Survey:
    games: list[GameSummary]
    """Newest first. A damaged one has its `problem`."""
    pending: int
    """How many more there was no time for."""


class GameIndex:
    """Only a cache: it notices any game that was added, changed or removed. Any thread may use it."""

    def __init__(self, games_dir: Path) -> None:
        self.games_dir = games_dir
        self._entries: dict[str, _IndexEntry] | None = None
        self._saved: list[_IndexEntry] = []
        self._lock = threading.Lock()

    def survey(self, patience_s: float = math.inf) -> Survey:
        """Sum up what is new, for about as long as `patience_s`. The next call carries on."""
        with self._lock:
            known = self._load() if self._entries is None else self._entries
            records, entries, spent_s = game_records(self.games_dir), {}, 0.0
            for record in records:
                name, stamp = record.parent.name, _stamp(record)
                if stamp and name in known and known[name].stamp == stamp:
                    entries[name] = known[name]
                elif spent_s <= patience_s:
                    began = time.monotonic()
                    summarise = summary_of_result if record.name == RESULT_NAME else summary_of
                    entries[name] = _IndexEntry(stamp, summarise(record.parent))
                    spent_s += time.monotonic() - began
            self._entries = entries
            if len(entries) == len(records):
                self._save(list(entries.values()))
            return Survey([entry.summary for entry in entries.values()], len(records) - len(entries))

    def discard(self) -> None:
        """Remove the file, with the names that it holds. Raises OSError."""
        with self._lock:
            self._entries, self._saved = {}, []
            (self.games_dir / INDEX_NAME).unlink(missing_ok=True)

    def _load(self) -> dict[str, _IndexEntry]:
        with suppress(OSError, ValueError):
            stored = _INDEX_FILE.validate_json((self.games_dir / INDEX_NAME).read_bytes())
            self._saved = stored.games if stored.version == VERSION else []
        return {entry.summary.name: entry for entry in self._saved}

    def _save(self, entries: list[_IndexEntry]) -> None:
        # A problem is left out, as it could not be translated once it had been stored.
        lasting = [entry for entry in entries if entry.stamp and not entry.summary.problem]
        if lasting != self._saved:
            with suppress(OSError, ValueError):
                write_whole(self.games_dir / INDEX_NAME, _INDEX_FILE.dump_json(_IndexFile(VERSION, lasting)))
            self._saved = lasting


def _stamp(record: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = record.stat()
        if abs(time.time() - status.st_mtime) > _CLOCK_TICK_S:
            return status.st_size, status.st_mtime_ns
    return None
