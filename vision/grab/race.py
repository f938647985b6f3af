"""Who reached the diamond first, by how much, and whether that can be told at all. No pixels here."""

import math
from collections.abc import Sequence
from itertools import pairwise

from vision.grab.arms import Arm
from vision.grab.history import ArmHistory
from vision.grab.settings import GrabSettings
from vision.grab.visit import Owner, Visit
from vision.observations import Arrival, Lift, Span


class Race:
    """For a diamond that was last seen, and then first hidden, at the two ends of `hidden`.

    Its place has shown since `vacant_t`.
    """

    def __init__(
        self, history: ArmHistory, hidden: Span, vacant_t: float, owner: Owner, settings: GrabSettings
    ) -> None:
        self._history, self._hidden, self._vacant_t = history, hidden, vacant_t
        self._owner, self._settings = owner, settings
        self._visits = history.visits_or_sleeves(hidden, owner)
        # Neither a head nor a forearm can grip, nor a hand that lay beside the diamond all along.
        self._arms = [visit for visit in self._visits if not visit.by_a_body]
        self._hands = [visit for visit in self._arms if not self._passing(visit) and not self._idle(visit)]

    def lift(self, gaps: Sequence[Span] = ()) -> Lift:
        """It names the first hand, unless there is a reason to ask."""
        settings, hidden, vacant_t, hands = self._settings, self._hidden, self._vacant_t, self._hands
        if not hands or hands[0].arrival.t - hands[0].arrival.error_s > vacant_t:
            latest_t = max(hidden.end_t, vacant_t - settings.withdraw_s)
            return Lift((hidden.start_t + latest_t) / 2, None, (), Span(hidden.start_t, latest_t))
        firsts = {visit.arrival.seat: visit.arrival for visit in reversed(hands)}
        first, arrivals = hands[0].arrival, tuple(sorted(firsts.values(), key=lambda arrival: arrival.t))
        t, touch, left_t = self._grip()
        earliest_t = min(hidden.start_t, touch.start_t)

        # The first hand may only have pushed it, if another kept its place hidden for long after.
        others_left_t = [visit.left_t for visit in hands if visit.arrival.seat != first.seat]
        if (last_t := min(vacant_t, max(others_left_t, default=left_t))) - left_t > settings.lingering_s:
            return Lift(last_t - settings.withdraw_s, None, arrivals, Span(earliest_t, last_t))
        # It may only have touched it, if there was then time unseen for another grab.
        missed = [gap for gap in gaps if gap.end_t > hidden.start_t and gap.start_t < vacant_t]
        if long := [gap for gap in missed if gap.end_t - gap.start_t > settings.one_move_s]:
            return Lift(t, None, arrivals, Span(earliest_t, max(touch.end_t, long[-1].end_t)))
        if any(gap.start_t < t for gap in missed):
            return Lift(t, None, arrivals, Span(hidden.start_t, touch.end_t))
        if self._may_be_another():
            return Lift(t, None, arrivals, Span(earliest_t, touch.end_t))
        rivals = [arrival for arrival in arrivals if arrival is not first]
        if any(rival.t - first.t < first.error_s + rival.error_s for rival in rivals):
            return Lift(t, None, arrivals, touch)
        # Had the first hand taken it, it would neither be there still, nor have left the place hidden for so long.
        if later := [rival for rival in rivals if first.t + settings.one_move_s < rival.t < vacant_t]:
            touch = Span(touch.start_t, max(touch.end_t, later[-1].t + settings.grip_s))
            return Lift(later[0].t + settings.grip_s, None, arrivals, touch)
        return Lift(t, first.seat, arrivals, touch)

    def _may_be_another(self) -> bool:
        """Whether what seems to be the first hand may have come second, or be another player's."""
        passed_over = any(self._may_have_gripped(visit) for visit in self._arms if visit not in self._hands)
        sooner = passed_over or self._was_there_sooner(self._hands[0].arrival) or self._unexplained()
        mixed_up = self._came_from_under_a_body() or self._took_a_rivals_hand() or self._only_lay_there()
        return sooner or mixed_up or any(map(self._hid_a_rival, self._visits))

    def _only_lay_there(self) -> bool:
        """Whether it lay at the rim and did not stir, while another player came, whose fingers may pass for its own."""
        hand, settings = self._hands[0], self._settings
        so_far = [arm for t, arm in hand.trail if t <= hand.arrival.t + settings.steady_s]
        lay = hand.trail[0][0] <= self._hidden.start_t - settings.steady_s
        still = all(arm.reach <= settings.contact and not arm.stirs for arm in so_far)
        return lay and still and any(visit.arrival.seat != hand.arrival.seat for visit in self._arms)

    def _took_a_rivals_hand(self) -> bool:
        """Whether another player's arm lost its hand as this one came. No hand is that quick, so it has changed arms.

        That hand was either about to arrive, or has brushed this arm where it lay, which then only seems to dive.
        """
        hand, settings = self._hands[0], self._settings
        since_t = min(self._hidden.start_t, hand.shown_t - settings.steady_s)
        return any(
            (before.reach < settings.hand_by and after.reach - before.reach > settings.hand_length)
            or (before.reach < settings.hand_length + settings.hand_by and self._set_off(before_t, t))
            for trail in self._history.trails(self._hidden)
            for (before_t, before), (t, after) in pairwise(trail)
            if before_t <= hand.shown_t and t >= since_t and after.reach - before.reach > 2 * settings.hand_by
            if before.root and self._owner(before.root) != hand.arrival.seat
        )

    def _set_off(self, before_t: float, t: float) -> bool:
        """Whether the first hand's arm had lain still until one frame, and was well on its way in the next."""
        hand, settings = self._hands[0], self._settings
        since_t = before_t - settings.steady_s
        earlier, before, after = (hand.at(each).reach for each in (since_t, before_t, t))
        lay = hand.trail[0][0] <= since_t and abs(earlier - before) < settings.contact
        return lay and before - after > settings.hand_by

    def _hid_a_rival(self, visit: Visit) -> bool:
        """Whether another player has just come, with a hand, and either passes for a body or hides the first hand.

        Near the camera a sleeve is as broad as a head, and a hand that goes under it may stop short of the diamond.
        """
        hand, settings = self._hands[0], self._settings
        if visit.arrival.seat == hand.arrival.seat or visit.shown_t <= hand.shown_t - settings.one_move_s:
            return False
        thin = [(t, arm) for t, arm in visit.trail if not self._is_thick(arm) and arm.overshoot < settings.hand_length]
        if not any(arm.reach <= settings.contact for t, arm in hand.trail if t >= hand.shown_t):
            return any(arm.reach < settings.hand_by for _, arm in thin)
        return visit.by_a_body and any(arm.reach <= settings.contact for t, arm in thin if t < hand.shown_t)

    def _came_from_under_a_body(self) -> bool:
        """Whether it began as one player's head or sleeve, and went on as another's hand. The two are one arm here."""
        hand, settings = self._hands[0], self._settings
        coming = [arm for t, arm in hand.trail if -settings.unseen_s <= t - hand.shown_t <= settings.grip_s]
        thick = any(self._is_thick(arm) for arm in coming if arm.reach <= settings.contact)
        return thick and any(self._owner(arm.root) not in (hand.arrival.seat, None) for arm in hand.there if arm.root)

    def _is_thick(self, arm: Arm) -> bool:
        return arm.broad or arm.girth > self._settings.hand_girth[0]

    def _grip(self) -> tuple[float, Span, float]:
        """When the first hand most likely closed on it, the span in which it can have, and when it left."""
        settings, hidden, hand = self._settings, self._hidden, self._hands[0]
        first = hand.arrival
        left_t, back_t = self._stay([visit for visit in self._hands if visit.arrival.seat == first.seat])
        left_t = min(self._vacant_t, left_t)
        # Fingers of the table's colour hide the diamond a moment before their hand is seen to be there.
        hid_t = hidden.end_t + hand.early_s
        arrived_t = hid_t if hand is self._visits[0] and 0 < first.t - hid_t < settings.unseen_s else first.t
        t = max(arrived_t, hidden.start_t) + settings.grip_s
        latest_t = max(t, first.t + settings.grip_s) + first.error_s
        if left_t - t > settings.one_move_s:
            t, latest_t = left_t - settings.one_move_s, left_t - settings.withdraw_s
        return t, Span(arrived_t - first.error_s, max(latest_t, back_t + settings.grip_s)), left_t

    def _stay(self, visits: list[Visit]) -> tuple[float, float]:
        """When one player's hand first left for longer than a flicker, and when it last came back after that."""
        left_t = visits[0].left_t
        for visit in visits[1:]:
            if visit.arrival.t > left_t + self._settings.one_move_s:
                return left_t, visits[-1].arrival.t
            left_t = max(left_t, visit.left_t)
        return left_t, -math.inf

    def _passing(self, visit: Visit) -> bool:
        """A hand can grip that sweeps over it, unless another stops at it."""
        settings = self._settings
        others = [other.arrival.t for other in self._arms if other.arrival.seat != visit.arrival.seat]
        if later := [t for t in others if visit.arrival.t < t <= visit.left_t]:
            then = visit.at(later[0])
            return then.reach <= settings.contact and then.overshoot > settings.hand_length
        since_t = visit.arrival.t - settings.steady_s
        there = [arm.overshoot for t, arm in visit.trail if t >= since_t and arm.reach <= settings.contact]
        return min(there, default=0) > settings.hand_length

    def _idle(self, visit: Visit) -> bool:
        # A slow hand may draw it towards itself, and so stay at the rim. An unseen one would have been quick.
        slow = self._vacant_t - self._hidden.end_t > self._settings.one_move_s
        drew_it = len(self._visits) == 1 and (slow or any(arm.stirs for arm in visit.there))
        return self._history.idled(visit.trail, self._hidden, emptied=not drew_it)

    def _may_have_gripped(self, visit: Visit) -> bool:
        """Whether an arm that seems to pass or to lie idle was there sooner than the first hand."""
        settings, hand = self._settings, self._hands[0]
        # An arm that is at the diamond when it is first seen has parted from another.
        were_one = hand.trail[0][1].reach <= settings.contact and visit.trail[-1][0] >= hand.trail[0][0]
        on_it = [
            t for t, arm in visit.trail if arm.reach <= settings.contact and 0 < arm.overshoot < settings.hand_length
        ]
        stopped = bool(on_it) and on_it[-1] - on_it[0] > settings.steady_s + settings.grip_s
        # A player's other hand can come from under a resting one, which then only seems to stretch.
        stretched = self._idle(visit) and any(arm.stirs and arm.reach <= settings.contact for arm in visit.there)
        # Where its hand is cannot be told once it has joined other cover, or its own sleeve has swelled over it.
        then = visit.at(hand.arrival.t)
        unmeasured = not then.root or (bool(on_it) and then.broad)
        sooner = visit.arrival.t < hand.arrival.t and visit.arrival.seat != hand.arrival.seat
        return sooner and (stopped or were_one or stretched or unmeasured)

    def _was_there_sooner(self, first: Arrival) -> bool:
        """Whether another hand dived for the diamond before that, and stayed. From the side, it may hide little."""
        settings, hidden = self._settings, self._hidden
        visited = {visit.trail[0][1].id: visit for visit in self._visits}
        for trail in self._history.trails(hidden):
            visit = visited.get(trail[0][1].id)
            before = [arm for t, arm in trail if first.t - settings.one_move_s <= t <= first.t]
            since = [arm for t, arm in trail if first.t < t <= hidden.end_t]
            stayed = trail[-1][0] >= max(first.t, hidden.end_t)
            if not (stayed and before and before[-1].root) or self._owner(before[-1].root) == first.seat:
                continue
            # A fast hand can come all the way between two looks.
            burst_in = trail[0][0] > first.t - settings.unseen_s and before[0].large
            burst_in = burst_in and not before[0].inert and before[0].reach <= settings.contact
            dived = burst_in or max(arm.reach for arm in before) - before[-1].reach > settings.hand_by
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

    def _unexplained(self) -> bool:
        """Whether something unseen hid the diamond before anyone was seen to arrive: a hand of the table's colour."""
        settings, hidden_t = self._settings, self._hidden.end_t
        first, seen_t = self._visits[0].arrival, min(visit.shown_t for visit in self._visits)
        if seen_t - first.error_s <= hidden_t + settings.least_error_s:
            return False
        then = self._history.at(hidden_t)
        long = [arm for arm in then if arm.root and arm.length > settings.shortest_arm and not arm.inert]
        return {self._owner(arm.root) for arm in long if arm.reach < settings.hand_length} != {first.seat}
