"""The second look through pixels and the real models, on saved games, on the last seconds, and on a phone's video."""

import json
import math
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import pytest
from typer.testing import CliRunner

from redhanded.bench.second_look import tally_game
from redhanded.cli import app
from redhanded.demo import FilmSource
from redhanded.evidence.capture import SUFFIX, Capture
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.review import Review
from redhanded.evidence.second_look import look_for_missed_grab
from redhanded.evidence.second_look_result import SecondLookResult
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.log import GameLog, read_log
from redhanded.game_setup import GameSetup
from redhanded.session import Session
from rules.errors import UserError
from tablesim.games import Camera, Director, Film, write_video
from tests.support.watching import FaultyWatcher, models, sees_no_lift

SAMPLES = Path(__file__).parents[2] / "samples"
THEFT = ["diamond-red-1", "fingerprints-blue-3", "thief-green-2", "thief-red-3"]


def theft():
    """Up to the grab, with the cards still on the table."""
    director = Director(2).turn("diamond-red-1", "thief-green-2").turn("thief-red-3", "fingerprints-blue-3")
    return director.grab(0).wait(0.5)


def film(director):
    return Film(director.script(), camera=Camera(height=540, fps=20))


def doubts_the_green_thief(seen):
    doubted = ("thief-blue-2", "thief-green-2")
    cards = (replace(card, plausible=doubted) if card.card == "thief-green-2" else card for card in seen.cards)
    return replace(seen, cards=tuple(cards))


def session_of(director, fault, games):
    setup = GameSetup(lambda: FilmSource(film(director)), players=("Ana", "Ștefan"), port="none", games=games)
    return Session(setup, FaultyWatcher(fault))


def review(*arguments):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def misread_game(tmp_path_factory):
    with session_of(theft(), doubts_the_green_thief, tmp_path_factory.mktemp("games")) as session:
        assert session.wait(300)
    return session.folder


@pytest.fixture
def game(misread_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(misread_game, tmp_path / "games" / misread_game.name))


def test_a_second_look_says_why_and_leaves_the_log_alone(game):
    before = (game / LOG_NAME).read_bytes()
    result = review("last", "--games", game.parent, "--grab", 1)
    assert "1. [0:0" in result.stdout and "Ana grabbed. Unsure!" in result.stdout
    assert "The card that I took for two blue thieves is two green thieves." in result.stdout
    assert "--accept" in result.stderr and (game / LOG_NAME).read_bytes() == before
    folder = GrabFolder(game, 1)
    assert folder.disputed and SecondLookResult.load(folder).verdict == "theft"
    assert "is two green thieves" in Path(f"{game.name}-grab-1.html").read_text("utf-8")


def test_an_accepted_finding_is_a_correction_that_keeps_the_call(game):
    (record,) = map(json.loads, review(game, "--accept", "--json").stdout.splitlines())
    assert (record["verdict"], sorted(record["table"]), record["second_look"]["outcome"]) == (
        "theft",
        THEFT,
        "overturned",
    )
    log = read_log(game)
    assert (log.ledger.call(1).original.verdict, log.ledger.piles) == ("unsure", {"Ana": 28, "Ștefan": 32})
    assert [event.change.by for event in log.events if event.event == "correction"] == ["second-look"]


def test_the_benchmark_counts_that_as_mended(game):
    tally = tally_game(theft().script(), Review.of_game(game, None, print), "a misread")
    assert (tally.calls, tally.right_before, tally.right_after, tally.mended, tally.broken) == (1, 0, 1, 1, 0)


def test_a_grab_whose_clip_is_gone_is_still_listed_and_reported(game):
    GrabFolder(game, 1).clip.unlink()
    result = review(game, "--out", "reports/one.html")
    assert "Ana grabbed" in result.stdout and "has no clip" in result.stderr
    assert "There is no clip of this grab." in Path("reports/one.html").read_text("utf-8")


def test_we_grabbed_and_you_missed_it(tmp_path):
    with session_of(theft(), sees_no_lift, tmp_path) as session:
        assert session.wait(300) and not session.snapshot().ledger.calls
        result = look_for_missed_grab(session.recorder, session.events)
        assert (result.outcome, result.player, result.verdict) == ("overturned", "Ana", "theft")
        assert result.t == pytest.approx(theft().script().grabs[0].t, abs=0.15)
        session.submit(result.as_input())
    call = read_log(session.folder).ledger.call(1)
    assert (call.t, sorted(call.table), call.piles) == (result.t, THEFT, {"Ana": 28, "Ștefan": 32})
    times = GrabFolder(session.folder, 1).read().frame_times
    assert times[0] < result.t - 2 and times[-1] >= result.t + 1.5


