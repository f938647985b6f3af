"""Keep people's faces out of the evidence, by painting over whatever is outside the play area."""

from collections.abc import Sequence

import cv2
import numpy as np

from redhanded.evidence.planes import Planes, even, size_of
from vision.observations import Observation, Point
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

    @classmethod
    def hiding(cls, area: Sequence[Point], first: Image) -> "Blanker | None":
        """All but this area. None if there is no area, or it is the whole picture."""
        if not area:
            return None
        size_px = even(size_of(first))
        inside = np.zeros(size_px[::-1], np.uint8)
        cv2.fillPoly(inside, [np.rint(np.multiply(area, size_px)).astype(np.int32)], 1)
        return None if inside.all() else cls(inside, first)

    def __init__(self, inside: Array, first: Image) -> None:
        width, height = self._size_px = size_of(inside)
        paint = np.full((2, 2, 3), np.rint(cv2.mean(first[:height, :width], inside)[:3]), np.uint8)
        self._paint = Planes.of_image(0, paint).data.ravel()[3:].tolist()
        # As a few outlines, which take neither the memory nor the time that masks of the whole picture would.
        whole, halved = (
            cv2.findContours(1 - each, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0] for each in (inside, inside[::2, ::2])
        )
        self._outside = whole, halved, halved

    def __call__(self, planes: Planes) -> Planes:
        """Paints over the planes that it is given."""
        planes = planes.at_size(self._size_px)
        for plane, outside, level in zip(planes.each, self._outside, self._paint, strict=True):
            cv2.fillPoly(plane, outside, level)
        return planes
