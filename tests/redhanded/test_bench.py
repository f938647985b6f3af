"""The benchmark's instruments read true, and its trials run the real pipeline. No test here asserts a speed."""

import json
import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from redhanded.bench import baseline
from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.history import measure_history
from redhanded.bench.live import LiveGame
from redhanded.bench.live_run import LiveRun
from redhanded.bench.other_version import measure_speedup
from redhanded.bench.photos import measure_photos
from redhanded.bench.probes import StageClock, can_pin, in_fresh_process, on_one_core
from redhanded.bench.trial_game import PLAYERS, wrong_calls
from redhanded.bench.video import measure_video
from redhanded.box import protocol
from redhanded.cli import app
from redhanded.club.records import ClubRecords
from redhanded.referee.events import Grab
from rules import Verdict
from tablesim.games import endless_game


def bench(*arguments):
    return CliRunner().invoke(app, ["bench", *arguments], catch_exceptions=False)


def values(figures):
    return {figure.key: figure.value for figure in figures}


def test_a_stage_inside_another_is_counted_once(monkeypatch):
    cpu_s = [0.0]
    monkeypatch.setattr(time, "thread_time", lambda: cpu_s[0])

    class Pipeline:
        def watch(self):
            cpu_s[0] += 1
            self.name()
            self.name()

        def name(self):
            cpu_s[0] += 3

    clock = StageClock()
    clock.time("watch", Pipeline, "watch")
    clock.time("name", Pipeline, "name")
    Pipeline().watch()
    Pipeline().watch()
    assert clock.spent_s == {"watch": 2, "name": 12}


def test_a_figure_says_when_it_misses_its_target():
    assert "MISSED" in str(Figure("k", "memory", 501, "MB", at_most=500))
    assert Figure("k", "speed", 3.0, at_least=3).met is True
    assert Figure("k", "speed", 2.9, at_least=3).met is False
    assert Figure("k", "no target", 1.0).to_json()["met"] is None


def test_a_missed_invented_or_wrong_grab_each_count_once():
    script = endless_game(40)
    right = [(PLAYERS[grab.seat], grab.verdict) for grab in script.grabs]
    assert wrong_calls("k", right, script).value == 0
    for calls in (right[1:], [*right, (None, "unsure")], [("Left", "false-alarm"), *right[1:]]):
        assert wrong_calls("k", calls, script).value == 1


def test_the_history_trial_lists_every_copy_of_a_game(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "game-v1", tmp_path / "games" / "one")
    assert {"history.list_s", "history.page_standings_s"} < set(values(measure_history(tmp_path, 3)))
    assert [standing.stats.games for standing in ClubRecords.read(tmp_path / "history").standings()] == [3, 3]


def test_the_video_trial_accounts_for_every_stage_of_a_game_called_right(tmp_path, monkeypatch):
    monkeypatch.setattr(baseline, "is_installed", lambda: False)
    figures = values(measure_video(tmp_path, 2, turns=2))
    stages = [figures[f"video.{stage}_ms"] for stage in ("decode", "watch", "detect", "refine", "name", "clips")]
    assert min(stages) > 0
    assert figures["video.cpu_ms"] / 2 < sum(stages) < figures["video.cpu_ms"]
    assert figures["video.decoding_ratio"] > 0
    assert figures["video.wrong_calls"] == 0


def test_latency_runs_from_the_deciding_frame_to_the_write_of_its_verdict(monkeypatch):
    run = LiveRun(arrived={4.0: 100.0, 4.0334: 100.0334, 4.0667: 100.0667})
    for at, command in [(90.0, "play theft 1"), (100.04, "ping"), (100.05, "play ready 2"), (100.0734, "play theft 3")]:
        monkeypatch.setattr(time, "monotonic", lambda at=at: at)
        run.note_write(protocol.encode(1, command))
    theft = Grab(number=1, t=3.7, decided_t=4.033, player="Left", verdict=Verdict.THEFT, table=())
    assert run.latency_s(theft) == pytest.approx(0.04)
    assert run.latency_s(replace(theft, verdict=Verdict.ARREST)) is None
    assert run.touch_to_signal_s(99.7, "theft") == pytest.approx(0.3734)
    assert run.touch_to_signal_s(91.0, "theft") is None


def test_the_live_trial_runs_from_a_stream_to_a_viewer_of_the_page(tmp_path):
    figures = values(LiveGame(tmp_path, 2).measure())
    assert figures["live.page_fps"] > 0
    assert 0 < figures["live.refereed_fps"] <= figures["live.fps"] + 1
    assert figures["live.memory_mb"] > 50


def test_what_a_library_prints_in_a_trial_stays_off_standard_output(capfd):
    in_fresh_process(os.write, 1, b"chatter")
    assert capfd.readouterr() == ("", "chatter")


@pytest.mark.skipif(not can_pin() or not hasattr(os, "sched_getaffinity"), reason="processes cannot be pinned here")
def test_a_pinned_trial_gets_one_core_and_the_benchmark_gets_all_back():
    cores = psutil.Process().cpu_affinity()
    with on_one_core():
        assert len(in_fresh_process(os.sched_getaffinity, 0)) == 1
    assert psutil.Process().cpu_affinity() == cores


def test_the_photo_trial_measures_the_real_command(tmp_path):
    assert next(measure_photos(tmp_path, megapixels=0.5)).value > 50


def test_another_version_that_crashes_is_told_in_one_sentence_with_its_cause(tmp_path, capfd):
    (tmp_path / "redhanded").mkdir()
    (tmp_path / "redhanded" / "__init__.py").write_text("import a_library_of_its_day")
    with pytest.raises(BenchError, match=r"referee the video: .*No module named 'a_library_of_its_day'\.$"):
        measure_speedup(tmp_path / "game.mp4", tmp_path)
    assert "Traceback" not in capfd.readouterr().err


def test_a_soak_prints_nothing_but_json():
    lines = [json.loads(line) for line in bench("--soak", "0.1", "--json").stdout.splitlines()]
    assert [line["key"] for line in lines] == ["soak.memory_mb", "soak.growth_mb", "soak.wrong_calls"]
    assert lines[0]["met"] is True


@pytest.mark.parametrize(
    "flags", ["--seconds 0", "--seconds nan", "--soak 1e9", "--games --soak 5", "--soak 1 --only live"]
)
def test_a_run_that_makes_no_sense_is_refused(flags):
    with pytest.raises(BenchError, match="--s"):
        bench(*flags.split())


@pytest.mark.parametrize(
    ("flags", "cause"), [("--only fog", "no trial called"), ("--against .git", "does not hold"), ("--whole", "--games")]
)
def test_a_flag_that_names_nothing_is_refused(flags, cause):
    with pytest.raises(BenchError, match=cause):
        bench(*flags.split())
