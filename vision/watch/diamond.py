"""Watches the diamond: finds it, notices it covered, lifted or only pushed aside, and finds it again.

A lift takes three things: an arm came to the diamond, its place is in plain view again, and it is neither there nor
close by. A passing hand, a shadow or a touch leaves it to be found, and so is no lift.
"""

import math

from vision.observations import DiamondState, Lift, Point
from vision.watch.middle import HOME_PX, MIDDLE_PX, Middle, Sight
from vision.watch.race import Race
from vision.watch.spot import Spot
from vision.watch.stand import Stand
from vision.watch.table import SHADOW_PASSES_S

# For this long after a touch we wait for the hands to be well clear. Then a glimpse of the place has to do.
PATIENCE_S = 0.38
# The place must look empty in two frames at least this far apart.
CONFIRM_S = 0.025
# A pushed diamond has stopped when it has been still for two frames.
AT_REST_S = 0.05
# Close-ups cost more than the rest of a frame. They are taken this often where something stirred, and otherwise.
SEARCH_EVERY_S, REVIEW_EVERY_S = 0.15, 1.0
# After this long the players may have put out some other object.
ANY_OBJECT_AFTER_S = 5.0
# Across a longer gap between frames, nobody can say who took the diamond or when.
BLIND_S = 0.6


class DiamondWatch:
    """Follows one diamond from frame to frame."""

    def __init__(self, middle: Middle) -> None:
        self.state = DiamondState.UNKNOWN
        self.race = Race()
        self._middle = middle
        self._stand: Stand | None = None
        self._first: Sight | None = None
        self._empty: Sight | None = None  # The clearest view of the middle without the diamond.
        self._candidate: Spot | None = None
        self._looked_t = self._seen_t = self._covered_t = -math.inf
        self._vanished_t: float | None = None

    @property
    def spot(self) -> Spot | None:
        """Where the diamond stands, or last stood."""
        return self._stand.spot if self._stand else None

    @property
    def centre(self) -> Point:
        return self.spot.centre if self.spot else self._middle.home

    def see(self, sight: Sight) -> Lift | None:
        """Take in one frame. Returns the lift on the frame that decides it."""
        if self._stand is None:
            self._find(sight)
        elif self.state is DiamondState.AWAY:
            self._await_return(sight, self._stand)
        elif self._plainly_there(sight, self._stand):
            self._note_present(sight)
            self._review(sight, self._stand)
        else:
            return self._investigate(sight, self._stand)
        return None

    def _find(self, sight: Sight) -> None:
        if sight.t - self._looked_t < REVIEW_EVERY_S / 2 or sight.arm_within(self._middle.home, HOME_PX):
            return
        self._looked_t, self._first = sight.t, self._first or sight
        if spot := self._middle.survey(sight) or self._middle.newcomer(sight, self._first):
            self._adopt(sight, spot)

    def _plainly_there(self, sight: Sight, stand: Stand) -> bool:
        recent = self.state is DiamondState.PRESENT and sight.t - self._looked_t < SEARCH_EVERY_S
        if recent and not stand.disturbed(sight):
            return True
        self._looked_t = sight.t
        return stand.looks_the_same(sight)

    def _review(self, sight: Sight, stand: Stand) -> None:
        """In a quiet moment, refresh the diamond's look. Between rounds, also ask whether it is the diamond at all."""
        if sight.t - stand.sight.t < REVIEW_EVERY_S or sight.arm_within(self.centre, MIDDLE_PX):
            return
        if not stand.at_rest(sight, SHADOW_PASSES_S):
            return
        earlier = None if sight.cards.any() else self._empty or self._first
        stirred = self._middle.stirred_within(sight, sight.t - stand.sight.t)
        rival = self._middle.rival(sight, earlier, stand.spot) if earlier and stirred else None
        self._adopt(sight, rival or stand.spot)

    def _investigate(self, sight: Sight, stand: Stand) -> Lift | None:
        """The diamond does not look as it did: it is hidden, moved or gone."""
        if self.state is DiamondState.PRESENT:
            self.state, self._covered_t = DiamondState.COVERED, sight.t
        vanished_t, self._vanished_t = self._vanished_t, None
        if not stand.in_plain_view(sight, glimpse=sight.t - self._covered_t >= PATIENCE_S):
            return None
        if found := stand.still_there(sight, self._empty):
            # One that is on the move may be on its way up, and a passing shadow is no part of its look.
            in_place = math.dist(found.centre, stand.spot.centre) < stand.spot.radius_px / 3
            if stand.at_rest(sight, SHADOW_PASSES_S if in_place else AT_REST_S):
                self._adopt(sight, found)
            elif in_place:
                self._note_present(sight)
            return None
        self._vanished_t = sight.t if vanished_t is None else vanished_t
        if sight.t - self._vanished_t < CONFIRM_S:
            return None
        self.state, self._empty, self._candidate = DiamondState.AWAY, sight, None
        if self._covered_t - self._seen_t > BLIND_S:
            return None
        return self.race.judge(self._seen_t, self._covered_t, stand.spot.radius_px)

    def _await_return(self, sight: Sight, last: Stand) -> None:
        assert self._empty
        middle, since_s = self._middle, sight.t - self._looked_t
        overdue = since_s > REVIEW_EVERY_S
        if since_s < SEARCH_EVERY_S or sight.arm_within(middle.home, 2 * last.spot.radius_px):
            return
        if not (overdue or self._candidate or middle.stirred_within(sight, since_s)):
            return
        self._looked_t = sight.t
        like = None if sight.t - self._covered_t > ANY_OBJECT_AFTER_S else last.spot
        spot = middle.newcomer(sight, self._empty, like)
        if spot is None and last.spot.strength and last.looks_the_same(sight):
            spot = last.spot
        if spot is None and (overdue or self._candidate):
            # It may have rolled aside, and so be in our view of the empty middle.
            spot = middle.newcomer(sight, last.sight, last.spot)
        before, self._candidate = self._candidate, spot
        if spot and before and math.dist(spot.centre, before.centre) < spot.radius_px / 3:
            self._adopt(sight, spot)
        elif spot is None and middle.hidden_px2(sight) < middle.hidden_px2(self._empty):
            self._empty = sight

    def _adopt(self, sight: Sight, spot: Spot) -> None:
        self._stand = Stand(sight, spot)
        self._note_present(sight)

    def _note_present(self, sight: Sight) -> None:
        self.state, self._seen_t, self._vanished_t = DiamondState.PRESENT, sight.t, None
