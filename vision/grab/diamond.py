"""Whether the diamond is present, covered or gone.

A lift is noticed from the diamond itself: its place shows again, and it is neither there nor close by. So a pass, a
touch, a push or a fall is none. The arms are needed only to say who, and that may be a question.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.grab import stand
from vision.grab.absence import Absence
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


@dataclass(frozen=True)
class DiamondReport:
    """`lift` is set on the frame that decides it. `urgent` asks for every frame."""

    state: DiamondState
    spot: Spot
    arms: Sequence[Arm]
    lift: Lift | None
    urgent: bool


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
        self._absence: Absence | None = None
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
        """Its place is looked into only when it has changed, and nobody is in the way."""
        settings = self._settings
        changed, changed_round_it = self._patch.changed_shares(scene, untouched=self._is_untouched(arms, around))
        if self._absence and self._narrow(scene, self._absence, changed, changed_round_it):
            changed, changed_round_it = self._patch.changed_shares(scene)
        if changed < settings.touched_share:
            self._state, self._absence, self._seen_t = DiamondState.PRESENT, None, scene.t
            self._refresh(scene)
            return None
        absence = self._note_absence(scene, changed)
        near = absence.hands_by(arms)
        in_hand = self._any_touches(near) and (changed_round_it > settings.free_share[1] or not absence.out_of_sight)
        if in_hand or absence.may_be_under_a_head(arms, around):
            absence.note_vacancy(scene.t, None)
            return None
        return self._look_into(scene, absence, near, around)

    def _note_absence(self, scene: Scene, changed: float) -> Absence:
        settings, since = self._settings, Span(self._seen_t, scene.t)
        if not self._absence and not self._search.proven:
            self._patch.disregard_what_left(scene, scene.t - settings.one_move_s)
        absence = self._absence or Absence(since, self._history, self._search, settings)
        self._state, self._absence = DiamondState.COVERED, absence
        if not absence.out_of_sight:
            absence.hidden, absence.out_of_sight = since, changed >= settings.hidden_share
            self._seen_t = self._seen_t if absence.out_of_sight else scene.t
        return absence

    def _look_into(self, scene: Scene, absence: Absence, near: Sequence[Arm], around: Surroundings) -> Lift | None:
        """It was lifted only if it was not a glint or a hand that left, and it has neither been pushed nor fallen."""
        settings, close_up = self._settings, self._patch.look(scene)
        vacancy = close_up.vacancy()
        # Of a clear diamond, little but a glint may have been remembered.
        if vacancy and not near and self._patch.held_a_glint(scene, vacancy.mask) and absence.nobody_came(around):
            self._adopt(scene, self._search.near(scene, around, self.spot.centre, settings.hand_by) or self.spot)
            return None
        absence.note_vacancy(scene.t, vacancy)
        move = self._whereabouts.pushed(scene, close_up, vacancy, absence.first_t, around)
        if not move and self._history.one_let_go(absence.hidden):
            move = self._whereabouts.by_a_hand(scene, close_up, absence.first_t, around)
        if move and not (move.at_rest and stand.is_blank(move.spot, close_up)):
            self._follow(scene, move)
            return None
        if vacancy is None:
            return None if self._any_touches(near) else self._look_afresh(scene, close_up, absence, around)
        if absence.was_a_hand(vacancy, around):
            # An arm that has come can seem to have left, while its shadow sweeps a dark cloth.
            if not self._any_touches(near):
                self._adopt(scene, self._search.start_over(scene))
            return None
        gone = absence.has_gone(scene.t, self.spot, close_up, vacancy, near, around)
        settled = gone or self._search.has_settled(scene, self.spot)
        fallen = self._search.fallen(scene, self.spot, around) if settled else None
        if fallen and not self._lay_beneath(fallen, close_up):
            self._follow(scene, Move(fallen, fallen.still_s(scene) >= settings.at_rest_s))
            return None
        return self._lift(scene, close_up, vacancy, absence, around) if gone else None

    def _any_touches(self, arms: Sequence[Arm]) -> bool:
        return any(arm.large and arm.reach <= self._settings.contact for arm in arms)

    def _is_untouched(self, arms: Sequence[Arm], around: Surroundings) -> bool:
        """Whether it has been watched since it was last seen, and no hand has come to it."""
        watched = not self._absence and all(gap.end_t < self._seen_t for gap in around.gaps)
        return watched and not self._any_touches(arms)

    def _narrow(self, scene: Scene, absence: Absence, changed: float, changed_round_it: float) -> bool:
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

    def _look_afresh(self, scene: Scene, close_up: CloseUp, absence: Absence, around: Surroundings) -> Lift | None:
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
        self, scene: Scene, close_up: CloseUp, vacancy: Vacancy | None, absence: Absence, around: Surroundings
    ) -> Lift | None:
        believed = self.spot.contrast > 0 or (vacancy is not None and absence.is_vouched_for(around))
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

    def _established(self, absence: Absence) -> bool:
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
