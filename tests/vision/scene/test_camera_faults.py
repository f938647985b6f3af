"""Real cameras and real rooms."""

import math

import cv2
import numpy as np
import pytest

from tablesim.games import Camera, Director, Film, Look
from tests.support.watching import assert_calls_every_grab, names, new_watcher, show, watch
from vision.observations import Advice, DiamondState, Picture
from vision.sources import Frame

PAIR = ("police-blue", "thief-blue-2")
# The cards are down by 2 s, and the diamond is touched at 3.15 s.
ROUND = Director(2).turn(*PAIR).wait(0.5).grab(1).sweep().script()
TOUCH_T = ROUND.grabs[0].t


def assert_follows_the_round(watched, film):
    assert_calls_every_grab(watched, film)
    assert names(watched.cards) == sorted(PAIR)
    assert (watched.last.cards, watched.last.diamond) == ((), DiamondState.PRESENT)


def moved(image, right_px, down_px, turn_deg=0.0):
    matrix = cv2.getRotationMatrix2D((640, 360), turn_deg, 1) + np.array([[0, 0, right_px], [0, 0, down_px]])
    return cv2.warpAffine(image, matrix, image.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


@pytest.mark.parametrize(
    "camera",
    [
        Camera(fps=15, drop_share=0.15),
        Camera(exposure_drift=0.3, tilt=0.1),
        Camera(tilt=0.3),
        Camera(lamp_at=2.4),
        Camera(lamp_at=TOUCH_T + 0.05),
        Camera(bump_at=2.4),
        Camera(bump_at=TOUCH_T + 0.05),
        Camera(degrade=0.6),
        Camera(height=1080, fps=20),
    ],
    ids=[
        "dropped frames",
        "drift",
        "steep tilt",
        "lamp",
        "lamp in the grab",
        "bump",
        "bump in the grab",
        "poor camera",
        "1080p",
    ],
)
def test_a_round_is_followed_through(camera):
    film = Film(ROUND, camera=camera)
    assert_follows_the_round(watch(film), film)


def test_a_warm_desk_lamp_lights_one_side_of_the_table():
    y, x = np.mgrid[:720, :1280]
    pool = np.exp(-((x - 420) ** 2 + (y - 450) ** 2) / (2 * 260**2))[..., None]
    gain = (0.6 + pool * (0.25, 0.4, 0.5)).astype(np.float32)
    film = Film(ROUND, camera=Camera(fps=20))
    watched = watch(film, through=lambda t, image: (image * (gain if t > 2.3 else np.float32(0.6))).astype(np.uint8))
    assert_follows_the_round(watched, film)


@pytest.mark.parametrize("look", [Look(), Look("felt", (62, 104, 36))], ids=["wood", "felt"])
def test_a_camera_that_wobbles_and_settles_elsewhere(look):
    def wobble(t, image):
        swing = 1 - math.exp(-5 * (t - 2.2)) * math.cos(22 * (t - 2.2))
        return image if t < 2.2 else moved(image, 30 * swing, -12 * swing, 1.5 * swing)

    film = Film(ROUND, look=look)
    assert_follows_the_round(watch(film, through=wobble), film)


def test_a_camera_that_is_turned_right_round_finds_the_same_cards_again():
    film = Film(Director(2).turn(*PAIR).wait(3).script(), look=Look("checks", (150, 130, 96)))
    watched = watch(film, through=lambda t, image: image if t < 2.5 else moved(image, 0, 0, 35))
    assert names(watched.cards) == names(card for card in watched.last.cards if not card.hidden) == sorted(PAIR)
    assert (watched.lifts, watched.last.diamond) == ([], DiamondState.PRESENT)


def test_a_covered_lens_loses_no_card_and_makes_no_grab():
    film = Film(Director(2).turn(*PAIR).wait(2.5).grab(0).script())
    watched = watch(film, through=lambda t, image: image // 40 if 2.3 < t < 4.3 else image)
    covered = watched.at(4.2)
    assert (covered.picture, names(covered.cards)) == (Picture.UNSETTLED, sorted(PAIR))
    assert Advice.TOO_DARK in covered.advice
    assert len(watched.cards) == 2
    assert_calls_every_grab(watched, film)


def test_a_camera_that_starts_black_is_learned_once_it_shows_the_table():
    film = Film(Director(2).wait(1.5).turn(*PAIR).grab(0).script())
    assert_calls_every_grab(watch(film, through=lambda t, image: image * (t > 0.8)), film)


def test_a_grab_during_a_frozen_picture_is_asked_about_with_the_gap_as_its_time():
    film, watcher = Film(ROUND), new_watcher(2)
    before = show(watcher, film.frames(0.5, 2.5))
    frozen = watcher.see(Frame(3.0, film.frame_at(2.5), frozen=True))
    after = show(watcher, film.frames(TOUCH_T + 0.7, TOUCH_T + 1.1))
    assert (frozen.picture, frozen.cards) == (Picture.FROZEN, before.last.cards)
    (gone,) = after.lifts
    (gap,) = gone.gaps
    assert (gone.lift.seat, after.last.diamond) == (None, DiamondState.AWAY)
    assert gone.lift.touch.start_t <= gap.start_t < TOUCH_T < gone.lift.touch.end_t


def test_a_card_that_a_stalled_camera_shows_in_the_air_has_not_landed():
    script = Director(2).turn(PAIR[0], None).script()
    stall_t = script.landings[0].t - 0.06
    watched = watch(Film(script, camera=Camera(freeze=(stall_t, stall_t + 0.7))))
    assert watched.at(stall_t + 0.65).cards == ()
    assert names(watched.cards) == [PAIR[0]]


def test_a_camera_that_comes_back_at_another_size_keeps_the_cards():
    film = Film(Director(2).turn(*PAIR).wait(1).grab(1).script())
    watched = watch(film, through=lambda t, image: image if t < 2.4 else cv2.resize(image, (960, 540)))
    assert len(watched.cards) == 2
    assert_calls_every_grab(watched, film)


def test_an_upright_picture_has_its_seats_where_its_edges_are():
    film = Film(Director(4).turn(*PAIR).grab(1).script())
    watched = watch(film, through=lambda _, image: cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE))
    assert [observation.lift.seat for observation in watched.lifts] == [2]
    assert sorted(card.seat for card in watched.cards) == [1, 2]


def test_arms_need_not_come_from_the_edge_of_the_picture():
    film = Film(Director(3).turn(*PAIR, "lights-out").feint(1).grab(2, rival=0).script())
    watched = watch(film, through=lambda _, image: cv2.copyMakeBorder(image, 60, 60, 100, 100, cv2.BORDER_CONSTANT))
    assert_calls_every_grab(watched, film)
    assert {card.card: card.seat for card in watched.cards} == {PAIR[0]: 0, PAIR[1]: 1, "lights-out": 2}


@pytest.mark.parametrize("size", [(1, 1), (16, 16), (4, 1920), (480, 640)])
def test_noise_of_any_size_is_no_game(size):
    rng = np.random.default_rng(0)
    watched = show(new_watcher(2), ((step / 5, rng.integers(0, 256, (*size, 3), np.uint8)) for step in range(10)))
    assert (watched.lifts, watched.cards) == ([], [])
