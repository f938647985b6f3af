"""What counts, the rating, the index that makes it quick, and the exports that say who won."""

import csv
import io
import json
import os
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

from redhanded.cli import app
from redhanded.club import index
from redhanded.club.errors import ClubError
from redhanded.club.index import GameIndex
from redhanded.club.periods import Period
from redhanded.club.records import ClubRecords
from redhanded.club.results import add_result
from redhanded.club.roster_edits import RosterEditor
from redhanded.game_log.file_format import LOG_NAME
from redhanded.referee.events import DEMO_SOURCE
from redhanded.referee.inputs import Finish, Join, Leave, SetPile
from rules.errors import UserError
from tests.support.club_games import CHILDREN, won
from tests.support.page import serving
from tests.support.saved_games import saved
from tests.support.scripted_table import THEFT, Table


def log(*arguments):
    result = CliRunner().invoke(app, ["log", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0
    return result


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def ratings(games, period=""):
    records = ClubRecords.read(games)
    return {standing.name: standing.rating for standing in records.standings(records.period(period))}


@pytest.mark.parametrize("players", range(2, 7))
def test_among_equals_a_game_is_an_even_bet_at_any_size_of_table(games, players):
    add_result(games, CHILDREN[:players], ["Ana"])
    gains = [rating - 1000 for rating in ratings(games).values()]
    assert 100 <= gains[0] <= 120
    assert sum(gains) == pytest.approx(0, abs=players / 2)


def test_beating_a_strong_player_gains_more_and_equal_ratings_share_a_place(games):
    won(games, "Ana", "Zoe")
    won(games, "Luca", "Ana", number=1)
    won(games, "Radu", "Dana", "Elena", number=2)
    won(games, "Maria", "Ioana", number=3)
    table = {standing.name: standing for standing in ClubRecords.read(games).standings()}
    assert table["Luca"].rating > table["Maria"].rating
    assert table["Dana"].place == table["Elena"].place


def test_unfinished_provisional_and_demo_games_do_not_count(games):
    won(games, "Ana", "Zoe", source=DEMO_SOURCE)
    won(games, "Luca", "Zoe", number=1)
    saved(games, Table(2).round(THEFT[:2], 0).referee.events)
    doubtful = Table().tell(SetPile("Ana", 1)).round((*THEFT[:2], ("fingerprints-red-3", "fingerprints-blue-3")), 0)
    assert (doubtful.ledger.winners, doubtful.ledger.provisional) == (("Ana",), True)
    saved(games, doubtful.referee.events)
    assert list(ratings(games)) == ["Luca", "Zoe"]
    players = json.loads(log("--stats", "--json").stdout)["players"]
    assert (players["Ana"]["wins"], players["Zoe"]["games"]) == (0, 1)
    assert {row["won"] for row in rows(log("--per-player").stdout_bytes) if row["player"] == "Ana"} == {"0"}
    assert "(provisional)" in log().stdout


def test_who_leaves_keeps_their_grabs_and_rating_and_who_joins_is_rated(games):
    table = Table().round(THEFT, 0).tell(Leave("Ana")).tell(Join("Zoe")).round(THEFT, 2)
    table.tell(SetPile("Zoe", 1)).tell(Finish())
    saved(games, table.referee.events)
    table = {standing.name: standing for standing in ClubRecords.read(games).standings()}
    assert {name: (each.stats.games, each.stats.wins, each.stats.good_grabs) for name, each in table.items()} == {
        "Zoe": (1, 1, 1),
        "Ana": (1, 0, 1),
        "Bogdan": (1, 0, 0),
        "Cristi": (1, 0, 0),
    }
    assert table["Zoe"].rating > table["Ana"].rating == 1000 > table["Bogdan"].rating
    assert [row["left"] for row in rows(log("--per-player").stdout_bytes)] == ["1", "0", "0", "0"]
    assert "Left before the end: Ana. The game was finished early. Zoe won." in log("last").stdout


def test_an_evening_runs_past_midnight_and_a_term_includes_its_last_day(games):
    won(games, "Ana", "Zoe", started="2026-03-01T23:50:00+02:00")
    won(games, "Luca", "Zoe", started="2026-03-02T00:20:00+02:00")
    won(games, "Radu", "Zoe", started="2026-03-02T18:00:00+02:00")
    RosterEditor(games, ClubRecords.read(games)).set_term(Period("Winter", date(2026, 1, 5), date(2026, 3, 1)))
    assert set(ratings(games, "2026-03-01")) == set(ratings(games, "winter")) == {"Ana", "Luca", "Zoe"}
    heading, first, _ = log("--standings", "--period", "last").stdout.splitlines()
    assert heading.split()[:3] == ["Place", "Player", "Rating"]
    assert first.split() == ["1", "Radu", "1105", "1", "1", "1", "0", "0.50", "s"]
    with pytest.raises(ClubError, match=r"neither a term \(Winter\)"):
        log("--standings", "--period", "01/02/2026")


@pytest.mark.parametrize(
    ("players", "winners", "days_ahead", "cause"),
    [
        (["Ana"], ["Ana"], 0, "2 to 6"),
        (["Ana", "ana"], ["Ana"], 0, "one seat"),
        (["Ana", "Zoe"], [], 0, "won"),
        (["Ana", "Zoe"], ["Luca"], 0, "won"),
        (["Ana", "Zoe"], ["Ana"], 2, "not come"),
    ],
)
def test_an_impossible_result_is_refused(games, players, winners, days_ahead, cause):
    with pytest.raises(UserError, match=cause):
        add_result(games, players, winners, date.today() + timedelta(days_ahead))
    assert not games.exists()


def test_the_index_reads_no_log_twice_and_notices_every_change(games, monkeypatch):
    folders = [won(games, "Ana", "Zoe", number=number) for number in range(3)]
    for folder in folders:
        os.utime(folder / LOG_NAME, (1000, 1000))
    slow = GameIndex(games)
    assert [slow.survey(patience_s=0).pending for _ in range(3)][-1] == 0
    read, summary_of = [], index.summary_of
    monkeypatch.setattr(index, "summary_of", lambda folder: read.append(folder) or summary_of(folder))
    (folders[0] / LOG_NAME).write_bytes((folders[0] / LOG_NAME).read_bytes().replace(b"Zoe", b"Eva"))
    (folders[1] / LOG_NAME).unlink()
    assert [game.players for game in GameIndex(games).survey().games] == [("Ana", "Zoe"), ("Ana", "Eva")]
    assert read == [folders[0]]


def test_the_spreadsheets_say_who_won_under_their_present_names(games):
    quick = Table(quick=True).round(THEFT, 0)
    for name in quick.ledger.start.players:
        quick.tell(SetPile(name, 0))
    saved(games, quick.referee.events)
    add_result(games, ["Ana", "=Zoe"], ["=Zoe"], date(2020, 1, 1))
    RosterEditor(games, ClubRecords.read(games)).rename("Ana", "+Ana")
    (grab,) = rows(log("--csv").stdout_bytes)
    assert list(grab)[15:] == ["piles", "winners", "heaps", "state"]
    assert (grab["player"], grab["winners"], grab["heaps"]) == ("'+Ana", "'+Ana", "'+Ana 0, Bogdan 2, Cristi 1")
    assert [(row["player"], row["won"], row["heap"]) for row in rows(log("--per-player").stdout_bytes)] == [
        ("'+Ana", "0", ""),
        ("'=Zoe", "1", ""),
        ("'+Ana", "1", "0"),
        ("Bogdan", "0", "2"),
        ("Cristi", "0", "1"),
    ]
    assert "(heaps: +Ana 0, Bogdan 2, Cristi 1)" in log().stdout


def test_the_pages_spreadsheets_name_a_damaged_game(games):
    game = won(games, "Ana", "Zoe")
    (game / LOG_NAME).write_bytes((game / LOG_NAME).read_bytes().replace(b'"grab",', b'"grub",', 1))
    with serving() as served:
        for sheet in ("games.csv", "players.csv"):
            (row,) = rows(served.http.get(f"/api/{sheet}").content)
            assert (row["game"], row["state"]) == (game.name, "damaged")
        assert served.http.get("/api/games").json()["damaged"] == 1
