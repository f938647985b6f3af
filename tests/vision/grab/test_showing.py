"""The grabber keeps the diamond in view, and slides cards to its place. The next grab is still called."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.trial_decks import trial_deck
from tablesim.games import Camera, Director, Film, Look
from tests.support.watching import watch, watch_seeded_game
from vision.grab.patch import Patch
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.grab.stand import is_a_shadow
from vision.observations import DiamondState
from vision.scene import SceneModel, SceneSettings
from vision.scene.steadied import SteadiedFrame
from vision.sources import Frame

CARDS = ("police-blue", "thief-blue-2", "diamond-red-3", "thief-green-1")
SMALL = Camera(fps=15, height=540)


def grabbers_seen(watched, grabs):
    """Of each true grab. A diamond that is carried home from far away is lifted too, which the referee ignores."""
    return [[seen.lift.seat for seen in watched.lifts if abs(seen.lift.t - grab.t) < 0.3] for grab in grabs]


@pytest.mark.parametrize(
    ("keeping", "shows", "seed"), [("carried", True, 3), ("held", True, 1), ("stood", False, 3), ("stood", True, 2)]
)
def test_the_diamond_is_found_again_once_the_cards_have_been_shown(keeping, shows, seed):
    grabber = 1 + seed % 2 * 2
    director = Director(4, seed).turn(*CARDS).grab(grabber, keeping=keeping)
    film = Film((director.show() if shows else director).sweep().turn(*CARDS[::-1]).grab(0).script(), camera=SMALL)
    assert grabbers_seen(watch(film), film.script.grabs) == [[grabber], [0]]


@pytest.mark.parametrize("seed", range(4))
def test_no_part_of_a_heap_is_taken_for_the_diamond_however_long_that_is_away(seed):
    director = Director(4, seed).turn(*CARDS).grab(seed % 4).wait(3).heap().sweep(by=seed % 4)
    film = Film(director.turn(*CARDS[::-1]).grab(0).script(), camera=SMALL)
    watched, grabs = watch(film), film.script.grabs
    assert [seen.lift.seat for seen in watched.lifts] == [grab.seat for grab in grabs]
    away = {seen.diamond for seen in watched.observations if grabs[0].t + 1 < seen.t < grabs[0].cleared_t - 1}
    assert away == {DiamondState.AWAY}


@pytest.mark.parametrize(
    ("cloth", "light", "after_s", "aside_px"),
    [((62, 104, 36), 0.35, 0.2, 36), ((204, 208, 210), 0.55, 1, 6)],
    ids=["pushed", "put back"],
)
def test_the_shadow_of_a_diamond_that_is_held_up_is_not_the_diamond(cloth, light, after_s, aside_px):
    film = Film(Director(2).wait(0.5).grab(0).wait(1.5).script(), look=Look("felt", cloth), camera=SMALL)
    shade = cv2.GaussianBlur(
        cv2.circle(np.ones((540, 960), np.float32), (480 + aside_px, 270), 18, light, -1), (0, 0), 1
    )

    def shaded(t, image):
        return (image * shade[..., None]).astype(np.uint8) if t > film.script.grabs[0].t + after_s else image

    watched = watch(film, through=shaded)
    assert (grabbers_seen(watched, film.script.grabs), watched.last.diamond) == ([[0]], DiamondState.AWAY)


@pytest.mark.parametrize(
    ("seed", "conditions", "deck", "start_s", "end_s"),
    [
        (70840, "edge+fidgeting+mirrored+tip-over", "poster", 0, 26.5),
        (70998, "clutter+showing+sway+touch", "comic", 29, 45),
    ],
    ids=["the place that a card has left", "a speck"],
)
def test_what_a_sweep_leaves_behind_is_not_the_diamond_put_back(seed, conditions, deck, start_s, end_s):
    watched, grabs = watch_seeded_game(seed, conditions, trial_deck(deck), start_s, end_s, mid_round=True)
    (last,) = (grab for grab in grabs if end_s - 2 < grab.t < end_s)
    assert grabbers_seen(watched, [last]) == [[last.seat]]


@pytest.mark.parametrize(("broad", "thing", "a_shadow"), [(1, 0.4, True), (0.35, 1.6, False)])
def test_a_grey_diamond_that_is_pushed_into_a_broad_shadow_is_not_a_shadow_itself(broad, thing, a_shadow):
    def scene(t, x, light, shade):
        gain = cv2.circle(np.ones((360, 640), np.float32), (x, 180), 12, light, -1)
        gain *= cv2.GaussianBlur(cv2.circle(np.ones_like(gain), (320, 180), 110, shade, -1), (0, 0), 10)
        image = (gain[..., None] * np.random.default_rng(0).normal(110, 3, (360, 640, 1))).astype(np.uint8)
        return model.see(t, SteadiedFrame.of(Frame(t, np.repeat(image, 3, 2)), 320))

    model = SceneModel(SceneSettings())
    diamond = Spot(np.array([160.0, 90.0]), 6, np.array([5.2, 0, 0]), 0.4)
    patch = Patch(scene(0.0, 320, 1.6, 1), diamond, GrabSettings())
    close_up = patch.look(scene(0.2, 350, thing, broad))
    moved = replace(diamond, centre=np.array([175.0, 90.0]))
    assert close_up.came[close_up.site.disc_of(moved)].any()
    assert is_a_shadow(moved, close_up) == a_shadow
