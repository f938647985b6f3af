"""Past games: finding them, counting them up, and `redhanded log`."""

import csv
import io
import json
import os
import shutil

import pytest
from typer.testing import CliRunner

from redhanded.cli import app
from redhanded.game_log import summary
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.history import delete_game, find_game, game_folders, latest_unfinished
from redhanded.game_log.log import GameLog, LogError
from redhanded.game_log.stats import Stats
from redhanded.game_log.summary import summary_of
from redhanded.game_log.timings import Lead, lead, reaction_s
from redhanded.referee.codec import to_json
from redhanded.referee.events import Reach
from redhanded.referee.inputs import Amend, SetCard, SetPile
from tests.support.saved_games import HOSTILE_NAMES, refereed, saved, three_rounds

SCRIPT = three_rounds()


def won_by_bogdan(**start):
    referee = refereed(SCRIPT, **start)
    referee.tell(SetPile("Bogdan", 0))
    return referee.events


def log(*arguments):
    result = CliRunner().invoke(app, ["log", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0
    return result


def rows(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_statistics_of_a_game():
    stats = Stats.of(refereed(SCRIPT).ledger)
    ana, bogdan = stats.players.values()
    assert (ana.good_grabs, ana.false_alarms, bogdan.good_grabs, bogdan.false_alarms) == (1, 0, 1, 1)
    completed = next(landing for landing in SCRIPT.landings if landing.card == "fingerprints-blue-3")
    assert ana.reactions_s == pytest.approx([SCRIPT.grabs[0].t - completed.t], abs=0.002)
    assert stats.missed_thefts == 1, "the arrest lay there while another turn was played"


def test_statistics_follow_corrections():
    referee = refereed(SCRIPT)
    referee.tell(Amend(1, player="Bogdan"))
    referee.tell(Amend(2, void=True))
    ana, bogdan = Stats.of(referee.ledger).players.values()
    assert (ana.good_grabs, ana.median_reaction_s, bogdan.good_grabs, bogdan.false_alarms) == (0, None, 2, 0)


def test_a_card_that_people_put_in_gives_no_reaction_time():
    referee = refereed(SCRIPT)
    referee.tell(SetCard(2, None, "police-red"))
    assert referee.ledger.call(2).verdict == "arrest"
    assert reaction_s(referee.ledger.call(2)) is None


def test_across_games_a_name_in_other_letters_is_the_same_player(tmp_path):
    saved(tmp_path, won_by_bogdan())
    saved(tmp_path, refereed(SCRIPT, ("Zoe", "BOGDAN"), started="2026-02-01T10:00:00").events)
    total = json.loads(log("--stats", "--json", "--games", tmp_path).stdout)
    assert list(total["players"]) == ["Ana", "Bogdan", "Zoe"]
    bogdan = total["players"]["Bogdan"]
    assert [bogdan[key] for key in ("games", "wins", "good_grabs", "false_alarms", "missed_thefts")] == [2, 1, 2, 2, 2]


def test_who_was_first_and_by_how_much():
    assert lead((Reach("Ana", 5.0, 0.02),)) is None
    close = lead((Reach("Zoe", 5.03, 0.02), Reach("Ana", 5.0, 0.02)))
    assert close == Lead("Ana", "Zoe", 30, 40) and not close.clear


def test_a_thousand_games_are_listed_without_replaying_one(tmp_path, monkeypatch):
    first = saved(tmp_path, won_by_bogdan())
    for number in range(999):
        shutil.copytree(first, tmp_path / f"2025-{number:03}")
    monkeypatch.setattr(summary, "parse_log", None)
    games = [summary_of(folder) for folder in game_folders(tmp_path)]
    assert (len(games), games[0].name, games[-1].name) == (1000, first.name, "2025-000")
    assert Stats.total(game.stats for game in games).players["Bogdan"].wins == 1000


def test_the_list_notices_a_changed_log_and_shows_a_damaged_one(tmp_path):
    game = saved(tmp_path, won_by_bogdan())
    (tmp_path / "Thumbs.db").touch()
    assert "Ana, Bogdan: 3 grabs, won by Bogdan" in log("--games", tmp_path).stdout
    (game / LOG_NAME).write_bytes((game / LOG_NAME).read_bytes().replace(b'"grab",', b'"grub",', 1))
    assert "Line 2 of" in log("--games", tmp_path).stdout
    assert rows(log("--csv", "--games", tmp_path).stdout_bytes) == []


def test_a_game_is_found_as_people_name_it(tmp_path):
    older = saved(tmp_path, refereed(SCRIPT, ("Zoe", "Ana"), started="2026-02-01T10:00:00").events)
    newer = saved(tmp_path, won_by_bogdan())
    for text in (older.name, str(older), str(older / LOG_NAME), "zoe", "2026-02"):
        assert find_game(text, tmp_path) == older
    assert find_game("last", tmp_path) == newer
    with pytest.raises(LogError, match="fits 2 games"):
        find_game("ana", tmp_path)
    with pytest.raises(LogError, match="There is no game"):
        find_game("x" * 5000, tmp_path)


def test_the_game_to_resume_is_the_unfinished_one_last_played(tmp_path):
    with pytest.raises(LogError, match="no unfinished game"):
        latest_unfinished(tmp_path)
    games = [saved(tmp_path, events) for events in (refereed(SCRIPT).events, refereed(SCRIPT).events, won_by_bogdan())]
    for game, played_at in zip(games, (2000, 1000, 3000), strict=True):
        os.utime(game / LOG_NAME, (played_at, played_at))
    assert latest_unfinished(tmp_path) == games[0]


def test_a_running_game_cannot_be_deleted(tmp_path):
    game = saved(tmp_path, won_by_bogdan())
    with GameLog.resume(game), pytest.raises(LogError, match="open in another referee"):
        delete_game(game)
    delete_game(game)
    assert list(tmp_path.iterdir()) == []


def test_a_game_is_told_in_plain_words(tmp_path):
    referee = refereed(SCRIPT)
    referee.tell(Amend(2, player="Ana"))
    told = log(saved(tmp_path, referee.events)).stdout
    for sentence in (
        "Ana and Bogdan played the full game on 2026-03-01 at 18:30.",
        "Ana grabbed. Theft!",
        "Ana was 120 ms ahead of Bogdan, give or take 20 ms.",
        "Cards taken: Bogdan 4. Piles: Ana 28, Bogdan 32.",
        "Corrected; the referee had said: false alarm, by Bogdan.",
        "Everyone missed it at first",
        "The game is not finished. Piles: Ana 32, Bogdan 28.",
    ):
        assert sentence in told


def test_json_is_the_events_even_after_a_torn_line(tmp_path):
    game = saved(tmp_path, events := won_by_bogdan())
    with (game / LOG_NAME).open("ab") as file:
        file.write(b'{"eve')
    result = log(game, "--json")
    assert [json.loads(line) for line in result.stdout.splitlines()] == [to_json(event) for event in events]
    assert "set aside" in result.stderr


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    referee = refereed(three_rounds(4), HOSTILE_NAMES[::-1])
    referee.tell(Amend(2, player='Ștefan "Q"'))
    table = rows(log(saved(tmp_path, referee.events), "--csv").stdout_bytes)
    assert [row["player"] for row in table] == ["'=1+1", 'Ștefan "Q"', "../../x"]
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in table for cell in row.values())
    assert [(row["verdict"], row["corrected"], row["lead_ms"]) for row in table[:2]] == [
        ("theft", "0", "120"),
        ("false-alarm", "1", ""),
    ]


def test_semicolons_come_with_decimal_commas(tmp_path):
    first = rows(log(saved(tmp_path, won_by_bogdan()), "--csv", "--semicolons").stdout_bytes, ";")[0]
    assert first["t_s"] == f"{SCRIPT.grabs[0].t:.3f}".replace(".", ",")
