"""One game, and what people tell the referee of it."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Response

from redhanded.evidence.report import game_report
from redhanded.game_log.export import events_jsonl
from redhanded.game_log.stats import Stats
from redhanded.locales import translate
from redhanded.page.access.permissions import HOST_ONLY, may_tell
from redhanded.page.routes.common import NamedGame, TheController, TheMember, attachment, face
from redhanded.page.views import Json, deck_view, game_view, stats_view
from redhanded.referee.codec import input_from_json
from redhanded.referee.inputs import Press, SwitchLift
from rules import Game

router = APIRouter()


@router.get("/games/{name}")
def one_game(game: NamedGame) -> Json:
    ledger = game.ledger
    return game_view(game.folder.name, ledger, ledger.calls, game.has_picture) | {
        "running": game.session is not None,
        "dealt": Game.deal(len((ledger.calls[0] if ledger.calls else ledger).start.players)).piles[0],
        "stats": stats_view(Stats.of(ledger)),
    }


@router.post("/games/{name}/resume")
def resume(game: NamedGame, controller: TheController) -> None:
    controller.resume(game.folder, game.ledger.start.source)


@router.post("/games/{name}/inputs")
def tell(record: Annotated[Json, Body()], game: NamedGame, me: TheMember, controller: TheController) -> None:
    told = input_from_json(record)
    if not may_tell(me, told, game.ledger):
        raise HTTPException(403, translate(HOST_ONLY, controller.language))
    # A viewer's clock is not the referee's: a press happens when it arrives.
    game.tell(replace(told, t=None) if isinstance(told, Press | SwitchLift) else told)


@router.get("/games/{name}/deck")
def deck(game: NamedGame) -> Json:
    colour_names, shown = game.ledger.start.colour_names, game.deck_to_show()
    if shown is None:
        return deck_view({}, colour_names, {}, "")
    return deck_view(shown.examples, colour_names, shown.swatches, shown.fingerprint)


@router.get("/games/{name}/deck/faces/{label}")
def one_face(label: str, game: NamedGame) -> Response:
    shown = game.deck_to_show()
    return face(shown.examples if shown else {}, label)


@router.get("/games/{name}/events.jsonl")
def as_json_lines(game: NamedGame) -> Response:
    return attachment(events_jsonl(game.events), f"{game.folder.name}.jsonl", "application/jsonl")


@router.get("/games/{name}/report.html")
def as_report(game: NamedGame, controller: TheController) -> Response:
    report = game_report(game.folder, controller.language)
    return attachment(report, f"{game.folder.name}.html", "text/html")
