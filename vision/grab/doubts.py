"""Why the hand that seems to have been first at the diamond may not be named. No pixels here."""

from itertools import pairwise

from vision.grab.arms import Arm
from vision.grab.contenders import Contenders
from vision.grab.settings import GrabSettings
from vision.grab.visit import Trail, Visit


class Doubts:
    """About the first of the contenders' hands."""

    def __init__(self, contenders: Contenders, settings: GrabSettings) -> None:
        self._contenders, self._settings, self._first = contenders, settings, contenders.hands[0]
        self._history, self._hidden, self._owner = contenders.history, contenders.hidden, contenders.owner

    def may_have_come_second(self) -> bool:
        contenders = self._contenders
        passed_over = any(self._may_have_gripped(visit) for visit in contenders.arms if visit not in contenders.hands)
        hidden_rival = any(map(self._hid_a_rival, contenders.visits))
        return passed_over or hidden_rival or self._was_there_sooner() or self._unexplained()

    def may_be_another_players(self) -> bool:
        taken = any(map(self._took_a_rivals_hand, self._history.trails(self._hidden)))
        return taken or self._is_two_players() or self._only_lay_there()

    def _may_have_gripped(self, visit: Visit) -> bool:
        """Whether an arm that seems to pass or to lie idle was there sooner than the first hand."""
        settings, hand = self._settings, self._first
        # An arm that is at the diamond when it is first seen has parted from another.
        were_one = hand.trail[0][1].reach <= settings.contact and visit.trail[-1][0] >= hand.trail[0][0]
        on_it = [
            t for t, arm in visit.trail if arm.reach <= settings.contact and 0 < arm.overshoot < settings.hand_length
        ]
        stopped = bool(on_it) and on_it[-1] - on_it[0] > settings.steady_s + settings.grip_s
        # A player's other hand can come from under a resting one, which then only seems to stretch.
        stretched = self._contenders.is_idle(visit) and any(
            arm.stirs and arm.reach <= settings.contact for arm in visit.there
        )
        # Where its hand is cannot be told once it has joined other cover, or its own sleeve has swelled over it.
        then = visit.at(hand.arrival.t)
        unmeasured = not then.root or (bool(on_it) and then.broad)
        # One look at the diamond is too short for a grip. That hand may only have parted from this arm.
        fleeting = sum(arm.reach <= settings.contact for arm in hand.there) == 1
        sooner = visit.arrival.t < hand.arrival.t and visit.arrival.seat != hand.arrival.seat
        return sooner and (stopped or were_one or stretched or unmeasured or fleeting)

    def _was_there_sooner(self) -> bool:
        """Whether another hand dived for the diamond before that, and stayed. From the side, it may hide little."""
        settings, hidden, first = self._settings, self._hidden, self._first.arrival
        visited = {visit.trail[0][1].id: visit for visit in self._contenders.visits}
        for trail in self._history.trails(hidden):
            visit = visited.get(trail[0][1].id)
            before = [arm for t, arm in trail if first.t - settings.one_move_s <= t <= first.t]
            since = [arm for t, arm in trail if first.t < t <= hidden.end_t]
            stayed = trail[-1][0] >= max(first.t, hidden.end_t)
            if not (stayed and before and before[-1].root) or self._owner(before[-1].root) == first.seat:
                continue
            # A fast hand can come all the way between two looks, and a faint one may show only once it is there.
            on_it = any(arm.large and not arm.inert and arm.reach <= settings.contact for arm in before)
            burst_in = on_it and first.t - 2 * settings.unseen_s < self._history.before(trail[0][0]) < trail[0][0]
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
        first, seen_t = self._contenders.visits[0].arrival, min(visit.shown_t for visit in self._contenders.visits)
        if seen_t - first.error_s <= hidden_t + settings.least_error_s:
            return False
        then = self._history.at(hidden_t)
        long = [arm for arm in then if arm.root and arm.length > settings.shortest_arm and not arm.inert]
        return {self._owner(arm.root) for arm in long if arm.reach < settings.hand_length} != {first.seat}

    def _is_two_players(self) -> bool:
        """Whether it was not seen to come as a hand alone, and went on as another player's.

        It was then a head with a hand under it, or two hands that met between two looks.
        """
        hand, settings = self._first, self._settings
        coming = [arm for t, arm in hand.trail if -settings.unseen_s <= t - hand.shown_t <= settings.grip_s]
        thick = any(self._is_thick(arm) for arm in coming if arm.reach <= settings.contact)
        sudden = hand.trail[0][1].reach <= settings.contact
        others = {self._owner(arm.root) for arm in hand.there if arm.root} - {hand.arrival.seat, None}
        return (thick or sudden) and bool(others)

    def _took_a_rivals_hand(self, trail: Trail) -> bool:
        """Whether another player's arm lost its hand as this one came. No hand is that quick, so it has changed arms.

        That hand was either about to arrive, or has brushed this arm where it lay, which then only seems to dive.
        """
        hand, settings, stump = self._first, self._settings, self._is_a_stump(trail)
        since_t = min(self._hidden.start_t, hand.shown_t - settings.steady_s)
        until_t = max(self._hidden.start_t, hand.shown_t)
        for (before_t, before), (t, after) in pairwise(trail):
            root = before.root or after.root  # It points no one way while it touches the other arm.
            if before_t > until_t or t < since_t or not root or self._owner(root) == hand.arrival.seat:
                continue
            lost = after.reach - before.reach
            if before.reach < settings.hand_by and lost > (settings.hand_by if stump else settings.hand_length):
                return True
            near = before.reach < settings.hand_length + settings.hand_by
            if near and (stump or lost > 2 * settings.hand_by) and self._first_lay_by(before, before_t):
                return True
        return False

    def _is_a_stump(self, trail: Trail) -> bool:
        """Whether an arm has just come, and ends at other cover all through the grip."""
        shown_t, settings = self._first.shown_t, self._settings
        before = [arm.reach for t, arm in trail if t <= shown_t]
        then = [arm for t, arm in trail if shown_t < t <= shown_t + settings.steady_s + settings.grip_s]
        came = trail[0][0] > shown_t - settings.unseen_s or (before and max(before) - min(before) > settings.hand_by)
        return bool(came and then) and all(arm.blocked and arm.stirs and arm.reach > settings.contact for arm in then)

    def _first_lay_by(self, rival: Arm, t: float) -> bool:
        """Whether it lay still within reach of a rival's hand until then, or until the look before."""
        hand, settings = self._first, self._settings
        return any(
            hand.trail[0][0] <= until_t - settings.steady_s
            and abs(hand.at(until_t - settings.steady_s).reach - arm.reach) < settings.contact
            and settings.hand_by < arm.reach < rival.reach + settings.hand_length
            for until_t, arm in hand.trail
            if t - settings.steady_s <= until_t <= t
        )

    def _only_lay_there(self) -> bool:
        """Whether it lay at the rim and did not stir, while another player came, whose fingers may pass for its own."""
        hand, settings = self._first, self._settings
        so_far = [arm for t, arm in hand.trail if t <= hand.arrival.t + settings.steady_s]
        lay = hand.trail[0][0] <= self._hidden.start_t - settings.steady_s
        still = all(arm.reach <= settings.contact and not arm.stirs for arm in so_far)
        return lay and still and any(visit.arrival.seat != hand.arrival.seat for visit in self._contenders.arms)

    def _hid_a_rival(self, visit: Visit) -> bool:
        """Whether another player has just come, with a hand, and either passes for a body or hides the first hand.

        Near the camera a sleeve is as broad as a head, and a hand that goes under it may stop short of the diamond.
        """
        hand, settings = self._first, self._settings
        if visit.arrival.seat == hand.arrival.seat or visit.shown_t <= hand.shown_t - settings.one_move_s:
            return False
        thin = [(t, arm) for t, arm in visit.trail if not self._is_thick(arm) and arm.overshoot < settings.hand_length]
        if not any(arm.reach <= settings.contact for t, arm in hand.trail if t >= hand.shown_t):
            return any(arm.reach < settings.hand_by for _, arm in thin)
        return visit.by_a_body and any(arm.reach <= settings.contact for t, arm in thin if t < hand.shown_t)

    def _is_thick(self, arm: Arm) -> bool:
        return arm.broad or arm.girth > self._settings.hand_girth[0]
