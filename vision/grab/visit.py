"""When one arm came to the diamond, give or take what, and whose it is. No pixels here."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from vision.grab.arms import Arm
from vision.grab.settings import GrabSettings
from vision.observations import Arrival, Span

Owner = Callable[[complex], int | None]
"""The seat of an arm, from its root."""
Trail = list[tuple[float, Arm]]
"""One arm, at the time of each frame that showed it."""

# The cosine of 15°.
_SAME_WAY = 0.966


@dataclass(frozen=True, eq=False)
class Visit:
    """One arm's time at the diamond. In the picture it is there `early_s` before its arrival."""

    arrival: Arrival
    left_t: float
    trail: Trail
    by_a_body: bool = False
    early_s: float = 0.0

    @property
    def shown_t(self) -> float:
        return self.arrival.t - self.early_s

    @property
    def there(self) -> list[Arm]:
        return [arm for t, arm in self.trail if self.arrival.t <= t <= self.left_t] or [self.at(self.left_t)]

    @property
    def girth(self) -> float:
        return median(arm.girth for arm in self.there)

    def at(self, t: float) -> Arm:
        """The arm as it last was before then."""
        return next((arm for then, arm in reversed(self.trail) if then <= t), self.trail[0][1])


def visit_on(trail: Trail, absent_t: float, hidden: Span, owner: Owner, settings: GrabSettings) -> Visit | None:
    """The visit of an arm that was not in view at `absent_t`, if it came to the diamond as that was hidden."""
    candidates = (at for at in range(len(trail)) if _may_arrive(trail, at, hidden, settings))
    timed = (_arrival(trail, at, absent_t, hidden, settings) for at in candidates)
    arrived = next((times for times in timed if times), None)
    if arrived is None or max(arm.length for _, arm in trail) < settings.shortest_arm:
        return None
    t, error_s = arrived
    # Cards or a sweet that lay beside the diamond join the hand that comes, but did not come, and have no arm.
    first = next((arm for then, arm in trail if then >= t), trail[-1][1])
    # From a near edge a hand comes all the way between two looks. It is then known by going back the same way.
    clear = (arm for _, arm in trail if arm.reach > settings.contact)
    clear_that_way = any(arm is trail[0][1] or _same_way(arm.root, first.root) for arm in clear)
    burst_in = trail[0][0] > t - settings.steady_s and trail[0][1].large and clear_that_way
    came = burst_in or any(arm.reach > settings.hand_by for then, arm in trail if then < t)
    if not (came or first.rooted or (first.length > settings.hand_length and not first.inert)):
        return None
    # While most of the diamond was in view, nobody had it yet.
    t = max(t, hidden.start_t - settings.grip_s)
    there = [then for then, arm in trail if arm.reach <= settings.contact or arm.blocked]
    coming = [arm for then, arm in trail if t - settings.unseen_s <= then <= t + settings.steady_s]
    early_s = settings.drop_s * first.parallax
    arrival = Arrival(_seat(coming or [trail[0][1]], owner, settings), t + early_s, math.hypot(error_s, early_s / 3))
    return Visit(arrival, max([arrival.t, *there]), trail, early_s=early_s)


def _seat(coming: list[Arm], owner: Owner, settings: GrabSettings) -> int | None:
    """A hand that brushes a resting one or a body on its way is taken for a part of that, until its own arm shows."""
    if not (arms := [arm for arm in coming if arm.root]):
        return None
    seat = owner(sum(arm.root for arm in arms) / len(arms))
    near = [arm for arm in arms if arm.reach < settings.hand_length] or arms
    return seat if owner(arms[-1].root) in (seat, None) and any(owner(arm.root) == seat for arm in near) else None


