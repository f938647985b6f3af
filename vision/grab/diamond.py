"""Whether the diamond is present, covered or gone.

A lift is noticed from the diamond itself: its place shows again, and it is neither there nor close by. So a pass, a
touch, a push or a fall is none. The arms are needed only to say who, and that may be a question.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.grab import stand
from vision.grab.arms import Arm, ArmTracker
from vision.grab.close_up import CloseUp, Vacancy
from vision.grab.history import ArmHistory
from vision.grab.homecoming import Homecoming
from vision.grab.patch import Patch
from vision.grab.race import Race
from vision.grab.search import DiamondSearch, Surroundings
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.grab.whereabouts import Move, Whereabouts
from vision.observations import DiamondState, Lift, Point, Span
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.types import Array


@dataclass(frozen=True)
class DiamondReport:
    """`lift` is set on the frame that decides it. `urgent` asks for every frame."""

    state: DiamondState
    spot: Spot
    arms: Sequence[Arm]
    lift: Lift | None
    urgent: bool


@dataclass
class _Absence:
    """A spell in which the diamond is not as it was. `hidden` runs from its last sight to the first frame without."""

    first_t: float
    hidden: Span
    out_of_sight: bool = False
    vacant_t: float | None = None
    glimpsed: Array | None = None


@dataclass(frozen=True)
class _Return:
    """When a dim diamond seemed to be put back, and the patch that remembers the table without it."""

    t: float
    emptied: Patch


class DiamondWatch:
    """Follows one diamond on one map. It is `pointed` out in fractions of the picture, or else is near the middle."""

    def __init__(
        self,
        scene: Scene,
        pointed: Point | None,
        cards: Sequence[Region],
        settings: GrabSettings,
        *,
        exact: bool = True,
    ) -> None:
        self.arms = ArmTracker(settings)
        self._settings, self._history = settings, ArmHistory(settings)
        self._search = DiamondSearch(scene, pointed, self.arms, settings, exact=exact)
        self._whereabouts = Whereabouts(self._search, self.arms, settings)
        self._homecoming = Homecoming(self._search, self._whereabouts, self.arms, settings)
        self._patch: Patch
        self._absence: _Absence | None = None
        self._return: _Return | None = None
        self._seen_t = self._adopted_t = self._refreshed_t = scene.t
        self._adopt(scene, self._search.first_guess(scene, cards))

    @property
    def spot(self) -> Spot:
        """Where it stands, or last stood, or is expected."""
        return self._patch.spot

    @property
    def certain(self) -> bool:
        """Whether that is more than a guess, since it was pointed out or has been lifted."""
        return not self._search.guessing

    def see(self, scene: Scene, around: Surroundings) -> DiamondReport:
        arms = self.arms.follow(scene, self.spot)
        self._history.note(scene.t, arms)
        lift = None
        self._confirm_return(scene)
        if self._state is DiamondState.AWAY:
            self._await_return(scene, around)
        elif self._absence or self._patch.stirred(scene, self._seen_t) or self._refresh_is_due(scene):
            lift = self._check(scene, arms, around)
        else:
            self._seen_t = scene.t
        if self._state is not DiamondState.AWAY:
            lift = self._reconsider(scene, around)
        watching = self._state is not DiamondState.AWAY
        urgent = watching and self._absence is not None
        found = self.spot.contrast > 0 or not watching
        return DiamondReport(self._state if found else DiamondState.UNKNOWN, self.spot, arms, lift, urgent)

    def _reconsider(self, scene: Scene, around: Surroundings) -> Lift | None:
        """What is watched may be the wrong thing, unless it has been seen to be pushed or put down."""
        if not self._pushed and (taken := self._search.taken_instead(scene, self.spot, around)):
            self._adopt(scene, taken[0])
            self._note_lift(scene, around)
            return taken[1]
        other = None if self._absence else self._search.second_guess(scene, self.spot, around)
        if other and not (self._pushed and other.contrast and other.is_a_part_of(self.spot, self._settings)):
            self._adopt(scene, other)
        return None

    def _check(self, scene: Scene, arms: Sequence[Arm], around: Surroundings) -> Lift | None:
        settings = self._settings
        changed, changed_round_it = self._patch.changed_shares(scene, untouched=self._is_untouched(arms, around))
        if self._absence and self._narrow(scene, self._absence, changed, changed_round_it):
            changed, changed_round_it = self._patch.changed_shares(scene)
        if changed < settings.touched_share:
            self._state, self._absence, self._seen_t = DiamondState.PRESENT, None, scene.t
            self._refresh(scene)
            return None
        self._state = DiamondState.COVERED
        if not self._absence and not self._search.proven:
            self._patch.disregard_what_left(scene, scene.t - settings.one_move_s)
        absence = self._absence = self._absence or _Absence(self._seen_t, Span(self._seen_t, scene.t))
        if not absence.out_of_sight:
            absence.out_of_sight = changed >= settings.hidden_share
            absence.hidden = Span(self._seen_t, scene.t)
            self._seen_t = self._seen_t if absence.out_of_sight else scene.t

        near = [arm for arm in arms if arm.reach < settings.hand_by and arm.length > settings.shortest_arm]
        # Most of it may still have shown between the fingers of a hand that has only just come.
        touched = Span(max(absence.first_t, absence.hidden.start_t - settings.patience_s), absence.hidden.end_t)
        near = [arm for arm in near if not self._history.lay_by(arm, touched)]
        touching = any(arm.large and arm.reach <= settings.contact for arm in near)
        if touching and (changed_round_it > settings.free_share[1] or not absence.out_of_sight):
            absence.vacant_t = None
            return None
        # Hair of the table's colour passes for an empty place, and only the shoulders show.
        leaning = any(arm.reach < settings.hand_length and self._history.is_a_body(arm) for arm in arms)
        if leaning and not self._history.came_and_went(absence.hidden, around.seating.owner):
            absence.vacant_t = None
            return None
        close_up = self._patch.look(scene)
        vacancy = close_up.vacancy()
        if vacancy and not near and self._was_a_glint(scene, vacancy, absence.hidden, around):
            self._adopt(scene, self._search.near(scene, around, self.spot.centre, settings.hand_by) or self.spot)
            return None
        absence.vacant_t = None if vacancy is None else scene.t if absence.vacant_t is None else absence.vacant_t
        move = self._whereabouts.pushed(scene, close_up, vacancy, absence.first_t, around)
        if not move and self._history.one_let_go(absence.hidden):
            move = self._whereabouts.by_a_hand(scene, close_up, absence.first_t, around)
        if move and not (move.at_rest and stand.is_blank(move.spot, close_up)):
            self._follow(scene, move)
            return None
        if vacancy is None or absence.vacant_t is None:
            return None if touching else self._look_afresh(scene, close_up, absence, around)
        if self._was_a_hand(vacancy, absence, around):
            if not touching:  # An arm that has come can seem to have left, while its shadow sweeps a dark cloth.
                self._adopt(scene, self._search.start_over(scene))
            return None
        gone = self._has_gone(scene.t - absence.vacant_t, close_up, vacancy, absence, near, around)
        settled = gone or self._search.has_settled(scene, self.spot)
        fallen = self._search.fallen(scene, self.spot, around) if settled else None
        if fallen and not self._lay_beneath(fallen, close_up):
            self._follow(scene, Move(fallen, fallen.still_s(scene) >= settings.at_rest_s))
            return None
        return self._lift(scene, close_up, vacancy, absence, around) if gone else None

    def _is_untouched(self, arms: Sequence[Arm], around: Surroundings) -> bool:
        """Whether it has been watched since it was last seen, and no hand has come to it."""
        watched = not self._absence and all(gap.end_t < self._seen_t for gap in around.gaps)
        return watched and not any(arm.large and arm.reach <= self._settings.contact for arm in arms)

    def _narrow(self, scene: Scene, absence: _Absence, changed: float, changed_round_it: float) -> bool:
        """Watch only the diamond, if it turns out to have stood on something that has stayed."""
        settings = self._settings
        in_part = settings.touched_share / 4 < changed < settings.free_share[2] and not self.spot.is_dim(settings)
        if not in_part or changed_round_it > settings.touched_share:
            return False
        part = stand.part_that_left(close_up := self._patch.look(scene))
        if not part or self._search.is_too_small(part) or self._patch.held_a_glint(scene, close_up.site.disc_of(part)):
            return False
        self._patch = self._patch.narrowed(scene, part, bare=stand.has_lost_its_facets(part, close_up))
        if not absence.out_of_sight:
            absence.hidden = Span(absence.first_t, min(scene.t, absence.first_t + settings.steady_s))
            absence.out_of_sight = True
        return True

    def _lay_beneath(self, spot: Spot, close_up: CloseUp) -> bool:
        """Whether what stands out on its empty place is the cloth or its stand."""
        if close_up.was_there_before(spot) or stand.is_blank(spot, close_up) or stand.is_a_mark(spot, close_up):
            return True
        centred = math.dist(spot.centre, self.spot.centre) < self.spot.radius_px / 2
        return centred and self._patch.shows_beneath(close_up.tones)

    def _was_a_hand(self, vacancy: Vacancy, absence: _Absence, around: Surroundings) -> bool:
        """Whether what was watched lay there from the first frame, and has left by itself with an arm behind it."""
        if self._search.proven:
            return False
        if self._search.unpointed:
            return vacancy.length >= self._settings.hand_length
        return vacancy.length == math.inf and self._history.appeared_there(absence.hidden, around.gaps)

    def _was_a_glint(self, scene: Scene, vacancy: Vacancy, hidden: Span, around: Surroundings) -> bool:
        """Whether that is all that has left. Of a clear diamond, little else may have been remembered."""
        dazzled = self._patch.held_a_glint(scene, vacancy.mask)
        return dazzled and self._history.nobody_came(hidden, around.seating.owner, around.gaps)

    def _has_gone(
        self,
        vacant_s: float,
        close_up: CloseUp,
        vacancy: Vacancy,
        absence: _Absence,
        near: list[Arm],
        around: Surroundings,
    ) -> bool:
        """The less the hands leave in doubt, the shorter the sight of an empty place that will do."""
        settings = self._settings
        # What adjoins the place and is no hand may be a corner of a clear diamond. Sometimes only the map shows it.
        adjoined = vacancy.free < settings.free_share[2] and not near
        adjoined = adjoined or (self.spot.is_dim(settings) and self._history.speck_at_the_rim)
        if vacant_s < settings.one_move_s and (adjoined or self._is_unheralded(absence.hidden, around)):
            return False
        if vacancy.free >= settings.free_share[0]:
            if self._only_a_body_is_left(near, absence, around):
                return True
            if not near and vacant_s > 0:
                return True
        glimpsed, absence.glimpsed = absence.glimpsed, close_up.glimpse()
        stands = glimpsed is not None and absence.glimpsed is not None and math.dist(glimpsed, absence.glimpsed) < 0.5
        plain = vacancy.free >= settings.free_share[1] and not stands
        return vacant_s >= (settings.patience_s if plain else settings.lingering_s)

    def _is_unheralded(self, hidden: Span, around: Surroundings) -> bool:
        """Whether no hand was seen to come for it, though no frame is missing."""
        history, owner = self._history, around.seating.owner
        if history.nobody_came(hidden, owner, around.gaps):  # A sleeve of the cloth's colour passes for an empty place.
            return True
        # A hand that lay there from the first frame shows that it was one only when its arm has gone too.
        from_the_first = not self._search.proven and history.appeared_there(hidden, around.gaps)
        return from_the_first and not history.came_and_went(hidden, owner)

    def _only_a_body_is_left(self, near: list[Arm], absence: _Absence, around: Surroundings) -> bool:
        """Whether a hand has come and gone, and nothing is by the place now but perhaps a head."""
        arms = [
            arm
            for arm in near
            if arm.large and not arm.inert and (arm.rooted or arm.length > self._settings.hand_length)
        ]
        bodies = self._history.bodies(absence.hidden, around.seating.owner)
        no_hand = all(arm.id in bodies or self._history.is_a_body(arm) for arm in arms)
        return no_hand and self._history.came_and_went(absence.hidden, around.seating.owner)

    def _look_afresh(self, scene: Scene, close_up: CloseUp, absence: _Absence, around: Surroundings) -> Lift | None:
        """No hand is there, and the place is neither as it was nor plainly empty: it was nudged, turned or tipped."""
        settings, still_s = self._settings, self.spot.still_s(scene)
        if not self._search.has_settled(scene, self.spot):
            return None
        if close_up.still_stands() and not stand.is_blank(self.spot, close_up):
            part = self._search.part_of(scene, self.spot, around)
            self._adopt(scene, part or self.spot, again=part is None)
            return None
        found = self._search.near(scene, around, self.spot.centre, settings.hand_by)
        found = None if found and stand.is_blank(found, close_up) else found
        same = found is not None and found.may_be(self.spot, settings)
        # A mere guess, on whose place something now stands, was a part of the hand that hid that.
        hid_it = found is not None and self._search.guessing and found.overlaps(self.spot)
        original = self._search.original_of(self.spot)
        the_original = found is not None and original is not None and found.matches(original, settings)
        if found and (same or hid_it or the_original or not (self.spot.contrast and self._established(absence))):
            self._adopt(scene, found, again=same)
        elif min(still_s, scene.t - absence.hidden.end_t) >= settings.lingering_s:
            place = self.spot.region(scene.shape)
            under_a_card = place.share(masks.union(around.cards, scene.shape)) > 0
            under_a_hand = place.share(self.arms.mask(scene.shape) & scene.came) > settings.touched_share
            return None if under_a_card or under_a_hand else self._lift(scene, close_up, None, absence, around)
        return None

    def _lift(
        self, scene: Scene, close_up: CloseUp, vacancy: Vacancy | None, absence: _Absence, around: Surroundings
    ) -> Lift | None:
        believed = self.spot.contrast > 0 or (vacancy is not None and self._is_vouched_for(absence.hidden, around))
        if not (believed and self._established(absence)):
            self._adopt(scene, self._search.nothing(scene))
            return None
        race = Race(self._history, absence.hidden, absence.vacant_t or scene.t, around.seating.owner, self._settings)
        lift = race.lift(around.gaps)
        # If nobody was seen to come for it, it may be a hand that lay there from the first, and hid the diamond.
        guessed = lift.seat is None and self._search.guessing
        if guessed and (other := self._search.uncovered(scene, self.spot, around)):
            self._adopt(scene, other)
            return None
        if vacancy and self.spot.contrast and (whole := close_up.whole_of(vacancy)):
            self._adopt(scene, whole)
        else:
            self._patch.remember_empty(close_up, vacancy)
        self._note_lift(scene, around)
        return lift

    def _is_vouched_for(self, hidden: Span, around: Surroundings) -> bool:
        """A thing may be seen to leave though it was not seen to stand there: if it was pointed out, or a hand came."""
        return not (self._search.unpointed and self._history.appeared_there(hidden, around.gaps))

    def _note_lift(self, scene: Scene, around: Surroundings) -> None:
        self._search.note_lift(self.spot, scene.t, around)
        self._state, self._absence, self._return, self._patch.emptied = DiamondState.AWAY, None, None, True

    def _await_return(self, scene: Scene, around: Surroundings) -> None:
        if scene.t - self._seen_t < self._settings.at_rest_s:
            return
        self._seen_t = scene.t
        emptied = self._patch
        if other := self._search.after_all(scene, around):
            self._adopt(scene, other)
        elif move := self._homecoming.put_back(scene, emptied, around):
            self._follow(scene, move)
            self._return = _Return(scene.t, emptied) if move.at_rest and move.spot.is_dim(self._settings) else None
        else:
            self._refresh(scene)

    def _confirm_return(self, scene: Scene) -> None:
        """The edge of a shadow can pass for a clear diamond. When it has moved on, the table is as bare as before."""
        if not self._return:
            return
        settings, since_s = self._settings, scene.t - self._return.t
        # Its going looks like a lift, but no round is over so soon.
        may_be_grabbed = self._absence and since_s > settings.lingering_s
        if not may_be_grabbed and 2 * settings.at_rest_s < self.spot.still_s(scene) < since_s:
            emptied, self._return = self._return.emptied, None
            if emptied.look(scene).lacks(self.spot):
                self._patch, self._state, self._absence = emptied, DiamondState.AWAY, None

    def _follow(self, scene: Scene, move: Move) -> None:
        if move.at_rest:
            self._adopt(scene, move.spot, again=True)

    def _established(self, absence: _Absence) -> bool:
        """Whether what was watched stood long enough to be the diamond, and not a part of a hand."""
        stood_s = absence.hidden.start_t - self._adopted_t
        return self._search.proven or stood_s >= self._settings.established_s

    def _adopt(self, scene: Scene, spot: Spot, *, again: bool = False) -> None:
        """Watch this spot from now on. It is the same thing `again` if it has only been moved."""
        self._patch = Patch(scene, spot, self._settings, self._patch if again else None)
        if again:
            self._patch.lay(scene)
        self._return = None
        self._state, self._absence, self._pushed = DiamondState.PRESENT, None, again and spot.contrast > 0
        self._seen_t, self._adopted_t = scene.t, self._adopted_t if again else scene.t

    def _refresh(self, scene: Scene) -> None:
        if self._refresh_is_due(scene):
            self._refreshed_t = scene.t
            self._patch.refresh(scene)

    def _refresh_is_due(self, scene: Scene) -> bool:
        """Soon after something has moved round it, and now and then for the light's sake."""
        settings, since_s = self._settings, scene.t - self._refreshed_t
        if since_s < settings.one_move_s:
            return False
        stirred = self._patch.stirred(scene, self._refreshed_t - settings.patience_s, widely=True)
        return stirred or since_s > 3 * settings.survey_s
