"""Players are people: renaming, merging, undoing, class lists, and removing a child for good."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from redhanded.club import removal
from redhanded.club.class_list import names_in
from redhanded.club.errors import ClubError
from redhanded.club.index import GameIndex
from redhanded.club.periods import Period
from redhanded.club.records import ClubRecords
from redhanded.club.removal import remove_person
from redhanded.club.results import add_result
from redhanded.club.roster_edits import RosterEditor
from redhanded.club.roster_file import ROSTER_NAME, read_roster, undo_roster_step
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.log import GameLog, LogError
from redhanded.referee.inputs import Join, Undo
from redhanded.settings import load_settings, update_settings
from tests.support.club_games import files_in, with_evidence, won
from tests.support.saved_games import saved
from tests.support.scripted_table import Table

SAMPLES = Path(__file__).parents[2] / "samples"


def edit(games):
    return RosterEditor(games, ClubRecords.read(games))


def wins(games):
    return {standing.name: standing.stats.wins for standing in ClubRecords.read(games).standings()}


def test_a_merge_and_a_rename_rewrite_no_log_and_can_be_undone(games):
    won(games, "Ștefan", "Ana")
    won(games, "Stefan", "Ana", number=1)
    logs = files_in(games)
    edit(games).merge("Stefan", "Ștefan")
    edit(games).rename("Ștefan", "Ștefan Pop")
    assert wins(games) == {"Ștefan Pop": 2, "Ana": 0}
    assert logs.items() <= files_in(games).items()
    undo_roster_step(games)
    assert wins(games) == {"Ștefan": 2, "Ana": 0}
    undo_roster_step(games)
    assert wins(games) == {"Ștefan": 1, "Stefan": 1, "Ana": 0}
    with pytest.raises(ClubError, match="nothing to undo"):
        undo_roster_step(games)


def test_case_alone_makes_no_second_player_and_the_usual_spelling_is_shown(games):
    for number, name in enumerate(("Ana", "Ana", "ANA")):
        won(games, name, "Zoe", number=number)
    assert wins(games) == {"Ana": 3, "Zoe": 0}


@pytest.mark.parametrize("other", ["Ana Maria", "anamaria", "Ana-Mária", "Ana’Maria"])
def test_look_alikes_are_offered_until_someone_answers(games, other):
    edit(games).add(["Ana-Maria", other, "Maria"])
    assert ClubRecords.read(games).look_alikes() == [("Ana-Maria", other)]
    edit(games).keep_apart(other, "Ana-Maria")
    edit(games).rename(other, "Ána Maria")
    assert ClubRecords.read(games).look_alikes() == []


def test_two_who_played_each_other_are_two_people(games):
    won(games, "Ștefan", "Stefan")
    assert ClubRecords.read(games).look_alikes() == []
    with pytest.raises(ClubError, match="two people"):
        edit(games).merge("Stefan", "Ștefan")
    with pytest.raises(ClubError, match="already on the roster"):
        edit(games).rename("Stefan", "ștefan")


def test_a_damaged_roster_is_reported_and_left_alone(games):
    won(games, "Ana", "Zoe")
    (games / ROSTER_NAME).write_text("{oops")
    assert "damaged" in ClubRecords.read(games).problem
    with pytest.raises(ClubError, match="damaged"):
        edit(games).add(["Luca"])
    assert (wins(games), (games / ROSTER_NAME).read_text()) == ({"Ana": 1, "Zoe": 0}, "{oops")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_of_the_roster_and_of_a_result_opens(games, encoding):
    shutil.copytree(SAMPLES / "result-v1", games / "one")
    (games / ROSTER_NAME).write_text((SAMPLES / "roster-v1.json").read_text("utf-8"), encoding, newline="\r\n")
    assert wins(games) == {"Ștefan": 1, "Ana": 0, "Zoe": 0}
    assert read_roster(games).roster.terms == (Period("Autumn", date(2025, 9, 8), date(2025, 12, 19)),)
    undo_roster_step(games)
    assert wins(games) == {"Stefan": 1, "Ana": 0, "Zoe": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Ana Pop\nȘtefan Dinu",
        "\ufeff Ana\u00a0Pop \r\n\r\nS\u0326tefan  Dinu\u200b\r\nana pop\r\n",
        "Ana Pop, Ștefan Dinu",
        "Ana Pop; Ștefan Dinu;",
        "Class 5B:\n1. Ana Pop\n2) Ștefan Dinu",
        "• Ana Pop,\n- Ștefan Dinu",
        "1\tAna\tPop\t5B\n2\tȘtefan\tDinu\t5B",
        'Autumn club\n\nNr,"First name",Last name,Parent\n1,Ana,Pop,Ion\n2,Ștefan,Dinu,Eva\n,,,',
        'Last name\tFirst name\tNote\nPop\tAna\t"leaves\nat five"\nDinu\tȘtefan',
        "Nr. crt.;Nume și prenume;Email\n1;Ana Pop;a@example.org\n2;Ștefan Dinu;",
        '"Ana, Pop"\n"Ștefan, Dinu"',
    ],
)
def test_a_class_list_as_people_paste_it(text):
    assert names_in(text) == ["Ana Pop", "Ștefan Dinu"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ana, Bogdan, Cristi\nDana, Zoe", "one child or several"),
        ("1\n2", "no names"),
        ("Nr,Name,Class", "no names"),
        ("Ana\n" + "x" * 41, "longer"),
    ],
)
def test_a_class_list_that_is_unclear_is_refused(text, cause):
    with pytest.raises(ClubError, match=cause):
        names_in(text)


def traces(folder, name):
    paths = list(folder.rglob("*"))
    texts = [*(path.name for path in paths), *(path.read_text("utf-8") for path in paths if path.is_file())]
    return [text for text in texts if name.casefold() in text.casefold()]


def test_a_removed_child_leaves_no_trace_and_the_others_keep_their_standing(games, home):
    with_evidence(won(games, "Ștefan", "Ana"))
    with_evidence(won(games, "Ana", "STEFAN", "Zoe", number=1))
    theirs = with_evidence(won(games, "Zoe", "Ana", number=2))
    damaged = won(games, "Ștefan", "Zoe", number=3) / LOG_NAME
    damaged.write_bytes(damaged.read_bytes().replace(b'"grab",', b'"grab" oops', 1))
    won(home / "demo-games", "Ștefan", "Ana")
    saved(games, Table().tell(Join("Ștefan")).tell(Undo()).referee.events)
    add_result(games, ["Stefan", "Zoe"], ["Zoe"])
    edit(games).merge("Stefan", "Ștefan")
    update_settings({"players": ["Ana", "Ștefan"]})
    others = [
        (each.name, each.rating, each.stats) for each in ClubRecords.read(games).standings() if each.name != "Ștefan"
    ]

    assert remove_person(GameIndex(games), "Ștefan", home / "demo-games") == 6

    records = ClubRecords.read(games)
    assert [(each.name, each.rating, each.stats) for each in records.standings()] == others
    assert traces(home, "tefan") == []
    assert list(games.glob("*/grabs")) == [theirs / "grabs"]
    assert (load_settings().players, records.undoable) == (("Ana", ""), None)


@pytest.mark.parametrize("name", ["t", "theft", "camera", 'A "B" \\'])
def test_a_name_that_is_also_a_word_of_the_log_is_removed_as_a_name_only(games, name):
    won(games, name, "Ana")
    remove_person(GameIndex(games), name)
    (game,) = ClubRecords.read(games).games
    assert (game.state, game.stats.players[game.winners[0]].good_grabs) == ("finished", 1)
    assert name not in json.loads((games / game.name / LOG_NAME).read_text("utf-8").splitlines()[0])["players"]


def test_nobody_is_removed_while_a_referee_has_one_of_their_games(games):
    game = won(games, "Ana", "Zoe")
    with_evidence(won(games, "Ana", "Zoe", number=1))
    before = files_in(games)
    with GameLog.resume(game), pytest.raises(LogError, match="open in another referee"):
        remove_person(GameIndex(games), "Ana")
    assert files_in(games) == before


def test_a_removal_that_was_broken_off_can_be_finished(games, monkeypatch):
    with_evidence(won(games, "Luca", "Zoe"))
    with monkeypatch.context() as patch, pytest.raises(ClubError, match="every game"):
        patch.setattr(removal, "append_durably", lambda path, _: path.parent.mkdir())
        remove_person(GameIndex(games), "Luca")
    assert wins(games) == {"Luca": 1, "Zoe": 0}
    remove_person(GameIndex(games), "Luca")
    assert (wins(games), traces(games, "Luca")) == ({"Zoe": 0}, [])