def sleeve_visit_on(trail: Trail, hidden: Span, owner: Owner, settings: GrabSettings) -> Visit | None:
    """That of an arm that came to within a hand's length just as the diamond was hidden: its hand may not show."""
    then = [arm for t, arm in trail if hidden.end_t <= t <= hidden.end_t + settings.steady_s]
    nearest = min(then, key=lambda arm: arm.reach, default=None)
    if not (nearest and nearest.rooted and nearest.root and nearest.overshoot < 0):
        return None
    came = max(arm.reach for t, arm in trail if t <= hidden.end_t + settings.steady_s) - nearest.reach
    if nearest.reach >= settings.hand_length - settings.hand_by or came <= settings.hand_by:
        return None
    error_s = math.hypot(settings.least_error_s, hidden.end_t - hidden.start_t)
    return Visit(Arrival(owner(nearest.root), hidden.start_t, error_s), hidden.end_t, trail)


def _same_way(root: complex, other: complex) -> bool:
    return (root * other.conjugate()).real > _SAME_WAY * abs(root * other)


def _may_arrive(trail: Trail, at: int, hidden: Span, settings: GrabSettings) -> bool:
    """Whether this frame is late enough to show the arrival that hid the diamond."""
    t, arm = trail[at]
    if t > hidden.start_t:
        return True
    if trail[-1][0] < hidden.end_t:  # It was gone by then.
        return False
    if arm.reach > settings.contact:  # A hand goes under a head some time before it is at the diamond.
        return arm.blocked and t + settings.unseen_s > hidden.start_t
    # Fingertips are at the rim of a big diamond a frame or two before they hide it.
    stays = all(each.reach <= settings.contact for then, each in trail[at:] if then <= hidden.end_t)
    came = at > 0 and trail[at - 1][1].reach > settings.contact
    return came and stays and t + settings.grip_s > hidden.start_t


def _arrival(
    trail: Trail, at: int, absent_t: float, hidden: Span, settings: GrabSettings
) -> tuple[float, float] | None:
    """If the arm is at the diamond in this frame, or about to be unseen: when it came, and give or take what."""
    t, arm = trail[at]
    touching = arm.reach <= settings.contact
    if not touching and not arm.blocked:
        return None
    if at == 0:
        return ((absent_t + t) / 2, math.hypot(settings.least_error_s, (t - absent_t) / 2)) if touching else None
    # At a high frame rate one step is too short to tell a speed by.
    last_t, last = trail[at - 1]
    lately = (each for each in trail[: at - 1] if last_t - each[0] < settings.steady_s / 2)
    earlier_t, earlier = next(lately, trail[max(0, at - 2)])
    step_s = t - last_t
    speed = (last.reach - arm.reach) / step_s
    if earlier_t < last_t:
        speed = max(speed, (earlier.reach - last.reach) / (last_t - earlier_t))
    if not touching:
        # Some of this frame's step may have been out of sight already.
        unseen_s = max(0.0, last.reach / speed - step_s) if speed > 0 else math.inf
        came = max(each.reach for _, each in trail[:at]) - arm.reach > settings.hand_by / 2
        near = came and unseen_s < settings.unseen_s and arm.reach < settings.hand_length
        # Had it gone on, its tip would not be in plain view and short of the diamond by then, or when that last showed.
        then = [each for later_t, each in trail[at:] if later_t <= max(t + unseen_s + step_s, hidden.start_t)]
        went_on = near and (then[-1].blocked or any(each.reach <= settings.contact for each in then))
        if not went_on:
            return None
        if step_s > settings.steady_s:  # Where it ends and the other cover begins is then a guess.
            return (last_t + t + unseen_s) / 2, math.hypot(settings.least_error_s, (step_s + unseen_s) / 2)
        return t + unseen_s, math.hypot(settings.least_error_s, step_s / 4, unseen_s / 3)
    if speed <= 0 or step_s > settings.steady_s:
        return t - step_s / 2, math.hypot(settings.least_error_s, step_s / 2)
    return min(t, last_t + last.reach / speed), math.hypot(settings.least_error_s, step_s / 4)
