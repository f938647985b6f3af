"""Setting up, starting and ending games, and letting phones join."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request, Response

from redhanded.game_setup import MAX_NAME_LENGTH
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.common import TheController
from redhanded.page.views import Json
from rules import MAX_PLAYERS, MIN_PLAYERS
from vision.watch import even_seats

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
        "max_name_length": MAX_NAME_LENGTH,
    }


@router.patch("/settings")
def change_settings(changes: Annotated[Json, Body()], controller: TheController) -> Json:
    return {"revision": controller.change_settings(changes)}


@router.post("/start")
def start(controller: TheController) -> None:
    controller.start()


@router.post("/rematch")
def rematch(controller: TheController) -> None:
    controller.rematch()


@router.post("/stop")
def stop(controller: TheController) -> None:
    controller.stop()


@router.get("/join")
def join(request: Request) -> Json:
    return {"url": _join_url(request)}


@router.get("/join/qr.svg")
def join_code(request: Request) -> Response:
    drawing = io.BytesIO()
    segno.make_qr(_join_url(request), error="m").save(drawing, kind="svg", light="white", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml", headers={"Cache-Control": "no-store"})


def _join_url(request: Request) -> str:
    url: str | None = request.app.state.join_url
    if url is None:
        raise NotFoundError("code without --lan")
    return url
