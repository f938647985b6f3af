"""Settling a dispute from a photo or a video."""

from contextlib import ExitStack

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from redhanded.locales import translate
from redhanded.page.errors import NotFoundError
from redhanded.page.limits import MAX_UPLOAD_BYTES, MAX_VIDEO_BYTES
from redhanded.page.routes.common import TheController, attachment, face, picture
from redhanded.page.uploads import NoRoomError
from redhanded.page.views import Json

router = APIRouter(prefix="/upload")


@router.get("")
def result(controller: TheController) -> Json:
    uploads = controller.uploads
    found = dict(uploads.result or {})
    if video := found.get("video"):
        found["video"] = video | {"warnings": [translate(text, controller.language) for text in video["warnings"]]}
    limits = {"max_photo_bytes": MAX_UPLOAD_BYTES, "max_video_bytes": MAX_VIDEO_BYTES}
    return found | limits | {"revision": uploads.revision}


@router.post("/photo")
async def photo(request: Request, controller: TheController) -> None:
    await run_in_threadpool(controller.uploads.read_photo, await request.body(), controller.choices.settings.deck)


@router.post("/video")
async def video(request: Request, controller: TheController, name: str = "video") -> None:
    """Answers once the video is on the disk. The state then tells how far the review has got."""
    uploads = controller.uploads
    with ExitStack() as stack:
        try:
            path = uploads.make_room(stack, name, int(request.headers.get("content-length", 0)))
            with path.open("wb") as file:
                async for chunk in request.stream():
                    await run_in_threadpool(file.write, chunk)
        except OSError:
            raise NoRoomError from None
        uploads.review_video(stack, path, controller.choices.settings.deck, controller.language)


@router.delete("")
def cancel(controller: TheController) -> None:
    controller.uploads.jobs.cancel()


@router.get("/picture")
def uploaded_picture(controller: TheController) -> Response:
    if (image := controller.uploads.photo) is None:
        raise NotFoundError("photo")
    return picture(image)


@router.get("/faces/{label}")
def one_face(label: str, controller: TheController) -> Response:
    deck = controller.uploads.deck
    return face(deck.examples if deck else {}, label)


@router.get("/report.html")
def report(controller: TheController) -> Response:
    if (text := controller.uploads.reports.get(controller.language)) is None:
        raise NotFoundError("report")
    return attachment(text.encode(errors="replace"), "red-handed-review.html", "text/html")
