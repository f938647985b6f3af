"""Whose side of the table a direction is."""

import cmath
import math

import numpy as np
import pytest

from vision.scene import SceneModel, SceneSettings
from vision.scene.seats import Seating, even_seats
from vision.scene.steadied import SteadiedFrame
from vision.sources import Frame


def seating(seats, size_px=(320, 180)):
    settings = SceneSettings()
    scene = SceneModel(settings).see(0.0, SteadiedFrame.of(Frame(0, np.zeros((*size_px[::-1], 3), np.uint8)), 320))
    return Seating(seats, np.array(size_px) / 2, scene, settings)


def clockwise(degrees):
    return cmath.rect(7, math.radians(90 + degrees))


def test_seats_go_clockwise_from_the_bottom_edge_and_the_other_way_in_a_mirror():
    assert even_seats(4) == ((0.5, 1.0), (0.0, 0.5), (0.5, 0.0), (1.0, 0.5))
    assert seating(even_seats(4, mirrored=True)).owner(clockwise(90)) == 3


@pytest.mark.parametrize("size_px", [(320, 180), (320, 240), (180, 320)])
def test_default_seats_are_at_even_angles_whatever_the_picture_s_shape(size_px):
    six = seating(even_seats(6), size_px)
    assert [six.owner(clockwise(degrees)) for degrees in (0, 60, 120, 30)] == [0, 1, 2, None]


def test_placed_seats_are_taken_as_they_are():
    two = seating([(0.2, 1.0), (0.8, 1.0)])
    assert [two.owner(clockwise(degrees)) for degrees in (45, -45, 0)] == [0, 1, None]
