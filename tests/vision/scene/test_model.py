"""What counts as cover, and what becomes the table."""

import cv2
import numpy as np
import pytest

from vision.observations import Span
from vision.scene import SceneModel, SceneSettings
from vision.scene.steadied import SteadiedFrame
from vision.scene.timeline import Timeline
from vision.sources import Frame

ARM, CUP = np.s_[150:210, :300], np.s_[60:100, 400:440]


def table():
    grain = cv2.resize(np.random.default_rng(0).normal(1, 0.08, (45, 80)), (640, 360), interpolation=cv2.INTER_CUBIC)
    return (grain[..., None] * (70, 110, 150)).astype(np.uint8)


def with_thing(place, colour=(120, 40, 40)):
    image = table()
    image[place] = colour
    return image


def lit(gain):
    return np.clip(table() * gain, 0, 255).astype(np.uint8)


def last_scene(*images, step_s=0.2, play_area=None):
    model = SceneModel(SceneSettings())
    model.set_view(play_area, None)
    for number, image in enumerate(images):
        if scene := model.see(number * step_s, SteadiedFrame.of(Frame(0, image), 320)):
            model.settle(scene, [])
    return scene


Y, X = np.mgrid[:360, :640, :1][:2]
LIGHTS = {
    "lamp": 1.5,
    "warm pool": 1 + np.exp(-((X - 200) ** 2 + (Y - 200) ** 2) / 40000) * (0.2, 0.35, 0.5),
    "bands": 1 + 0.1 * np.sin(Y / 8),
    "shadow": 1 - 0.55 / (1 + np.exp((np.hypot(X - 200, Y - 180) - 110) / 6)),
}


@pytest.mark.parametrize("gain", LIGHTS.values(), ids=LIGHTS)
def test_light_and_shade_cover_nothing(gain):
    assert not last_scene(table(), lit(gain)).cover.any()


def test_a_swaying_camera_covers_nothing_and_places_follow_it():
    swayed = cv2.warpAffine(table(), np.array([[1, 0, 3.0], [0, 1, -2]]), (640, 360), borderMode=cv2.BORDER_REFLECT)
    scene = last_scene(table(), swayed)
    assert not scene.cover.any()
    assert scene.frame.reported(np.array([160, 90]))[0] == pytest.approx((323.5, 178.5), abs=0.4)


def test_an_arm_that_rests_stays_cover_and_a_cup_becomes_the_table():
    both = with_thing(ARM)
    both[CUP] = 230
    scene = last_scene(table(), *[both] * 12)
    assert (scene.cover[90, 70], scene.cover[40, 210]) == (True, False)
    assert (scene.background.seen_t[90, 70], scene.background.seen_t[40, 210]) == (0, scene.t)


def test_a_thing_that_has_left_is_told_from_one_that_has_come():
    scene = last_scene(with_thing(CUP), with_thing(ARM))
    assert (scene.bared[40, 210], scene.came[40, 210]) == (True, False)
    assert (scene.bared[90, 70], scene.came[90, 70]) == (False, True)


def test_a_shadow_that_stays_for_seconds_leaves_no_trace():
    scene = last_scene(table(), *[lit(LIGHTS["shadow"])] * 25, table())
    assert not scene.cover.any()
    assert np.abs(scene.background.tones - scene.tones).max() < 0.1


def test_a_band_is_taken_away_from_the_rows_that_an_arm_lies_along():
    scene = last_scene(table(), (with_thing(ARM) * LIGHTS["bands"]).astype(np.uint8))
    assert np.abs(scene.tones - scene.background.tones)[:, 76:104, 170:310].max() < 0.04


def test_an_arm_in_the_first_frame_is_forgotten_once_it_has_gone():
    assert not last_scene(with_thing(ARM), *[table()] * 6).cover.any()


def test_someone_who_was_in_the_first_frame_and_has_shifted_does_not_become_the_table():
    def with_a_sleeve(left, right):
        image = with_thing(np.s_[:200, left:right])
        image[:200:8, left:right] = 90, 30, 30
        return image

    scene = last_scene(with_a_sleeve(180, 300), *[with_a_sleeve(290, 360)] * 8)
    assert scene.cover[5:95, 153:178].all()
    assert scene.cover[5:95, 95:135].mean() < 0.1


def test_nothing_outside_a_drawn_play_area_is_cover():
    assert not last_scene(table(), with_thing(ARM), play_area=[(0.5, 0), (1, 0), (1, 1), (0.5, 1)]).cover.any()


def test_a_covered_lens_is_not_the_table_and_is_not_learned():
    assert last_scene(table(), *[table() // 30] * 12) is None


def test_missing_and_blind_frames_are_gaps_and_a_slow_camera_is_none():
    timeline = Timeline(SceneSettings())
    for t in (0, 0.4, 0.8, 1.2, 3.2, 3.6):
        timeline.note(t, good=True)
    timeline.note(4.0, good=False)
    assert timeline.gaps == (Span(1.2, 3.2), Span(3.6, 4.0))
    timeline.note(4.4, good=True)
    assert (timeline.gaps[-1], timeline.frame_s) == (Span(3.6, 4.4), pytest.approx(0.4))
