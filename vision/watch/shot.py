"""A frame at the sizes we work on, and how it lies on the map.

The *map* is the first picture of the table, shrunk to MAP_PX on its long side. Everything the watcher remembers is
kept in map pixels, so a bumped camera changes one matrix and nothing else.
"""

from functools import lru_cache

import cv2
import numpy as np

from vision.observations import Point
from vision.types import Array, Image

# An arm is some 25 px wide at this size, and a whole frame's work takes about two milliseconds.
MAP_PX = 320
# Close-ups have this many pixels to one of the map, enough to keep the glints of a clear diamond.
CLOSE_UP_ZOOM = 2

UNMOVED = np.eye(3)


class Shot:
    """One frame. `pose` takes map pixels to pixels of `small`."""

    def __init__(self, t: float, image: Image, pose: Array = UNMOVED) -> None:
        self.t = t
        self.image = image
        self.pose = pose
        height, width = image.shape[:2]
        self.scale = max(width, height) / MAP_PX
        self.map_size = (max(8, round(width / self.scale)), max(8, round(height / self.scale)))
        self._fine = _shrink(image, (self.map_size[0] * CLOSE_UP_ZOOM, self.map_size[1] * CLOSE_UP_ZOOM))
        # The blur makes a picture that was shifted by half a pixel look like one that was not.
        self.small: Image = cv2.GaussianBlur(_shrink(self._fine, self.map_size), (3, 3), 0)

    def on_map(self) -> Image:
        """The small picture, moved to where the map has it."""
        return self.small if self.pose is UNMOVED else _warp(self.small, self.pose, self.map_size)

    def close_up(self, corner: tuple[int, int], side_px: int) -> Image:
        """The square of the map with this top left corner, enlarged by CLOSE_UP_ZOOM."""
        shift = np.array([[1, 0, corner[0]], [0, 1, corner[1]], [0, 0, 1.0]])
        side = side_px * CLOSE_UP_ZOOM
        patch = _warp(self._fine, _zoom(CLOSE_UP_ZOOM) @ self.pose @ shift @ _zoom(1 / CLOSE_UP_ZOOM), (side, side))
        return cv2.GaussianBlur(patch, (3, 3), 0)

    def to_frame(self, points: Array) -> Array:
        return _carry(points, self._map_to_frame)

    def reported(self, points: Array | Point) -> tuple[Point, ...]:
        """Points of the map as an observation gives them."""
        return tuple((x, y) for x, y in self.to_frame(np.asarray(points)).astype(float).round(1).tolist())

    def to_map(self, points: Array) -> Array:
        return _carry(points, np.linalg.inv(self._map_to_frame))

    @property
    def _map_to_frame(self) -> Array:
        return np.asarray(_zoom(self.scale) @ self.pose)


@lru_cache(maxsize=4)
def _zoom(factor: float) -> Array:
    """Enlarges coordinates that count from the centre of the first pixel."""
    shift = (factor - 1) / 2
    return np.array([[factor, 0, shift], [0, factor, shift], [0, 0, 1]])


def _carry(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(1, -1, 2), matrix).reshape(-1, 2)


def _warp(image: Image, to_source: Array, size: tuple[int, int]) -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _shrink(image: Image, size: tuple[int, int]) -> Image:
    # OpenCV averages areas quickly only when it halves.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return image if image.shape[1::-1] == size else cv2.resize(image, size)
