"""The list of games, their spreadsheets, and the games that are added or deleted there."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from redhanded.club.folders import RESULT_NAME, game_records
from redhanded.club.records import ClubRecords
from redhanded.club.results import add_result, delete_result
from redhanded.game_log.export import games_csv, players_csv
from redhanded.game_log.history import delete_game
from redhanded.game_log.summary import GameSummary
from redhanded.locales import decimal_mark, translate
from redhanded.page.controller import Controller
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.club_access import TheRecords, index_of, put_away_won_game
from redhanded.page.routes.common import NamedGame, TheController, attachment
from redhanded.page.views import Json, stats_view

router = APIRouter()

# More bars than this make a chart unreadable. The standings have everyone.
CHARTED_PLAYERS = 10
# How long a request may sum up games before it reports how far it has got.
PROGRESS_STEP_S = 0.5

_FACTS = ("name", "started", "players", "quick", "winners", "grabs", "state", "refereed", "left")


@dataclass
class EnteredResult:
    players: list[str]
    winners: list[str]
    day: date | None = None
    quick: bool = False


@router.get("/summing-up")
def sum_up(controller: TheController) -> Json:
    """Until nothing is pending, the other routes of the history may take long."""
    survey = index_of(controller.games).survey(PROGRESS_STEP_S)
    return {"done": len(survey.games), "pending": survey.pending}


@router.get("/games")
def history(records: TheRecords, controller: TheController, most: Annotated[int | None, Query(ge=0)] = None) -> Json:
    return {
        "games": [game_row(game, controller) for game in records.games[:most]],
        "total": len(records.games),
        "damaged": sum(game.problem is not None for game in records.games),
        "players": stats_view(records.totals(), CHARTED_PLAYERS),
    }


def game_row(game: GameSummary, controller: Controller) -> Json:
    return {fact: getattr(game, fact) for fact in _FACTS} | {
        "heaps": list(game.heaps.items()),  # A list, since a script would reorder names that are numbers.
        "running": controller.session_of(game.name) is not None,
        "problem": game.problem and translate(game.problem, controller.language),
    }


@router.post("/results")
def enter_result(result: EnteredResult, controller: TheController) -> Json:
    folder = add_result(controller.games, result.players, result.winners, result.day, quick=result.quick)
    controller.game_changed()
    return {"name": folder.name}


@router.delete("/games/{name}")
def delete(name: str, controller: TheController) -> None:
    """The name is only ever compared with those of the games there are, never made into a path."""
    if session := controller.session_of(name):
        put_away_won_game(controller)
        delete_game(session.folder)
    elif record := next((record for record in game_records(controller.games) if record.parent.name == name), None):
        (delete_result if record.name == RESULT_NAME else delete_game)(record.parent)
    else:
        raise NotFoundError("game")
    controller.game_changed()


@router.get("/games/{name}/names")
def present_names(game: NamedGame, controller: TheController) -> list[tuple[str, str]]:
    """Each name in the game's log, with what that player is called now."""
    summary = GameSummary.of(game.folder.name, game.ledger)
    return list(summary.present_names(ClubRecords.of(controller.games, []).roster.name_of).items())


@router.get("/games.csv")
def all_grabs_as_csv(records: TheRecords, controller: TheController) -> Response:
    folders = [controller.games / game.name for game in records.games if game.refereed]
    content = games_csv(folders, semicolons=_writes_decimal_commas(controller), name_of=records.roster.name_of)
    return attachment(content, "red-handed.csv", "text/csv")


@router.get("/players.csv")
def all_players_as_csv(records: TheRecords, controller: TheController) -> Response:
    content = players_csv(records.games, semicolons=_writes_decimal_commas(controller))
    return attachment(content, "red-handed-players.csv", "text/csv")


@router.get("/games/{name}/grabs.csv")
def grabs_as_csv(game: NamedGame, controller: TheController) -> Response:
    roster = ClubRecords.of(controller.games, [GameSummary.of(game.folder.name, game.ledger)]).roster
    content = games_csv([game.folder], semicolons=_writes_decimal_commas(controller), name_of=roster.name_of)
    return attachment(content, f"{game.folder.name}.csv", "text/csv")


def _writes_decimal_commas(controller: Controller) -> bool:
    return decimal_mark(controller.language) == ","
