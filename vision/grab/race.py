"""Who reached the diamond first, by how much, and whether that can be told at all. No pixels here."""

import math
from collections.abc import Sequence

from vision.grab.contenders import Contenders
from vision.grab.doubts import Doubts
from vision.grab.history import ArmHistory
from vision.grab.settings import GrabSettings
from vision.grab.visit import Owner, Visit
from vision.observations import Lift, Span


class Race:
    """For a diamond that was last seen, and then first hidden, at the two ends of `hidden`.

    Its place has shown since `vacant_t`.
    """

    def __init__(
        self, history: ArmHistory, hidden: Span, vacant_t: float, owner: Owner, settings: GrabSettings
    ) -> None:
        self._hidden, self._vacant_t, self._settings = hidden, vacant_t, settings
        self._contenders = Contenders(history, hidden, vacant_t, owner, settings)
        self._hands = self._contenders.hands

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
        doubts = Doubts(self._contenders, settings)
        if doubts.may_have_come_second() or doubts.may_be_another_players():
            return Lift(t, None, arrivals, Span(earliest_t, touch.end_t))
        rivals = [arrival for arrival in arrivals if arrival is not first]
        if any(rival.t - first.t < first.error_s + rival.error_s for rival in rivals):
            return Lift(t, None, arrivals, touch)
        # Had the first hand taken it, it would neither be there still, nor have left the place hidden for so long.
        if later := [rival for rival in rivals if first.t + settings.one_move_s < rival.t < vacant_t]:
            touch = Span(touch.start_t, max(touch.end_t, later[-1].t + settings.grip_s))
            return Lift(later[0].t + settings.grip_s, None, arrivals, touch)
        return Lift(t, first.seat, arrivals, touch)

    def _grip(self) -> tuple[float, Span, float]:
        """When the first hand most likely closed on it, the span in which it can have, and when it left."""
        settings, hidden, hand = self._settings, self._hidden, self._hands[0]
        first = hand.arrival
        left_t, back_t = self._stay([visit for visit in self._hands if visit.arrival.seat == first.seat])
        left_t = min(self._vacant_t, left_t)
        # Fingers of the table's colour hide the diamond a moment before their hand is seen to be there.
        hid_t = hidden.end_t + hand.early_s
        arrived_t = hid_t if hand is self._contenders.visits[0] and 0 < first.t - hid_t < settings.unseen_s else first.t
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
