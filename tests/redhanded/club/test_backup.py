"""Backing up, restoring, and merging a second table's computer into the first."""

import io
import json
import multiprocessing
import os
import signal
import zipfile
from itertools import count
from pathlib import Path

import pytest
from typer.testing import CliRunner

from redhanded import deck_archive
from redhanded.cli import app
from redhanded.club import backup_format
from redhanded.club.backup import backup_chunks
from redhanded.club.errors import BackupError
from redhanded.club.index import GameIndex
from redhanded.club.records import ClubRecords
from redhanded.club.removal import remove_person
from redhanded.club.restore import restore_backup
from redhanded.club.results import add_result
from redhanded.club.roster_edits import RosterEditor
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.log import GameLog
from redhanded.referee.inputs import Amend
from redhanded.referee.referee import Referee
from redhanded.settings import load_settings, update_settings
from rules.errors import UserError
from tests.support.club_games import files_in, with_evidence, won

SAMPLES = Path(__file__).parents[2] / "samples"


def backed_up(games, clips=True):
    return b"".join(backup_chunks(games, clips=clips))


def restored(content, games):
    return restore_backup(io.BytesIO(content), "club.zip", games)


def correct(game, change):
    with GameLog.resume(game) as log:
        for event in Referee(log.events).tell(change):
            log.append(event)


def wins(games):
    return {standing.name: standing.stats.wins for standing in ClubRecords.read(games).standings()}


@pytest.fixture
def club(games, home):
    with_evidence(won(games, "Ștefan", "Ana"))
    with_evidence(won(games, "Stefan", "Zoe", number=1))
    (won(games, "Ana", "Zoe", number=2) / LOG_NAME).write_bytes(b"\xff damaged")
    for _ in range(2):
        add_result(games, ["Ana", "Zoe"], ["Zoe"])
    RosterEditor(games, ClubRecords.read(games)).merge("Stefan", "Ștefan")
    (home / "decks").mkdir()
    (home / "decks" / "ours.deck").write_bytes((SAMPLES / "two-faces-v1.deck").read_bytes())
    update_settings({"players": ["Ana", "Zoe"]})
    return games


@pytest.fixture
def other_computer(tmp_path, monkeypatch):
    def move():
        monkeypatch.setenv("REDHANDED_HOME", str(tmp_path / "other"))
        return tmp_path / "other"

    return move


def without_roster(files):
    return {name: content for name, content in files.items() if not name.endswith("roster.json")}


