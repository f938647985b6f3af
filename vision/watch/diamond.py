"""Watches the diamond: finds it, notices it covered, lifted or only pushed aside, and finds it again.

A lift takes three things: an arm came to the diamond, its place is in plain view again, and it is neither there nor
close by. A passing hand, a shadow or a touch leaves it to be found, and so is no lift.
"""

import math
from dataclasses import dataclass

import numpy as np

from vision.observations import DiamondState, Lift, Point
from vision.types import Array
from vision.watch import masks
from vision.watch.race import Race
from vision.watch.spot import RADII_PX, Spot, Window, unlike, unusual
from vision.watch.table import Changes
from vision.watch.tones import squared

# The diamond is looked for this far from the middle, and this far from a place that was pointed out.
MIDDLE_PX = 50
POINTED_PX = 10
# Assumed when a place was pointed out and nothing there stands out.
USUAL_RADIUS_PX = 5.5
# A touch pushes the diamond at most this many radii aside; any farther and it has been taken.
PUSHED_RADII = 3.5
# For this long after a touch we wait for the hands to be well clear. Then a glimpse of the place has to do.
PATIENCE_S = 0.38
# The place must look empty in two frames at least this far apart.
CONFIRM_S = 0.025
AT_REST_S = 0.05
SEARCH_EVERY_S = 0.15
DOUBT_EVERY_S = 1.0
# After this long the players may have put out some other object.
ANY_OBJECT_AFTER_S = 5.0
# Across a longer gap between frames, nobody can say who took the diamond or when.
BLIND_S = 0.5


@dataclass(frozen=True)
class Sight:
    """A frame, with where its arms and cards are."""

    changes: Changes
    arms: Array
    cards: Array

    @property
    def t(self) -> float:
        return self.changes.t

    def arm_within(self, centre: Point, distance_px: float) -> bool:
        return bool((self.arms & masks.disc(self.arms.shape, centre, distance_px)).any())


