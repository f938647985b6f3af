"""Which of the arms that were at the diamond can have gripped it. No pixels here."""

from vision.grab.history import ArmHistory
from vision.grab.settings import GrabSettings
from vision.grab.visit import Owner, Visit
from vision.observations import Span


class Contenders:
    """For a diamond that was last seen, and then first hidden, at the two ends of `hidden`.

    Its place has shown since `vacant_t`. Of all the `visits`, the `arms` are no head or body, and the `hands` neither
    passed over it nor lay beside it all along. Each list is in the order of arrival.
    """

    def __init__(
        self, history: ArmHistory, hidden: Span, vacant_t: float, owner: Owner, settings: GrabSettings
    ) -> None:
        self.history, self.hidden, self.vacant_t, self.owner = history, hidden, vacant_t, owner
        self._settings = settings
        self.visits = history.visits_or_sleeves(hidden, owner)
        self.arms = [visit for visit in self.visits if not visit.by_a_body]
        self.hands = [visit for visit in self.arms if not self._is_passing(visit) and not self.is_idle(visit)]

    def is_idle(self, visit: Visit) -> bool:
        # A slow hand may draw it towards itself, and so stay at the rim. An unseen one would have been quick.
        slow = self.vacant_t - self.hidden.end_t > self._settings.one_move_s
        drew_it = len(self.visits) == 1 and (slow or any(arm.stirs for arm in visit.there))
        return self.history.idled(visit.trail, self.hidden, emptied=not drew_it)

    def _is_passing(self, visit: Visit) -> bool:
        """A hand can grip that sweeps over it, unless another stops at it."""
        settings = self._settings
        others = [other.arrival.t for other in self.arms if other.arrival.seat != visit.arrival.seat]
        if later := [t for t in others if visit.arrival.t < t <= visit.left_t]:
            then = visit.at(later[0])
            return then.reach <= settings.contact and then.overshoot > settings.hand_length
        since_t = visit.arrival.t - settings.steady_s
        there = [arm.overshoot for t, arm in visit.trail if t >= since_t and arm.reach <= settings.contact]
        return min(there, default=0) > settings.hand_length
