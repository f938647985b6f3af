"""Tells the diamond from what it stands on: a coaster, a sticker, a switch or a motif of the cloth."""

import math

import cv2
import numpy as np

from vision.grab.close_up import CloseUp, Site
from vision.grab.spot import Spot
from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.tones import largest, median
from vision.types import Array

# Of the diamond's detail. Tipped over or in a shadow, it keeps more.
_BLANK = 0.25
# How many times as wide as the diamond a stand can be, and still be taken for it.
_WIDEST = 4


def is_blank(spot: Spot, close_up: CloseUp, was: Spot | None = None) -> bool:
    """Whether a spot has none of the facets that the diamond had, or that showed where it `was`."""
    site = close_up.site
    now, before = _steps(close_up.tones, spot, site), _steps(close_up.before, was or site.spot, site)
    return bool(now.size and before.size and median(now) < _BLANK * median(before))


def part_that_left(close_up: CloseUp) -> Spot | None:
    """The diamond, if its stand was being watched with it."""
    site, own = close_up.site, close_up.site.spot
    for part, spot in close_up.things(close_up.came | close_up.bared, np.zeros(site.plane.places.shape, bool)):
        within = max(math.dist(spot.centre, own.centre), spot.radius_px) < own.radius_px < _WIDEST * spot.radius_px
        plainly = part.share(close_up.bared) > 0.5 and not spot.is_dim(site.settings)
        if within and (plainly or is_blank(spot, close_up, was=spot)) and _lies_on_a_stand(part, close_up):
            return spot
    return None


def _lies_on_a_stand(part: Region, close_up: CloseUp) -> bool:
    """Whether what shows all round it is not the table."""
    site, tones = close_up.site, close_up.tones
    table = (site.radii > 1.5) & (site.radii < 2) & ~close_up.came & ~close_up.bared
    if not table.any():
        return False
    odd = largest(tones[:, *part.box] - median(tones[:, table])[:, None, None]) > site.spot.contrast / 2
    return masks.share(odd, masks.grown(part.mask, 1) & ~part.mask) > 2 / 3


def _steps(tones: Array, spot: Spot, site: Site) -> Array:
    """Of the brightness between neighbouring pixels, clear of a spot's own outline."""
    steps = cv2.morphologyEx(tones[0], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(steps[site.window.distances_px(spot.centre) <= 0.8 * spot.radius_px])
