"""The pictures of cards that the page shows and a deck is taught with."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from rules.shapes import Shape
from vision.cards import crop
from vision.watch.views import CardViews


@dataclass(eq=False)
class Track:
    id: int | None


def card(level, shape=Shape.RECTANGLE):
    return crop.shaped(cv2.circle(np.full((240, 160, 3), level, np.uint8), (80, 120), 40, (30, 40, 200), -1), shape)


@pytest.mark.parametrize("shape", Shape)
def test_a_card_comes_back_with_its_shape_and_its_colours(shape):
    views, track = CardViews(2), Track(7)
    views.follow([track], {track: card(230, shape)})
    assert crop.shape_of(views.of(7)) is shape
    assert np.abs(views.of(7).astype(int) - card(230, shape)).mean() < 1


def test_a_picture_waits_for_its_cards_id_and_the_oldest_are_dropped():
    views, tracks = CardViews(2), [Track(None) for _ in range(3)]
    views.follow(tracks, {track: card(100 + 50 * at) for at, track in enumerate(tracks)})
    assert views.of(0) is None
    for at, track in enumerate(tracks):
        track.id = at
        views.follow(tracks, {})
    assert views.of(0) is None
    assert [views.of(at)[0, 0, 0] for at in (1, 2)] == [150, 200]
