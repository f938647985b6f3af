"""What the routes of the history, the standings, the roster and the backup share."""

from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import Depends

from redhanded.club.index import GameIndex
from redhanded.club.records import ClubRecords
from redhanded.page.controller import Controller
from redhanded.page.errors import GameRunningError
from redhanded.page.routes.common import TheController


@cache
def index_of(games_dir: Path) -> GameIndex:
    """It stays in memory from one request to the next."""
    return GameIndex(games_dir)


def _records(controller: TheController) -> ClubRecords:
    return ClubRecords.of(controller.games, index_of(controller.games).survey().games)


TheRecords = Annotated[ClubRecords, Depends(_records)]


def put_away_won_game(controller: Controller) -> None:
    """The referee keeps a game open after it is won, for corrections. One that is still being played is refused."""
    if session := controller.session:
        now = session.snapshot()
        if not (now.ledger.winners or now.stopped):
            raise GameRunningError
        controller.stop()
