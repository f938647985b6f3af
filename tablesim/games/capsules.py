"""Draws rounded bodies, and their shadows, from capsules: sticks with round ends, placed in the room."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from tablesim.games.appearance import Bgr
from tablesim.games.layout import HEIGHT
from tablesim.games.projection import Projection, shadows_of
from tablesim.games.sprite import FrameRegion, Rendering
from tablesim.types import Array

Point3 = tuple[float, float, float]

_SHADING = ((1.0, 0.72), (0.8, 0.88), (0.5, 1.0))
"""Each capsule is drawn three times, each narrower and brighter than the last, and so looks round."""
_SUBPIXEL_BITS = 3


class Capsule(NamedTuple):
    start: Point3
    end: Point3
    radius: float
    bgr: Bgr


class Body(NamedTuple):
    """Later capsules cover earlier ones, but a run of one colour merges into one form. Lengths are in table units."""

    capsules: Sequence[Capsule]
    shadow: float = 0.38
    """The share of the light that its shadow takes away."""
    penumbra: float = 16.0
    visible: bool = True
    """Otherwise only its shadow is."""
    detail: float = 2.0
    """The size of the pixels that it is drawn with. People are out of focus and moving, so these can be coarse."""

    def render(
        self, projection: Projection, frame_shape: tuple[int, ...], light: Array, smear_px: tuple[int, int] = (0, 0)
    ) -> Rendering | None:
        """None when neither it nor its shadow is in the picture."""
        px_per_unit = frame_shape[0] / HEIGHT
        step_px = max(1, round(self.detail * px_per_unit))
        rows = np.array([(*start, *end, radius, *bgr) for start, end, radius, bgr in self.capsules])
        ends, count = rows[:, :6].reshape(-1, 3), len(rows)
        pixels, scales = projection.project(np.concatenate([ends, shadows_of(ends)]))
        sticks, radii_px = pixels.reshape(-1, 2, 2), np.tile(rows[:, 6], 2) * scales.reshape(-1, 2).mean(1)
        penumbra_px = self.penumbra * px_per_unit
        reach_px = radii_px[:, None] + max(penumbra_px * bool(self.shadow), *smear_px) / 2 + step_px
        low, high = sticks.min(1) - reach_px, sticks.max(1) + reach_px
        wanted = np.repeat([self.visible, self.shadow > 0], count)
        wanted &= (high > 0).all(1) & (low < frame_shape[1::-1]).all(1)
        region = wanted.any() and FrameRegion.round_points(
            low[wanted].min(0), high[wanted].max(0), frame_shape, step_px
        )
        if not region:
            return None
        lines = ((sticks - (region.left, region.top)) * (2**_SUBPIXEL_BITS / step_px)).astype(int).tolist()
        widths, drawn = (2 * radii_px / step_px).tolist(), np.flatnonzero(wanted).tolist()
        shadow: Array = np.zeros((region.height // step_px, region.width // step_px), np.uint8)
        for index in drawn:
            if index >= count:
                _stroke(shadow, lines[index], widths[index], [255 * self.shadow])
        layer: Array = np.zeros((*shadow.shape, 4), np.uint8)
        cv2.insertChannel(cv2.blur(shadow, (round(penumbra_px / step_px) | 1,) * 2), layer, 3)
        for bgr, run in groupby((index for index in drawn if index < count), lambda index: self.capsules[index].bgr):
            merging, (blue, green, red) = list(run), (light * bgr).tolist()
            for narrowing, shade in _SHADING:
                for index in merging:
                    _stroke(
                        layer, lines[index], widths[index] * narrowing, [blue * shade, green * shade, red * shade, 255]
                    )
        return Rendering(region, cv2.blur(layer, (max(2, smear_px[0] // step_px), max(2, smear_px[1] // step_px))))


def _stroke(layer: Array, line: list[list[int]], width_px: float, colour: list[float]) -> None:
    cv2.line(layer, line[0], line[1], colour, max(1, round(width_px)), cv2.LINE_8, _SUBPIXEL_BITS)