def test_a_backup_moves_everything_and_a_second_restore_adds_nothing(club, home, tmp_path, other_computer):
    def command(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout

    command("backup", tmp_path / "all.zip")
    command("backup", tmp_path / "small.zip", "--no-clips")
    with pytest.raises(UserError, match="never replaces"):
        command("backup", tmp_path / "all.zip")
    other = other_computer()
    assert "5 games were added." in command("restore", tmp_path / "small.zip")
    assert list(other.rglob("*.mp4")) == []
    again = json.loads(command("restore", tmp_path / "all.zip", "--json"))
    assert {key: len(names) for key, names in again.items() if names} == {"already_here": 5}
    assert without_roster(files_in(other)) == without_roster(files_in(home))
    assert wins(other / "games") == {"Ștefan": 2, "Zoe": 2, "Ana": 0}


def test_a_merge_overwrites_nothing(club, other_computer):
    backup, other = backed_up(club), other_computer()
    won(
        other / "games", "Ștefan", "Ana", grabs=[], source="1"
    )  # Another table, in the same second and the same folder.
    RosterEditor(other / "games", ClubRecords.read(other / "games")).rename("Ștefan", "Fane")
    (other / "decks").mkdir()
    (other / "decks" / "ours.deck").write_bytes(b"another deck")
    update_settings({"players": ["Luca", "Radu"]})
    before = without_roster(files_in(other))
    assert len(restored(backup, other / "games").added) == 5
    assert restored(backup, other / "games").decks_set_aside == []
    assert before.items() <= files_in(other).items()
    assert wins(other / "games") == {"Fane": 3, "Zoe": 2, "Ana": 0}
    assert load_settings().players == ("Luca", "Radu")
    (theirs,) = deck_archive.archived_in(other / "decks")
    assert theirs.path.read_bytes() == (SAMPLES / "two-faces-v1.deck").read_bytes()


def test_corrections_arrive_unless_both_sides_have_made_their_own(games, tmp_path):
    one, two, three = (won(games, "Ana", "Zoe", number=number) for number in range(3))
    restored(backed_up(games), tmp_path)
    for game in (one, two):
        correct(game, Amend(1, player="Zoe"))
    for game in (two, three):
        correct(tmp_path / game.name, Amend(1, void=True))
    before = files_in(tmp_path)
    done = restored(backed_up(games), tmp_path)
    assert (done.added, done.continued, done.differing, done.already_here) == ([], [one.name], [two.name], [three.name])
    assert files_in(tmp_path) == before | {f"{one.name}/{LOG_NAME}": (one / LOG_NAME).read_bytes()}


def test_a_game_that_was_renamed_and_saved_again_is_still_the_same_game(games):
    game = won(games, "Ana", "Zoe")
    backup = backed_up(games)
    (game / LOG_NAME).write_text((game / LOG_NAME).read_text("utf-8"), "utf-16", newline="\r\n")
    game.rename(games / "the final")
    assert restored(backup, games).already_here == ["the final"]


def test_an_old_backup_does_not_bring_a_removed_child_back(club):
    later = with_evidence(won(club, "Stefan", "Luca", number=5))
    backup = backed_up(club)
    later.rename(club.parent / "elsewhere")
    remove_person(GameIndex(club), "Ștefan")
    assert len(restored(backup, club).added) == 1
    assert not [name for name, content in files_in(club).items() if "tefan" in name or b"tefan" in content]
    assert set(wins(club)) == {"Ana", "Zoe", "Luca"}


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in ({"backup.json": '{"version": 1, "files": 1}', "games/a/game.jsonl": "{}"} | files).items():
            archive.writestr(name, text)
    return content.getvalue()


def flipped(content):
    at = content.rindex(b"the clip.mp4")
    return content[:at] + b"T" + content[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "damaged"),
        (lambda good: good[: len(good) // 2], "damaged"),
        (flipped, "damaged"),
        (lambda _: zipped(**{"backup.json": '{"version": 1, "files": 2}'}), "damaged"),
        (lambda _: (SAMPLES / "two-faces-v1.deck").read_bytes(), "not a Red-Handed backup"),
        (lambda _: zipped(**{"roster.json": '{"roster": 1}'}), "damaged"),
        (lambda _: zipped(**{"games/b/grabs/001/clip.mp4": ""}), "damaged"),
        (lambda _: zipped(**{"games/a:b/game.jsonl": ""}), "damaged"),
        (lambda _: zipped(**{"backup.json": '{"version": 2}'}), "newer format"),
        (lambda _: zipped(**{"games/../../x/game.jsonl": ""}), "leads outside"),
        (lambda _: zipped(**{"games\\..\\..\\x": ""}), "leads outside"),
        (lambda _: zipped(**{"/x": ""}), "leads outside"),
        (lambda _: zipped(**{"C:/x": ""}), "leads outside"),
        (lambda _: zipped(**{"games/a/grabs/001/clip.mp4": bytes(30_000_000)}), "more than a backup may hold"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(games, other_computer, spoil, cause):
    with_evidence(won(games, "Ana", "Zoe"))
    bad, other = spoil(backed_up(games)), other_computer()
    with pytest.raises(BackupError, match=cause):
        restored(bad, other / "games")
    assert not other.exists()


def test_no_backup_is_made_that_could_not_be_restored(club, monkeypatch):
    monkeypatch.setattr(backup_format, "MAX_FILES", 3)
    with pytest.raises(BackupError, match="more than one backup may hold"):
        backed_up(club)


def test_version_1_of_a_backup_opens(games):
    restore_backup(SAMPLES / "backup-v1.zip", "backup-v1.zip", games)
    assert wins(games) == {"Ștefan": 1, "Ioana": 1, "Ana": 0, "Zoe": 0}
    assert load_settings().players == ("Ana", "Ștefan")


def restore_until_killed(backup, games, last_step):
    """The body of a child process, which dies just before its nth renaming of a file or folder."""
    steps = count()

    def dying(move):
        return lambda *paths: os.kill(os.getpid(), signal.SIGKILL) if next(steps) == last_step else move(*paths)

    os.replace, os.rename = dying(os.replace), dying(os.rename)
    restored(backup, games)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="It forks for speed.")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_merge_that_is_killed_at_any_step_loses_nothing(club, tmp_path, monkeypatch):
    shared = with_evidence(won(tmp_path / "shared", "Luca", "Radu", number=7))
    early = backed_up(shared.parent)
    correct(shared.rename(club / shared.name), Amend(1, player="Radu"))
    backup, outcomes = backed_up(club), []
    for last_step in count():
        other = tmp_path / f"killed-at-{last_step}"
        monkeypatch.setenv("REDHANDED_HOME", str(other))
        with zipfile.ZipFile(io.BytesIO(early)) as archive:
            archive.extractall(other, [name for name in archive.namelist() if name.startswith("games/")])
        before = files_in(other)
        child = multiprocessing.get_context("fork").Process(
            target=restore_until_killed, args=(backup, other / "games", last_step)
        )
        child.start()
        child.join()
        after = files_in(other)
        assert all(after[name].startswith(content) for name, content in before.items())
        for game in ClubRecords.read(other / "games").games:
            assert files_in(other / "games" / game.name).keys() >= files_in(club / game.name).keys()
        restored(backup, other / "games")
        outcomes.append({name: content for name, content in files_in(other).items() if not name.endswith(".part")})
        if child.exitcode == 0:
            break
    assert len(outcomes) > 15
    assert all(outcome == outcomes[-1] for outcome in outcomes)
