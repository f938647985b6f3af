"""Glints come and go on a diamond that nobody touches."""

from random import Random

import cv2
import numpy as np
import pytest

from models.trial_decks import trial_deck
from tablesim.games import Camera, Director, Film, Layout, Look
from tests.support.watching import assert_calls_every_grab, watch, watch_seeded_game
from vision.grab.settings import GrabSettings
from vision.grab.sparkle import only_glints, stands_out_as_before

PAIR = ("police-blue", "thief-blue-2")
RADII = np.hypot(*np.mgrid[-30:31, -30:31]) / 12


def sparkling(until_t, radius_px, seed):
    def through(t, image):
        rng, glints = Random(f"{seed} {int(3 * t)}"), np.zeros_like(image)
        for _ in range(rng.randrange(4) if t < until_t else 0):
            at = [round(middle + radius_px * rng.uniform(-0.5, 0.5)) for middle in (640, 360)]
            cv2.circle(glints, at, round(radius_px * rng.uniform(0.15, 0.4)), (255, 255, 255), -1)
        return cv2.add(image, cv2.GaussianBlur(glints, (0, 0), 2))

    return through


@pytest.mark.parametrize("clear", [False, True], ids=["coloured", "clear"])
@pytest.mark.parametrize(("cards", "seed"), [(0.5, 0), (0.5, 1), (1.2, 2), (1.2, 3)])
def test_a_diamond_that_sparkles_is_lifted_once(clear, cards, seed):
    layout = Layout(diamond_cards=cards)
    script = Director(2, layout=layout).turn(*PAIR).wait(4).grab(1).script()
    film = Film(script, look=Look("felt", (96, 58, 40), clear_diamond=clear), camera=Camera(fps=15))
    assert_calls_every_grab(watch(film, through=sparkling(script.grabs[0].t - 0.2, layout.diamond_radius, seed)), film)


def with_a_glint(until_t, radius_px):
    def through(t, image):
        return cv2.circle(image, (645, 352), radius_px, (255, 255, 255), -1) if t < until_t else image

    return through


def test_a_clear_diamond_that_was_found_by_its_glint_is_not_lifted_when_that_goes():
    script = Director(2).turn(*PAIR).wait(3).grab(1).script()
    film = Film(script, look=Look("felt", (120, 130, 140), clear_diamond=True), camera=Camera(fps=15))
    assert_calls_every_grab(watch(film, through=with_a_glint(2.2, 12)), film)


def test_a_glint_that_goes_under_a_passing_hand_was_no_small_diamond_on_a_stand():
    script = Director(2, layout=Layout(diamond_cards=1.4)).turn(*PAIR).pass_over(0).wait(2).grab(1).script()
    film = Film(script, look=Look("felt", (62, 104, 36)), camera=Camera(fps=15))
    assert_calls_every_grab(watch(film, through=with_a_glint(script.feints[0], 13)), film)


def test_a_pale_coaster_that_a_grab_has_bared_is_no_glint():
    watched, grabs = watch_seeded_game(70856, "bands+coaster+push+resting-hands", trial_deck("museum"), 0, 6)
    assert [seen.lift.t for seen in watched.lifts] == pytest.approx([grabs[0].t], abs=0.3)


def tones(*discs):
    """A grey table with these discs on it, each a radius and a brightness."""
    planes = np.zeros((3, *RADII.shape), np.float32)
    for radius, brightness in discs:
        planes[0][radius >= RADII] = brightness
    return planes


@pytest.mark.parametrize(
    ("now", "glints"),
    [(tones((1, -1), (0.5, 1)), True), (tones(), False), (tones((1, 1)), False), (tones((0.5, 1)), False)],
    ids=["a glint", "the pale table", "a white coaster", "a white sticker"],
)
def test_what_a_dark_diamond_stood_on_is_no_glint(now, glints):
    before = tones((1, -1))
    assert only_glints(now, before, now[0] != before[0], RADII, GrabSettings()) == glints


@pytest.mark.parametrize(("now", "stands"), [(tones((1, 0.4)), True), (tones(), False), (tones((0.5, 1)), False)])
def test_a_diamond_that_has_lost_its_glint_still_stands_out_and_one_that_has_gone_does_not(now, stands):
    assert stands_out_as_before(now, tones((1, 0.4), (0.7, 1)), RADII, 0.7) == stands
