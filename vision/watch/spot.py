"""Finds a small object on the table, whatever it looks like, in close-ups of the map."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.observations import Point
from vision.types import Array
from vision.watch import masks
from vision.watch.shot import CLOSE_UP_ZOOM
from vision.watch.table import Changes
from vision.watch.tones import squared, to_tones

# From a die under a high camera to an egg under a low one, in map pixels.
RADII_PX = (2.0, 15.0)
# An object stands out from the table by at least this many tones. Clear plastic on white manages twice as much.
FAINTEST = 1.5
# Its edge rises by this share of that in one pixel of a close-up. The edge of a shadow is softer.
CRISP = 0.16
# It fills this much of the circle round it, which the grain of wood and the edges of shadows do not.
COMPACT = 0.42
# A colour is the table's own if this share of the samples have it.
COMMON_SHARE = 0.05


@dataclass(frozen=True)
class Spot:
    """A small object. `strength` is how far its tones are from the table's, on average."""

    centre: Point
    radius_px: float
    strength: float

    def resembles(self, other: "Spot") -> bool:
        """Loosely: a diamond's glints and shadow change with every turn."""
        return 0.55 < self.radius_px / other.radius_px < 1.8 and self.strength > 0.4 * other.strength


class Window:
    """A square of the map, seen close up."""

    def __init__(self, centre: Point, reach_px: float) -> None:
        half = math.ceil(reach_px)
        self._corner = (round(centre[0]) - half, round(centre[1]) - half)
        self._side_px = 2 * half + 1
        side = self._side_px * CLOSE_UP_ZOOM
        self._size = (side, side)
        left, top = self._to_map(np.zeros(2))
        self._enlarge = np.array([[1 / CLOSE_UP_ZOOM, 0, left], [0, 1 / CLOSE_UP_ZOOM, top]])

    def tones(self, changes: Changes) -> Array:
        return to_tones(changes.shot.close_up(self._corner, self._side_px), self._cut(changes.gain))

    def mask(self, on_map: Array) -> Array:
        return self._cut(on_map.view(np.uint8)).view(bool)

    def ring(self, centre: Point, inner_px: float, outer_px: float) -> Array:
        """The pixels between two circles; a disc if the inner one is zero."""
        x, y = (self._to_map(np.arange(self._size[0])[:, None]) - centre).T
        squares = x[None] ** 2 + y[:, None] ** 2
        ring: Array = (squares >= inner_px**2) & (squares <= outer_px**2)
        return ring

    def spots(self, oddness: Array, barred: Array) -> list[Spot]:
        """The compact patches that stand out, clear of what is `barred` and of the window's edge."""
        slope = cv2.magnitude(*(cv2.Sobel(oddness, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
        oddness = cv2.GaussianBlur(oddness, (5, 5), 0)
        barred = ~masks.shrunk(np.pad(~barred, 1), 1)[1:-1, 1:-1]
        found = []
        # A faint object is only whole at a low level; a bold one only parts from its shadow at a high one.
        for level in max(FAINTEST, 2 * float(np.median(oddness))) * np.array([1, 1.6, 2.6, 4.2, 7, 12]):
            for outline in masks.outlines(masks.shrunk(masks.grown(oddness > level, 2), 2)):
                if spot := self._spot(outline, oddness, slope, barred):
                    found.append(spot)
        return found

    def _spot(self, outline: Array, oddness: Array, slope: Array, barred: Array) -> Spot | None:
        if len(outline) < 4 * RADII_PX[0] * CLOSE_UP_ZOOM:
            return None
        hull = cv2.convexHull(outline)[:, 0]
        centre, around = cv2.minEnclosingCircle(hull)
        area = cv2.contourArea(hull)
        radius_px = math.sqrt(area / math.pi) / CLOSE_UP_ZOOM
        if not RADII_PX[0] <= radius_px <= RADII_PX[1] or area < COMPACT * math.pi * around**2:
            return None
        inside = masks.filled(oddness.shape, [hull])
        if (inside & barred).any():
            return None
        rimmed = masks.grown(inside, 2)
        beside = masks.grown(inside, 6) & ~rimmed
        strength = float(oddness[inside].mean() - oddness[beside].mean())
        if strength < FAINTEST or np.quantile(slope[rimmed], 0.85) - np.median(slope[beside]) < CRISP * strength:
            return None
        x, y = self._to_map(np.array(centre))
        return Spot((float(x), float(y)), radius_px, strength)

    def _to_map(self, points: Array) -> Array:
        on_map: Array = (points + 0.5) / CLOSE_UP_ZOOM - 0.5 + self._corner
        return on_map

    def _cut(self, on_map: Array) -> Array:
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(on_map, self._enlarge, self._size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def unlike(tones: Array, earlier: Array, radius_px: float) -> Array:
    """How far each pixel is from an earlier close-up of the same place, shade apart."""
    return np.sqrt(squared(_level(tones - earlier, radius_px)))


def unusual(tones: Array, radius_px: float) -> Array:
    """How far each pixel is from the nearest of the table's own colours, for when the place was never seen empty."""
    flat = _level(tones, radius_px)
    step = max(1, len(flat) // 12)
    samples = flat[::step, ::step].reshape(-1, 3)
    nth_nearest = np.sort(squared(samples[:, None] - samples[None]), axis=1)[:, round(COMMON_SHARE * len(samples))]
    common = samples[nth_nearest <= np.quantile(nth_nearest, 0.85)]
    palette = np.unique(np.round(common / 2) * 2, axis=0)
    pixels = flat.reshape(-1, 3)
    nearest = (squared(palette)[:, None] - 2 * palette @ pixels.T).min(axis=0) + squared(pixels)
    distances: Array = np.sqrt(np.maximum(nearest, 0)).reshape(flat.shape[:2])
    return distances


def _level(tones: Array, radius_px: float) -> Array:
    """Take away whatever is much wider than an object of this radius."""
    cells = max(5, round(len(tones) / (1.2 * radius_px * CLOSE_UP_ZOOM)))
    coarse = cv2.medianBlur(cv2.resize(tones, (cells, cells), interpolation=cv2.INTER_AREA), 5)
    levelled: Array = tones - cv2.resize(coarse, tones.shape[1::-1])
    return levelled