def test_a_missed_grab_is_found_even_after_the_cards_were_gathered(tmp_path):
    with session_of(theft().sweep().wait(2), sees_no_lift, tmp_path) as session:
        assert session.wait(300) and session.snapshot().ledger.call(1).unclaimed
        session.submit(look_for_missed_grab(session.recorder, session.events).as_input())
    call = read_log(session.folder).ledger.call(1)
    assert (call.player, call.verdict, sorted(call.table)) == ("Ana", "theft", THEFT)


def test_a_touch_is_not_a_missed_grab(tmp_path):
    with session_of(Director(2).turn("police-red", "thief-red-1").touch(1), sees_no_lift, tmp_path) as session:
        assert session.wait(300)
        result = look_for_missed_grab(session.recorder, session.events)
    assert (result.outcome, result.as_input()) == ("upheld", None)
    assert "saw nobody lift the diamond" in result.reasons()[0]


def in_a_hand(t, image):
    turned = cv2.getRotationMatrix2D((480, 270), 0.6 * math.sin(2 * t), 1.0)
    turned[:, 2] += 10 * math.sin(1.5 * t) + math.sin(38 * t), 7 * math.sin(5 * t)
    return cv2.warpAffine(image, turned, (960, 540), borderMode=cv2.BORDER_REPLICATE)


def test_a_hand_held_video_that_starts_in_mid_round(tmp_path, home):
    scene, video = film(theft()), tmp_path / "Ștefan's phone.mp4"
    start_s = scene.script.landings[1].t + 0.4
    write_video(video, ((t - start_s, in_a_hand(t, image)) for t, image in scene.frames(start_s)))
    (record,) = map(json.loads, review(video, "--json", "--out", tmp_path).stdout.splitlines())
    assert (record["player"], record["verdict"], sorted(record["table"])) == ("Bottom", "theft", THEFT)
    assert record["t"] == pytest.approx(scene.script.grabs[0].t - start_s, abs=0.15)
    report = (tmp_path / "Ștefan-s-phone.html").read_text("utf-8")
    assert "data:video/mp4" in report and "already there" in report and "Piles" not in report
    assert not (home / "games").exists()


def test_a_misread_is_saved_as_a_small_file_that_a_test_can_load(game):
    review(game, "--grab", 1, "--capture", "Thief-Blue-2=thief-green-2")
    path = Path(f"{game.name}-grab-1{SUFFIX}")
    capture = Capture.load(path)
    assert (capture.read, capture.truth) == (("thief-blue-2", "thief-green-2"), "thief-green-2")
    assert capture.reread(models()[1]).card == "thief-green-2"
    assert path.stat().st_size < 30_000 and '"Ana"' not in path.read_text("utf-8")


@pytest.mark.parametrize("path", sorted(SAMPLES.glob(f"*{SUFFIX}")), ids=lambda path: path.name)
def test_every_kept_capture_is_now_read_right(path):
    capture = Capture.load(path)
    assert capture.reread(models()[1]).card == capture.truth


def test_evidence_of_version_1_still_reads():
    folder = GrabFolder(SAMPLES / "game-v1", 1)
    assert folder.read().lead.first == "Ana"
    assert SecondLookResult.load(folder).change.player == "Ștefan"


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--grab", 9], "no grab 9"),
        (["--out", "film.mp4"], r"End the name after --out in \.html"),
        (["--players", "A,B"], "knows its players"),
        (["--capture", "police-red=none"], "with --grab N"),
        (["--grab", 1, "--capture", "police-red=none"], "No card of grab 1 was read as police-red"),
    ],
)
def test_a_slip_gets_a_sentence(game, arguments, sentence):
    with pytest.raises(UserError, match=sentence):
        review(game, *arguments)


def test_a_running_game_is_not_corrected_behind_its_back(game):
    with GameLog.resume(game), pytest.raises(UserError, match="open in another referee"):
        review(game, "--accept")


def test_a_file_that_is_no_video_gets_a_sentence(tmp_path):
    (tmp_path / "notes.txt").write_text("Ana was first")
    for name, sentence in (("notes.txt", "is not a video"), ("gone.mp4", "There is no file")):
        with pytest.raises(UserError, match=sentence):
            review(tmp_path / name)
