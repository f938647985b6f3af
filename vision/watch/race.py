"""Who reached the diamond first, by how much, and whether that can be told at all."""

import math
from collections import deque
from dataclasses import dataclass, replace

from vision.observations import Arrival, Lift
from vision.watch.arms import Arm

REMEMBERED_FRAMES = 600
# A race is about to begin when a hand is this near, or will be this soon.
BY_THE_DIAMOND_PX, SOON_S = 20, 0.12
# From above, fingers hide the diamond this long before they close on it.
GRIP_S = 0.05
# Fingertips arrive before the grip, by more for some players than for others. No frame rate makes up for that.
LEAST_ERROR_S = 0.026
# The last stretch of a hand that slides under or over another is not seen; it takes at most this long.
UNSEEN_STRETCH_S = 0.08
# A hand at rest cannot set off faster than this without being seen to.
CREEP_PX_S = 120
# One that reaches as far as before, to within this, when another has brushed past it, has not moved at all.
UNMOVED_PX = 1.5
# A hand that covers the diamond is seen to touch it within this time, or else it was another hand.
EXPLAINS_S = 0.07
# Where a hand has the colour of the table, its sleeve still comes this near.
SLEEVE_PX = 60
# If the first hand left this long before the place was seen empty, a later hand may have taken the diamond.
LEFT_EARLY_S = 0.7


@dataclass(frozen=True)
class _Reach:
    distance_px: float
    joined: bool = False
    doubtful: bool = False


_Track = list[tuple[float, _Reach]]
_OUT_OF_SIGHT = _Reach(math.inf)


class Race:
    """Each seat's distance from the diamond, over the last seconds."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, dict[int | None, _Reach]]] = deque(maxlen=REMEMBERED_FRAMES)

    def note(self, t: float, arms: list[Arm]) -> None:
        # Speeds need time to pass, which a source with a faulty clock does not promise.
        while self._frames and self._frames[-1][0] >= t:
            self._frames.pop()
        farthest_first = sorted(arms, key=lambda arm: -arm.reach_px)
        self._frames.append((t, {arm.seat: _Reach(arm.reach_px, arm.joined, arm.doubtful) for arm in farthest_first}))

    @property
    def imminent(self) -> bool:
        """Whether a hand is by the diamond, or coming so fast that it soon will be."""
        if len(self._frames) < 2:
            return True
        (before_t, before), (t, now) = self._frames[-2], self._frames[-1]
        for seat, reach in now.items():
            # A hand that has just come into the picture did so at a speed that we can only assume.
            came_px = min(before.get(seat, _OUT_OF_SIGHT).distance_px - reach.distance_px, SLEEVE_PX / 2)
            if reach.distance_px - max(0.0, came_px) * SOON_S / (t - before_t) < BY_THE_DIAMOND_PX:
                return True
        return False

    def judge(self, seen_t: float, covered_t: float, radius_px: float) -> Lift | None:
        """The lift of a diamond last seen at `seen_t` and hidden from `covered_t`. None if no arm came near it."""
        recent = [frame for frame in self._frames if frame[0] >= min(seen_t, covered_t) - 0.3]
        tracks = {
            seat: _within_reason([(t, reaches.get(seat, _OUT_OF_SIGHT)) for t, reaches in recent])
            for seat in {seat for _, reaches in recent for seat in reaches}
        }
        arrivals = [arrival for seat in tracks if (arrival := _arrival(seat, tracks[seat], seen_t, radius_px))]
        late_s = min((arrival.t - arrival.error_s - covered_t for arrival in arrivals), default=None)
        # A hand that came much later than that found the diamond there: it had only been in shadow.
        unexplained = late_s is None or EXPLAINS_S < late_s < LEFT_EARLY_S / 2
        if unexplained:
            unseen = _unseen_hands(tracks, seen_t, covered_t)
            arrivals = unseen + [arrival for arrival in arrivals if arrival.seat not in {a.seat for a in unseen}]
        if not arrivals:
            return None
        arrivals.sort(key=lambda arrival: arrival.t)
        first, *later = arrivals
        too_close = any(unexplained or other.t - first.t < first.error_s + other.error_s for other in later)
        left_t = max((t for t, reach in tracks[first.seat] if reach.distance_px < 3 * radius_px), default=math.inf)
        handed_over = bool(later) and recent[-1][0] - left_t > LEFT_EARLY_S
        return Lift(max(covered_t, first.t) + GRIP_S, None if too_close or handed_over else first.seat, tuple(arrivals))


def _within_reason(track: _Track) -> _Track:
    """A hand that another brushes against seems to reach as far as that one. Hold it to the speed that it had."""
    clean: _Track = []
    held = []
    for at, (t, reach) in enumerate(track):
        if not reach.joined:
            clean = [*clean[-1:], (t, reach)] if math.isfinite(reach.distance_px) else []
        elif len(clean) == 2:
            (earlier_t, earlier), (last_t, last) = clean
            speed = max(0.0, earlier.distance_px - last.distance_px) / (last_t - earlier_t)
            nearest_px = last.distance_px - (2 * speed + CREEP_PX_S) * (t - last_t)
            after = next((later for _, later in track[at:] if not later.joined), _OUT_OF_SIGHT)
            if all(abs(other.distance_px - last.distance_px) < UNMOVED_PX for other in (earlier, after)):
                nearest_px = last.distance_px
            reach = replace(reach, distance_px=max(reach.distance_px, nearest_px))
        held.append((t, reach))
    return held


def _arrival(seat: int | None, track: _Track, seen_t: float, radius_px: float) -> Arrival | None:
    """When this seat's hand came to the diamond's edge, between frames, from the speed at which it came."""
    index = next((i for i, (t, reach) in enumerate(track) if t >= seen_t and reach.distance_px <= radius_px), None)
    if index is None:
        return None
    t, reach = track[index]
    if index == 0:
        return Arrival(seat, t, UNSEEN_STRETCH_S)
    last_t, last = track[index - 1]
    gap_s = t - last_t
    latest = t + (UNSEEN_STRETCH_S if reach.joined and not last.joined else 0)
    earlier_t, earlier = track[max(0, index - 2)]
    if math.isfinite(earlier.distance_px) and earlier.distance_px > last.distance_px > radius_px:
        speed = (earlier.distance_px - last.distance_px) / (last_t - earlier_t)
        if not reach.joined:
            speed = max(speed, (last.distance_px - reach.distance_px) / gap_s)
        estimate = min(latest, last_t + (last.distance_px - radius_px) / speed)
        return Arrival(seat, estimate, math.hypot(LEAST_ERROR_S, (latest - last_t + gap_s) / 8))
    return Arrival(seat, t - gap_s / 2, math.hypot(LEAST_ERROR_S, gap_s / 2))


def _unseen_hands(tracks: dict[int | None, _Track], seen_t: float, covered_t: float) -> list[Arrival]:
    """Every seat that was near enough to have covered the diamond, when no hand was seen to."""
    return [
        Arrival(seat, covered_t, LEAST_ERROR_S + covered_t - seen_t)
        for seat, track in tracks.items()
        if any(
            seen_t <= t <= covered_t + EXPLAINS_S and reach.distance_px < SLEEVE_PX and not reach.doubtful
            for t, reach in track
        )
    ]
