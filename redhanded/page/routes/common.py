"""What the routes take and give."""

from typing import Annotated
from urllib.parse import quote

import cv2
from fastapi import Depends, Request, Response

from redhanded.page.access.members import Member
from redhanded.page.controller import Controller
from redhanded.page.deck_draft import DeckDraft
from redhanded.page.errors import NotFoundError
from redhanded.page.saved_game import SavedGame
from vision.cards.fitting import Examples
from vision.sources.pictures import encode_jpeg
from vision.types import Image


async def _controller(request: Request) -> Controller:
    controller: Controller = request.app.state.controller
    return controller


TheController = Annotated[Controller, Depends(_controller)]


async def _member(request: Request) -> Member:
    member: Member = request.state.member
    return member


TheMember = Annotated[Member, Depends(_member)]


async def _draft(controller: TheController) -> DeckDraft:
    return controller.draft


TheDraft = Annotated[DeckDraft, Depends(_draft)]


def _game(name: str, controller: TheController) -> SavedGame:
    return SavedGame.named(controller, name)


NamedGame = Annotated[SavedGame, Depends(_game)]


def picture(image: Image) -> Response:
    """A PNG for a card that is transparent beyond its edge, and a JPEG for all else."""
    headers = {"Cache-Control": "private, max-age=3600"}
    if image.shape[2] == 4:
        return Response(cv2.imencode(".png", image)[1].tobytes(), media_type="image/png", headers=headers)
    return Response(encode_jpeg(image), media_type="image/jpeg", headers=headers)


def face(examples: Examples, label: str) -> Response:
    if label not in examples:
        raise NotFoundError("card")
    return picture(examples[label][0])


def attachment(content: bytes | str, file_name: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
