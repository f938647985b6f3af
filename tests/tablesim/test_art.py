"""Every deck has every face, and the built-in one can be read by any eyes and from far away."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from rules import FACES
from rules.shapes import Shape
from tablesim.art import SWATCHES, deck_faces
from tablesim.art.palette import PAPER, channels
from tablesim.unseen import OCTAGON_DECKS, UNSEEN_DECKS

LABELS = {card.name for card in FACES} | {"back"}

# Linear RGB as it looks with one kind of cone missing (Machado, Oliveira and Fernandes, 2009).
EYES = {
    "all cones": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def seen_lab(colour, eyes):
    linear = (np.array(channels(colour)) / 255) ** 2.2
    return cv2.cvtColor(np.float32([[(np.array(EYES[eyes]) @ linear).clip(0, 1)]]), cv2.COLOR_LRGB2Lab)[0, 0]


def differing_share(a, b):
    return (cv2.absdiff(a, b).max(axis=2) > 40).mean()


@pytest.mark.parametrize("eyes", EYES)
def test_the_three_colours_stay_far_apart_for_colour_blind_players(eyes):
    for a, b in combinations(SWATCHES.values(), 2):
        assert np.linalg.norm(seen_lab(a, eyes) - seen_lab(b, eyes)) > 30
    for colour in SWATCHES.values():
        assert np.linalg.norm(seen_lab(colour, eyes) - seen_lab(PAPER, eyes)) > 15


def test_the_colours_differ_in_shape_when_printed_in_one_ink():
    faces = deck_faces(200)
    corners = [faces[f"thief-{slot}-1"][12:48, 152:188] for slot in SWATCHES]
    marks = [cv2.cvtColor(corner, cv2.COLOR_BGR2GRAY) > 225 for corner in corners]
    for a, b in combinations(marks, 2):
        assert (a ^ b).sum() / (a | b).sum() > 0.12


def test_no_two_faces_look_alike_at_forty_pixels_either_way_up():
    faces = deck_faces(40)
    assert set(faces) == LABELS
    assert {face.shape for face in faces.values()} == {(62, 40, 3)}
    for a, b in combinations(faces.values(), 2):
        assert min(differing_share(a, b), differing_share(a[::-1, ::-1].copy(), b)) > 0.1


def assert_octagons(faces):
    """Square, and opaque just where the regular octagon lies."""
    assert set(faces) == LABELS
    for face in faces.values():
        width = len(face)
        assert face.shape == (width, width, 4)
        corners = np.multiply(Shape.OCTAGON.polygon, width)
        assert face[..., 3].sum() / 255 == pytest.approx(cv2.contourArea(np.float32(corners)), rel=0.005)
        assert face[0, width // 2, 3] == face[width // 2, -1, 3] == 255
        assert face[width // 8, width // 8, 3] == 0


def test_no_two_octagons_look_alike_at_forty_pixels_however_they_are_turned():
    faces = deck_faces(40, Shape.OCTAGON)
    assert_octagons(faces)
    for a, b in combinations(faces.values(), 2):
        assert min(differing_share(np.rot90(a, turns).copy(), b) for turns in range(4)) > 0.1


@pytest.mark.parametrize("name", UNSEEN_DECKS)
def test_an_unseen_deck_has_a_different_picture_for_every_card(name):
    faces = UNSEEN_DECKS[name]()
    assert set(faces) == LABELS
    assert min(differing_share(a[::4, ::4], b[::4, ::4]) for a, b in combinations(faces.values(), 2)) > 0.02


@pytest.mark.parametrize(
    ("name", "full_bleed"), [("comic", False), ("bandits", True), ("museum", True), ("harbour", True)]
)
def test_an_unseen_octagonal_deck_has_a_different_picture_for_every_card(name, full_bleed):
    faces = OCTAGON_DECKS[name]()
    assert_octagons(faces)
    assert min(differing_share(a[::4, ::4], b[::4, ::4]) for a, b in combinations(faces.values(), 2)) > 0.02
    assert {face[1, 70:130, :3].min() < 200 for face in faces.values()} == {full_bleed}


def test_the_poster_deck_has_no_white_and_the_neon_deck_is_dark():
    assert max(face.min(axis=2).max() for face in UNSEEN_DECKS["poster"]().values()) < 140
    assert max(np.median(face) for face in UNSEEN_DECKS["neon"]().values()) < 50
