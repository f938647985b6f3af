"""A tablecloth or a mat that is dragged a little, with all that lies on it. No motion of the camera explains that."""

from functools import partial

import cv2
import numpy as np

from vision.scene import masks
from vision.scene.background import Background
from vision.scene.masks import Region
from vision.scene.settings import SceneSettings
from vision.scene.slide import TILE_PX, Slide, tiles_of
from vision.scene.tones import median
from vision.types import Array

# The size of the map at each step of a fit. The coarsest reaches about six pixels.
_ZOOMS = (0.25, 0.25, 0.25, 0.5, 0.5, 0.5, 1, 1)
# What holds a plain tile where it is. A clear pattern that fits weighs several hundred times as much.
_INERTIA = 0.02
# In tones: the misfit that resampling and compression leave, and the change of light that a tile is allowed.
_LEAST_MISFIT, _LIGHT_STEP = 0.008, 0.05


class Cloth:
    """`slide` is how far it has moved since the map was drawn. It is None until it has."""

    def __init__(self, shape: tuple[int, ...], settings: SceneSettings) -> None:
        self.slide: Slide | None = None
        self._settings = settings
        self._unexplained = np.zeros([side // TILE_PX for side in shape], bool)

    def follow(
        self, brightness: Array, background: Background, inside: Array, area: Array | None, window: float
    ) -> bool:
        """Whether it has slid further. `brightness` is a frame's on the map, with the slide so far undone.

        The cloth is taken to slide alike over a `window` of so many tiles.
        """
        settings, before, table = self._settings, background.tones[0], self._at_tiles(inside)
        if area is not None:  # Behind it people sway, and no cloth lies.
            table = table & masks.union([Region.inside(area / TILE_PX, table.shape)], table.shape)
        detail, old_detail = _detail(brightness), _detail(before)
        misfit, pattern = _strength(detail - old_detail), _strength(old_detail)
        noise = _LEAST_MISFIT + 2 * background.noise * np.exp(-self._at_tiles(before))
        amiss = table & (misfit > noise + settings.misalignment * pattern)
        self._unexplained &= amiss
        # A fit costs as much as the rest of a look, and most tiles that are amiss hold an arm or a new card.
        fresh = amiss & ~self._unexplained
        if not (self._are_enough(fresh) and self._are_enough(fresh & self._kept(brightness - before, detail, pattern))):
            return False
        step = _fitted(brightness, before, table, window)
        left = _strength(step.undone(detail) - old_detail)
        mended, spoilt = amiss & (2 * left < misfit), table & (left > 2 * misfit + noise)
        if not self._is_the_cloth(mended, spoilt):
            self._unexplained = amiss
            return False
        self.slide = self.slide.then(step) if self.slide else step
        self._unexplained[:] = False
        return True

    def _kept(self, change: Array, detail: Array, pattern: Array) -> Array:
        """The tiles that are as bright and as patterned as they were, as a slide leaves them."""
        light = tiles_of(change)
        covered = np.abs(light - median(light.ravel())) > 2 * pattern + _LIGHT_STEP
        as_patterned = np.abs(_strength(detail) - pattern) < self._settings.kept_pattern * pattern
        return np.asarray(as_patterned & ~masks.grown(covered, 1))

    def _is_the_cloth(self, mended: Array, spoilt: Array) -> bool:
        """Whether a slide has put more back in its place than one card or the diamond, and far more than out of it."""
        settings = self._settings
        spread_px = TILE_PX * max(cv2.boundingRect(mended.view(np.uint8))[2:])
        gain = np.count_nonzero(mended) - 2 * np.count_nonzero(spoilt)
        return bool(gain >= settings.fewest_slid and spread_px >= settings.slid_spread * settings.map_px)

    def _are_enough(self, tiles: Array) -> bool:
        return bool(np.count_nonzero(tiles) >= self._settings.fewest_slid)

    def _at_tiles(self, plane: Array) -> Array:
        rows, columns = self._unexplained.shape
        return np.asarray(plane[TILE_PX // 2 :: TILE_PX, TILE_PX // 2 :: TILE_PX][:rows, :columns])


def _fitted(now: Array, before: Array, table: Array, window: float) -> Slide:
    """Lucas and Kanade's method, from coarse to fine and in wide windows."""
    pairs = {1.0: (now, before)}
    for zoom in (0.5, 0.25):
        pairs[zoom] = _halved(pairs[2 * zoom][0]), _halved(pairs[2 * zoom][1])
    details = {zoom: (_detail(one), _detail(other)) for zoom, (one, other) in pairs.items()}
    shifts = np.zeros((*table.shape, 2), np.float32)
    for zoom in _ZOOMS:
        picture, key = details[zoom]
        step = _step(key - Slide(shifts).undone(picture, zoom), key, table, zoom, window)
        shifts = cv2.GaussianBlur(shifts + step.clip(-1 / zoom, 1 / zoom), (3, 3), 0)
    return Slide(shifts)


def _step(error: Array, key: Array, table: Array, zoom: float, window: float) -> Array:
    """The shifts that best explain an error. The worse a tile fits the less it counts, so an arm hardly does."""
    tiles = partial(tiles_of, side_px=round(TILE_PX * zoom))
    side = (1, 1) if zoom == 1 else (3, 3)  # A coarse tile has too few pixels to judge by.
    misfit, pattern = (cv2.blur(tiles(each * each), side) + _LEAST_MISFIT**2 for each in (error, key))
    weight = table / (misfit * (1 + 2 * misfit / pattern))
    across, down = (cv2.Sobel(key, -1, *way, scale=zoom / 8) for way in ((1, 0), (0, 1)))
    products = across * across, across * down, down * down, across * error, down * error
    xx, xy, yy, xe, ye = (cv2.GaussianBlur(tiles(each) * weight, (0, 0), window) for each in products)
    xx, yy = xx + _INERTIA, yy + _INERTIA
    return np.asarray(np.dstack([yy * xe - xy * ye, xx * ye - xy * xe]) / (xx * yy - xy * xy)[..., None])


def _halved(plane: Array) -> Array:
    return tiles_of(cv2.GaussianBlur(plane, (3, 3), 0), 2)


def _detail(brightness: Array) -> Array:
    return np.asarray(brightness - cv2.blur(brightness, (9, 9)))


def _strength(detail: Array) -> Array:
    return tiles_of(np.abs(detail))
