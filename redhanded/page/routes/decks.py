"""The chosen deck, and the saved ones: renaming, deleting, and getting back one that was replaced or deleted."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from redhanded.decks import delete_deck, list_decks, rename_deck, replaced_decks, restore_deck
from redhanded.page.choices import deck_id
from redhanded.page.controller import Controller
from redhanded.page.errors import NotFoundError
from redhanded.page.routes.common import TheController, face
from redhanded.page.saved_game import cached_deck
from redhanded.page.views import Json, saved_deck_view

router = APIRouter()


@router.get("/deck")
def chosen_deck(controller: TheController) -> Json:
    return saved_deck_view(cached_deck(controller.choices.settings.deck))


@router.get("/deck/faces/{label}")
def one_face(label: str, controller: TheController) -> Response:
    return face(cached_deck(controller.choices.settings.deck).examples, label)


@router.get("/decks")
def decks(controller: TheController) -> Json:
    saved = list_decks()
    return {
        "decks": [
            {"id": key, "name": name, "saved": key in saved} for key, name in controller.choices.decks().items() if key
        ],
        "replaced": [{"id": old.id, "name": old.name, "when": old.when.isoformat()} for old in replaced_decks()],
    }


@router.patch("/decks/{key}")
def rename(key: str, name: Annotated[str, Body(embed=True)], controller: TheController) -> None:
    with controller.draft.jobs.running():
        rename_deck(_saved(key), name)
    _follow_the_chosen_deck(controller)


@router.delete("/decks/{key}")
def delete(key: str, controller: TheController) -> None:
    delete_deck(_saved(key))
    _follow_the_chosen_deck(controller)


@router.post("/decks/restore")
def restore(replaced: Annotated[str, Body(embed=True)], controller: TheController) -> None:
    restore_deck(replaced)
    _follow_the_chosen_deck(controller)


def _saved(key: str) -> str:
    if key not in list_decks():
        raise NotFoundError("deck")
    return key


def _follow_the_chosen_deck(controller: Controller) -> None:
    """It may have a new id or other pictures now, or be gone."""
    controller.change_settings({"deck": deck_id(controller.choices.settings.deck)})
