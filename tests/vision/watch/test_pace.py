"""Which frames are looked at."""

from dataclasses import replace

import numpy as np
import pytest

from tablesim.games import Camera, Director, Film
from tests.support.watching import assert_calls_every_grab, watch
from vision.watch import TableWatcher
from vision.watch.pace import Pace
from vision.watch.settings import PaceSettings, WatchSettings

PAIR = ("diamond-red-1", "thief-green-2")


@pytest.fixture
def looked(monkeypatch):
    """The times of the looks, in their order."""
    times, observe = [], TableWatcher._observe
    monkeypatch.setattr(TableWatcher, "_observe", lambda *seen: times.append(seen[1].t) or observe(*seen))
    return times


@pytest.mark.parametrize(("fps", "every"), [(10, 1), (15, 2), (24, 3), (25, 3), (30, 4), (60, 8)])
def test_a_busy_table_is_looked_at_seven_times_a_second_or_more_at_any_frame_rate(monkeypatch, looked, fps, every):
    monkeypatch.setattr(Pace, "finds_quiet", lambda *_: False)
    watch(Film(Director(2).turn(*PAIR).script(), camera=Camera(fps=fps)))
    assert set(np.rint(np.diff(looked[2:]) * fps)) == {every}


def test_from_a_tables_edge_it_is_looked_at_ten_times_a_second(monkeypatch, looked):
    monkeypatch.setattr(Pace, "finds_quiet", lambda *_: False)
    watch(Film(Director(2).turn(*PAIR).script(), camera=Camera(fps=30, edge_deg=45)))
    assert set(np.rint(np.diff(looked[2:]) * 30)) == {3}


@pytest.mark.parametrize("start_s", [0.5, 0.52, 0.55, 0.59])
def test_no_frame_of_a_dive_is_left_out_wherever_the_looks_fall(looked, start_s):
    film = Film(Director(2).turn(*PAIR).grab(1).script(), camera=Camera(fps=30))
    watched = watch(film, start_s=start_s)
    assert_calls_every_grab(watched, film)
    (call,) = watched.lifts
    dive = [t for t in film.camera.frame_times(call.t) if t >= call.lift.arrivals[0].t - 0.07]
    assert looked == sorted(set(looked)) and set(dive) <= set(looked)


def test_a_grab_that_falls_wholly_between_two_looks_is_called_at_the_next():
    film = Film(Director(2).turn(*PAIR).wait(1).grab(1).wait(2).script(), camera=Camera(fps=30))
    (grab,) = film.script.grabs
    slow = WatchSettings(pace=replace(PaceSettings(), step_s=(1.5, 1.5)))
    (call,) = watch(film, start_s=grab.t - 1.8, settings=slow).lifts
    assert (call.lift.seat, call.lift.t) == (1, pytest.approx(grab.t, abs=0.12))
    assert call.t > grab.t + 1


def test_a_still_table_is_hardly_looked_at(looked):
    watch(Film(Director(2).wait(6).script(), camera=Camera(fps=30)))
    assert 4 <= len(looked) <= 12
