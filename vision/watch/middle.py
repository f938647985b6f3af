"""Searches the middle of the table for the diamond."""

import math
from dataclasses import dataclass

import numpy as np

from vision.observations import Point
from vision.types import Array
from vision.watch import masks
from vision.watch.spot import RADII_PX, Spot, Window, unlike, unusual
from vision.watch.table import Changes

# The diamond is looked for this far from its home. One that is this close to it counts as being there.
MIDDLE_PX = 50
HOME_PX = 20
# Assumed when a place was pointed out and nothing there stands out.
USUAL_RADIUS_PX = 5.5


@dataclass(frozen=True)
class Sight:
    """A frame, with where its arms and face-up cards are."""

    changes: Changes
    arms: Array
    cards: Array

    @property
    def t(self) -> float:
        return self.changes.t

    def disc(self, centre: Point, radius_px: float) -> Array:
        return masks.disc(self.arms.shape, centre, radius_px)

    def arm_within(self, centre: Point, distance_px: float) -> bool:
        return bool((self.arms & self.disc(centre, distance_px)).any())


class Middle:
    """The part of the map round the diamond's `home`, which a person may have `pointed` out."""

    def __init__(self, home: Point, *, pointed: bool) -> None:
        self.home = home
        self._pointed = pointed
        self._window = Window(home, MIDDLE_PX)

    def survey(self, sight: Sight) -> Spot | None:
        """The small object that stands out most. A place that was pointed out is believed even if none does."""
        oddness = unusual(self._window.tones(sight.changes), RADII_PX[1] / 2)
        spots = self._window.spots(oddness, self._window.mask(sight.arms | sight.cards))
        if self._pointed:
            spots = [spot for spot in spots if self._off_px(spot) < HOME_PX] or [Spot(self.home, USUAL_RADIUS_PX, 0.0)]
        return max(spots, key=self._merit, default=None)

    def newcomer(self, sight: Sight, earlier: Sight, like: Spot | None = None) -> Spot | None:
        """A small object that stands free, and was not there earlier."""
        return max(self._newcomers(sight, earlier, like), key=self._merit, default=None)

    def rival(self, sight: Sight, earlier: Sight, spot: Spot) -> Spot | None:
        """A newcomer with a better claim than `spot`, which may be a knot in the wood or a dropped sweet."""
        rivals = [
            other
            for other in self._newcomers(sight, earlier, None)
            if math.dist(other.centre, spot.centre) > other.radius_px + spot.radius_px
            and self._off_px(other) < max(self._off_px(spot), HOME_PX)
            and self._merit(other) > self._merit(spot)
        ]
        return max(rivals, key=self._merit, default=None)

    def stirred_within(self, sight: Sight, seconds: float) -> bool:
        return int(np.count_nonzero((sight.changes.still_s < seconds) & sight.disc(self.home, MIDDLE_PX))) > 12

    def hidden_px2(self, sight: Sight) -> int:
        return int(np.count_nonzero((sight.arms | sight.cards) & sight.disc(self.home, MIDDLE_PX)))

    def _newcomers(self, sight: Sight, earlier: Sight, like: Spot | None) -> list[Spot]:
        window = self._window
        now, then = window.tones(sight.changes), window.tones(earlier.changes)
        radius_px = like.radius_px if like else RADII_PX[1] / 2
        barred = window.mask(masks.grown(sight.arms | earlier.arms, 2) | sight.cards | earlier.cards)
        oddness = unlike(now, then, radius_px)
        oddness[masks.shrunk(barred, 1)] = 0
        spots = [spot for spot in window.spots(oddness, barred) if like is None or spot.resembles(like)]
        if not spots:
            return []
        # The hole that something left differs from the earlier view too, but it looks like the table.
        gained = unusual(now, radius_px) - 0.7 * unusual(then, radius_px)
        return [spot for spot in spots if gained[window.ring(spot.centre, 0, spot.radius_px)].mean() > 0]

    def _off_px(self, spot: Spot) -> float:
        return math.dist(spot.centre, self.home)

    def _merit(self, spot: Spot) -> float:
        return spot.strength * spot.radius_px * math.exp(-2 * (self._off_px(spot) / MIDDLE_PX) ** 2)
