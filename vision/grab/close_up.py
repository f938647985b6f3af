"""What a close-up of the diamond's patch shows: the diamond itself, or the place that it has left."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, Window
from vision.scene import Scene, masks
from vision.scene.masks import Box, Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import largest, without_shade
from vision.types import Array

# The correlation at which the diamond's pattern is recognised, in another light or at a new place.
_RECOGNISED = 0.75
# In a close-up: what a card's blur and shadow reach.
_CARD_FRINGE_PX = 4


class Site:
    """The table round a spot, as far as a touch can send the diamond. `radii` are its pixels' distances from there."""

    def __init__(self, scene: Scene, spot: Spot, settings: GrabSettings) -> None:
        self.spot, self.settings = spot, settings
        self.plane, self.card_px = scene.plane, scene.plane.card_px(spot.centre)
        self.window = Window(spot.centre, 2 * spot.radius_px + settings.push_reach * self.card_px, scene.shape)
        self.radii = self.window.distances_px(spot.centre) / spot.radius_px

    def disc_of(self, spot: Spot) -> Array:
        return self.window.distances_px(spot.centre) <= spot.radius_px

    def pattern(self, tones: Array, box: Box = np.s_[:, :]) -> Array:
        """At the diamond, the detail that is finer than it, which a shadow leaves as it is. `tones` fill the `box`."""
        reach_px, disc = round(self.spot.radius_px * CLOSE_UP_ZOOM / 3) + 1, self.radii[box] <= 1.2
        part = masks.padded(masks.box_of(disc), reach_px, disc.shape)
        brightness = tones[0][part].copy()
        return np.asarray((brightness - cv2.blur(brightness, (2 * reach_px + 1,) * 2))[disc[part]])

    def length(self, mask: Array) -> float:
        """In card widths."""
        return max(cv2.minAreaRect(cv2.findNonZero(mask.view(np.uint8)))[1]) / CLOSE_UP_ZOOM / self.card_px

    def islands(self, mask: Array) -> Array:
        """The parts of a mask that do not go on out of the site, as an arm does."""
        return masks.union((part for part in _parts(mask) if not self._cut_off(part)), mask.shape)

    def stands_free(self, part: Region) -> bool:
        largest_px2 = self.settings.largest_area * (self.card_px * CLOSE_UP_ZOOM) ** 2
        return not self._cut_off(part) and part.area_px2 < largest_px2

    def speck_px2(self, place: Array) -> float:
        """The least that shows of a clear diamond that has left this place. Less is a speck."""
        return int(np.count_nonzero(place)) / self.settings.like_size**3

    def _cut_off(self, part: Region) -> bool:
        return bool(part.contour.min() == 0 or (part.contour.max(0) == np.array(self.radii.shape[::-1]) - 1).any())


@dataclass(frozen=True, eq=False)
class Vacancy:
    """Something has left the diamond's place. `free` is the share of its border that is in plain view.

    Its `length` is in card widths, and is endless when what left went on out of the site, as an arm does.
    `colour` is that of what left, without the table and the shadow that a disc round it takes in. `contrast` is how
    much the place has changed.
    """

    mask: Array
    free: float
    length: float
    colour: Array
    contrast: float


