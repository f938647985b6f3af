"""How far each part of the table has slid from its place on the map."""

from functools import cache

import cv2
import numpy as np

from vision.scene.masks import Box
from vision.types import Array

TILE_PX = 8


class Slide:
    """`shifts` holds an x and a y for each whole tile of the map, in the map's pixels."""

    def __init__(self, shifts: Array) -> None:
        self.shifts = shifts
        self._places: dict[float, Array] = {}

    @property
    def farthest_px(self) -> float:
        return float(np.linalg.norm(self.shifts, axis=-1).max())

    def at(self, points: Array) -> Array:
        """The shifts of these points of the map."""
        places = (np.reshape(points, (1, -1, 2)) + 0.5) / TILE_PX - 0.5
        return _sampled(self.shifts, places.astype(np.float32)).reshape(-1, 2)

    def after(self, earlier: "Slide | None") -> "Slide":
        return Slide(earlier.shifts + self.shifts) if earlier else self

    def undone(self, picture: Array, zoom: float = 1, pose: Array | None = None, box: Box = np.s_[:, :]) -> Array:
        """A picture of the map at some `zoom`, or a `box` of it, with everything back in its place.

        The `pose` takes its pixels to where the camera's motion has moved them.
        """
        if zoom not in self._places:
            flow = cv2.resize(self.shifts * zoom, None, fx=TILE_PX * zoom, fy=TILE_PX * zoom)
            below, beside = np.subtract(picture.shape[:2], flow.shape[:2]).tolist()
            flow = cv2.copyMakeBorder(flow, 0, below, 0, beside, cv2.BORDER_REPLICATE)
            self._places[zoom] = flow + _grid(*flow.shape[:2])
        places = self._places[zoom][box]
        return _sampled(picture, places if pose is None else cv2.perspectiveTransform(places, pose))


def tiles_of(plane: Array, side_px: int = TILE_PX) -> Array:
    """The mean of each whole tile. Its side is a power of two."""
    rows, columns = (side // side_px for side in plane.shape)
    plane = plane[: rows * side_px, : columns * side_px]
    while len(plane) > rows:  # OpenCV averages areas quickly only when it halves.
        plane = cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return plane


@cache
def _grid(height: int, width: int) -> Array:
    return np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))


def _sampled(picture: Array, places: Array) -> Array:
    across, down = cv2.split(places)
    return cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
