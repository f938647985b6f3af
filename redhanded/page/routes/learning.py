"""Learning a deck, step by step."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from redhanded.decks import open_deck
from redhanded.page.errors import NotFoundError, PageError
from redhanded.page.guard import MAX_UPLOAD_BYTES
from redhanded.page.routes.common import TheLesson, TheRoom, face
from redhanded.page.views import Json, deck_view
from rules import Colour
from tablesim.art.palette import SWATCHES
from vision.cards.deck import MAX_NAME_LENGTH
from vision.cards.guide import SHEETS
from vision.sources.pictures import load_photo

router = APIRouter(prefix="/learn")

_Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


@router.get("")
def lesson_so_far(lesson: TheLesson) -> Json:
    learned = lesson.learned
    swatches = {**SWATCHES, **(learned.swatches if learned else {})}
    return deck_view(lesson.examples, lesson.colour_names, swatches, lesson.version) | {
        "name": lesson.name,
        "colour_names": lesson.colour_names,
        "sheets": [{"key": sheet.key, "rows": sheet.rows} for sheet in SHEETS],
        "learned": learned is not None,
        "problems": [asdict(problem) for problem in lesson.problems],
        "max_name_length": MAX_NAME_LENGTH,
        "max_upload_bytes": MAX_UPLOAD_BYTES,
    }


@router.get("/faces/{label}")
def one_face(label: str, lesson: TheLesson) -> Response:
    return face(lesson.examples, label)


@router.post("/begin")
def begin(lesson: TheLesson, room: TheRoom, deck: Annotated[str | None, Body(embed=True)] = None) -> None:
    """A new deck, or one to mend."""
    if deck not in room.choices.decks():
        raise NotFoundError("deck")
    lesson.begin(open_deck(deck) if deck else None)


@router.put("/names")
def rename(
    name: Annotated[_Name, Body()], colour_names: Annotated[dict[Colour, _Name], Body()], lesson: TheLesson
) -> None:
    lesson.rename(name, {slot.value: text for slot, text in colour_names.items()})


@router.post("/photo/{subject}")
async def upload(subject: str, request: Request, lesson: TheLesson) -> None:
    content = await request.body()
    await run_in_threadpool(lesson.add_photo, subject, lambda: load_photo(content).image)


@router.post("/snapshot/{subject}")
def snapshot(subject: str, lesson: TheLesson, room: TheRoom) -> None:
    frame = room.frame()
    if frame is None or frame.frozen:
        raise PageError("no-picture", "The camera has no picture just now.")
    lesson.add_photo(subject, lambda: frame.image)


@router.post("/faces/{label}/swap/{other}")
def swap(label: str, other: str, lesson: TheLesson) -> None:
    lesson.swap(label, other)


@router.post("/faces/{label}/turn")
def turn(label: str, lesson: TheLesson) -> None:
    lesson.turn(label)


@router.delete("/faces/{label}")
def remove(label: str, lesson: TheLesson) -> None:
    lesson.remove(label)


@router.post("/fit")
def fit(lesson: TheLesson) -> None:
    lesson.learn()


@router.post("/save")
def save(lesson: TheLesson, room: TheRoom) -> None:
    """The deck is also chosen for the next game."""
    path = lesson.save()
    room.change_settings({"deck": path.stem if path.stem in room.choices.decks() else str(path)})
