"""A game in a few facts, cached beside its log so that listing a thousand games replays none of them."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter

from redhanded.game_log.file_format import LOG_NAME, LogError, log_bytes, parse_log
from redhanded.game_log.stats import Stats
from redhanded.referee.ledger import Ledger
from redhanded.storage.disk import write_whole

_CACHE_NAME = "summary.json"
# Raise it when a summary would come out differently. A cache of any other version is simply made again.
_VERSION = 2


@dataclass(frozen=True)
class GameSummary:
    """`name` is the game's folder. If its log cannot be read, `problem` says why and the rest is empty."""

    name: str
    started: str = ""
    players: tuple[str, ...] = ()
    quick: bool = False
    winners: tuple[str, ...] = ()
    finished: bool = False
    grabs: int = 0
    stats: Stats = field(default_factory=Stats)
    problem: str | None = None
    demo: bool = False
    heaps: dict[str, int] = field(default_factory=dict)
    provisional: bool = False

    @classmethod
    def of(cls, name: str, ledger: Ledger) -> "GameSummary":
        start, grabs = ledger.start, sum(not (call.void or call.unclaimed) for call in ledger.calls)
        return cls(
            name,
            start.started,
            start.players,
            start.quick,
            ledger.winners,
            bool(ledger.winners),
            grabs,
            Stats.of(ledger),
            demo=start.demo,
            heaps=ledger.heaps,
            provisional=ledger.provisional,
        )


@dataclass(frozen=True)
class _Cache:
    version: int
    log_checksum: int
    summary: GameSummary


_CACHE = TypeAdapter(_Cache)


def summary_of(folder: Path) -> GameSummary:
    """Never raises. The cache goes by the log's content, so it outlives copying and notices any edit."""
    try:
        content = log_bytes(folder / LOG_NAME)
        checksum = zlib.crc32(content)
        with suppress(OSError, ValueError):
            cache = _CACHE.validate_json((folder / _CACHE_NAME).read_bytes())
            if (cache.version, cache.log_checksum) == (_VERSION, checksum):
                return replace(cache.summary, name=folder.name)
        summary = GameSummary.of(folder.name, parse_log(content, folder / LOG_NAME).ledger)
    except LogError as error:
        return GameSummary(folder.name, problem=str(error))
    with suppress(OSError, ValueError):
        write_whole(folder / _CACHE_NAME, _CACHE.dump_json(_Cache(_VERSION, checksum, summary)))
    return summary
