"""What two drawn close-ups of the diamond's place are taken for."""

from types import SimpleNamespace

import numpy as np
import pytest

from vision.grab.close_up import CloseUp, Site
from vision.grab.newcomers import pushed_from
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot

PLANE = SimpleNamespace(card_px=lambda _: 14, top_down=lambda point: complex(*point) / 14)
SCENE = SimpleNamespace(shape=(90, 160), plane=PLANE)
DIAMOND = Spot(np.array([80.0, 45.0]), 5, np.zeros(3), 0.3)


@pytest.mark.parametrize("cloth", [True, False], ids=["a check of the cloth", "a clear diamond on its side"])
def test_what_stands_out_on_an_emptied_place_is_the_cloth_only_if_it_goes_on_beyond_it(cloth):
    site = Site(SCENE, DIAMOND, GrabSettings())
    found = Spot(np.array([82.5, 45.0]), 5, np.zeros(3), 0.2)
    place, tones = site.radii <= 1, np.zeros((3, *site.radii.shape), np.float32)
    tones[0][site.disc_of(found) & (place | cloth)] = 0.25
    nothing = np.zeros_like(place)
    assert CloseUp(site, tones, tones, came=nothing, bared=place, unseen=nothing).was_there_before(found) is cloth


@pytest.mark.parametrize(("change", "pushed"), [(0.5, True), (0.1, False)], ids=["the diamond", "a hand's ghost"])
def test_what_lies_against_a_plain_diamonds_empty_place_must_show_about_as_well(change, pushed):
    site = Site(SCENE, DIAMOND, GrabSettings())
    place, beside = site.radii <= 1, site.disc_of(Spot(np.array([90.0, 45.0]), 5, np.zeros(3))) & (site.radii > 1)
    before, tones = np.zeros((2, 3, *place.shape), np.float32)
    before[1][place], tones[1][beside] = 0.6, change
    close_up = CloseUp(site, tones, before, came=beside, bared=place, unseen=np.zeros_like(place))
    assert bool(pushed_from(close_up.vacancy(), close_up, np.zeros(SCENE.shape, bool))) is pushed
