"""A game in a few facts, cached beside its log so that listing a thousand games replays none of them."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from redhanded.game_log.file_format import LOG_NAME, LogError, log_bytes, parse_log
from redhanded.game_log.stats import Stats
from redhanded.referee.ledger import Ledger
from redhanded.storage.disk import write_whole

CACHE_NAME = "summary.json"
# Raise it when a summary would come out differently. A cache of any other version is simply made again.
VERSION = 4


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
    left: tuple[str, ...] = ()
    """Those of the `players` who left before the end."""
    refereed: bool = True
    """False for a result that people entered."""

    @property
    def state(self) -> Literal["damaged", "demo", "unfinished", "provisional", "finished"]:
        if self.problem:
            return "damaged"
        if self.demo:
            return "demo"
        if not self.finished:
            return "unfinished"
        return "provisional" if self.provisional else "finished"

    @property
    def counts(self) -> bool:
        """Whether it has a part in the standings."""
        return self.state == "finished"

    def present_names(self, name_of: Callable[[str], str]) -> dict[str, str]:
        """What each player is called now. The demo keeps its names, as does a game in which two would share one."""
        names = {name: name_of(name) for name in self.players}
        return {name: name for name in names} if self.demo or len(set(names.values())) < len(names) else names

    def renamed(self, names: Mapping[str, str]) -> "GameSummary":
        if all(old == new for old, new in names.items()):
            return self
        return replace(
            self,
            players=tuple(names[name] for name in self.players),
            winners=tuple(names[name] for name in self.winners),
            left=tuple(names[name] for name in self.left),
            heaps={names[name]: heap for name, heap in self.heaps.items()},
            stats=replace(self.stats, players={names[name]: own for name, own in self.stats.players.items()}),
        )

    @classmethod
    def of(cls, name: str, ledger: Ledger) -> "GameSummary":
        start, grabs = ledger.start, sum(not (call.void or call.unclaimed) for call in ledger.calls)
        return cls(
            name,
            start.started,
            ledger.everyone,
            start.quick,
            ledger.winners,
            bool(ledger.winners),
            grabs,
            Stats.of(ledger),
            demo=start.demo,
            heaps=ledger.heaps,
            provisional=ledger.provisional,
            left=ledger.departed,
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
            cache = _CACHE.validate_json((folder / CACHE_NAME).read_bytes())
            if (cache.version, cache.log_checksum) == (VERSION, checksum):
                return replace(cache.summary, name=folder.name)
        summary = GameSummary.of(folder.name, parse_log(content, folder / LOG_NAME).ledger)
    except LogError as error:
        return GameSummary(folder.name, problem=str(error))
    with suppress(OSError, ValueError):
        write_whole(folder / CACHE_NAME, _CACHE.dump_json(_Cache(VERSION, checksum, summary)))
    return summary
