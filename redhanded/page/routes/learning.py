"""Learning a deck, step by step."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from redhanded.decks import open_deck
from redhanded.page.choices import deck_id
from redhanded.page.errors import NotFoundError, PageError, problem
from redhanded.page.limits import MAX_UPLOAD_BYTES
from redhanded.page.routes.common import TheController, TheDraft, face, picture
from redhanded.page.views import Json, deck_view
from rules import Colour
from vision.cards.belief import LABELS
from vision.cards.deck import MAX_NAME_LENGTH
from vision.decks.guide import SHEETS
from vision.sources.pictures import load_photo

router = APIRouter(prefix="/learn")

_Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


@router.get("")
def draft_so_far(draft: TheDraft) -> Json:
    learned, miss = draft.learned, draft.miss
    swatches = learned.swatches if learned else {}
    return deck_view(draft.examples, draft.colour_names, swatches, draft.version) | {
        "name": draft.name,
        "colour_names": draft.colour_names,
        "sheets": [{"key": sheet.key, "rows": sheet.rows} for sheet in SHEETS],
        "miss": miss and {"subject": miss.subject, "problem": problem(miss.error)},
        "replaces": draft.replaces,
        "learned": learned is not None,
        "problems": [asdict(found) for found in draft.problems],
        "max_name_length": MAX_NAME_LENGTH,
        "max_upload_bytes": MAX_UPLOAD_BYTES,
    }


@router.get("/faces/{label}")
def one_face(label: str, draft: TheDraft) -> Response:
    return face(draft.examples, label)


@router.get("/miss")
def missed_photo(draft: TheDraft) -> Response:
    if (miss := draft.miss) is None:
        raise NotFoundError("photo")
    return picture(miss.picture)


@router.post("/begin")
def begin(draft: TheDraft, controller: TheController, deck: Annotated[str | None, Body(embed=True)] = None) -> None:
    """A new deck, or one to mend."""
    if deck not in controller.choices.decks():
        raise NotFoundError("deck")
    draft.begin(open_deck(deck) if deck else None)


@router.put("/names")
def rename(
    name: Annotated[_Name, Body()], colour_names: Annotated[dict[Colour, _Name], Body()], draft: TheDraft
) -> None:
    draft.rename(name, {slot.value: text for slot, text in colour_names.items()})


@router.put("/wanted")
def want(draft: TheDraft, subject: Annotated[str | None, Body(embed=True)] = None) -> None:
    if subject not in (*LABELS, *(sheet.key for sheet in SHEETS), None):
        raise NotFoundError("card")
    draft.wanted = subject


@router.post("/photo/{subject}")
async def upload(subject: str, request: Request, draft: TheDraft) -> None:
    content = await request.body()
    await run_in_threadpool(draft.add_photo, subject, lambda: load_photo(content).image)


@router.post("/snapshot/{subject}")
def snapshot(subject: str, draft: TheDraft, controller: TheController) -> None:
    frame = controller.frame()
    if frame is None or frame.frozen:
        raise PageError("no-picture", "The camera has no picture just now.")
    draft.add_photo(subject, lambda: frame.image)


@router.post("/faces/{label}/swap/{other}")
def swap(label: str, other: str, draft: TheDraft) -> None:
    draft.swap(label, other)


@router.post("/faces/{label}/turn")
def turn(label: str, draft: TheDraft) -> None:
    draft.turn(label)


@router.delete("/faces/{label}")
def remove(label: str, draft: TheDraft) -> None:
    draft.remove(label)


@router.post("/fit")
def fit(draft: TheDraft) -> None:
    draft.learn()


@router.post("/save")
def save(draft: TheDraft, controller: TheController, replace: Annotated[bool, Body(embed=True)] = False) -> None:
    """The deck is also chosen for the next game."""
    controller.change_settings({"deck": deck_id(draft.save(may_replace=replace))})
