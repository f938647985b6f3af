"""A loose tablecloth, which an arm drags along with all that lies on it."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from tablesim.types import Array, Image

_DRAG_S = 0.2
_GRID_PX = 8


class Drag(NamedTuple):
    """From `t` on, the cloth at a `place` slides by `shift`. It slides less the farther away, by a bell of `reach`."""

    t: float
    place: tuple[float, float]
    shift: tuple[float, float]
    reach: float


def slide_at(points: Array, drags: Sequence[Drag], t: float) -> Array:
    """How far the cloth has slid at each of these points of the table."""
    slide = np.zeros_like(points)
    for drag in drags:
        bell = np.exp(-np.sum((points - drag.place) ** 2, -1, keepdims=True) / (2 * drag.reach**2))
        slide += bell * drag.shift * np.interp(t - drag.t, (0, _DRAG_S), (0, 1))
    return slide


def dragged(image: Image, to_picture: Array, drags: Sequence[Drag], t: float) -> Image:
    """A picture of the table with its cloth as it lies by then. Arms bend with it, by less than they move."""
    if all(t <= drag.t for drag in drags):
        return image
    height, width = image.shape[:2]
    grid = (np.dstack(np.meshgrid(range(width // _GRID_PX), range(height // _GRID_PX))) + 0.5) * _GRID_PX
    places = cv2.perspectiveTransform(grid, np.linalg.inv(to_picture))
    back = cv2.perspectiveTransform(places - slide_at(places, drags, t), to_picture) - grid
    across, down = cv2.split(cv2.resize(back.astype(np.float32), (width, height)))
    across += np.arange(width, dtype=np.float32)
    down += np.arange(height, dtype=np.float32)[:, None]
    return cv2.remap(image, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
