"""The table's plane, from cards or taps, and the seats on it."""

import cmath
import math

import cv2
import numpy as np
import pytest

from vision.perspective import CardShape
from vision.scene import SceneSettings
from vision.scene.plane import area_round, fit_plane

SHAPE, SETTINGS = (180, 320), SceneSettings()
PLACES = (4j, -5 - 3j, 5 - 3j, 2 + 3j, -6 + 1j)


def pictured(places, tilt_deg, focal_px=300, distance=18):
    """Places on the table, in card widths, as a camera that looks at 0 sees them."""
    tilt, places = math.radians(tilt_deg), np.asarray(places)
    depth = distance - places.imag * math.sin(tilt)
    return np.column_stack([places.real, places.imag * math.cos(tilt)]) * focal_px / depth[:, None] + (160, 90)


def cards(tilt_deg, aspect=1.5, believed=None, places=PLACES):
    box = np.array([-1 - aspect * 1j, 1 - aspect * 1j, 1 + aspect * 1j, -1 + aspect * 1j]) / 2
    rng = np.random.default_rng(0)
    outlines = (pictured(place + box * cmath.rect(1, at), tilt_deg) for at, place in enumerate(places))
    return [CardShape(outline + rng.normal(0, 0.15, (4, 2)), believed or aspect) for outline in outlines]


@pytest.mark.parametrize("aspect", [1.5, 1], ids=["oblong", "octagon"])
@pytest.mark.parametrize("tilt_deg", [0, 30, 55, 66])
def test_a_few_cards_give_the_tilt_and_true_lengths(tilt_deg, aspect):
    plane = fit_plane(cards(tilt_deg, aspect), None, SHAPE, SETTINGS)
    assert plane.tilt_deg == pytest.approx(tilt_deg, abs=4)
    assert plane.slant_deg(np.array([160, 90])) == pytest.approx(tilt_deg, abs=4)
    assert plane.top_down(pictured(PLACES, tilt_deg)) == pytest.approx(PLACES, abs=0.5)


@pytest.mark.parametrize(("places", "in_doubt"), [(PLACES[:1], True), (PLACES[:2] * 3, True), (PLACES[:3], False)])
def test_a_plane_has_a_rival_until_cards_in_three_places_have_been_measured(places, in_doubt):
    assert bool(fit_plane(cards(55, places=places), None, SHAPE, SETTINGS).rival) == in_doubt


def test_cards_of_other_proportions_than_the_decks_do_not_tilt_an_overhead_view():
    row = [CardShape(np.array([(x, 150), (x + 17, 150), (x + 17, 169), (x, 169)]), 1.5) for x in (100, 130, 200)]
    assert fit_plane(row, None, SHAPE, SETTINGS).tilt_deg < 5


def test_four_taps_in_any_order_give_it_without_a_card():
    taps = pictured([-7 - 5j, 7 + 5j, 7 - 5j, -7 + 5j], 50)
    assert fit_plane([], taps, SHAPE, SETTINGS).tilt_deg == pytest.approx(50, abs=5)


def test_from_the_edge_the_play_area_holds_the_cards_and_not_the_faces_behind_them():
    seen = cards(55)
    area = area_round(fit_plane(seen, None, SHAPE, SETTINGS), seen, SETTINGS).astype(np.float32)
    assert all(cv2.pointPolygonTest(area, point.tolist(), False) > 0 for point in pictured(PLACES, 55))
    assert cv2.pointPolygonTest(area, (160, 35), False) < 0
    assert area_round(fit_plane(cards(0), None, SHAPE, SETTINGS), cards(0), SETTINGS) is None


@pytest.mark.parametrize("middle", [0, 2j], ids=["aimed at the diamond", "aimed beyond it"])
def test_with_only_near_cards_known_the_play_area_has_room_for_the_far_ones(middle):
    seen = cards(55, places=np.array([4j, 2 + 3j, -2 + 4j]) + middle)
    diamond, far_card, face = pictured(np.array([0, -4j, -7j]) + middle, 55)
    area = area_round(fit_plane(seen, None, SHAPE, SETTINGS), seen, SETTINGS, diamond).astype(np.float32)
    assert cv2.pointPolygonTest(area, far_card.tolist(), False) > 0 > cv2.pointPolygonTest(area, face.tolist(), False)
