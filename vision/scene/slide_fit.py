"""The slide that takes the remembered table to a new picture of it."""

from functools import partial

import cv2
import numpy as np

from vision.scene.slide import TILE_PX, Slide, tiles_of
from vision.scene.tones import detail_of
from vision.types import Array

# In tones: what resampling and compression leave.
LEAST_MISFIT = 0.008
# What holds a tile where it is. A clear pattern weighs more than the second if it fits, and less than that if not.
_LOOSE, _FIRM = 0.02, 1.0


class SlideFit:
    """Lucas and Kanade's method, from one plane of brightness to another, over the tiles of the `table`.

    The worse a tile fits the less it counts, so one under an arm hardly does.
    """

    def __init__(self, now: Array, before: Array, table: Array) -> None:
        pairs = {1.0: (now, before)}
        for zoom in (0.5, 0.25):
            pairs[zoom] = _halved(pairs[2 * zoom][0]), _halved(pairs[2 * zoom][1])
        self._details = {zoom: (detail_of(one), detail_of(other)) for zoom, (one, other) in pairs.items()}
        self._table = table

    def rough(self) -> Slide:
        """The coarsest step reaches about six pixels, and the window under a hand."""
        none = Slide(np.zeros((*self._table.shape, 2), np.float32))
        return self._improved(none, (0.25, 0.25, 0.25, 0.5, 0.5, 0.5, 1), 2.8, _LOOSE)

    def fine(self, rough: Slide) -> Slide:
        """Narrow windows go on up to a mat's edge. They also chase an arm's, so they count only where they fit."""
        bold = self._improved(rough, (0.25, 0.25, 0.25, 0.25, 0.5), 1.4, _LOOSE)
        bold = self._improved(bold, (0.5, 0.5, 0.5, 0.5, 0.5, 1), 1.0, _LOOSE)
        before, after = (tiles_of(self._error(slide, 1) ** 2) for slide in (rough, bold))
        fits = (4 * after < before) & (10 * after < tiles_of(self._details[1][1] ** 2))
        trust = np.minimum(1, 3 * cv2.GaussianBlur(fits.astype(np.float32), (0, 0), 1))[..., None]
        return self._improved(Slide(rough.shifts + trust * (bold.shifts - rough.shifts)), (0.5, 1, 1), 1.4, _FIRM)

    def _improved(self, slide: Slide, zooms: tuple[float, ...], window: float, inertia: float) -> Slide:
        """By a step at each of these sizes of the map. The `window` is in tiles."""
        for zoom in zooms:
            xx, xy, yy, xe, ye = (cv2.GaussianBlur(each, (0, 0), window) for each in self._sums(slide, zoom))
            xx, yy = xx + inertia, yy + inertia
            step = np.dstack([yy * xe - xy * ye, xx * ye - xy * xe]) / (xx * yy - xy * xy)[..., None]
            slide = Slide(cv2.GaussianBlur(slide.shifts + step.clip(-1 / zoom, 1 / zoom), (3, 3), window / 3))
        return slide

    def _sums(self, slide: Slide, zoom: float) -> list[Array]:
        """Each tile's part in the normal equations."""
        tiles, key = partial(tiles_of, side_px=round(TILE_PX * zoom)), self._details[zoom][1]
        error = self._error(slide, zoom)
        side = (1, 1) if zoom == 1 else (3, 3)  # A coarse tile has too few pixels to judge by.
        misfit, pattern = (cv2.blur(tiles(each * each), side) + LEAST_MISFIT**2 for each in (error, key))
        weight = self._table / (misfit * (1 + 2 * misfit / pattern))
        across, down = (cv2.Sobel(key, -1, *way, scale=zoom / 8) for way in ((1, 0), (0, 1)))
        products = across * across, across * down, down * down, across * error, down * error
        return [tiles(each) * weight for each in products]

    def _error(self, slide: Slide, zoom: float) -> Array:
        picture, key = self._details[zoom]
        return np.asarray(key - slide.undone(picture, zoom))


def _halved(plane: Array) -> Array:
    return tiles_of(cv2.GaussianBlur(plane, (3, 3), 0), 2)
