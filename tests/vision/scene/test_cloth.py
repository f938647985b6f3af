"""A loose cloth or a mat slides with all that lies on it. That is no cover, and no push."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tablesim.games import Camera, Director, Drag, Film, Look
from tests.support.watching import assert_calls_every_grab, watch
from vision.observations import DiamondState
from vision.scene import SceneModel, SceneSettings
from vision.scene.steadied import SteadiedFrame
from vision.sources import Frame

PAIR = ("police-blue", "thief-blue-2")
CHECKS = Look("checks", (150, 130, 96))
Y, X = np.mgrid[:360, :640].astype(np.float32)
MIDDLE = np.array([[160.0, 90.0]])
CLOTH = np.exp(-((X - 320) ** 2 + (Y - 180) ** 2) / (2 * 110**2))
MAT = ((abs(X - 320) < 170) & (abs(Y - 180) < 110)).astype(np.float32)


def printed():
    blots = cv2.resize(np.random.default_rng(1).normal(size=(24, 42)), (640, 360), interpolation=cv2.INTER_CUBIC)
    return cv2.GaussianBlur(
        np.where(blots[..., None] > 0.3, (60, 70, 170), (200, 215, 220)).astype(np.uint8), (3, 3), 0
    )


def slid(share, x, y):
    return cv2.remap(printed(), X - share * x, Y - share * y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def with_an_arm(image):
    return cv2.line(image.copy(), (0, 330), (300, 190), (110, 150, 205), 50)


def after(*images, first=None):
    model = SceneModel(SceneSettings())
    for number, image in enumerate([printed() if first is None else first] * 2 + list(images)):
        scene = model.see(number / 8, SteadiedFrame.of(Frame(0, image), 320))
    return scene


@pytest.mark.parametrize("share", [CLOTH, MAT], ids=["cloth", "mat"])
@pytest.mark.parametrize(("x", "y"), [(3, 0), (-5, 4), (0, 8)])
def test_a_print_that_has_slid_covers_nothing_and_is_reported_where_it_now_lies(share, x, y):
    scene = after(slid(share, x, y))
    assert not scene.cover[55:125, 95:225].any()  # A card's width along a mat's edge is left to settle.
    assert scene.frame.reported(MIDDLE)[0] == pytest.approx((320.5 + x, 180.5 + y), abs=1)
    assert scene.frame.pointed(((320.5 + x) / 640, (180.5 + y) / 360)) == pytest.approx(MIDDLE, abs=0.5)


def test_the_arm_that_drags_it_is_all_the_cover_there_is():
    alone, dragging = after(with_an_arm(printed())), after(with_an_arm(slid(CLOTH, 7, -3)))
    assert np.count_nonzero(alone.cover ^ dragging.cover) < 0.2 * np.count_nonzero(alone.cover)


def test_a_close_up_shows_the_print_back_in_its_place():
    box = np.s_[70:110, 140:180]
    assert np.abs(after(slid(CLOTH, 7, -3)).close_up(box) - after().close_up(box)).mean() < 0.03


def test_what_has_slid_out_of_the_picture_is_not_inside():
    at_the_rim = np.exp(-((X - 320) ** 2 + (Y - 360) ** 2) / (2 * 110**2))
    scene = after(slid(at_the_rim, 0, 9))
    assert (scene.inside[175, 160], scene.inside[175, 10], scene.cover.any()) == (False, True, False)


def test_neither_an_arm_nor_one_thing_that_is_pushed_is_a_slide():
    def with_a_box(x):
        image = np.full((360, 640, 3), 90, np.uint8)
        image[140:220, x : x + 70] = printed()[:80, :70]
        return image

    pushed = after(with_a_box(305), first=with_a_box(300))
    assert (after(with_an_arm(printed())).frame.slide, pushed.frame.slide, pushed.cover.any()) == (None, None, True)


@pytest.mark.parametrize(("steps", "rests", "outdated"), [(2, 6, False), (5, 0, False), (5, 6, True)])
def test_the_map_is_outdated_once_the_cloth_has_crept_by_half_a_card_and_lies_still(steps, rests, outdated):
    creeping = [slid(CLOTH, 5 * step, 0) for step in range(1, steps + 1)]
    assert after(*creeping, *creeping[-1:] * rests).outdated == outdated


@pytest.mark.parametrize("early_s", [0.1, 0.5])
def test_a_grab_that_drags_the_cloth_is_called(early_s):
    script = Director(2).turn(*PAIR).wait(1).grab(0).wait(1).script()
    drag = Drag(script.grabs[0].t - early_s, (640, 450), (15, -13), 200)
    film = Film(replace(script, drags=(drag,)), look=CHECKS, camera=Camera(fps=20))
    assert_calls_every_grab(watch(film), film)


def test_cards_and_the_diamond_go_with_the_cloth_and_a_later_card_is_outlined_where_it_lies():
    script = Director(2).turn(PAIR[0], None).wait(1).turn(None, PAIR[1]).wait(1).script()
    drag = Drag(script.landings[0].t + 0.6, (640, 360), (18, 6), 220)
    film = Film(replace(script, drags=(drag,)), look=CHECKS, camera=Camera(fps=10))
    watched, truth = watch(film), dict(film.cards_at(script.seconds))
    assert {seen.diamond for seen in watched.observations} == {DiamondState.PRESENT}
    assert math.dist(watched.last.diamond_at, np.multiply(film.diamond_at(script.seconds), film.size)) < 5
    assert [card.card for card in watched.cards] == list(PAIR)
    assert max(math.dist(np.mean(card.corners, 0), truth[card.card].mean(0)) for card in watched.last.cards) < 4


def test_an_arm_that_lay_there_from_the_first_and_draws_back_leaves_no_slide():
    def reaching(x):
        image = np.full((360, 640, 3), 90, np.uint8)
        image[:70], image[-70:] = printed()[:70], printed()[-70:]
        image[150:210, :x] = printed()[150:210, 640 - x :]
        return image

    slides = [after(*map(reaching, xs), first=reaching(300)).frame.slide for xs in ([296], [296, 270, 200])]
    assert [slide is not None for slide in slides] == [True, False]
