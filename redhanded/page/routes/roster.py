"""The roster and the terms. Names travel in the body, as they may hold anything that a path cannot."""

from collections import Counter
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Depends

from redhanded.club.class_list import names_in
from redhanded.club.names import look, name_key
from redhanded.club.periods import Period
from redhanded.club.records import ClubRecords
from redhanded.club.removal import remove_person
from redhanded.club.roster_edits import RosterEditor
from redhanded.club.roster_file import undo_roster_step
from redhanded.locales import translate
from redhanded.page.routes.club_access import TheRecords, index_of, put_away_won_game
from redhanded.page.routes.common import TheController
from redhanded.page.views import Json
from redhanded.referee.lineup import MAX_NAME_LENGTH
from redhanded.session.resources import demo_games_dir

router = APIRouter(prefix="/roster")

# The set-up screen does not wait for years of games to be summed up. The newest come first, and they matter most.
_PICKER_PATIENCE_S = 0.3


def _editor(records: TheRecords, controller: TheController) -> RosterEditor:
    return RosterEditor(controller.games, records)


Editor = Annotated[RosterEditor, Depends(_editor)]
Text = Annotated[str, Body(embed=True)]


@router.get("")
def roster(records: TheRecords, controller: TheController) -> Json:
    games = Counter(name for game in records.games if not game.demo for name in game.players)
    people = sorted(records.roster.people, key=lambda person: (look(person.name), person.name))
    step = records.undoable
    return {
        "people": [{"name": each.name, "aliases": each.aliases, "games": games[each.name]} for each in people],
        # The spelling with fewer games comes second.
        "look_alikes": [sorted(pair, key=lambda name: -games[name]) for pair in records.look_alikes()],
        "undoable": step and {"action": step.action, "names": step.names},
        "max_name_length": MAX_NAME_LENGTH,
        "problem": records.problem and translate(records.problem, controller.language),
    }


@router.get("/names")
def names_to_pick_from(controller: TheController) -> Json:
    """Those who played last come first."""
    records = ClubRecords.of(controller.games, index_of(controller.games).survey(_PICKER_PATIENCE_S).games)
    recent = (name for game in records.games if not game.demo for name in game.players if records.roster.knows(name))
    people = dict.fromkeys([*map(records.roster.person, dict.fromkeys(recent)), *records.roster.people])
    return {"people": [{"name": person.name, "aliases": person.aliases} for person in people]}


@router.post("/class-list")
def read_class_list(text: Text, records: TheRecords) -> list[Json]:
    """Nothing is added yet: people check the names first."""
    known, alike = records.roster, {look(name): each.name for each in records.roster.people for name in each.spellings}
    return [
        {"name": name, "known_as": known.name_of(name) if known.knows(name) else None, "like": alike.get(look(name))}
        for name in names_in(text)
    ]


@router.post("/add")
def add(names: Annotated[list[str], Body(embed=True)], editor: Editor) -> None:
    editor.add(names)


@router.post("/rename")
def rename(name: Text, to: Text, editor: Editor) -> None:
    editor.rename(name, to)


@router.post("/merge")
def merge(name: Text, into: Text, editor: Editor) -> None:
    editor.merge(name, into)


@router.post("/apart")
def keep_apart(one: Text, other: Text, editor: Editor) -> None:
    editor.keep_apart(one, other)


@router.post("/term")
def set_term(name: Text, first: Annotated[date, Body()], last: Annotated[date, Body()], editor: Editor) -> None:
    editor.set_term(Period(name, first, last))


@router.post("/drop-term")
def drop_term(name: Text, editor: Editor) -> None:
    editor.drop_term(name)


@router.post("/undo")
def undo(controller: TheController) -> None:
    undo_roster_step(controller.games)


@router.post("/remove")
def remove_for_good(name: Text, editor: Editor, controller: TheController) -> Json:
    spellings = set(map(name_key, editor.records.roster.person(editor.listed(name)).spellings))
    put_away_won_game(controller)
    games = remove_person(index_of(controller.games), name, demo_games_dir())
    seated = controller.choices.settings.players
    if not spellings.isdisjoint(map(name_key, seated)):
        controller.change_settings({"players": ["" if name_key(each) in spellings else each for each in seated]})
    controller.game_changed()
    return {"games": games}
