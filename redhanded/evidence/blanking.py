"""Keep people's faces out of the evidence, by painting over whatever is outside the play area."""

from collections.abc import Sequence

import cv2
import numpy as np

from redhanded.evidence.planes import Planes, even, size_of
from vision.observations import Observation, Point
from vision.types import Image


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
        width, height = self._size_px = even(size_of(first))
        inside = np.zeros((height, width), np.uint8)
        cv2.fillPoly(inside, [np.rint(np.multiply(area, self._size_px)).astype(np.int32)], 1)
        self.hides_anything = not inside.all()
        paint = np.full((2, 2, 3), np.rint(cv2.mean(first[:height, :width], inside)[:3]), np.uint8)
        brightness, *colours = Planes.of_image(0, paint).data.ravel()[3:]
        halved = inside[::2, ::2].ravel()
        self._inside = np.concatenate([inside.ravel(), halved, halved]).reshape(-1, width)
        self._canvas = np.repeat([brightness, *colours], [inside.size, halved.size, halved.size]).reshape(-1, width)

    def __call__(self, planes: Planes) -> Planes:
        """The answer holds until the next one."""
        return Planes(planes.t, cv2.copyTo(planes.at_size(self._size_px).data, self._inside, self._canvas))
