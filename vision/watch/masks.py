"""Boolean masks of the map, and the few things done to them."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from vision.types import Array


def grown(mask: Array, by_px: int) -> Array:
    return cv2.dilate(mask.view(np.uint8), _square(by_px)).view(bool)


def shrunk(mask: Array, by_px: int) -> Array:
    return cv2.erode(mask.view(np.uint8), _square(by_px)).view(bool)


def outlines(mask: Array) -> list[Array]:
    """The outer outline of each connected part, as rows of x and y."""
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return [contour[:, 0] for contour in contours]


def filled(shape: tuple[int, ...], polygons: Sequence[Array]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.rint(polygon).astype(np.int32)], 1)
    return mask.view(bool)


def disc(shape: tuple[int, ...], centre: Sequence[float], radius_px: float) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    cv2.circle(mask, (round(centre[0]), round(centre[1])), round(radius_px), 1, cv2.FILLED)
    return mask.view(bool)


def share(mask: Array, within: Array) -> float:
    """How much of `within` the mask covers."""
    return int(np.count_nonzero(mask & within)) / max(1, int(np.count_nonzero(within)))


def paint(target: Array, source: Array, where: Array) -> None:
    """Copy the masked pixels, in place."""
    x, y, width, height = cv2.boundingRect(where.view(np.uint8))
    if width:
        box = np.s_[y : y + height, x : x + width]
        cv2.copyTo(source[box], where[box].view(np.uint8), target[box])


@cache
def _square(radius_px: int) -> Array:
    return np.ones((2 * radius_px + 1, 2 * radius_px + 1), np.uint8)
