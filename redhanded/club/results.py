"""The result of a game that was played without the referee: a game's folder with `result.json` in place of a log."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path

from pydantic import TypeAdapter

from redhanded.club.errors import ClubError
from redhanded.club.folders import RESULT_NAME, folder_name, free_path
from redhanded.club.names import checked_name, name_key
from redhanded.club.periods import evening_of
from redhanded.game_log.stats import PlayerStats, Stats
from redhanded.game_log.summary import GameSummary
from redhanded.storage.disk import append_durably, replacing
from redhanded.storage.versioned import read_versioned
from rules import Game
from rules.errors import UserError, why

VERSION = 1
# A result entered on a later day has no time of its own.
_NOON = time(12)


@dataclass(frozen=True, kw_only=True)
class GameResult:
    version: int = VERSION
    started: str
    players: tuple[str, ...]
    winners: tuple[str, ...]
    quick: bool = False

    def __post_init__(self) -> None:
        Game.deal(len(self.players))
        if len(set(map(name_key, self.players))) < len(self.players):
            raise ClubError("A player can have only one seat in a game.")
        if not self.winners or not set(self.winners) <= set(self.players):
            raise ClubError("Say which of the players won.")


_RESULT = TypeAdapter(GameResult)


def add_result(
    games_dir: Path, players: Sequence[str], winners: Sequence[str], day: date | None = None, *, quick: bool = False
) -> Path:
    """`day` is by default this evening."""
    started = datetime.now().astimezone()
    if day and day > started.date():
        raise ClubError("That day has not come yet.")
    if day and day not in (started.date(), evening_of(started.isoformat())):
        started = datetime.combine(day, _NOON, started.tzinfo)
    result = GameResult(
        started=started.isoformat(timespec="seconds"),
        players=tuple(map(checked_name, players)),
        winners=tuple(dict.fromkeys(map(checked_name, winners))),
        quick=quick,
    )
    folder = free_path(games_dir / folder_name(f"{started:%Y-%m-%d-%H%M%S}", result.players))
    try:
        folder.mkdir(parents=True)
        with replacing(folder / RESULT_NAME) as scratch:
            append_durably(scratch, _RESULT.dump_json(result) + b"\n")
    except OSError as error:
        raise ClubError("{path} cannot be written: {cause}.", path=folder, cause=why(error)) from None
    return folder


def delete_result(folder: Path) -> None:
    try:
        shutil.rmtree(folder)
    except OSError as error:
        raise ClubError("The game {name} cannot be deleted: {cause}.", name=folder.name, cause=why(error)) from None


def summary_of_result(folder: Path) -> GameSummary:
    """Like the summary of a log, it never raises."""
    try:
        result = read_versioned(folder / RESULT_NAME, _RESULT, VERSION, ClubError)
    except UserError as error:
        return GameSummary(folder.name, problem=str(error), refereed=False)
    stats = Stats({name: PlayerStats(games=1, wins=int(name in result.winners)) for name in result.players})
    return GameSummary(
        folder.name, result.started, result.players, result.quick, result.winners, True, stats=stats, refereed=False
    )
