"""What has come into a close-up, and may be the diamond: standing free, or lying against a hand."""

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from vision.grab.close_up import CloseUp, Site, Vacancy
from vision.grab.spot import Spot, core_and_ring
from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.types import Array


def pushed_from(vacancy: Vacancy | None, close_up: CloseUp, cards: Array) -> Spot | None:
    """The nearest thing like the diamond, or whatever lies against its empty place: of a clear one, little may show."""
    site, spots = close_up.site, []
    beside = np.zeros_like(close_up.came) if vacancy is None else masks.grown(vacancy.mask, 2) & ~vacancy.mask
    least_px2 = site.speck_px2(vacancy.mask) if vacancy else 0
    for part, spot in close_up.things(close_up.came, cards):
        against = part.of(beside).any() and part.area_px2 > least_px2
        if (
            (against or _is_alike(part, spot, site, vacancy))
            and _is_solid(spot, close_up)
            and not _is_a_trail(spot, site, vacancy)
        ):
            spots.append(spot)
    return _nearest(spots, site)


def put_down(close_up: CloseUp, cards: Array, left: Vacancy | None, *, anything: bool) -> Spot | None:
    """The nearest thing like the diamond that `left` this place, or `anything` of its range of sizes."""
    things = close_up.things(close_up.came, cards)
    site = close_up.site
    return _nearest((spot for part, spot in things if anything or _is_alike(part, spot, site, left)), site)


def against_a_hand(close_up: CloseUp, cards: Array, hands: Array) -> Spot | None:
    """The diamond, on or beside its place, where one of these `hands` lies close by it or against it.

    It is a disc of its size that has come, with most of its border free, in its own colour and not the hand's.
    """
    site, settings = close_up.site, close_up.site.settings
    hands, close_px = site.window.enlarged(hands), 2 * settings.hand_by * site.card_px
    if not hands[site.radii < 2 + close_px / site.spot.radius_px].any():
        return None
    came = close_up.came & ~site.window.enlarged(cards)
    for spot in _lobes(came, site):
        away_px, foot_px = site.window.distances_px(spot.centre), settings.shadowed * spot.radius_px
        own, near = came & (away_px < spot.radius_px), (away_px > foot_px) & (away_px < foot_px + close_px)
        if masks.share(hands, near & (hands | came)) > 0.5:
            tones = close_up.unshaded(own)
            seen, hand = replace(spot, colour=tones[:, own].mean(1)), tones[:, near & hands].mean(1)
            if seen.resembles(spot, settings) and seen.unlike(hand) > seen.unlike(spot.colour) + settings.like_colour:
                return spot
    return None


def _lobes(mask: Array, site: Site) -> list[Spot]:
    """Discs of a mask that overlap the diamond and have its size, give or take its shadow. The freest comes first."""
    spot, shadowed, freedom = site.spot, site.settings.shadowed, {}
    # The middle of such a disc is within two radii, and its ring within two more.
    near = masks.box_of(site.radii < 2 + 2 * shadowed)
    values, origin = mask[near].astype(np.float32), np.array([near[1].start, near[0].start])
    for scale in (1 / shadowed, 1, shadowed):
        core, ring = core_and_ring(values, scale * spot.radius_px * CLOSE_UP_ZOOM)
        core -= ring
        for part in masks.regions(core > site.settings.free_share[0]):
            _, free, _, middle = cv2.minMaxLoc(core[part.box], part.mask.view(np.uint8))
            freedom[replace(spot, centre=site.window.on_map(origin + part.origin + middle))] = free
    return sorted(filter(spot.overlaps, freedom), key=freedom.__getitem__, reverse=True)


def _nearest(spots: Iterable[Spot], site: Site) -> Spot | None:
    """Measured on the table: in a tilted picture, the site takes in the players behind it."""
    place = site.plane.top_down(site.spot.centre)
    gaps = {spot: abs(site.plane.top_down(spot.centre) - place) for spot in spots}
    most = math.sqrt(2) * (site.settings.push_reach + site.spot.radius_px / site.card_px)
    return min((spot for spot in gaps if gaps[spot] < most), key=gaps.__getitem__, default=None)


def _is_alike(part: Region, spot: Spot, site: Site, left: Vacancy | None) -> bool:
    """In any pose, the diamond has about the size and the shape of the place that it has left."""
    own = site.spot
    if left is None:
        return spot.resembles(own, site.settings)
    # A clear diamond has no colour but the table's.
    looks = [own] if own.is_dim(site.settings) else [own, replace(own, colour=left.colour)]
    if not any(spot.resembles(look, site.settings) for look in looks):
        return False
    like, place = site.settings.like_size, cv2.findNonZero(left.mask.view(np.uint8))
    return part.area_px2 * like**1.5 >= len(place) and _elongation(part.contour) < like * _elongation(place)


def _is_a_trail(spot: Spot, site: Site, left: Vacancy | None) -> bool:
    """A camera that averages its frames leaves a faint ghost of a hand. A plain diamond shows as its place does."""
    if left is None or site.spot.is_dim(site.settings):
        return False
    return spot.contrast * site.settings.like_contrast < left.contrast


def _is_solid(spot: Spot, close_up: CloseUp) -> bool:
    """A plain diamond hides the table under all of it. The edge of a shifted card or mat is only a streak."""
    site = close_up.site
    beyond = site.disc_of(spot) & (site.radii > 1)
    solid = not beyond.any() or masks.share(close_up.came, beyond) >= site.settings.hidden_share
    return solid or site.spot.is_dim(site.settings)


def _elongation(points: Array) -> float:
    sides = np.add(cv2.minAreaRect(points)[1], 1)
    return float(sides.max() / sides.min())
