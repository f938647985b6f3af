"""How quickly a club's years of games are listed, and their standings drawn up."""

import os
import shutil
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path

from redhanded.bench.commands import command_seconds
from redhanded.bench.figure import Figure
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.history import game_folders
from redhanded.game_log.log import GameLog
from redhanded.game_log.summary import CACHE_NAME
from redhanded.game_setup import GameSetup
from redhanded.page.controller import Controller
from redhanded.page.routes.club_access import index_of
from redhanded.page.server import PageServer
from redhanded.referee.inputs import Finish
from redhanded.referee.referee import Referee

GAMES = 5000
_TARGET_S = 2
_DAY_S = 24 * 60 * 60


def measure_history(folder: Path, count: int = GAMES) -> Iterator[Figure]:
    """The games are copies of the longest that the earlier trials left in `folder`, brought to an end."""
    model, games = _finished_copy(folder), folder / "history"
    copies = [games / f"{number:04}" for number in range(count)]
    for copy in copies:
        copy.mkdir(parents=True)
        shutil.copy2(model / LOG_NAME, copy)
    seconds = _page_seconds(games, "summing-up")
    yield Figure("history.progress_s", "The page shows progress, with none summed up", seconds, "s", at_most=_TARGET_S)
    for copy in copies:
        shutil.copy(model / CACHE_NAME, copy)
    listing = ("log", "--games", str(games))
    yield Figure("history.first_s", "redhanded log, when it has yet to index them", command_seconds(listing), "s")
    for key, label, seconds in (
        ("list_s", "redhanded log, after that", command_seconds(listing)),
        ("standings_s", "redhanded log --standings", command_seconds((*listing, "--standings"))),
        ("page_list_s", "The page's History", _page_seconds(games, "summing-up", "games?most=25")),
        ("page_standings_s", "The page's standings", _page_seconds(games, "summing-up", "standings")),
    ):
        yield Figure(f"history.{key}", label, seconds, "s", at_most=_TARGET_S)


def _finished_copy(folder: Path) -> Path:
    """Only a finished game is rated. It is dated yesterday, since the index does not trust a file that is brand new."""
    longest = max((game / LOG_NAME for game in game_folders(folder / "games")), key=lambda path: path.stat().st_size)
    (model := folder / "history-model").mkdir()
    shutil.copy(longest, model)
    with GameLog.resume(model) as log:
        referee = Referee(log.events)
        for event in () if referee.ledger.winners else referee.tell(Finish()):
            log.append(event)
    os.utime(model / LOG_NAME, (time.time() - _DAY_S,) * 2)
    return model


def _page_seconds(games: Path, *routes: str) -> float:
    """The requests that a screen makes, to a referee that has only just started."""
    index_of.cache_clear()
    with (
        Controller(GameSetup(port="none", games=games), (), lambda _: None, lambda _: None) as controller,
        PageServer(controller, 0) as server,
    ):
        connection, began = HTTPConnection("127.0.0.1", server.port), time.monotonic()
        for route in routes:
            connection.request("GET", f"/api/{route}")
            response = connection.getresponse()
            response.read()
            if response.status != 200:
                raise ConnectionError(f"/api/{route} answered {response.status}")
        connection.close()
        return time.monotonic() - began
