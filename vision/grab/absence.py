"""A spell in which the diamond is not as it was, and how long its place must be seen empty before it has gone."""

import math
from collections.abc import Sequence

from vision.grab.arms import Arm
from vision.grab.close_up import CloseUp, Vacancy
from vision.grab.history import ArmHistory
from vision.grab.search import DiamondSearch, Surroundings
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.observations import Span
from vision.types import Array


class Absence:
    """`hidden` runs from its last sight to the first frame without. Its place has been empty since `vacant_t`."""

    def __init__(self, hidden: Span, history: ArmHistory, search: DiamondSearch, settings: GrabSettings) -> None:
        self.first_t, self.hidden, self.out_of_sight = hidden.start_t, hidden, False
        self.vacant_t: float | None = None
        self._history, self._search, self._settings = history, search, settings
        self._glimpsed: Array | None = None

    def note_vacancy(self, t: float, vacancy: Vacancy | None) -> None:
        self.vacant_t = None if vacancy is None else t if self.vacant_t is None else self.vacant_t

    def hands_by(self, arms: Sequence[Arm]) -> list[Arm]:
        """Those that are near its place, and did not merely lie there."""
        settings, hidden = self._settings, self.hidden
        near = [arm for arm in arms if arm.reach < settings.hand_by and arm.length > settings.shortest_arm]
        # Most of it may still have shown between the fingers of a hand that has only just come.
        touched = Span(max(self.first_t, hidden.start_t - settings.patience_s), hidden.end_t)
        return [arm for arm in near if not self._history.lay_by(arm, touched)]

    def may_be_under_a_head(self, arms: Sequence[Arm], around: Surroundings) -> bool:
        """Hair of the table's colour passes for an empty place, and only the shoulders show."""
        leaning = any(arm.reach < self._settings.hand_length and self._history.is_a_body(arm) for arm in arms)
        return leaning and not self._came_and_went(around)

    def nobody_came(self, around: Surroundings) -> bool:
        return self._history.nobody_came(self.hidden, around.seating.owner, around.gaps)

    def was_a_hand(self, vacancy: Vacancy, around: Surroundings) -> bool:
        """Whether what was watched lay there from the first frame, and has left by itself with an arm behind it."""
        if self._search.proven:
            return False
        if self._search.unpointed:
            return vacancy.length >= self._settings.hand_length
        return vacancy.length == math.inf and self._appeared_there(around)

    def is_vouched_for(self, around: Surroundings) -> bool:
        """A thing may be seen to leave though it was not seen to stand there: if it was pointed out, or a hand came."""
        return not (self._search.unpointed and self._appeared_there(around))

    def has_gone(
        self, t: float, spot: Spot, close_up: CloseUp, vacancy: Vacancy, near: Sequence[Arm], around: Surroundings
    ) -> bool:
        """The less the hands leave in doubt, the shorter the sight of an empty place that will do."""
        settings, vacant_s = self._settings, 0.0 if self.vacant_t is None else t - self.vacant_t
        # What adjoins the place and is no hand may be a corner of a clear diamond. Sometimes only the map shows it.
        adjoined = vacancy.free < settings.free_share[2] and not near
        adjoined = adjoined or (spot.is_dim(settings) and self._history.speck_at_the_rim)
        if vacant_s < settings.one_move_s and (adjoined or self._is_unheralded(around)):
            return False
        if vacancy.free >= settings.free_share[0]:
            if self._only_a_body_is_left(near, around):
                return True
            if not near and vacant_s > 0:
                return True
        earlier, self._glimpsed = self._glimpsed, close_up.glimpse()
        stands = earlier is not None and self._glimpsed is not None and math.dist(earlier, self._glimpsed) < 0.5
        plain = vacancy.free >= settings.free_share[1] and not stands
        return vacant_s >= (settings.patience_s if plain else settings.lingering_s)

    def _is_unheralded(self, around: Surroundings) -> bool:
        """Whether no hand was seen to come for it, though no frame is missing."""
        if self.nobody_came(around):  # A sleeve of the cloth's colour passes for an empty place.
            return True
        # A hand that lay there from the first frame shows that it was one only when its arm has gone too.
        return not self._search.proven and self._appeared_there(around) and not self._came_and_went(around)

    def _only_a_body_is_left(self, near: Sequence[Arm], around: Surroundings) -> bool:
        """Whether a hand has come and gone, and nothing is by the place now but perhaps a head."""
        arms = [
            arm
            for arm in near
            if arm.large and not arm.inert and (arm.rooted or arm.length > self._settings.hand_length)
        ]
        bodies = self._history.bodies(self.hidden, around.seating.owner)
        return all(arm.id in bodies or self._history.is_a_body(arm) for arm in arms) and self._came_and_went(around)

    def _came_and_went(self, around: Surroundings) -> bool:
        return self._history.came_and_went(self.hidden, around.seating.owner)

    def _appeared_there(self, around: Surroundings) -> bool:
        return self._history.appeared_there(self.hidden, around.gaps)
