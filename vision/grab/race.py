"""Who reached the diamond first, by how much, and whether that can be told at all. No pixels here."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from statistics import median

from vision.grab.arms import Arm
from vision.grab.settings import GrabSettings
from vision.observations import Arrival, Lift, Span

# Half a minute of a hand that rests on the diamond.
_KEPT_FRAMES = 900

Owner = Callable[[complex], int | None]
"""The seat of an arm, from its root."""
_Path = list[tuple[float, Arm]]


@dataclass(frozen=True, eq=False)
class _Visit:
    """One arm's time at the diamond. In the picture it is there `early_s` before its arrival."""

    arrival: Arrival
    left_t: float
    path: _Path
    by_a_body: bool = False
    early_s: float = 0.0

    @property
    def there(self) -> list[Arm]:
        return [arm for t, arm in self.path if self.arrival.t <= t <= self.left_t] or [self.at(self.left_t)]

    @property
    def girth(self) -> float:
        return median(arm.girth for arm in self.there)

    def at(self, t: float) -> Arm:
        """The arm as it last was before then."""
        return next((arm for then, arm in reversed(self.path) if then <= t), self.path[0][1])


class Race:
    """Remembers how the arms stood to the diamond."""

    def __init__(self, settings: GrabSettings) -> None:
        self._settings = settings
        self._frames: deque[tuple[float, list[Arm]]] = deque(maxlen=_KEPT_FRAMES)

    def note(self, t: float, arms: Sequence[Arm]) -> None:
        self._frames.append((t, [replace(arm, outline=()) for arm in arms]))

    @property
    def imminent(self) -> bool:
        """Whether a hand is coming so fast that it may soon be at the diamond."""
        if len(self._frames) < 2:
            return False
        (before_t, before), (t, now) = self._frames[-2], self._frames[-1]
        reaches = {arm.id: arm.reach for arm in before}
        for arm in now:
            speed = (reaches[arm.id] - arm.reach) / (t - before_t) if arm.id in reaches else self._settings.dive_speed
            if arm.large and arm.reach - max(0.0, speed) * self._settings.alert_s < self._settings.hand_by:
                return True
        return False

    def is_a_body(self, arm: Arm) -> bool:
        """A head that withdraws shows less and less of its shoulders, and is still a head."""
        since_t = self._frames[-1][0] - self._settings.one_move_s
        lately = [each.broad for t, arms in self._frames if t >= since_t for each in arms if each.id == arm.id]
        return 2 * sum(lately) > len(lately)

    def appeared_there(self, hidden: Span, gaps: Sequence[Span]) -> bool:
        """Whether no arm was seen on its way to the diamond, though no frame is missing."""
        contact = self._settings.contact
        there = {arm.id for path in self._paths(hidden) for _, arm in path if arm.reach <= contact}
        # It may have come long ago, and have hovered there since.
        firsts = {arm.id: arm for t, arms in reversed(self._frames) if t <= hidden.end_t for arm in arms}
        came = any(arm.id in there and arm.reach > contact for arm in firsts.values())
        return not came and not any(gap.end_t > hidden.start_t for gap in gaps)

    def bodies(self, hidden: Span, owner: Owner) -> set[int]:
        """The ids of what has been at the diamond and is no hand."""
        return {visit.path[0][1].id for visit in self._visits(hidden, owner) if visit.by_a_body}

    def lay_by(self, arm: Arm, hidden: Span) -> bool:
        """Whether a hand has lain short of the diamond since before it was hidden, and come no nearer."""
        return any(path[0][1].id == arm.id and self._lay_by(path, hidden) for path in self._paths(hidden))

    def came_and_went(self, hidden: Span, owner: Owner) -> bool:
        """Whether a hand has been to the diamond since it was hidden, and the first such has left."""
        hands = [visit for visit in self._visits(hidden, owner) if not visit.by_a_body]
        return bool(hands) and self._frames[-1][0] > hands[0].left_t + self._settings.grip_s

    def one_let_go(self, hidden: Span) -> bool:
        """Whether any arm has been at the diamond since it was hidden, and is no longer."""
        contact, paths = self._settings.contact, self._paths(hidden)
        there = {
            arm.id for path in paths for t, arm in path if t >= hidden.end_t and arm.large and arm.reach <= contact
        }
        return bool(there - {arm.id for arm in self._frames[-1][1] if arm.reach <= contact})

    def judge(self, hidden: Span, vacant_t: float, owner: Owner, gaps: Sequence[Span] = ()) -> Lift:
        """The lift of a diamond that was last seen, and then first hidden, at the two ends of `hidden`.

        Its place has shown since `vacant_t`.
        """
        settings = self._settings
        visits = self._visits(hidden, owner)
        visits = visits or self._sleeves(hidden, owner)
        hands = self._able_to_grip(visits, hidden, vacant_t)
        arrivals = tuple({visit.arrival.seat: visit.arrival for visit in reversed(hands)}.values())
        arrivals = tuple(sorted(arrivals, key=lambda arrival: arrival.t))
        if not hands:
            latest_t = max(hidden.end_t, vacant_t - settings.withdraw_s)
            return Lift((hidden.start_t + latest_t) / 2, None, (), Span(hidden.start_t, latest_t))

        first = hands[0].arrival
        left_t, back_t = self._stay([visit for visit in hands if visit.arrival.seat == first.seat])
        left_t = min(vacant_t, left_t)
        # Fingers of the table's colour hide the diamond a moment before their hand is seen to be there.
        hid_t = hidden.end_t + hands[0].early_s
        arrived_t = hid_t if hands[0] is visits[0] and 0 < first.t - hid_t < settings.unseen_s else first.t
        t = max(arrived_t, hidden.start_t) + settings.grip_s
        touch = Span(arrived_t - first.error_s, max(t, first.t + settings.grip_s) + first.error_s)
        if left_t - t > settings.one_move_s:
            t, touch = left_t - settings.one_move_s, Span(touch.start_t, left_t - settings.withdraw_s)
        touch = Span(touch.start_t, max(touch.end_t, back_t + settings.grip_s))
        # The first hand may only have pushed it, if another kept its place hidden for long after.
        others_left_t = [visit.left_t for visit in hands if visit.arrival.seat != first.seat]
        if (last_t := min(vacant_t, max(others_left_t, default=left_t))) - left_t > settings.lingering_s:
            return Lift(last_t - settings.withdraw_s, None, arrivals, Span(min(hidden.start_t, touch.start_t), last_t))
        # It may only have touched it, if there was then time unseen for another grab.
        missed = [gap for gap in gaps if gap.end_t > hidden.start_t and gap.start_t < vacant_t]
        if long := [gap for gap in missed if gap.end_t - gap.start_t > settings.one_move_s]:
            return Lift(t, None, arrivals, Span(min(hidden.start_t, touch.start_t), max(touch.end_t, long[-1].end_t)))
        if any(gap.start_t < t for gap in missed):
            return Lift(t, None, arrivals, Span(hidden.start_t, touch.end_t))
        passed_over = any(self._may_have_gripped(visit, hands[0]) for visit in visits if visit not in hands)
        if (
            passed_over
            or self._was_there_sooner(first, hidden, visits, owner)
            or self._unexplained(hidden, visits, owner)
        ):
            return Lift(t, None, arrivals, Span(min(hidden.start_t, touch.start_t), touch.end_t))
        rivals = [arrival for arrival in arrivals if arrival is not first]
        if any(rival.t - first.t < first.error_s + rival.error_s for rival in rivals):
            return Lift(t, None, arrivals, touch)
        # Had the first hand taken it, it would neither be there still, nor have left the place hidden for so long.
        if later := [rival for rival in rivals if rival.t - first.t > settings.one_move_s]:
            touch = Span(touch.start_t, max(touch.end_t, later[-1].t + settings.grip_s))
            return Lift(later[0].t + settings.grip_s, None, arrivals, touch)
        return Lift(t, first.seat, arrivals, touch)

    def _stay(self, visits: list[_Visit]) -> tuple[float, float]:
        """When one player's hand first left for longer than a flicker, and when it last came back after that."""
        left_t = visits[0].left_t
        for visit in visits[1:]:
            if visit.arrival.t > left_t + self._settings.one_move_s:
                return left_t, visits[-1].arrival.t
            left_t = max(left_t, visit.left_t)
        return left_t, -math.inf

    def _able_to_grip(self, visits: list[_Visit], hidden: Span, vacant_t: float) -> list[_Visit]:
        """Neither a head nor a forearm can, nor a hand that lay beside the diamond all along.

        A hand can that sweeps over it, unless another stops at it.
        """
        settings, arms = self._settings, [visit for visit in visits if not visit.by_a_body]

        def passing(visit: _Visit) -> bool:
            others = [other.arrival.t for other in arms if other.arrival.seat != visit.arrival.seat]
            later = [t for t in others if visit.arrival.t < t <= visit.left_t]
            if later:
                return visit.at(later[0]).overshoot > settings.hand_length
            since_t = visit.arrival.t - settings.steady_s
            there = [arm.overshoot for t, arm in visit.path if t >= since_t and arm.reach <= settings.contact]
            return min(there, default=0) > settings.hand_length

        def idle(visit: _Visit) -> bool:
            # A slow hand may draw it towards itself, and so stay at the rim. An unseen one would have been quick.
            slow = vacant_t - hidden.end_t > settings.one_move_s
            drew_it = len(visits) == 1 and (slow or any(arm.stirs for arm in visit.there))
            return self._lay_by(visit.path, hidden, emptied=not drew_it)

        return [visit for visit in arms if not passing(visit) and not idle(visit)]

    def _may_have_gripped(self, visit: _Visit, hand: _Visit) -> bool:
        """Whether an arm that seems to pass was there sooner than a hand, and only looked longer for a rival's."""
        settings, first = self._settings, hand.arrival
        # An arm that is at the diamond when it is first seen has parted from another.
        were_one = hand.path[0][1].reach <= settings.contact and visit.path[-1][0] >= hand.path[0][0]
        on_it = [
            t for t, arm in visit.path if arm.reach <= settings.contact and 0 < arm.overshoot < settings.hand_length
        ]
        stopped = bool(on_it) and on_it[-1] - on_it[0] > settings.steady_s + settings.grip_s
        sooner = visit.arrival.t < first.t and visit.arrival.seat != first.seat
        return (stopped or were_one) and sooner and not visit.by_a_body

    def _was_there_sooner(self, first: Arrival, hidden: Span, visits: list[_Visit], owner: Owner) -> bool:
        """Whether another hand dived for the diamond before that, and stayed. From the side, it may hide little."""
        settings, visited = self._settings, {visit.path[0][1].id: visit for visit in visits}
        for path in self._paths(hidden):
            visit = visited.get(path[0][1].id)
            before = [arm for t, arm in path if first.t - settings.one_move_s <= t <= first.t]
            since = [arm for t, arm in path if first.t < t <= hidden.end_t]
            stayed = path[-1][0] >= max(first.t, hidden.end_t)
            if not (stayed and before and before[-1].root) or owner(before[-1].root) == first.seat:
                continue
            dived = max(arm.reach for arm in before) - before[-1].reach > settings.hand_by
            # Where it goes on under other cover, a visit has already been timed by its speed.
            at_it = all(
                arm.reach <= settings.contact or (not visit and arm.blocked and arm.reach < settings.hand_length)
                for arm in (before[-1], *since)
            )
            # A rival's fingers that meet it are taken for its own, and make it seem to reach past the diamond.
            passing = before[-1].overshoot >= settings.hand_length + settings.hand_by
            if dived and at_it and not passing and not (visit and visit.by_a_body):
                return True
        return False

    def _lay_by(self, path: _Path, hidden: Span, *, emptied: bool = False) -> bool:
        """Fingertips may lie at the very rim. That is told from lying on the diamond once the place is `emptied`."""
        since_t = hidden.start_t - self._settings.steady_s
        if path[0][0] > since_t or path[-1][0] < self._frames[-1][0]:
            return False
        reaches = [arm.reach for t, arm in path if t >= since_t]
        short = min(median(reaches), reaches[-1]) > self._settings.contact / 4  # another may brush it
        # Its owner's other hand may come along it, and looks like a part of it.
        stirred = any(arm.stirs for t, arm in path if hidden.end_t <= t <= hidden.end_t + self._settings.steady_s)
        at_the_rim = emptied and max(reaches) <= self._settings.contact and not stirred
        return (short or at_the_rim) and max(reaches) - min(reaches) < self._settings.hand_by / 2

    def _unexplained(self, hidden: Span, visits: list[_Visit], owner: Owner) -> bool:
        """Whether something unseen hid the diamond before anyone was seen to arrive: a hand of the table's colour."""
        first, seen_t = visits[0].arrival, min(visit.arrival.t - visit.early_s for visit in visits)
        if seen_t - first.error_s <= hidden.end_t + self._settings.least_error_s:
            return False
        then = next(arms for t, arms in self._frames if t >= hidden.end_t)
        long = [arm for arm in then if arm.root and arm.length > self._settings.shortest_arm and not arm.inert]
        near = {owner(arm.root) for arm in long if arm.reach < self._settings.hand_length}
        return near != {first.seat}

    def _visits(self, hidden: Span, owner: Owner) -> list[_Visit]:
        """In the order of arrival."""
        visits = [visit for path in self._paths(hidden) if (visit := self._visit(path, hidden, owner))]
        whole_arms = [visit for visit in visits if median(arm.rooted for arm in visit.there) > 0.5]
        thinnest = min((visit.girth for visit in whole_arms), default=math.inf)
        head = max(self._settings.hand_girth[0], self._settings.head_hands * thinnest)
        visits = [
            replace(visit, by_a_body=visit.girth > head or median(arm.broad for arm in visit.there) > 0.5)
            for visit in visits
        ]
        return sorted(visits, key=lambda visit: visit.arrival.t)

    def _sleeves(self, hidden: Span, owner: Owner) -> list[_Visit]:
        """The arms that came to within a hand's length just as the diamond was hidden: their hands may not show."""
        settings, visits = self._settings, []
        for path in self._paths(hidden):
            then = [arm for t, arm in path if hidden.end_t <= t <= hidden.end_t + settings.steady_s]
            nearest = min(then, key=lambda arm: arm.reach, default=None)
            if nearest and nearest.rooted and nearest.root and nearest.overshoot < 0:
                came = max(arm.reach for t, arm in path if t <= hidden.end_t + settings.steady_s) - nearest.reach
                if nearest.reach < settings.hand_length - settings.hand_by and came > settings.hand_by:
                    error_s = math.hypot(settings.least_error_s, hidden.end_t - hidden.start_t)
                    visits.append(_Visit(Arrival(owner(nearest.root), hidden.start_t, error_s), hidden.end_t, path))
        return visits

    def _paths(self, hidden: Span) -> list[_Path]:
        since_t = hidden.start_t - self._settings.one_move_s
        paths: dict[int, _Path] = defaultdict(list)
        for t, arms in reversed(list(takewhile(lambda frame: frame[0] >= since_t, reversed(self._frames)))):
            for arm in arms:
                paths[arm.id].append((t, arm))
        return list(paths.values())

    def _visit(self, path: _Path, hidden: Span, owner: Owner) -> _Visit | None:
        settings = self._settings
        timed = (self._arrival(path, at) for at in range(len(path)) if self._may_arrive(path, at, hidden))
        arrived = next((times for times in timed if times), None)
        if arrived is None or max(arm.length for _, arm in path) < settings.shortest_arm:
            return None
        t, error_s = arrived
        # Cards or a sweet that lay beside the diamond join the hand that comes, but did not come, and have no arm.
        first = next((arm for then, arm in path if then >= t), path[-1][1])
        burst_in = path[0][0] > t - settings.steady_s and path[0][1].large and path[0][1].reach > settings.contact
        came = burst_in or any(arm.reach > settings.hand_by for then, arm in path if then < t)
        if not (came or first.rooted or (first.length > settings.hand_length and not first.inert)):
            return None
        # While most of the diamond was in view, nobody had it yet.
        t = max(t, hidden.start_t - settings.grip_s)
        there = [then for then, arm in path if arm.reach <= settings.contact or arm.blocked]
        coming = [arm.root for then, arm in path if t - settings.unseen_s <= then <= t + settings.steady_s]
        roots = [root for root in coming or [path[0][1].root] if root]
        seat = owner(sum(roots) / len(roots)) if roots else None
        # A hand that brushes a resting one on its way is taken for a part of it, until its own arm shows.
        seat = seat if roots and owner(roots[-1]) in (seat, None) else None
        early_s = settings.drop_s * first.parallax
        arrival = Arrival(seat, t + early_s, math.hypot(error_s, early_s / 3))
        return _Visit(arrival, max([arrival.t, *there]), path, early_s=early_s)

    def _may_arrive(self, path: _Path, at: int, hidden: Span) -> bool:
        """Whether this frame is late enough to show the arrival that hid the diamond."""
        settings, (t, arm) = self._settings, path[at]
        if t > hidden.start_t:
            return True
        if path[-1][0] < hidden.end_t:  # It was gone by then.
            return False
        if arm.reach > settings.contact:  # A hand goes under a head some time before it is at the diamond.
            return arm.blocked and t + settings.unseen_s > hidden.start_t
        # Fingertips are at the rim of a big diamond a frame or two before they hide it.
        stays = all(each.reach <= settings.contact for then, each in path[at:] if then <= hidden.end_t)
        came = at > 0 and path[at - 1][1].reach > settings.contact
        return came and stays and t + settings.grip_s > hidden.start_t

    def _arrival(self, path: _Path, at: int) -> tuple[float, float] | None:
        """If the arm is at the diamond in this frame, or about to be unseen: when it came, and give or take what."""
        settings = self._settings
        t, arm = path[at]
        touching = arm.reach <= settings.contact
        if not touching and not arm.blocked:
            return None
        if at == 0:
            before_t = max((then for then, _ in self._frames if then < t), default=t)
            return ((before_t + t) / 2, math.hypot(settings.least_error_s, (t - before_t) / 2)) if touching else None
        # At a high frame rate one step is too short to tell a speed by.
        last_t, last = path[at - 1]
        lately = (each for each in path[: at - 1] if last_t - each[0] < settings.steady_s / 2)
        earlier_t, earlier = next(lately, path[max(0, at - 2)])
        step_s = t - last_t
        speed = (last.reach - arm.reach) / step_s
        if earlier_t < last_t:
            speed = max(speed, (earlier.reach - last.reach) / (last_t - earlier_t))
        if not touching:
            # Some of this frame's step may have been out of sight already.
            unseen_s = max(0.0, last.reach / speed - step_s) if speed > 0 else math.inf
            came = max(each.reach for _, each in path[:at]) - arm.reach > settings.hand_by / 2
            near = came and unseen_s < settings.unseen_s and arm.reach < settings.hand_length
            # Had it gone on, its tip would not be in plain view and short of the diamond by then.
            then = [each for later_t, each in path[at:] if later_t <= t + unseen_s + step_s]
            went_on = near and (then[-1].blocked or any(each.reach <= settings.contact for each in then))
            return (t + unseen_s, math.hypot(settings.least_error_s, step_s / 4, unseen_s / 3)) if went_on else None
        if speed <= 0 or step_s > settings.steady_s:
            return t - step_s / 2, math.hypot(settings.least_error_s, step_s / 2)
        return min(t, last_t + last.reach / speed), math.hypot(settings.least_error_s, step_s / 4)
