"""Trying the box, and borrowing its tunes when there is none."""

from typing import Annotated

from fastapi import APIRouter, Body

from redhanded.box import SIGNALS, BoxSettings, load_box_settings, save_box_settings
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.common import TheController
from redhanded.page.views import Json

router = APIRouter(prefix="/box")


@router.get("/tunes")
def tunes() -> Json:
    return {name: [note._asdict() for note in notes] for name, notes in SIGNALS.items()}


@router.post("/open")
def open_tester(controller: TheController) -> Json:
    controller.try_box()
    return {"settings": load_box_settings().to_json(), "signals": list(SIGNALS)}


@router.post("/signals/{name}")
def play_signal(name: str, controller: TheController) -> None:
    if name not in SIGNALS:
        raise NotFoundError("signal")
    controller.try_box().box.signal(name)


@router.put("/settings")
def change_settings(fields: Annotated[Json, Body()], controller: TheController) -> None:
    settings = BoxSettings.from_json(fields)
    controller.try_box().box.configure(settings)
    save_box_settings(settings)


@router.post("/close")
def close_tester(controller: TheController) -> None:
    controller.close_box_tester()
