"""Tells the diamond from what it stands on: a coaster, a sticker, a switch or a motif of the cloth; or its shadow."""

import math
from dataclasses import replace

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
# As a share of a place: all but its specks and its fringe.
_ALL = 0.88


def is_blank(spot: Spot, close_up: CloseUp) -> bool:
    """Whether most of a spot lacks the facets that the diamond had."""
    site, own = close_up.site, close_up.site.spot
    if own.is_dim(site.settings) and spot.radius_px > site.settings.like_size * own.radius_px:
        return False  # Only the busiest corner of a clear one was being watched.
    now, before = _steps(close_up.tones, spot, site), _steps(close_up.before, own, site)
    return bool(now.size and before.size and median(now) < _BLANK * median(before))


def is_a_mark(spot: Spot, close_up: CloseUp) -> bool:
    """Whether what stands out there lies within the diamond's place, and has another colour than that had."""
    site, own = close_up.site, close_up.site.spot
    if math.dist(spot.centre, own.centre) + spot.radius_px > 1.1 * own.radius_px:
        return False
    now, before = _own_colour(close_up.tones, spot, site), _own_colour(close_up.before, own, site)
    return replace(spot, colour=now).unlike(before) > 1.5 * site.settings.like_colour


def is_a_shadow(spot: Spot, close_up: CloseUp) -> bool:
    """Whether only that place has darkened, and it has not the diamond's colour: that is being held above it."""
    site, own = close_up.site, close_up.site.spot
    place = site.disc_of(spot) & close_up.came
    if own.is_dim(site.settings) or not place.any():
        return False
    now = close_up.unshaded(place)[:, place]
    change = now - close_up.before[:, place]
    darkened = np.mean(change[0] < -site.settings.faint) > _ALL
    tinted = largest(median(change[1:])) > site.settings.faint - median(change[0]) / 4
    return bool(darkened and not tinted and median(now[0]) < own.colour[0] - site.settings.like_colour)


def has_lost_its_facets(spot: Spot, close_up: CloseUp) -> bool:
    """All over, so that the diamond does not lie on a part of it either."""
    now, before = (_steps(tones, spot, close_up.site) for tones in (close_up.tones, close_up.before))
    return bool(now.size and np.mean(now > 2 * _BLANK * median(before)) < 1 - _ALL)


def part_that_left(close_up: CloseUp) -> Spot | None:
    """The diamond, if its stand was being watched with it."""
    site, own = close_up.site, close_up.site.spot
    for part, spot in close_up.things(close_up.came | close_up.bared, np.zeros(site.plane.places.shape, bool)):
        within = max(math.dist(spot.centre, own.centre), spot.radius_px) < own.radius_px < _WIDEST * spot.radius_px
        plainly = part.share(close_up.bared) > _ALL and not spot.is_dim(site.settings)
        if within and (plainly or has_lost_its_facets(spot, close_up)) and _lies_on_a_stand(part, close_up):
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


def _own_colour(tones: Array, spot: Spot, site: Site) -> Array:
    """Of the half of a spot that is least like the table."""
    disc = tones[:, site.disc_of(spot)]
    oddness = largest(disc - median(tones[:, site.radii > 1])[:, None])
    return np.asarray(median(disc[:, oddness >= median(oddness)]))


def _steps(tones: Array, spot: Spot, site: Site) -> Array:
    """Of the brightness between neighbouring pixels, clear of a spot's own outline."""
    steps = cv2.morphologyEx(tones[0], cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(steps[site.window.distances_px(spot.centre) <= 0.8 * spot.radius_px])
