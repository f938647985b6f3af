"""Keep people's faces out of the evidence, by painting over whatever is outside the play area."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.observations import Observation, Point
from vision.sources import Frame
from vision.types import Array, Image


def play_area(observations: Sequence[Observation], t: float, drawn: Sequence[Point]) -> tuple[Point, ...]:
    """In fractions of the picture: the area that was watched nearest to this time, or else the one that was `drawn`."""
    known = [seen for seen in observations if seen.play_area and all(seen.size_px)]
    if not known:
        return tuple(drawn)
    nearest = min(known, key=lambda seen: abs(seen.t - t))
    width, height = nearest.size_px
    return tuple((round(float(x) / width, 4), round(float(y) / height, 4)) for x, y in nearest.play_area)


class Blanker:
    """Paints the frames of one clip. The paint is the table's colour, so a second look finds the light unchanged."""

    def __init__(self, area: Sequence[Point], first: Image) -> None:
        self._area, self._first = area, first

    @property
    def hides_anything(self) -> bool:
        return bool(self._area) and not self._inside.all()

    def __call__(self, frame: Frame) -> Frame:
        height, width = self._inside.shape
        image = frame.image if frame.image.shape[:2] == (height, width) else cv2.resize(frame.image, (width, height))
        return Frame(frame.t, np.asarray(cv2.copyTo(image, self._inside, self._paint.copy())))

    @cached_property
    def _inside(self) -> Array:
        inside = np.zeros(self._first.shape[:2], np.uint8)
        cv2.fillPoly(inside, [np.rint(np.multiply(self._area, inside.shape[::-1])).astype(np.int32)], 1)
        return inside

    @cached_property
    def _paint(self) -> Image:
        return np.full_like(self._first, np.rint(cv2.mean(self._first, self._inside)[:3]))
