"""Trying the box, and borrowing its tunes when there is none."""

from typing import Annotated

from fastapi import APIRouter, Body

from redhanded.box import SIGNALS, BoxSettings, load_box_settings, save_box_settings
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.common import TheRoom
from redhanded.page.views import Json

router = APIRouter(prefix="/box")


@router.get("/tunes")
def tunes() -> Json:
    return {name: [note._asdict() for note in notes] for name, notes in SIGNALS.items()}


@router.post("/open")
def open_trial(room: TheRoom) -> Json:
    room.try_box()
    return {"settings": load_box_settings().to_json(), "signals": list(SIGNALS)}


@router.post("/signals/{name}")
def play_signal(name: str, room: TheRoom) -> None:
    if name not in SIGNALS:
        raise NotFoundError("signal")
    room.try_box().box.signal(name)


@router.put("/settings")
def change_settings(fields: Annotated[Json, Body()], room: TheRoom) -> None:
    settings = BoxSettings.from_json(fields)
    room.try_box().box.configure(settings)
    save_box_settings(settings)


@router.post("/close")
def close_trial(room: TheRoom) -> None:
    room.close_box_trial()
