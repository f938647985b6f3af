"""The last moments in small pictures, to look back at when a card came down and who brought it."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.types import Array
from vision.watch import masks
from vision.watch.arms import Arm
from vision.watch.look import Look
from vision.watch.search import Place
from vision.watch.seats import Seating
from vision.watch.table import Changes
from vision.watch.tones import squared, steepness

KEPT_S = 2.0
KEPT_FRAMES = 120
# A card is down once this share of it is where it has stayed; the hand may still hide the rest.
LANDED_SHARE = 0.4
# The arm that brought a card was at its place in this time before it landed, or just after.
BROUGHT_S = (0.25, 0.1)

_TO_BYTES = np.array([[1, 0, 0, -150], [0, 0.5, 0, 128], [0, 0, 0.5, 128]], np.float32)
_BYTE_TONES = np.array([1, 2, 2], np.float32)


@dataclass(frozen=True)
class _Moment:
    t: float
    picture: Array  # Tones, packed into bytes.
    arms: list[Arm]

    def distances(self, other: "_Moment", pixels: Array) -> Array:
        ours, theirs = (moment.picture.reshape(-1, 3)[pixels].astype(np.float32) for moment in (self, other))
        return squared((ours - theirs) * _BYTE_TONES)


class History:
    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=KEPT_FRAMES)

    def clear(self) -> None:
        self._moments.clear()

    def note(self, changes: Changes, arms: list[Arm]) -> None:
        self._moments.append(_Moment(changes.t, cv2.convertScaleAbs(cv2.transform(changes.tones, _TO_BYTES)), arms))
        while changes.t - self._moments[0].t > KEPT_S:
            self._moments.popleft()

    def landing_t(self, changes: Changes, place: Place, look: Look) -> float:
        """When the card first lay as it does now. An arm that has passed over it since does not matter."""
        if not len(look.pixels):
            return changes.t
        # Its look tells the card from the table, but only its edges tell it from itself still sliding.
        inside = np.flatnonzero(masks.grown(place.mask, 1))
        steep = steepness(changes.tones).ravel()[inside]
        steepest = steep >= np.quantile(steep, 0.7)
        tests = [
            (look.pixels, look.tolerance + 1),
            (inside[steepest], np.maximum(0.4 * changes.alike, np.square(0.7 * steep[steepest]))),
        ]
        now = self._moments[-1]
        return next(
            moment.t
            for moment in self._moments
            if all(np.mean(moment.distances(now, pixels) < tolerance) >= LANDED_SHARE for pixels, tolerance in tests)
        )

    def bringer(self, place: Place, landing_t: float, seating: Seating) -> int:
        """The seat whose arm was at this place as the card came down, or else the nearest."""
        reach_px = math.dist(place.corners[0], place.centre)
        votes: dict[int, float] = defaultdict(float)
        for moment in self._moments:
            if not -BROUGHT_S[0] <= moment.t - landing_t <= BROUGHT_S[1]:
                continue
            for arm in moment.arms:
                outside_px = max(0.0, -cv2.pointPolygonTest(arm.outline, place.centre, measureDist=True))
                if not arm.doubtful and outside_px < 1.5 * reach_px:
                    votes[seating.nearest(arm.root)] += (0.3 if arm.joined else 1) * (1 - outside_px / (1.5 * reach_px))
        return max(votes, key=votes.__getitem__, default=seating.nearest(place.centre))