@dataclass(frozen=True, eq=False)
class CloseUp:
    """A site's `tones` now and `before`, what `came` in between, and what was `bared`.

    What was `unseen` before, under a hand, seems bared too, and that is no news.
    """

    site: Site
    tones: Array
    before: Array
    came: Array
    bared: Array
    unseen: Array

    def still_stands(self) -> bool:
        """Whether the diamond's own pattern is in its place, so that only the light on it has changed."""
        site = self.site
        now, before = site.pattern(self.tones), site.pattern(self.before)
        return bool(site.spot.contrast and now @ before > _RECOGNISED * np.linalg.norm(now) * np.linalg.norm(before))

    def was_there_before(self, spot: Spot) -> bool:
        """Whether a spot goes on beyond the diamond's place, where nothing has changed: it is the cloth."""
        disc = self.site.disc_of(spot)
        beyond, least = disc & (self.site.radii > 1), self.site.settings.touched_share
        if not masks.share(beyond, disc) > least > masks.share(self.came | self.bared, beyond):
            return False
        # The disc round a diamond on its side takes in some bare table, which is unlike the rest of it.
        inner, outer = self.tones[:, disc & ~beyond], self.tones[:, beyond]
        return not inner.size or bool(largest(inner.mean(1) - outer.mean(1)) < spot.contrast)

    def lacks(self, spot: Spot) -> bool:
        """Whether a spot is within the site, and nothing at all has come there. A speck may have left."""
        disc, speck = self.site.disc_of(spot), self.site.settings.touched_share
        return bool(disc.any()) and not self.came[disc].any() and masks.share(self.bared, disc) < speck

    def vacancy(self) -> Vacancy | None:
        """The change at the diamond's place, if it is one that a thing leaves when it is taken away."""
        site, spot = self.site, self.site.spot
        inner, bared = site.radii <= 0.7, self._left_bare()
        if masks.share(bared, inner) < site.settings.hidden_share:
            return None
        # It may only have been jogged.
        seen = None if spot.is_dim(site.settings) else self._recognised()
        if seen and math.dist(self._middle_of(seen), spot.centre) < spot.radius_px / 2:
            return None
        parts = [part for part in _parts(bared) if part.of(inner).any()]
        if not parts:
            return None
        place = masks.union(parts, inner.shape)
        beside = masks.union(masks.regions(self.came & ~place, site.speck_px2(place)), inner.shape) & self.came
        free = masks.share(~masks.grown(beside, 2), masks.grown(place, 1) & ~place)
        length, left = site.length(place) if all(map(site.stands_free, parts)) else math.inf, self.before[:, place]
        change = largest(left - self.tones[:, place])
        return Vacancy(place, free, length, np.average(left, 1, change**2 + 1e-9), float(change.mean()))

    def whole_of(self, vacancy: Vacancy) -> Spot | None:
        """The diamond, if the place that it has left shows that only one facet of it was being watched."""
        site = self.site
        (x, y), _, _ = cv2.minAreaRect(cv2.findNonZero(vacancy.mask.view(np.uint8)))
        radius_px = math.sqrt(np.count_nonzero(vacancy.mask) / math.pi) / CLOSE_UP_ZOOM
        if vacancy.length == math.inf or radius_px < site.settings.like_size * site.spot.radius_px:
            return None
        return replace(site.spot, centre=site.window.on_map(np.array([x, y])), radius_px=radius_px)

    def glimpse(self) -> Array | None:
        """Where the diamond has come to be, though a hand touches it. A busy table has many round patterns."""
        there = self._recognised()
        return self._middle_of(there) if there and self.came[there].mean() > 0.5 else None

    def things(self, mask: Array, cards: Array) -> Iterator[tuple[Region, Spot]]:
        """The parts of a mask that stand free and are no cards, each as it looks or looked."""
        site, settings = self.site, self.site.settings
        on_cards = site.window.enlarged(cards)
        # A card that has been laid since the table was remembered would join whatever is pushed against it.
        laid = masks.union((card for card in _parts(on_cards) if card.share(mask) > settings.hidden_share), mask.shape)
        for part in _parts(mask & site.islands(self.came | self.bared) & ~masks.grown(laid, _CARD_FRINGE_PX)):
            radius_px = math.sqrt(cv2.contourArea(cv2.convexHull(part.contour)) / math.pi) / CLOSE_UP_ZOOM
            sized = radius_px + 0.5 >= settings.radii[0] * site.card_px and site.stands_free(part)
            if sized and part.share(on_cards) <= settings.touched_share:
                now, before = self.unshaded(part.mask, part.box)[:, part.mask], self.before[:, *part.box][:, part.mask]
                colour = (now if part.share(self.came) > 0.5 else before).mean(1)
                contrast = float(largest(now - before).mean())
                yield part, Spot(site.window.on_map(part.centre), radius_px, colour, contrast)

    def unshaded(self, place: Array, box: Box = np.s_[:, :]) -> Array:
        """The tones of a box in the remembered light, to judge by the table round a place in it."""
        around = (self.tones[0][box] - self.before[0][box])[masks.grown(place, 3) & ~place & ~self.came[box]]
        return without_shade(self.tones[:, *box], float(np.median(around)) if len(around) else 0.0)

    def _left_bare(self) -> Array:
        """A mark or a coaster that was under the diamond seems to have come, but lies within the place that it left."""
        bared, shape = self.bared & ~self.unseen, self.bared.shape
        for mark in _parts(self.came):
            if mark.of(self.site.radii).min() < 1 and self.site.stands_free(mark):
                around = masks.grown(masks.union([mark], shape), 1)
                rim = [place.contour for place in _parts(bared) if place.of(around).any()]
                within = [Region.inside(cv2.convexHull(np.vstack(rim)), shape)] if rim else []
                bared[mark.box] |= mark.mask & (mark.share(masks.union(within, shape)) > 2 / 3)
        return np.asarray(bared)

    def _recognised(self) -> Box | None:
        """Where the diamond's pattern shows best, if that is well and in its own colours."""
        x, y, width, height = cv2.boundingRect((self.site.radii <= 1).view(np.uint8))
        if width * height < 2:
            return None
        look = self.before[:, y : y + height, x : x + width]
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(self.tones[0], look[0], cv2.TM_CCOEFF_NORMED))
        there = np.s_[y : y + height, x : x + width]
        unlike = largest((self.tones[1:, *there] - look[1:]).mean((1, 2)))
        return there if fit > _RECOGNISED and unlike < self.site.settings.like_colour else None

    def _middle_of(self, box: Box) -> Array:
        return self.site.window.on_map(np.array([side.start + side.stop for side in box[::-1]]) / 2)


def _parts(mask: Array) -> list[Region]:
    return masks.regions(mask, 4, margin_px=3)
