"""Statistics for each player, within a game and across games. They follow every correction."""

import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from statistics import median
from typing import Any

from redhanded.game_log.timings import overlooked, reaction_s
from redhanded.referee.ledger import Ledger
from rules import Verdict


@dataclass(frozen=True)
class PlayerStats:
    """A grab whose verdict or grabber is still in question counts for nobody. Nor does a provisional win."""

    games: int = 0
    wins: int = 0
    good_grabs: int = 0
    false_alarms: int = 0
    reactions_s: tuple[float, ...] = ()
    missed_thefts: int = 0
    """Those that everyone missed, in the rounds that this player was in."""

    @property
    def median_reaction_s(self) -> float | None:
        return round(median(self.reactions_s), 3) if self.reactions_s else None

    @property
    def best_reaction_s(self) -> float | None:
        return min(self.reactions_s, default=None)

    @classmethod
    def total(cls, parts: Iterable["PlayerStats"]) -> "PlayerStats":
        games = list(parts)
        return cls(
            games=sum(game.games for game in games),
            wins=sum(game.wins for game in games),
            good_grabs=sum(game.good_grabs for game in games),
            false_alarms=sum(game.false_alarms for game in games),
            reactions_s=tuple(seconds for game in games for seconds in game.reactions_s),
            missed_thefts=sum(game.missed_thefts for game in games),
        )


@dataclass(frozen=True)
class Stats:
    players: dict[str, PlayerStats] = field(default_factory=dict)
    missed_thefts: int = 0
    """Rounds in which a theft or an arrest lay on the table, and play went on."""

    @classmethod
    def of(cls, ledger: Ledger) -> "Stats":
        missed = list(filter(overlooked, ledger.calls))
        players = {}
        for name in ledger.everyone:
            calls = [call for call in ledger.calls if call.player == name and not call.void]
            players[name] = PlayerStats(
                games=1,
                wins=int(name in ledger.winners and not ledger.provisional),
                good_grabs=sum(call.verdict.good for call in calls),
                false_alarms=sum(call.verdict is Verdict.FALSE_ALARM for call in calls),
                reactions_s=tuple(seconds for seconds in map(reaction_s, calls) if seconds is not None),
                missed_thefts=sum(name in call.start.players for call in missed),
            )
        return cls(players, len(missed))

    @classmethod
    def total(cls, games: Iterable["Stats"]) -> "Stats":
        """Several games together. Names that differ only in letter case are one player, spelled as first met."""
        spellings: dict[str, str] = {}
        players: dict[str, list[PlayerStats]] = {}
        missed = 0
        for game in games:
            missed += game.missed_thefts
            for name, stats in game.players.items():
                spelled = spellings.setdefault(unicodedata.normalize("NFC", name).casefold(), name)
                players.setdefault(spelled, []).append(stats)
        return cls({name: PlayerStats.total(parts) for name, parts in players.items()}, missed)

    def to_json(self) -> dict[str, Any]:
        players = {
            name: asdict(stats)
            | {"median_reaction_s": stats.median_reaction_s, "best_reaction_s": stats.best_reaction_s}
            for name, stats in self.players.items()
        }
        return {"players": players, "missed_thefts": self.missed_thefts}
