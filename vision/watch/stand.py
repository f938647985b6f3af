"""The diamond where it stands: whether it is in view, and whether it is still there."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.watch import masks
from vision.watch.middle import MIDDLE_PX, Sight
from vision.watch.spot import Spot, Window, unlike, unusual
from vision.watch.tones import squared

# A touch pushes the diamond at most this many radii aside; any farther and it has been taken.
PUSHED_RADII = 3.5
# Shares of the table round the diamond under arms: none to speak of, and little enough for a glimpse of its place.
CLEAR_SHARE, GLIMPSE_SHARE = 0.02, 0.3
# With arms on this much of the table right round it, a hand is over the diamond. One beside it covers under half.
OVERHUNG_SHARE = 0.55


class Stand:
    """How the diamond and its surroundings looked in one `sight`."""

    def __init__(self, sight: Sight, spot: Spot) -> None:
        self.sight, self.spot = sight, spot
        self._nearby = sight.disc(spot.centre, PUSHED_RADII * spot.radius_px)
        self._rim = sight.disc(spot.centre, 2 * spot.radius_px) & ~sight.disc(spot.centre, spot.radius_px)
        self._close = Window(spot.centre, spot.radius_px)
        self._wide = Window(spot.centre, (PUSHED_RADII + 1.5) * spot.radius_px)
        self._disc = self._close.ring(spot.centre, 0, spot.radius_px)
        self._look = self._close.tones(sight.changes)[self._disc]

    def disturbed(self, sight: Sight) -> bool:
        return bool(((sight.arms | sight.changes.moving) & self._nearby).any())

    def at_rest(self, sight: Sight, seconds: float) -> bool:
        return masks.share(sight.changes.still_s < seconds, self._nearby) <= CLEAR_SHARE

    def looks_the_same(self, sight: Sight) -> bool:
        if masks.share(sight.arms, self._rim) > OVERHUNG_SHARE:
            return False  # A hand may have the diamond's own colour.
        change = self._close.tones(sight.changes)[self._disc] - self._look
        shade = float(change[:, 0].mean())
        change[:, 0] -= shade
        # Noise is allowed for, but never so far that a faint diamond could vanish within it.
        noise = 0.35 * math.sqrt(sight.changes.alike)
        allowed = max(0.3 * self.spot.strength, min(noise, 0.55 * self.spot.strength or noise))
        # Deep shade is forgiven only while the diamond's own pattern shows, or a plain hand could pass for it.
        if abs(shade) > allowed:
            allowed = min(allowed, 0.5 * float(self._look[:, 0].std()))
        return bool(np.sqrt(squared(change)).mean() < allowed)

    def in_plain_view(self, sight: Sight, *, glimpse: bool) -> bool:
        """Whether no hand is over the place. With `glimpse`, hands may still be right beside it."""
        centre, radius_px = self.spot.centre, self.spot.radius_px
        # Any hand has to cross the table round the place; on the place itself a stale patch may join an arm.
        crossed = masks.share(sight.arms, self._nearby & ~sight.disc(centre, 1.5 * radius_px))
        if crossed > CLEAR_SHARE and not (glimpse and max(crossed, self._enclosed(sight)) <= GLIMPSE_SHARE):
            return False
        return not sight.arm_within(centre, MIDDLE_PX + radius_px) or self._table_shows(sight)

    def still_there(self, sight: Sight, empty: Sight | None) -> Spot | None:
        """The diamond, if it has only been turned, shaded or pushed a little. `empty` is a view without it."""
        window, spot, radius_px = self._wide, self.spot, self.spot.radius_px
        now, then = window.tones(sight.changes), window.tones(self.sight.changes)
        place = window.ring(spot.centre, 0, radius_px)
        if empty and not window.mask(empty.arms | empty.cards)[place].any():
            without = window.tones(empty.changes)
            odd_now, odd_then = unlike(now, without, radius_px), unlike(then, without, radius_px)
        else:
            odd_now, odd_then = unusual(now, radius_px), unusual(then, radius_px)
        table = float(np.median(odd_now))
        strength = float(odd_then[place].mean()) - table
        changed = unlike(now, then, radius_px)
        moved = [
            other
            for other in window.spots(odd_now, window.mask(sight.cards) & ~place)
            if other.resembles(replace(spot, strength=strength))
            and changed[window.ring(other.centre, 0, other.radius_px)].mean() > 0.3 * strength
        ]
        if moved:
            best = max(moved, key=lambda other: other.strength * other.radius_px)
            return replace(best, radius_px=radius_px) if spot.strength else best
        unchanged = changed[place].mean() < 1.3 * np.median(changed) + 0.3
        return spot if unchanged or odd_now[place].mean() - table > 0.5 * strength + 0.5 else None

    def _enclosed(self, sight: Sight) -> float:
        """How much of the place arms cover or curve round: of a hand like the table, only the shadow may show."""
        parts = masks.outlines(sight.arms & sight.disc(self.spot.centre, MIDDLE_PX))
        hulls = masks.filled(sight.arms.shape, [cv2.convexHull(part) for part in parts])
        return masks.share(hulls, sight.disc(self.spot.centre, self.spot.radius_px))

    def _table_shows(self, sight: Sight) -> bool:
        """A hand of the table's own colour is not seen as an arm, but close up it has neither its tint nor grain."""
        window, radius_px = self._wide, self.spot.radius_px
        around = window.ring(self.spot.centre, 1.5 * radius_px, 2.5 * radius_px) & ~window.mask(sight.arms)
        if not around.any():
            return False
        change = (window.tones(sight.changes) - window.tones(self.sight.changes))[around]
        shade = float(np.median(change[:, 0]))
        change[:, 0] -= shade
        return bool(np.median(squared(change)) < 0.3 * sight.changes.alike + (0.12 * shade) ** 2)
