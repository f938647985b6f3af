"""A diamond's facets catch the light and lose it, as people move and the table trembles. That is no touch."""

import numpy as np

from vision.grab.settings import GrabSettings
from vision.scene import masks
from vision.scene.tones import median
from vision.types import Array

# In tones: how much brighter a glint is than the table, and than the diamond was there.
_BRIGHTER = 0.12
# In a close-up: what a glint's bloom reaches.
_BLOOM_PX = 2
# Of the diamond: what has to show between glints, and what has to stand out as it did.
_BETWEEN, _MOST = 0.25, 0.8


def only_glints(now: Array, before: Array, changed: Array, radii: Array, settings: GrabSettings) -> bool:
    """Whether it is as it was between the glints that have come. `radii` are distances from its middle."""
    table = _table(radii)
    light = median((now[0] - before[0])[table])
    glints = now[0] > np.maximum(before[0] + light, np.quantile(now[0][table], 0.95)) + _BRIGHTER
    disc = radii <= 1
    between = disc & ~masks.grown(glints, _BLOOM_PX)
    shows = glints[disc].any() and masks.share(between, disc) > _BETWEEN
    return bool(shows and masks.share(changed, between) < settings.touched_share)


def stands_out_as_before(now: Array, before: Array, radii: Array, contrast: float) -> bool:
    """Whether it is unlike the table wherever it was, however its facets are lit."""
    odd_now, odd_before = (_unlike_the_table(tones, radii) > contrast / 3 for tones in (now, before))
    disc = radii <= 1
    return masks.share(odd_before, disc) > _BETWEEN and masks.share(odd_now, odd_before & disc) > _MOST


def _unlike_the_table(tones: Array, radii: Array) -> Array:
    """How far each pixel is beyond the range of its tones."""
    low, high = np.quantile(tones[:, _table(radii)], (0.05, 0.95), axis=1)[..., None, None]
    return np.asarray(np.maximum(low - tones, tones - high).max(0))


def _table(radii: Array) -> Array:
    return np.asarray((radii > 1.3) & (radii < 2))
