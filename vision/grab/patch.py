"""The diamond's patch: a close-up of the table round it as last seen, and what has changed there since."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, Window
from vision.scene import Scene, masks
from vision.scene.masks import Box, Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import EdgeVote, edges, fading, largest
from vision.types import Array

# Of the contrast across three pixels: what steadying leaves at an edge.
_MISALIGNMENT = 0.25
# In tones. A change of colour beyond the first, or of brightness beyond the second, is no shadow.
_SHADE_TINT, _DEEPEST_SHADE = 0.2, 1.0
# The correlation at which a pattern is recognised: the diamond's at a new place, or the table's under a shade.
_RECOGNISED = 0.75


@dataclass(frozen=True, eq=False)
class Change:
    """A close-up, where it differs from the remembered one, and how deep a shade lies on the diamond's place."""

    tones: Array
    mask: Array
    shade: float


@dataclass(frozen=True, eq=False)
class Vacancy:
    """Something has left the diamond's place. `free` is the share of its border that is in plain view.

    It is `long` when what left went on out of the patch, as an arm does.
    """

    mask: Array
    free: float
    long: bool = False


class Patch:
    """Nothing need be known of what lies beneath the diamond: it has gone when the edges round it have."""

    def __init__(self, scene: Scene, spot: Spot, settings: GrabSettings) -> None:
        self.spot, self._settings = spot, settings
        self._card_px = scene.plane.card_px(spot.centre)
        self._window = Window(spot.centre, 2 * spot.radius_px + settings.push_reach * self._card_px, scene.shape)
        self._core = Window(spot.centre, 1.8 * spot.radius_px + 2, scene.shape)
        self._radii = self._window.distances_px(spot.centre) / spot.radius_px
        self._before = scene.close_up(self._window.box)
        self._allow_for_edges(scene)

    def stirred(self, scene: Scene, since_t: float, *, widely: bool = False) -> bool:
        """Whether anything has moved over the diamond, or `widely` round it, after that time."""
        return bool(scene.background.moved_t[(self._window if widely else self._core).box].max() > since_t)

    def changed_shares(self, scene: Scene) -> tuple[float, float]:
        """How much of the diamond, and of a ring round it, is not as it was. This is all that most frames need."""
        box = self._core.within(self._window)
        # What the diamond's own contrast dwarfs is a glint or a shadow's edge.
        change = self._compare(scene.close_up(self._core.box), box, self.spot.contrast / 5)
        disc, ring = self._radii[box] <= 1, self._radii[box] > 1.5
        # A clear diamond changes few pixels by much, but its pattern of glints is there or it is not.
        faded = 1 - self._likeness(change.tones, box, self._radii[box] <= 1.2) if self.spot.contrast else 0.0
        return max(masks.share(change.mask, disc), faded - self._settings.touched_share / 2), masks.share(
            change.mask, ring
        )

    def change(self, scene: Scene) -> Change:
        return self._compare(scene.close_up(self._window.box), np.s_[:, :], 0.0)

    def still_stands(self, change: Change) -> bool:
        """Whether the diamond's own pattern is in its place, so that only the light on it has changed."""
        now, before = (self._pattern(each[0])[self._radii <= 1.2] for each in (change.tones, self._before))
        return bool(self.spot.contrast and now @ before > _RECOGNISED * np.linalg.norm(now) * np.linalg.norm(before))

    def shows_grain(self, change: Change, vacancy: Vacancy) -> bool:
        """Whether the table's own pattern shows round the place, as it does through a shadow and not through a hand."""
        step_px = self._card_px * CLOSE_UP_ZOOM / 6
        ring = masks.grown(vacancy.mask, 4 * step_px) & ~masks.grown(vacancy.mask, step_px)
        return self._likeness(change.tones, np.s_[:, :], ring) > _RECOGNISED

    def refresh(self, scene: Scene) -> None:
        """Remember anew what is well away from any cover."""
        unsafe = masks.grown(scene.cover | ~scene.still_for(self._settings.patience_s), self._card_px)
        safe = ~self._window.enlarged(unsafe)
        # Shadows are left out: one that was remembered only in part would leave a seam, and that would be an edge.
        tones = scene.close_up(self._window.box)
        shade = self._shade(tones - self._before, self._radii)
        tones[0] -= shade
        np.copyto(self._before, tones, where=safe & (np.abs(shade) < self._settings.shade_tolerance))
        self._allow_for_edges(scene)

    def remember_empty(self, change: Change, vacancy: Vacancy | None) -> None:
        place = (self._radii <= 1.5) if vacancy is None else masks.grown(vacancy.mask, 2)
        np.copyto(self._before, change.tones, where=place)

    def vacancy(self, change: Change) -> Vacancy | None:
        """The change at the diamond's place, if it is one that a thing leaves when it is taken away."""
        settings, inner = self._settings, self._radii <= 0.7
        parts = [part for part in self._parts(change) if part.of(inner).any()]
        place = masks.union(parts, inner.shape)
        if masks.share(place, inner) < settings.hidden_share:
            return None
        beyond = np.zeros_like(place)
        if not all(map(self._stands_free, parts)):
            beyond, place = place & ~masks.shrunk(place, 2) & (self._radii > 1.5), place & (self._radii <= 1.5)
        border = masks.grown(place, 1) & ~place
        free = border & ~masks.union(parts, inner.shape)
        # A thing's contact shadow goes with it, so its own edge lies a little inside the border.
        vote = EdgeVote.along(masks.grown(free, 2) & place, change.tones, self._before)
        if not vote.departure:
            return None
        return Vacancy(place, masks.share(free, border), EdgeVote.along(beyond, change.tones, self._before).departure)

    def newcomer(self, change: Change, cards: Array, *, anything: bool = False) -> Spot | None:
        """The nearest thing like the diamond, or `anything` of its range of sizes, that has come and stands free."""
        settings, on_cards, spots = self._settings, self._window.enlarged(cards), []
        for part in self._parts(change):
            if not self._stands_free(part) or part.share(on_cards) > settings.touched_share:
                continue
            now, before = change.tones[:, *part.box], self._before[:, *part.box]
            radius_px = math.sqrt(cv2.contourArea(cv2.convexHull(part.contour)) / math.pi) / CLOSE_UP_ZOOM
            if radius_px < settings.radii[0] * self._card_px:
                continue
            contrast = float(largest(now - before)[part.mask].mean())
            # Its shadow and the blur are in the change too.
            spot = Spot(self._window.on_map(part.centre), 0.9 * radius_px, now[:, part.mask].mean(1), contrast)
            if anything or spot.resembles(self.spot, settings):
                vote = EdgeVote.along(part.mask & ~masks.shrunk(part.mask, 2), now, before)
                spots += [spot] if vote.arrival else []
        return min(spots, key=lambda spot: math.dist(spot.centre, self.spot.centre), default=None)

    def glimpse(self, change: Change) -> Array | None:
        """Where the diamond is to be seen, though a hand touches it."""
        rows, columns = np.nonzero(self._radii <= 1)
        if len(rows) < 2:
            return None
        own = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        look = self._before[0][own]
        _, fit, _, corner = cv2.minMaxLoc(cv2.matchTemplate(change.tones[0], look, cv2.TM_CCOEFF_NORMED))
        x, y = corner
        there = np.s_[y : y + look.shape[0], x : x + look.shape[1]]
        # A busy table has many round patterns. The diamond is new there, and has its own colours.
        unlike = largest((change.tones[:, *there] - self._before[:, *own]).mean((1, 2)))
        found = fit > _RECOGNISED and change.mask[there].mean() > 0.5 and unlike < self._settings.like_colour
        return self._window.on_map(np.add(corner, np.divide(look.shape[::-1], 2))) if found else None

    def _compare(self, tones: Array, box: Box, lenience: float) -> Change:
        """Each pixel is judged against the light of its own neighbourhood."""
        radii, before = self._radii[box], self._before[:, *box]
        change = tones - before
        shade = self._shade(change, radii)
        change[0] -= shade
        change[1:] -= shade * self._fading[:, *box]
        allowed = self._slack[box] + self._settings.shade_tolerance * np.abs(shade) + lenience
        return Change(tones, largest(change) > allowed, float(np.abs(shade[radii <= 1]).max(initial=0)))

    def _shade(self, change: Array, radii: Array) -> Array:
        """The change of light at each pixel, from the table near it. The diamond has that of the ring round it."""
        outside = radii > 1.25
        table = (outside & (largest(change[1:]) < _SHADE_TINT) & (np.abs(change[0]) < _DEEPEST_SHADE)).astype(
            np.float32
        )
        near, wide = (_local_mean(change[0], table, px) for px in (self._card_px / 4, 1.1 * self.spot.radius_px + 1))
        return np.where(outside, near, wide)

    def _likeness(self, tones: Array, box: Box, where: Array) -> float:
        """How much of the remembered pattern is there: 1 for all of it, in any light, and about 0 for another."""
        now, before = (self._pattern(each[0])[where] for each in (tones, self._before[:, *box]))
        return float(now @ before / (before @ before + 1e-9))

    def _pattern(self, brightness: Array) -> Array:
        side = 2 * round(self.spot.radius_px * CLOSE_UP_ZOOM / 3) + 3
        return np.asarray(brightness - cv2.blur(brightness, (side, side)))

    def _parts(self, change: Change) -> list[Region]:
        # A clear diamond shows only by its facets' edges, which are up to half its radius apart.
        solid = cv2.medianBlur(change.mask.view(np.uint8), 3).view(bool)
        return masks.regions(masks.closed(solid, max(1, self.spot.radius_px * CLOSE_UP_ZOOM / 5)), 4, margin_px=3)

    def _stands_free(self, part: Region) -> bool:
        cut_off = part.contour.min() == 0 or (part.contour.max(0) == np.array(self._radii.shape[::-1]) - 1).any()
        largest_px2 = self._settings.largest_area * (self._card_px * CLOSE_UP_ZOOM) ** 2
        return not cut_off and part.area_px2 < largest_px2

    def _allow_for_edges(self, scene: Scene) -> None:
        # A close-up averages a quarter as many pixels as the map, so it is twice as noisy. Compression adds a level.
        noise = (2 * CLOSE_UP_ZOOM * scene.background.noise + 1) * np.exp(-self._before[0])
        self._fading = fading(self._before)
        least, most = self._settings.tolerance
        own = np.clip(self.spot.contrast / 3, least, most) if self.spot.contrast else most
        self._slack = (
            np.where(self._radii < 1.15, np.float32(own), np.float32(most))
            + _MISALIGNMENT * edges(self._before)
            + noise
        )


def _local_mean(values: Array, weights: Array, radius_px: float) -> Array:
    """Within a radius on the map, and 0 where nothing has weight."""
    size = (2 * round(radius_px * CLOSE_UP_ZOOM * 0.7) + 1,) * 2
    total, weight = (cv2.blur(cv2.blur(each, size), size) for each in (values * weights, weights))
    return np.asarray(total / (weight + 0.01))
