"""The evidence for a grab, the second look, and what can be learned from a misread card."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from redhanded.decks import add_example
from redhanded.evidence.capture import SUFFIX, capture_card
from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.evidence.second_look import look_for_missed_grab, second_look
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.wording import times_in_words
from redhanded.page.errors import GameNotRunningError, NotFoundError
from redhanded.page.routes.common import NamedGame, TheController, attachment, picture
from redhanded.page.saved_game import SavedGame
from redhanded.page.views import Json, in_each_language

router = APIRouter(prefix="/games/{name}")


@router.get("/grabs/{number}")
def evidence(number: int, game: NamedGame) -> Json:
    call, folder = game.call(number), _folder(game, number)
    facts = None
    with suppress(EvidenceError):
        facts = folder.load(call)
    address = f"/api/games/{quote(game.folder.name, safe='')}/grabs/{number}"
    return {
        "evidence": facts,
        "times": in_each_language(lambda language: list(times_in_words(call, language))),
        "clip": f"{address}/clip.mp4" if facts and facts["frame_times"] and folder.clip.is_file() else None,
        "still": f"{address}/still.jpg" if folder.still.is_file() else None,
        "coming": facts is None and game.is_fresh(call),
    }


@router.get("/grabs/{number}/clip.mp4")
def clip(number: int, game: NamedGame) -> FileResponse:
    return _file(_folder(game, number).clip, "video/mp4")


@router.get("/grabs/{number}/still.jpg")
def still(number: int, game: NamedGame) -> FileResponse:
    return _file(_folder(game, number).still, "image/jpeg")


@router.get("/grabs/{number}/cards/{card_id}")
def best_view(number: int, card_id: int, game: NamedGame) -> Response:
    return picture(game.picture(game.call(number), card_id))


@router.post("/grabs/{number}/cards/{card_id}/example")
def teach(number: int, card_id: int, game: NamedGame, controller: TheController) -> None:
    """Add a card, as corrected, to the examples of the game's deck."""
    label = _corrected_label(game, number, card_id)
    if label is None:
        raise NotFoundError("card")
    with controller.jobs.running():
        add_example(game.deck(), label, game.picture(game.call(number), card_id))


@router.get("/grabs/{number}/cards/{card_id}/capture")
def capture(number: int, card_id: int, game: NamedGame) -> Response:
    content = capture_card(game.folder, number, card_id, _corrected_label(game, number, card_id))
    return attachment(content, f"grab-{number}-card-{card_id}{SUFFIX}", "application/json")


@router.post("/grabs/{number}/second-look")
def look_again(number: int, game: NamedGame, controller: TheController) -> Json:
    with controller.jobs.running():
        return _result_view(second_look(game.folder, game.call(number).number, controller.jobs.report))


@router.post("/missed-look")
def look_back(game: NamedGame, controller: TheController) -> Json:
    if game.session is None:
        raise GameNotRunningError
    with controller.jobs.running():
        return _result_view(look_for_missed_grab(game.session.recorder, game.session.events, controller.jobs.report))


def _result_view(result: SecondLookResult) -> Json:
    change = result.as_input()
    return {
        "outcome": result.outcome,
        "verdict": result.verdict,
        "player": result.player,
        "reasons": in_each_language(result.reasons),
        "change": change and asdict(change),
    }


def _folder(game: SavedGame, number: int) -> GrabFolder:
    return GrabFolder(game.folder, game.call(number).number)


def _file(path: Path, media_type: str) -> FileResponse:
    if not path.is_file():
        raise NotFoundError("file")
    return FileResponse(path, media_type=media_type)


def _corrected_label(game: SavedGame, number: int, card_id: int) -> str | None:
    for card in game.call(number).cards:
        if card.id == card_id:
            return card.card
    raise NotFoundError("card")
