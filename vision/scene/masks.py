"""Small tools for boolean pictures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.types import Array

Box = tuple[slice, slice]
"""Rows and columns, to index a picture with."""


@dataclass(frozen=True, eq=False)
class Region:
    """A connected part of a mask, with its holes filled. `mask` covers only `box`."""

    box: Box
    mask: Array
    contour: Array

    @classmethod
    def inside(cls, polygon: Array, shape: tuple[int, ...], margin_px: int = 0) -> "Region":
        """What a polygon encloses, in a box with a margin round it."""
        contour = (polygon if polygon.dtype == np.int32 else np.rint(polygon).astype(np.int32)).reshape(-1, 2)
        x, y, width, height = cv2.boundingRect(contour)
        box = padded((slice(y, y + height), slice(x, x + width)), margin_px, shape)
        mask = np.zeros((box[0].stop - box[0].start, box[1].stop - box[1].start), np.uint8)
        cv2.fillPoly(mask, [contour], 1, offset=(-box[1].start, -box[0].start))
        return cls(box, mask.view(bool), contour)

    @cached_property
    def area_px2(self) -> int:
        return int(np.count_nonzero(self.mask))

    @cached_property
    def centre(self) -> Array:
        """Of its box."""
        x, y, width, height = cv2.boundingRect(self.contour)
        return np.array([x + (width - 1) / 2, y + (height - 1) / 2])

    @cached_property
    def solidity(self) -> float:
        """How much of its convex hull it fills."""
        return cv2.contourArea(self.contour) / max(1.0, cv2.contourArea(cv2.convexHull(self.contour)))

    @property
    def origin(self) -> tuple[int, int]:
        return self.box[1].start, self.box[0].start

    def of(self, picture: Array) -> Array:
        """The picture's values in this region."""
        return np.asarray(picture[self.box][self.mask])

    def share(self, mask: Array) -> float:
        return share(mask[self.box], self.mask)


def regions(mask: Array, least_px2: float = 0, margin_px: int = 0) -> list[Region]:
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [Region.inside(each, mask.shape, margin_px) for each in contours if cv2.contourArea(each) >= least_px2]


def union(parts: Iterable[Region], shape: tuple[int, ...]) -> Array:
    whole = np.zeros(shape, bool)
    for part in parts:
        whole[part.box] |= part.mask
    return whole


def share(mask: Array, among: Array) -> float:
    """How much of `among` is in `mask`; 0 if it is empty."""
    return int(np.count_nonzero(mask & among)) / max(1, int(np.count_nonzero(among)))


def box_of(mask: Array) -> Box:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return slice(y, y + height), slice(x, x + width)


def padded(box: Box, margin_px: int, shape: tuple[int, ...]) -> Box:
    """Never empty, and never beyond the picture."""
    (rows, columns), (height, width) = box, shape[:2]
    top, left = min(max(0, rows.start - margin_px), height - 1), min(max(0, columns.start - margin_px), width - 1)
    bottom, right = min(height, rows.stop + margin_px), min(width, columns.stop + margin_px)
    return slice(top, max(top + 1, bottom)), slice(left, max(left + 1, right))


def within(box: Box, outer: Box) -> Box:
    """Where a box lies in a larger one."""
    rows, columns = (slice(own.start - its.start, own.stop - its.start) for own, its in zip(box, outer, strict=True))
    return rows, columns


def enlarged(mask: Array, factor: int) -> Array:
    return mask.repeat(factor, 1).repeat(factor, 0)


def grown(mask: Array, radius_px: float) -> Array:
    return cv2.dilate(mask.view(np.uint8), _square(round(radius_px))).view(bool)


def shrunk(mask: Array, radius_px: float) -> Array:
    return cv2.erode(mask.view(np.uint8), _square(round(radius_px))).view(bool)


def closed(mask: Array, radius_px: float) -> Array:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _square(round(radius_px))).view(bool)


def local_range(plane: Array, radius_px: int = 1) -> Array:
    """The highest value round each pixel, less the lowest."""
    return cv2.morphologyEx(plane, cv2.MORPH_GRADIENT, _square(radius_px))


@cache
def _square(radius_px: int) -> Array:
    return np.ones((2 * radius_px + 1,) * 2, np.uint8)
