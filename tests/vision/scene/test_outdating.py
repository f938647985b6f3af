"""People do as the advice says: they move the camera or a lamp. The table is then learned anew, between two rounds."""

import cv2
import numpy as np
import pytest

from tablesim.games import Aiming, Camera, Director, Film, Look
from tests.support.watching import assert_calls_every_grab, names, watch
from vision.observations import Advice, DiamondState
from vision.watch.spotter import CardSpotter

PAIR, NEXT_PAIR = ("police-blue", "thief-blue-2"), ("diamond-red-3", "thief-green-1")
LATE_ROUND = Director(2).wait(2).turn(*PAIR).wait(0.5).grab(1).script()
PALE = Look("wood", (150, 180, 205))


@pytest.fixture
def maps(monkeypatch):
    """When each map was drawn."""
    times, survey = [], CardSpotter.survey
    monkeypatch.setattr(CardSpotter, "survey", lambda self, scene: times.append(scene.t) or survey(self, scene))
    return times


def lit(image, gain):
    return cv2.convertScaleAbs(image, alpha=gain)


@pytest.mark.parametrize("zoom", [1.3, 1.45])
def test_a_camera_that_is_moved_back_sees_the_cards_that_it_had_cut_off(maps, zoom):
    film = Film(LATE_ROUND, camera=Camera(fps=20, aiming=Aiming(0.7, 2, zoom)))
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert watched.last.cropped_seats == ()
    assert 2 < maps[-1] < 3


def test_a_camera_that_is_moved_in_a_round_keeps_its_map_until_the_cards_have_gone(maps):
    script = Director(2).turn(*PAIR).wait(2).grab(1).sweep().wait(0.5).turn(*NEXT_PAIR).wait(0.5).grab(0).script()
    film = Film(script, camera=Camera(fps=20, aiming=Aiming(2.2, 3.2, shift_px=(70, 0))))
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert names(watched.cards) == sorted(PAIR + NEXT_PAIR)
    assert len(maps) == 2
    assert script.grabs[0].t < maps[1] < script.landings[2].t


def test_the_advice_to_come_nearer_is_taken_back_once_the_camera_has():
    film = Film(Director(2).wait(8).script(), camera=Camera(height=480, fps=10, aiming=Aiming(3, 4.5, zoom=0.72)))
    watched = watch(film)
    assert [Advice.TOO_FAR in seen.advice for seen in (watched.at(3), watched.last)] == [True, False]


def test_a_table_that_was_burnt_out_is_learned_again_once_it_is_not(maps):
    film = Film(LATE_ROUND, look=PALE, camera=Camera(fps=20))
    assert_calls_every_grab(watch(film, through=lambda t, image: lit(image, np.interp(t, (0.5, 1.5), (2, 1)))), film)
    assert 1 < maps[-1] < 2


@pytest.mark.parametrize("gain", [0.4, 0.1], ids=["dim", "dark"])
def test_a_lamp_that_is_switched_on_leaves_the_diamond_where_it_was_pointed_out(maps, gain):
    def beside_a_ball(t, image):
        return lit(cv2.circle(image, (720, 360), 30, (200, 30, 220), -1), gain if t < 1 else 1)

    film = Film(Director(2).wait(3).script(), look=Look(clear_diamond=True), camera=Camera(fps=10))
    seen = watch(film, through=beside_a_ball, diamond=film.diamond_at(0)).last
    assert len(maps) == 2
    assert (seen.diamond, seen.diamond_at) == (DiamondState.PRESENT, pytest.approx((640, 360), abs=20))


@pytest.mark.parametrize(
    "camera",
    [Camera(fps=10, sway_px=6, bump_at=1.5), Camera(fps=10, exposure_drift=0.12, lamp_at=1.5)],
    ids=["knock", "light"],
)
def test_a_knock_or_a_little_more_light_is_no_reason_for_a_new_map(maps, camera):
    watch(Film(Director(2).wait(3).script(), camera=camera))
    assert len(maps) == 1
