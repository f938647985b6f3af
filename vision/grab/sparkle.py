"""A diamond's facets catch the light and lose it, as people move and the table trembles. That is no touch."""

import math

import numpy as np

from vision.grab.settings import GrabSettings
from vision.scene import masks
from vision.scene.tones import BLACK, median
from vision.types import Array

# In tones: how much brighter a glint is than the table, and than the diamond was there.
_BRIGHTER = 0.12
# In tones. Even blurred, the heart of a glint is this bright in all three colours.
_DAZZLING = math.log(235 + BLACK)
# In a close-up: what a glint's bloom reaches.
_BLOOM_PX = 2
# As shares of a place.
_MUCH, _MOST = 0.25, 0.8


def only_glints(now: Array, before: Array, changed: Array, radii: Array, settings: GrabSettings) -> bool:
    """Whether it is as it was between the glints that have come. `radii` are distances from its middle."""
    table = _table(radii)
    light = median((now[0] - before[0])[table])
    glints = now[0] > np.maximum(before[0] + light, np.quantile(now[0][table], 0.95)) + _BRIGHTER
    disc = radii <= 1
    between = disc & ~masks.grown(glints, _BLOOM_PX)
    shows = glints[disc].any() and masks.share(between, disc) > _MUCH
    return bool(shows and masks.share(changed, between) < settings.touched_share)


def is_a_glint(brightness: Array, place: Array) -> bool:
    """Whether much of a place dazzles the camera. The `brightness` is with the light left in."""
    return masks.share(brightness > _DAZZLING, place) > _MUCH


def stands_out_as_before(now: Array, before: Array, radii: Array, contrast: float) -> bool:
    """Whether it is unlike the table wherever it was, however its facets are lit."""
    odd_now, odd_before = (_unlike_the_table(tones, radii) > contrast / 3 for tones in (now, before))
    disc = radii <= 1
    return masks.share(odd_before, disc) > _MUCH and masks.share(odd_now, odd_before & disc) > _MOST


def _unlike_the_table(tones: Array, radii: Array) -> Array:
    """How far each pixel is beyond the range of its tones."""
    low, high = np.quantile(tones[:, _table(radii)], (0.05, 0.95), axis=1)[..., None, None]
    return np.asarray(np.maximum(low - tones, tones - high).max(0))


def _table(radii: Array) -> Array:
    return np.asarray((radii > 1.3) & (radii < 2))