class DiamondWatch:
    """Follows the diamond from its `home` on the map, which a person may have `pointed` out."""

    def __init__(self, home: Point, *, pointed: bool) -> None:
        self.state = DiamondState.UNKNOWN
        self.spot: Spot | None = None
        self.race = Race()
        self._home = home
        self._pointed = pointed
        self._middle = Window(home, MIDDLE_PX)
        self._first: Sight | None = None
        self._empty: Sight | None = None  # The clearest view of the middle without the diamond.
        self._candidate: Spot | None = None
        self._searched_t = self._checked_t = self._covered_t = -math.inf
        self._vanished_t: float | None = None

    @property
    def centre(self) -> Point:
        return self.spot.centre if self.spot else self._home

    def see(self, sight: Sight) -> Lift | None:
        """Take in one frame. Returns the lift on the frame that decides it."""
        if self.spot is None:
            self._find(sight)
        elif self.state is DiamondState.AWAY:
            self._await_return(sight, self.spot)
        elif self._undisturbed(sight) or self._looks_the_same(sight):
            self.state, self._seen_t, self._vanished_t = DiamondState.PRESENT, sight.t, None
            if sight.t - self._seen.t > DOUBT_EVERY_S and not sight.arm_within(self.centre, MIDDLE_PX):
                self._adopt(sight, self._rival(sight, self.spot) or self.spot)
        else:
            return self._investigate(sight, self.spot)
        return None

    def _find(self, sight: Sight) -> None:
        if sight.t - self._searched_t < 3 * SEARCH_EVERY_S or sight.arm_within(self._home, 2 * POINTED_PX):
            return
        self._searched_t = sight.t
        self._first = self._first or sight
        oddness = unusual(self._middle.tones(sight.changes), RADII_PX[1] / 2)
        spots = self._middle.spots(oddness, self._middle.mask(sight.arms | sight.cards))
        if self._pointed:
            spots = [spot for spot in spots if math.dist(spot.centre, self._home) < POINTED_PX + spot.radius_px]
            spots = spots or [Spot(self._home, USUAL_RADIUS_PX, 0.0)]
        if spot := self._likeliest(spots):
            self._adopt(sight, spot)
        elif spot := self._newcomer(sight, self._first):
            self._empty = self._first
            self._adopt(sight, spot)

    def _rival(self, sight: Sight, spot: Spot) -> Spot | None:
        """Until its first lift, our find may be a knot in the wood: an object put out since has the better claim."""
        if self._empty or not self._first or sight.cards.any():
            return None
        rival = self._newcomer(sight, self._first)
        if rival is None or math.dist(rival.centre, spot.centre) < PUSHED_RADII * spot.radius_px:
            return None
        nearer = math.dist(rival.centre, self._home) < max(math.dist(spot.centre, self._home), 2 * POINTED_PX)
        return rival if nearer and self._merit(rival) > self._merit(spot) else None

    def _adopt(self, sight: Sight, spot: Spot) -> None:
        """Learn how the diamond looks where it stands now."""
        self.spot, self.state = spot, DiamondState.PRESENT
        self._seen, self._seen_t, self._vanished_t = sight, sight.t, None
        self._nearby = masks.disc(sight.arms.shape, spot.centre, PUSHED_RADII * spot.radius_px)
        self._close = Window(spot.centre, spot.radius_px)
        self._disc = self._close.ring(spot.centre, 0, spot.radius_px)
        self._look = self._close.tones(sight.changes)[self._disc]

    def _undisturbed(self, sight: Sight) -> bool:
        """Whether no arm is near and nothing stirred at the diamond's place, so that a close look can wait."""
        if self.state is not DiamondState.PRESENT or sight.t - self._checked_t > SEARCH_EVERY_S:
            return False
        return not ((sight.arms | sight.changes.moving) & self._nearby).any()

    def _looks_the_same(self, sight: Sight) -> bool:
        assert self.spot
        self._checked_t = sight.t
        change = self._close.tones(sight.changes)[self._disc] - self._look
        shade = float(change[:, 0].mean())
        change[:, 0] -= shade
        # Deep shade is forgiven only while the diamond's own pattern shows, or a plain hand could pass for it.
        noise = 0.35 * math.sqrt(sight.changes.alike)
        allowed = max(0.3 * self.spot.strength, min(noise, 0.55 * self.spot.strength or noise))
        if abs(shade) > allowed:
            allowed = min(allowed, 0.5 * float(self._look[:, 0].std()))
        return bool(np.sqrt(squared(change)).mean() < allowed)

    def _investigate(self, sight: Sight, spot: Spot) -> Lift | None:
        """The diamond does not look as it did: it is hidden, moved or gone."""
        if self.state is DiamondState.PRESENT:
            self.state, self._covered_t = DiamondState.COVERED, sight.t
        if not self._clear_of_arms(sight, spot):
            self._vanished_t = None
            return None
        window = Window(spot.centre, (PUSHED_RADII + 1.5) * spot.radius_px)
        now, then = window.tones(sight.changes), window.tones(self._seen.changes)
        if sight.arm_within(spot.centre, MIDDLE_PX + spot.radius_px) and not _table_shows(
            sight, spot, window, now - then
        ):
            self._vanished_t = None
            return None
        if found := self._still_there(sight, spot, window, now, then):
            self._vanished_t = None
            # One that is on the move may be on its way up, and a passing shadow is no part of its look.
            if masks.share(sight.changes.still_s < AT_REST_S, self._nearby) < 0.03:
                self._adopt(sight, found)
            elif math.dist(found.centre, spot.centre) < spot.radius_px / 3:
                self.state, self._seen_t = DiamondState.PRESENT, sight.t
            return None
        if self._vanished_t is None:
            self._vanished_t = sight.t
        if sight.t - self._vanished_t < CONFIRM_S:
            return None
        self.state, self._empty, self._candidate = DiamondState.AWAY, sight, None
        if self._covered_t - self._seen_t > BLIND_S:
            return None
        return self.race.judge(self._seen_t, self._covered_t, spot.radius_px)

    def _clear_of_arms(self, sight: Sight, spot: Spot) -> bool:
        """Any hand over the place has to cross the table round it; the place itself may hold a stale patch."""
        around = self._nearby & ~masks.disc(sight.arms.shape, spot.centre, 1.5 * spot.radius_px)
        crossed = masks.share(sight.arms, around)
        if crossed <= 0.02:
            return True
        covered = masks.share(sight.arms, masks.disc(sight.arms.shape, spot.centre, spot.radius_px))
        return sight.t - self._covered_t >= PATIENCE_S and max(crossed, covered) <= 0.3

    def _still_there(self, sight: Sight, spot: Spot, window: Window, now: Array, then: Array) -> Spot | None:
        """The diamond, if it has only been turned, shaded or pushed a little."""
        radius = spot.radius_px
        if (
            self._empty
            and not window.mask(self._empty.arms | self._empty.cards)[window.ring(spot.centre, 0, radius)].any()
        ):
            empty = window.tones(self._empty.changes)
            odd_now, odd_then = unlike(now, empty, radius), unlike(then, empty, radius)
        else:
            odd_now, odd_then = unusual(now, radius), unusual(then, radius)
        place = window.ring(spot.centre, 0, radius)
        table = float(np.median(odd_now))
        strength = float(odd_then[place].mean()) - table
        changed = unlike(now, then, radius)
        barred = window.mask(sight.cards) & ~place
        moved = [
            other
            for other in window.spots(odd_now, barred)
            if _resembles(other, spot.radius_px, strength)
            and changed[window.ring(other.centre, 0, other.radius_px)].mean() > 0.3 * strength
        ]
        if moved:
            best = max(moved, key=lambda other: other.strength * other.radius_px)
            return Spot(best.centre, radius if spot.strength else best.radius_px, best.strength)
        return spot if odd_now[place].mean() - table > 0.5 * strength + 0.5 else None

    def _await_return(self, sight: Sight, last: Spot) -> None:
        assert self._empty
        since_s = sight.t - self._searched_t
        if since_s < SEARCH_EVERY_S or sight.arm_within(self._home, 2 * last.radius_px):
            return
        stirred = (
            masks.share(sight.changes.still_s < since_s, masks.disc(sight.arms.shape, self._home, MIDDLE_PX)) > 0.002
        )
        if not (stirred or self._candidate or since_s > DOUBT_EVERY_S):
            return
        self._searched_t = sight.t
        any_object = sight.t - self._covered_t > ANY_OBJECT_AFTER_S
        spot, before = self._newcomer(sight, self._empty, None if any_object else last), self._candidate
        self._candidate = spot
        if spot is None:
            if self._clutter(sight) < self._clutter(self._empty) and not self._looks_the_same(sight):
                self._empty = sight
        elif before and math.dist(spot.centre, before.centre) < 1.5:
            self._adopt(sight, spot)

    def _newcomer(self, sight: Sight, earlier: Sight, like: Spot | None = None) -> Spot | None:
        """A small object that stands free near the middle, and was not there earlier."""
        now, then = self._middle.tones(sight.changes), self._middle.tones(earlier.changes)
        radius = like.radius_px if like else RADII_PX[1] / 2
        barred = self._middle.mask(masks.grown(sight.arms | earlier.arms, 2) | sight.cards | earlier.cards)
        oddness = unlike(now, then, radius)
        oddness[masks.shrunk(barred, 1)] = 0
        spots = self._middle.spots(oddness, barred)
        if like:
            spots = [spot for spot in spots if _resembles(spot, like.radius_px, like.strength)]
        if not (spot := self._likeliest(spots)):
            return None
        # The hole that something left differs from the earlier view too, but it looks like the table.
        place = self._middle.ring(spot.centre, 0, spot.radius_px)
        return spot if unusual(now, radius)[place].mean() > 0.7 * unusual(then, radius)[place].mean() else None

    def _clutter(self, sight: Sight) -> int:
        return int(np.count_nonzero(self._middle.mask(sight.arms | sight.cards)))

    def _likeliest(self, spots: list[Spot]) -> Spot | None:
        return max(spots, key=self._merit, default=None)

    def _merit(self, spot: Spot) -> float:
        off_centre = math.dist(spot.centre, self._home) / (MIDDLE_PX / 2)
        return spot.strength * spot.radius_px * math.exp(-(off_centre**2) / 2)


def _table_shows(sight: Sight, spot: Spot, window: Window, change: Array) -> bool:
    """A hand of the table's own colour is not seen as an arm, but close up it has neither its tint nor its grain."""
    change = change[window.ring(spot.centre, 1.5 * spot.radius_px, 2.5 * spot.radius_px) & ~window.mask(sight.arms)]
    if not len(change):
        return False
    shade = min(0.0, float(np.median(change[:, 0])))
    change[:, 0] -= shade
    return bool(np.median(squared(change)) < 0.3 * sight.changes.alike + (0.12 * shade) ** 2)


def _resembles(spot: Spot, radius_px: float, strength: float) -> bool:
    return 0.55 < spot.radius_px / radius_px < 1.8 and spot.strength > 0.4 * strength
