"""A frame at the sizes that we work on, and how it lies on the map.

The *map* is the first picture of the table, shrunk. Everything is remembered in its pixels, so a camera that moves
changes one matrix, and a cloth that slides one coarse field. The map is not itself top-down: a better estimate of
the plane would then spoil all that had been learned.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.observations import Point
from vision.perspective import carried, shift
from vision.scene.masks import Box
from vision.scene.slide import Slide
from vision.sources.frame import Frame
from vision.types import Array, Image

# A close-up has this many pixels to one of the map: enough for a die, and for a clear diamond's glints.
CLOSE_UP_ZOOM = 2
UNMOVED = np.eye(3)


@dataclass(frozen=True, eq=False)
class SteadiedFrame:
    """`pose` takes pixels of the map to those of `small`, after any `slide` of the cloth."""

    source: Frame
    fine: Image
    small: Image
    pose: Array
    slide: Slide | None = None

    @classmethod
    def of(cls, frame: Frame, map_px: int) -> "SteadiedFrame":
        width, height = frame.size_px
        size = [max(16, round(side * map_px / max(width, height))) for side in (width, height)]
        fine = _shrunk(frame.overview, (size[0] * CLOSE_UP_ZOOM, size[1] * CLOSE_UP_ZOOM))
        # The blur makes a picture that was shifted by half a pixel look like one that was not.
        return cls(frame, fine, cv2.GaussianBlur(_shrunk(fine, (size[0], size[1])), (3, 3), 0), UNMOVED)

    def at(self, pose: Array, slide: Slide | None = None) -> "SteadiedFrame":
        return replace(self, pose=pose, slide=slide)

    def near(self, point: Array) -> "SteadiedFrame":
        """With a pose that holds only round this point of the map, and allows for the slide there."""
        return self.at(self.pose @ shift(*self.slide.at(point)[0])) if self.slide else self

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
        return self.at(self.pose).pointed(((0, 0), (1, 0), (1, 1), (0, 1)))

    @property
    def border(self) -> Array:
        """Of the picture, on the map. A slide bends its sides."""
        sides = np.linspace(self.corners, np.roll(self.corners, -1, 0), 16, endpoint=False, axis=1).reshape(-1, 2)
        return sides - self.slide.at(sides) if self.slide else sides

    def on_map(self) -> Image:
        return laid_on_map(self.small, self.pose, self.slide)

    def close_up(self, box: Box) -> Image:
        """A part of the map, enlarged by CLOSE_UP_ZOOM."""
        rows, columns = (slice(side.start * CLOSE_UP_ZOOM, side.stop * CLOSE_UP_ZOOM) for side in box)
        return cv2.GaussianBlur(self._fine_part(rows, columns), (3, 3), 0)

    def _fine_part(self, rows: slice, columns: slice) -> Image:
        if self.pose is UNMOVED and not self.slide:
            return self.fine[rows, columns]
        pose = zoom(CLOSE_UP_ZOOM) @ self.pose @ zoom(1 / CLOSE_UP_ZOOM)
        if self.slide:
            return self.slide.undone(self.fine, CLOSE_UP_ZOOM, pose, (rows, columns))
        size = [side.stop - side.start for side in (columns, rows)]
        return resampled(self.fine, pose @ shift(columns.start, rows.start), size)

    def reported(self, points: Array) -> tuple[Point, ...]:
        """Points of the map as an observation gives them."""
        points = points + self.slide.at(points) if self.slide else points
        return tuple(map(tuple, carried(points, self.map_to_frame).round(1).tolist()))

    def to_map(self, pixels: Array) -> Array:
        points = carried(pixels, np.linalg.inv(self.map_to_frame))
        return points - self.slide.at(points) if self.slide else points

    def pointed(self, fractions: "Point | tuple[Point, ...]") -> Array:
        """Where points that a person gave, in fractions of the picture, are on the map."""
        return self.to_map(np.multiply(fractions, self.size_px))


def zoom(factor: float) -> Array:
    """Enlarges coordinates that count from the centre of the first pixel."""
    offset = (factor - 1) / 2
    return np.array([[factor, 0, offset], [0, factor, offset], [0, 0, 1]])


def laid_on_map(image: Image, pose: Array, slide: Slide | None) -> Image:
    """Of a picture that has the map's size."""
    if slide:
        return slide.undone(image, pose=pose)
    return image if pose is UNMOVED else resampled(image, pose, image.shape[1::-1])


def resampled(image: Image, to_source: Array, size: "tuple[int, ...] | list[int]") -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_source, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _shrunk(image: Image, size: tuple[int, int]) -> Image:
    # OpenCV averages areas quickly only when it halves.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        height, width = image.shape[0] // 2, image.shape[1] // 2
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
    return image if image.shape[1::-1] == size else cv2.resize(image, size)
