"""How the arms have lately stood to the diamond. No pixels here."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from statistics import median

from vision.grab.arms import Arm
from vision.grab.settings import GrabSettings
from vision.grab.visit import Owner, Trail, Visit, sleeve_visit_on, visit_on
from vision.observations import Span

# Half a minute of a hand that rests on the diamond.
_KEPT_FRAMES = 900


class ArmHistory:
    """`hidden` always runs from the last sight of the diamond to the first frame without."""

    def __init__(self, settings: GrabSettings) -> None:
        self._settings = settings
        self._frames: deque[tuple[float, list[Arm]]] = deque(maxlen=_KEPT_FRAMES)

    def note(self, t: float, arms: Sequence[Arm]) -> None:
        self._frames.append((t, [replace(arm, outline=()) for arm in arms]))

    @property
    def speck_at_the_rim(self) -> bool:
        """Whether something that is too short for an arm touches the diamond's place now."""
        settings = self._settings
        return any(arm.reach <= settings.contact and arm.length <= settings.shortest_arm for arm in self._frames[-1][1])

    def is_a_body(self, arm: Arm) -> bool:
        """A head that withdraws shows less and less of its shoulders, and is still a head."""
        frames = self._since(self._frames[-1][0] - self._settings.one_move_s)
        lately = [each.broad for _, arms in frames for each in arms if each.id == arm.id]
        return 2 * sum(lately) > len(lately)

    def appeared_there(self, hidden: Span, gaps: Sequence[Span]) -> bool:
        """Whether no arm was seen on its way to the diamond, though no frame is missing."""
        contact = self._settings.contact
        there = {arm.id for trail in self.trails(hidden) for _, arm in trail if arm.reach <= contact}
        # It may have come long ago, and have hovered there since.
        firsts = {arm.id: arm for t, arms in reversed(self._frames) if t <= hidden.end_t for arm in arms}
        came = any(arm.id in there and arm.reach > contact for arm in firsts.values())
        return not came and _no_frame_is_missing(hidden, gaps)

    def nobody_came(self, hidden: Span, owner: Owner, gaps: Sequence[Span]) -> bool:
        """Whether no arm was seen at the diamond, though no frame is missing. A patch that lies still is no arm."""
        there = (arm for visit in self.visits_or_sleeves(hidden, owner) for arm in visit.there)
        return all(arm.inert and not arm.rooted for arm in there) and _no_frame_is_missing(hidden, gaps)

    def bodies(self, hidden: Span, owner: Owner) -> set[int]:
        """The ids of what has been at the diamond and is no hand."""
        return {visit.trail[0][1].id for visit in self.visits(hidden, owner) if visit.by_a_body}

    def lay_by(self, arm: Arm, hidden: Span) -> bool:
        """Whether a hand has lain short of the diamond since before it was hidden, and come no nearer."""
        return any(trail[0][1].id == arm.id and self.idled(trail, hidden) for trail in self.trails(hidden))

    def came_and_went(self, hidden: Span, owner: Owner) -> bool:
        """Whether a hand has been to the diamond since it was hidden, and the first such has left."""
        hands = [visit for visit in self.visits(hidden, owner) if not visit.by_a_body]
        return bool(hands) and self._frames[-1][0] > hands[0].left_t + self._settings.grip_s

    def one_let_go(self, hidden: Span) -> bool:
        """Whether any arm has been at the diamond since it was hidden, and is no longer."""

        def at_it(arm: Arm) -> bool:
            """A diamond that lies against one arm is taken for a part of it, and keeps another arm off."""
            return arm.reach <= (self._settings.hand_by if arm.blocked else self._settings.contact)

        trails = self.trails(hidden)
        there = {arm.id for trail in trails for t, arm in trail if t >= hidden.end_t and arm.large and at_it(arm)}
        return bool(there - {arm.id for arm in self._frames[-1][1] if at_it(arm)})

    def at(self, t: float) -> list[Arm]:
        """The arms in the first frame from then on."""
        return self._since(t)[0][1]

    def before(self, t: float) -> float:
        """The time of the frame before that one, or its own if it was the first."""
        return next((then for then, _ in reversed(self._frames) if then < t), t)

    def idled(self, trail: Trail, hidden: Span, *, emptied: bool = False) -> bool:
        """Fingertips may lie at the very rim. That is told from lying on the diamond once the place is `emptied`."""
        since_t = hidden.start_t - self._settings.steady_s
        if trail[0][0] > since_t or trail[-1][0] < self._frames[-1][0]:
            return False
        since_t = max(t for t, _ in trail if t <= since_t)  # A slow camera may show nothing between its dive and then.
        reaches = [arm.reach for t, arm in trail if t >= since_t]
        short = min(median(reaches), reaches[-1]) > self._settings.contact / 4  # another may brush it
        # Its owner's other hand may come along it, and looks like a part of it.
        stirred = any(arm.stirs for t, arm in trail if hidden.end_t <= t <= hidden.end_t + self._settings.steady_s)
        at_the_rim = emptied and max(reaches) <= self._settings.contact and not stirred
        return (short or at_the_rim) and max(reaches) - min(reaches) < self._settings.hand_by / 2

    def visits(self, hidden: Span, owner: Owner) -> list[Visit]:
        """In the order of arrival."""
        timed = (
            visit_on(trail, self.before(trail[0][0]), hidden, owner, self._settings) for trail in self.trails(hidden)
        )
        visits = list(filter(None, timed))
        whole_arms = [visit for visit in visits if median(arm.rooted for arm in visit.there) > 0.5]
        thinnest = min((visit.girth for visit in whole_arms), default=math.inf)
        head = max(self._settings.hand_girth[0], self._settings.head_hands * thinnest)
        visits = [
            replace(visit, by_a_body=visit.girth > head or median(arm.broad for arm in visit.there) > 0.5)
            for visit in visits
        ]
        return sorted(visits, key=lambda visit: visit.arrival.t)

    def visits_or_sleeves(self, hidden: Span, owner: Owner) -> list[Visit]:
        """Failing any visit, those of the arms whose hands may not show."""
        sleeves = (sleeve_visit_on(trail, hidden, owner, self._settings) for trail in self.trails(hidden))
        return self.visits(hidden, owner) or list(filter(None, sleeves))

    def trails(self, hidden: Span) -> list[Trail]:
        trails: dict[int, Trail] = defaultdict(list)
        for t, arms in self._since(hidden.start_t - self._settings.one_move_s):
            for arm in arms:
                trails[arm.id].append((t, arm))
        return list(trails.values())

    def _since(self, t: float) -> list[tuple[float, list[Arm]]]:
        return list(takewhile(lambda frame: frame[0] >= t, reversed(self._frames)))[::-1]


def _no_frame_is_missing(hidden: Span, gaps: Sequence[Span]) -> bool:
    return not any(gap.end_t > hidden.start_t for gap in gaps)
