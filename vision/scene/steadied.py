"""A frame at the sizes that we work on, and how it lies on the map.

The *map* is the first picture of the table, shrunk. Everything is remembered in its pixels, so a camera that moves
changes one matrix and nothing else. The map is not itself top-down: a better estimate of the plane would then spoil
all that had been learned.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.observations import Point
from vision.perspective import carried, shift
from vision.scene.masks import Box
from vision.sources.frame import Frame
from vision.types import Array, Image

# A close-up has this many pixels to one of the map: enough for a die, and for a clear diamond's glints.
CLOSE_UP_ZOOM = 2
UNMOVED = np.eye(3)


@dataclass(frozen=True, eq=False)
class SteadiedFrame:
    """`pose` takes pixels of the map to those of `small`."""

    source: Frame
    fine: Image
    small: Image
    pose: Array

    @classmethod
    def of(cls, frame: Frame, map_px: int) -> "SteadiedFrame":
        width, height = frame.size_px
        size = [max(16, round(side * map_px / max(width, height))) for side in (width, height)]
        fine = _shrunk(frame.overview, (size[0] * CLOSE_UP_ZOOM, size[1] * CLOSE_UP_ZOOM))
        # The blur makes a picture that was shifted by half a pixel look like one that was not.
        return cls(frame, fine, cv2.GaussianBlur(_shrunk(fine, (size[0], size[1])), (3, 3), 0), UNMOVED)

    def at(self, pose: Array) -> "SteadiedFrame":
        return replace(self, pose=pose)

    def as_overview(self) -> "SteadiedFrame":
        """As if the source had no more pixels than its overview."""
        return replace(self, source=Frame(self.source.t, self.source.overview))

    @property
    def size_px(self) -> tuple[int, int]:
        return self.source.size_px

    @property
    def scale(self) -> float:
        """Pixels of the frame to one of the map."""
        return float(max(self.size_px) / max(self.small.shape[:2]))

    @cached_property
    def map_to_frame(self) -> Array:
        return np.asarray(zoom(self.scale) @ self.pose)

    @cached_property
    def corners(self) -> Array:
        """Of the picture, on the map."""
        return self.pointed(((0, 0), (1, 0), (1, 1), (0, 1)))

    def on_map(self) -> Image:
        return self.small if self.pose is UNMOVED else resampled(self.small, self.pose, self.small.shape[1::-1])

    def close_up(self, box: Box) -> Image:
        """A part of the map, enlarged by CLOSE_UP_ZOOM."""
        rows, columns = box
        if self.pose is UNMOVED:
            part = self.fine[*(slice(side.start * CLOSE_UP_ZOOM, side.stop * CLOSE_UP_ZOOM) for side in box)]
            return cv2.GaussianBlur(part, (3, 3), 0)
        to_fine = zoom(CLOSE_UP_ZOOM) @ self.pose @ shift(columns.start, rows.start) @ zoom(1 / CLOSE_UP_ZOOM)
        size = [(side.stop - side.start) * CLOSE_UP_ZOOM for side in (columns, rows)]
        return cv2.GaussianBlur(resampled(self.fine, to_fine, size), (3, 3), 0)

    def reported(self, points: Array) -> tuple[Point, ...]:
        """Points of the map as an observation gives them."""
        return tuple(map(tuple, carried(points, self.map_to_frame).round(1).tolist()))

    def to_map(self, pixels: Array) -> Array:
        return carried(pixels, np.linalg.inv(self.map_to_frame))

    def pointed(self, fractions: "Point | tuple[Point, ...]") -> Array:
        """Where points that a person gave, in fractions of the picture, are on the map."""
        return self.to_map(np.multiply(fractions, self.size_px))


def zoom(factor: float) -> Array:
    """Enlarges coordinates that count from the centre of the first pixel."""
    offset = (factor - 1) / 2
    return np.array([[factor, 0, offset], [0, factor, offset], [0, 0, 1]])


def resampled(image: Image, to_source: Array, size: "tuple[int, ...] | list[int]") -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _shrunk(image: Image, size: tuple[int, int]) -> Image:
    # OpenCV averages areas quickly only when it halves.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return image if image.shape[1::-1] == size else cv2.resize(image, size)
