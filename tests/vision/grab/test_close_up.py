"""What two drawn close-ups of the diamond's place are taken for."""

from types import SimpleNamespace

import numpy as np
import pytest

from vision.grab.close_up import CloseUp, Site
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot

SCENE = SimpleNamespace(shape=(90, 160), plane=SimpleNamespace(card_px=lambda _: 14))
DIAMOND = Spot(np.array([80.0, 45.0]), 5, np.zeros(3), 0.3)


@pytest.mark.parametrize("cloth", [True, False], ids=["a check of the cloth", "a clear diamond on its side"])
def test_what_stands_out_on_an_emptied_place_is_the_cloth_only_if_it_goes_on_beyond_it(cloth):
    site = Site(SCENE, DIAMOND, GrabSettings())
    found = Spot(np.array([82.5, 45.0]), 5, np.zeros(3), 0.2)
    place, tones = site.radii <= 1, np.zeros((3, *site.radii.shape), np.float32)
    tones[0][site.disc_of(found) & (place | cloth)] = 0.25
    nothing = np.zeros_like(place)
    assert CloseUp(site, tones, tones, came=nothing, bared=place, unseen=nothing).was_there_before(found) is cloth
