"""A dim webcam's colour noise is smoothed away, and a clean picture is left alone."""

import cv2
import numpy as np
import pytest

from tablesim.games import Camera, Director, Film, Look
from tests.support.watching import assert_calls_every_grab, watch
from vision.observations import DiamondState, Picture
from vision.scene import SceneModel, SceneSettings, change
from vision.scene.denoise import ColourDenoiser, smooth_colours
from vision.scene.steadied import SteadiedFrame
from vision.sources import Frame
from vision.watch import TableWatcher

FELT = np.full((180, 320, 3), (35, 60, 20), np.uint8)
CHECKS = np.random.default_rng(0).integers(30, 200, (18, 32, 3), np.uint8).repeat(10, 0).repeat(10, 1)
EVENING = Camera(fps=15, exposure=0.6, colour_noise=8)
ROUND = Director(2).turn("police-blue", "thief-blue-2").wait(0.5).grab(1).sweep().script()


def noisy(image, seed, levels=3):
    blotches = np.random.default_rng(seed).normal(0, levels, image.shape)
    return (image + blotches - blotches.mean(2, keepdims=True)).round().clip(0, 255).astype(np.uint8)


def test_noise_is_smoothed_from_the_first_frame():
    assert ColourDenoiser(noisy(FELT, 0)).radius_px > 0


def test_a_gaudy_cloth_is_no_noise_though_the_white_balance_hunts_and_the_camera_is_knocked():
    denoiser = ColourDenoiser(CHECKS)
    for warmth in (1.15, 0.9) * 4:
        denoiser.follow((CHECKS * (1 / warmth, 1, warmth)).astype(np.uint8))
    for shift_px in (5, 15, 30, 30):
        denoiser.follow(np.roll(CHECKS, shift_px, 1))
    assert denoiser.radius_px == 0


@pytest.mark.parametrize("levels", [[0] * 3 + [7] * 12, [7] * 3 + [0] * 12], ids=["comes", "goes"])
def test_noise_that_comes_or_goes_leaves_no_cover_on_colourful_things(levels):
    model, table = SceneModel(SceneSettings()), FELT.copy()
    table[40:140, 60:180] = CHECKS[:100, :120] // 2
    for number, level in enumerate(levels):
        scene = model.see(number / 10, SteadiedFrame.of(Frame(0, noisy(table, number, level)), 320))
    assert scene.background.smoothed_px > 1 and scene.cover.mean() < 0.002


def test_the_grey_grain_of_a_clean_picture_gives_its_colours_no_slack():
    model, film = SceneModel(SceneSettings()), Film(ROUND, look=Look.random(2))
    for t in np.arange(0, 2, 0.1):
        background = model.see(t, SteadiedFrame.of(Frame(t, film.frame_at(t)), 320)).background
        assert not (background.colours_are_noisy or background.smoothed_px)


def test_smoothing_keeps_a_thin_line_as_bright_as_it_was():
    image = noisy(FELT, 0)
    image[:, 100] += 60
    smoothed = smooth_colours(image, 3)
    before, after = (cv2.cvtColor(each, cv2.COLOR_BGR2YCrCb).astype(float) for each in (image, smoothed))
    assert np.abs(after - before)[..., 0].max() <= 1
    assert after[:, :90, 1].std() < before[:, :90, 1].std() / 3


def test_a_saturated_thing_on_a_pale_table_comes_to_rest_though_its_dark_colours_are_noisy():
    model, table, place = SceneModel(SceneSettings()), np.full((180, 320, 3), 150, np.uint8), np.s_[80:100, 150:170]
    for number in range(12):
        table[place] = (10, 110, 5) if number > 2 else 150
        scene = model.see(number / 10, SteadiedFrame.of(Frame(0, noisy(table, number, 5)), 320))
    assert scene.cover[place].mean() > 0.9 and scene.still_for(0.5, place).all()


@pytest.mark.parametrize("look", [Look(), Look("felt", (62, 104, 36))], ids=["wood", "felt"])
def test_in_the_evening_the_cards_are_seen_to_go_and_the_diamond_to_come_back(look):
    film = Film(ROUND, look=look, camera=EVENING)
    watched = watch(film)
    assert_calls_every_grab(watched, film)
    assert (watched.last.cards, watched.last.diamond) == ((), DiamondState.PRESENT)
    assert {seen.picture for seen in watched.observations} == {Picture.GOOD}


def test_a_round_is_followed_though_the_light_is_dimmed_in_the_middle_of_it():
    film, dim = (Film(ROUND, look=Look("felt", (62, 104, 36)), camera=each) for each in (Camera(fps=15), EVENING))
    watched = watch(film, through=lambda t, image: image if t < 2.3 else dim.frame_at(t))
    assert_calls_every_grab(watched, film)
    assert (watched.last.cards, watched.last.diamond) == ((), DiamondState.PRESENT)


def test_a_still_table_in_the_evening_is_seldom_looked_at_and_the_network_is_hardly_asked(monkeypatch):
    looked, asked_px, observe, evidence = [], [], TableWatcher._observe, change.evidence
    monkeypatch.setattr(TableWatcher, "_observe", lambda *seen: looked.append(seen[1].t) or observe(*seen))
    monkeypatch.setattr(change, "evidence", lambda now, *rest: asked_px.append(now[0].size) or evidence(now, *rest))
    watch(Film(Director(2).wait(5).script(), camera=EVENING))
    assert len(looked) < 15 and sum(asked_px) < 2 * 320 * 180
