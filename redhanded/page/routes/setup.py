"""Setting up, checking the table, and starting and ending games."""

from typing import Annotated

from fastapi import APIRouter, Body, Path

from redhanded.game_setup import MAX_NAME_LENGTH
from redhanded.page.choices import NONE, is_recording
from redhanded.page.routes.common import TheController
from redhanded.page.seats import seats_of, with_another_player, with_name, without_player
from redhanded.page.views import Json
from rules import MAX_PLAYERS, MIN_PLAYERS
from vision.watch import even_seats

_Place = Annotated[int, Path(ge=0, lt=MAX_PLAYERS)]
_Name = Annotated[str, Body(embed=True)]

router = APIRouter()


@router.get("/setup")
def setup(controller: TheController) -> Json:
    choices = controller.choices
    return {
        "revision": choices.revision,
        "settings": choices.settings.model_dump() | {"camera": choices.camera_id()},
        "cameras": [{"id": key, "name": camera.name} for key, camera in choices.cameras().items()],
        "decks": [{"id": key, "name": name} for key, name in choices.decks().items()],
        "even_seats": {players: even_seats(players) for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
        "seats": seats_of(choices.settings),
        "checked": choices.settings.checked_table == choices.table_digest(),
        "checkable": choices.camera_id() not in (None, NONE) and not is_recording(choices.equipment().source),
        "max_name_length": MAX_NAME_LENGTH,
    }


@router.patch("/settings")
def change_settings(changes: Annotated[Json, Body()], controller: TheController) -> Json:
    return {"revision": controller.change_settings(changes)}


@router.post("/setup/players")
def add_player(name: _Name, controller: TheController) -> None:
    controller.edit_players(lambda settings: with_another_player(settings, name))


@router.put("/setup/players/{at}")
def name_player(at: _Place, name: _Name, controller: TheController) -> Json:
    return {"revision": controller.edit_players(lambda settings: with_name(settings, at, name))}


@router.delete("/setup/players/{at}")
def remove_player(at: _Place, controller: TheController) -> None:
    controller.edit_players(lambda settings: without_player(settings, at))


@router.post("/check")
def begin_check(controller: TheController) -> None:
    controller.begin_check()


@router.post("/check/skip-buttons")
def skip_buttons(controller: TheController) -> None:
    if check := controller.check:
        check.skip_buttons()


@router.delete("/check")
def end_check(controller: TheController) -> None:
    controller.end_check()


@router.post("/start")
def start(controller: TheController) -> None:
    controller.start()


@router.post("/rematch")
def rematch(controller: TheController) -> None:
    controller.rematch()


@router.post("/stop")
def stop(controller: TheController) -> None:
    controller.stop()
