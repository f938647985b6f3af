"""Whether the diamond is present, covered or gone.

A lift is noticed from the diamond itself: its place shows again, and it is neither there nor close by. So a pass, a
touch, a push or a fall is none. The arms are needed only to say who, and that may be a question.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.grab.arms import Arm, ArmTracker
from vision.grab.lookout import Lookout
from vision.grab.patch import CloseUp, Patch, Vacancy
from vision.grab.race import Race
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, survey
from vision.observations import DiamondState, Lift, Point, Span
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.scene.seats import Seating
from vision.types import Array


@dataclass(frozen=True)
class Surroundings:
    """What the other stages know: where the cards are, who sits where, and when nothing was seen.

    `is_a_card` has the card models take a closer look at a spot. If it is one, it is among the next frame's `cards`.
    """

    cards: Sequence[Region]
    seating: Seating
    gaps: Sequence[Span] = ()
    is_a_card: Callable[[Spot], bool] = lambda _: False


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
        self._settings, self._race = settings, Race(settings)
        self._home = scene.frame.pointed(pointed or (0.5, 0.5))[0]
        self._unpointed = not (pointed and exact)
        self._error = settings.middle_error if self._unpointed else settings.pointing_error
        self._first_lifted: Spot | None = None
        self._absence: _Absence | None = None
        self._lookout = Lookout(scene, self._nothing(scene), settings)
        self._vetted: tuple[Spot, bool] | None = None
        self._seen_t = self._adopted_t = self._surveyed_t = self._refreshed_t = scene.t
        self._lifted_t = -math.inf
        found = survey(scene, self._home, self._error, masks.union(cards, scene.shape), settings)
        self._adopt(scene, found or self._nothing(scene))

    @property
    def spot(self) -> Spot:
        """Where it stands, or last stood, or is expected."""
        return self._patch.spot

    def see(self, scene: Scene, around: Surroundings) -> DiamondReport:
        arms = self.arms.follow(scene, self.spot)
        self._race.note(scene.t, arms)
        lift = None
        if self._state is DiamondState.AWAY:
            self._await_return(scene, around)
        elif self._absence or self._patch.stirred(scene, self._seen_t) or self._refresh_is_due(scene):
            lift = self._check(scene, arms, around)
        else:
            self._seen_t = scene.t
        if self._state is DiamondState.PRESENT and self._only_a_guess:
            lift = self._lifted_elsewhere(scene, around)
        if self._state is DiamondState.PRESENT and (not self._proven or self._strayed):
            self._look_for_a_likelier(scene, around)
        watching = self._state is not DiamondState.AWAY
        urgent = watching and (self._absence is not None or self._race.imminent)
        found = self.spot.contrast > 0 or not watching
        return DiamondReport(self._state if found else DiamondState.UNKNOWN, self.spot, arms, lift, urgent)

    @property
    def _proven(self) -> bool:
        return self._first_lifted is not None

    @property
    def _strayed(self) -> bool:
        """Whether what is watched is away from where the diamond is kept, as a card or a cup would be."""
        return self._first_lifted is not None and not self.spot.overlaps(self._first_lifted)

    @property
    def _faint(self) -> bool:
        """Whether it is so clear that it can be put down without a change being seen, but for the hand's movement."""
        return 0 < self.spot.contrast < self._settings.faint

    @property
    def _only_a_guess(self) -> bool:
        """Whether nobody has pointed it out or moved it, and it is off the middle or as faint as a cloth's checks."""
        doubtful = self._dim or math.dist(self.spot.centre, self._home) > self.spot.radius_px
        return doubtful and self._unpointed and not (self._proven or self._pushed)

    @property
    def _dim(self) -> bool:
        return self.spot.contrast < 2 * self._settings.faint

    def _lifted_elsewhere(self, scene: Scene, around: Surroundings) -> Lift | None:
        """The first thing to be taken from the middle is likelier to be the diamond than a guess is."""
        taken = self._lookout.see(scene, masks.union(around.cards, scene.shape), self.arms.mask(scene.shape))
        if taken is None:
            return None
        (spot, lift), own = taken, self.spot
        nearer = math.dist(spot.centre, self._home) < math.dist(own.centre, self._home)
        watched = own.contrast and math.dist(spot.centre, own.centre) < spot.radius_px
        if watched or spot.contrast < self._settings.faint or not (nearer or self._dim):
            return None
        self._adopt(scene, spot)
        self._note_lift(scene)
        return lift

    def _look_for_a_likelier(self, scene: Scene, around: Surroundings) -> None:
        """Until it has been lifted once, it may be a knot in the wood, and the real one hidden or not put out."""
        doubted = self._unpointed or not self.spot.contrast or self._strayed
        if doubted and self.spot.contrast and self._is_a_card(scene, around):
            self._adopt(scene, self._nothing(scene))
            self._surveyed_t = -math.inf
            return
        if doubted and (other := self._survey_now_and_then(scene, around)) and self._is_likelier(other):
            self._adopt(scene, other)

    def _is_a_card(self, scene: Scene, around: Surroundings) -> bool:
        if any(cv2.pointPolygonTest(card.contour, self.spot.centre.tolist(), False) > 0 for card in around.cards):
            return True
        # The card models see more once the table's plane is known.
        vetted, self._vetted = self._vetted, (self.spot, scene.plane.measured)
        return vetted != self._vetted and around.is_a_card(self.spot)

    def _is_likelier(self, other: Spot) -> bool:
        own = self.spot
        nearer = math.dist(other.centre, self._home) < math.dist(own.centre, self._home) + other.radius_px
        elsewhere = math.dist(other.centre, own.centre) > other.radius_px
        as_before = self._first_lifted is not None and other.stands_in_for(self._first_lifted)
        return not own.contrast or (nearer and elsewhere and (as_before or other.contrast > own.contrast))

    def _check(self, scene: Scene, arms: Sequence[Arm], around: Surroundings) -> Lift | None:
        settings = self._settings
        changed, changed_round_it = self._patch.changed_shares(scene)
        if changed < settings.touched_share:
            self._state, self._absence, self._seen_t = DiamondState.PRESENT, None, scene.t
            self._refresh(scene)
            return None
        self._state = DiamondState.COVERED
        absence = self._absence = self._absence or _Absence(self._seen_t, Span(self._seen_t, scene.t))
        if not absence.out_of_sight:
            absence.out_of_sight = changed >= settings.hidden_share
            absence.hidden = Span(self._seen_t, scene.t)
            self._seen_t = self._seen_t if absence.out_of_sight else scene.t

        near = [arm for arm in arms if arm.reach < settings.hand_by and arm.length > settings.shortest_arm]
        near = [arm for arm in near if not self._race.lay_by(arm, absence.hidden)]
        touching = any(arm.large and arm.reach <= settings.contact for arm in near)
        if touching and (changed_round_it > settings.free_share[1] or not absence.out_of_sight):
            absence.vacant_t = None
            return None
        # Hair of the table's colour passes for an empty place, and only the shoulders show.
        leaning = any(arm.reach < settings.hand_length and self._race.is_a_body(arm) for arm in arms)
        if leaning and not self._race.came_and_went(absence.hidden, around.seating.owner):
            absence.vacant_t = None
            return None
        change = self._patch.change(scene)
        vacancy = self._patch.vacancy(change)
        absence.vacant_t = None if vacancy is None else scene.t if absence.vacant_t is None else absence.vacant_t
        pushed = self._patch.newcomer(change, masks.union(around.cards, scene.shape), vacancy)
        if pushed and (vacancy or pushed.overlaps(self.spot)) and self._came_meanwhile(scene, pushed, absence):
            if pushed.still_s(scene) >= settings.at_rest_s:
                self._adopt_newcomer(scene, pushed, around)
            return None
        if vacancy is None or absence.vacant_t is None:
            return None if touching else self._look_afresh(scene, change, absence, around)
        if not self._proven and vacancy.length >= (settings.hand_length if self._unpointed else math.inf):
            self._adopt(scene, self._nothing(scene))  # What was watched was a hand that lay there from the first.
            return None
        gone = self._has_gone(scene.t - absence.vacant_t, change, vacancy, absence, near, around)
        if (gone or self._has_settled(scene)) and (fallen := self._fallen(scene, around)):
            if fallen.still_s(scene) >= settings.at_rest_s:
                self._adopt(scene, fallen, again=True)
            return None
        return self._lift(scene, change, vacancy, absence, around) if gone else None

    def _came_meanwhile(self, scene: Scene, spot: Spot, absence: _Absence) -> bool:
        """Whether it has moved since the diamond was last seen, and is in nobody's hand."""
        moved = spot.still_s(scene) < scene.t - absence.first_t
        return moved and self._clear_of_arms(scene, spot)

    def _fallen(self, scene: Scene, around: Surroundings) -> Spot | None:
        """The diamond, if it has tipped over: it has then left most of its place, but still lies on a part of it."""
        own, settings, self._surveyed_t = self.spot, self._settings, scene.t
        # On its side it is no larger, and a search among few sizes does not hold up the call.
        radius = own.radius_px / scene.plane.card_px(own.centre)
        sized = replace(settings, radii=(radius / settings.like_size, 1.1 * radius))
        found = survey(scene, own.centre, settings.pointing_error, self._taken(scene, around), sized)
        return found if found and found.stands_in_for(own) and found.resembles(own, settings) else None

    def _has_settled(self, scene: Scene) -> bool:
        """Whether its place is still enough to be surveyed, and has not just been."""
        return min(self.spot.still_s(scene), scene.t - self._surveyed_t) >= 2 * self._settings.at_rest_s

    def _has_gone(
        self,
        vacant_s: float,
        change: CloseUp,
        vacancy: Vacancy,
        absence: _Absence,
        near: list[Arm],
        around: Surroundings,
    ) -> bool:
        """The less the hands leave in doubt, the shorter the sight of an empty place that will do."""
        settings = self._settings
        # What adjoins the place and is no hand may be a corner of a clear diamond.
        adjoined = vacancy.free < settings.free_share[2] and not near
        # A hand that lay there from the first frame shows that it was one only when its arm has gone too.
        unheralded = not self._proven and self._race.appeared_there(absence.hidden, around.gaps)
        if (adjoined or unheralded) and vacant_s < settings.one_move_s:
            return False
        if vacancy.free >= settings.free_share[0]:
            if self._only_a_body_is_left(near, absence, around):
                return True
            if not near and vacant_s > 0:
                return True
        glimpsed, absence.glimpsed = absence.glimpsed, self._patch.glimpse(change)
        stands = glimpsed is not None and absence.glimpsed is not None and math.dist(glimpsed, absence.glimpsed) < 0.5
        plain = vacancy.free >= settings.free_share[1] and not stands
        return vacant_s >= (settings.patience_s if plain else settings.lingering_s)

    def _only_a_body_is_left(self, near: list[Arm], absence: _Absence, around: Surroundings) -> bool:
        """Whether a hand has come and gone, and nothing is by the place now but perhaps a head."""
        arms = [
            arm
            for arm in near
            if arm.large and not arm.inert and (arm.rooted or arm.length > self._settings.hand_length)
        ]
        bodies = self._race.bodies(absence.hidden, around.seating.owner)
        no_hand = all(arm.id in bodies or self._race.is_a_body(arm) for arm in arms)
        return no_hand and self._race.came_and_went(absence.hidden, around.seating.owner)

    def _look_afresh(self, scene: Scene, change: CloseUp, absence: _Absence, around: Surroundings) -> Lift | None:
        """No hand is there, and the place is neither as it was nor plainly empty: it was nudged, turned or tipped."""
        settings, still_s = self._settings, self.spot.still_s(scene)
        if not self._has_settled(scene):
            return None
        if self._patch.still_stands(change):
            self._adopt(scene, self.spot, again=True)
            return None
        found = self._survey(scene, around, self.spot.centre, settings.hand_by)
        same = found is not None and found.may_be(self.spot, settings)
        if found and (same or not (self.spot.contrast and self._established(absence))):
            self._adopt(scene, found, again=same)
        elif min(still_s, scene.t - absence.hidden.end_t) >= settings.lingering_s:
            under_a_card = self.spot.region(scene.shape).share(masks.union(around.cards, scene.shape)) > 0
            return None if under_a_card else self._lift(scene, change, None, absence, around)
        return None

    def _lift(
        self, scene: Scene, change: CloseUp, vacancy: Vacancy | None, absence: _Absence, around: Surroundings
    ) -> Lift | None:
        # At a place that was pointed out, a thing is seen to leave even if it was not seen to stand there.
        believed = self.spot.contrast > 0 or (vacancy is not None and not self._unpointed)
        if not (believed and self._established(absence)):
            self._adopt(scene, self._nothing(scene))
            return None
        lift = self._race.judge(absence.hidden, absence.vacant_t or scene.t, around.seating.owner, around.gaps)
        # If nobody was seen to come for it, it may be a hand that lay there from the first, and hid the diamond.
        guessed = lift.seat is None and not self._proven and self._unpointed
        other = self._survey(scene, around, self._home, self._error) if guessed else None
        if other and self._is_likelier(other) and other.region(scene.shape).share(scene.cover) > 0:
            self._adopt(scene, other)
            return None
        self._patch.remember_empty(change, vacancy)
        self._note_lift(scene)
        return lift

    def _note_lift(self, scene: Scene) -> None:
        self._first_lifted = self._first_lifted or self.spot
        self._state, self._absence, self._lifted_t = DiamondState.AWAY, None, scene.t

    def _await_return(self, scene: Scene, around: Surroundings) -> None:
        """It is seen to be put down, or failing that is found standing."""
        settings, away_s = self._settings, scene.t - self._lifted_t
        if scene.t - self._seen_t < settings.at_rest_s:
            return
        self._seen_t, back, anything = scene.t, None, away_s > settings.any_object_s
        if self._patch.may_have_gained(scene, self.arms.mask(scene.shape)):
            cards = masks.union(around.cards, scene.shape)
            back = self._patch.newcomer(self._patch.change(scene), cards, anything=anything)
        if back is None:
            self._refresh(scene)
            late = away_s > 2 * settings.any_object_s / 3
            found = self._survey_now_and_then(scene, around) if late or self._faint else None
            if found and found.contrast > self.spot.contrast / 2 and (late or found.overlaps(self.spot)):
                came_t = np.median(found.region(scene.shape).of(scene.background.replaced_t))
                new = anything and came_t > self._lifted_t + 2 * settings.survey_s
                back = found if new or found.resembles(self.spot, settings) else None
        # Something else must lie there long enough to have been read, if it is a card.
        rest_s = settings.at_rest_s if back and back.resembles(self.spot, settings) else settings.patience_s
        if not back or back.still_s(scene) < rest_s or not self._clear_of_arms(scene, back):
            return
        # Away from its place, something as faint as a clear diamond is likelier to be the edge of a shadow.
        plain = back.contrast > settings.faint
        if back.overlaps(self.spot) or (plain and not around.is_a_card(back)):
            self._adopt_newcomer(scene, back, around)

    def _adopt_newcomer(self, scene: Scene, rough: Spot, around: Surroundings) -> None:
        """A change holds the diamond's shadow and the hand's smear too. Its own colours outline it better."""
        exact = self._survey(scene, around, rough.centre, self._settings.pointing_error)
        # Of a clear diamond, the change may be only one facet.
        same = exact and max(math.dist(exact.centre, rough.centre), rough.radius_px / 2) < exact.radius_px
        own, most_px = self.spot, self._settings.like_size * max(rough.radius_px, self.spot.radius_px)
        spot = exact if exact and same and exact.radius_px < most_px else rough
        if self._state is not DiamondState.AWAY and spot.radius_px < own.radius_px / 1.5 and spot.overlaps(own):
            # That is only the edge of it that has come forward.
            back = (own.centre - spot.centre) / max(1, math.dist(own.centre, spot.centre))
            spot = replace(own, centre=spot.centre + back * (own.radius_px - spot.radius_px))
        self._adopt(scene, spot, again=True)

    def _established(self, absence: _Absence) -> bool:
        """Whether what was watched stood long enough to be the diamond, and not a part of a hand."""
        stood_s = absence.hidden.start_t - self._adopted_t
        return self._proven or stood_s >= self._settings.established_s

    def _adopt(self, scene: Scene, spot: Spot, *, again: bool = False) -> None:
        """Watch this spot from now on. It is the same thing `again` if it has only been moved."""
        self._patch = Patch(scene, spot, self._settings)
        self._state, self._absence, self._pushed = DiamondState.PRESENT, None, again and spot.contrast > 0
        self._seen_t, self._adopted_t = scene.t, self._adopted_t if again else scene.t

    def _nothing(self, scene: Scene) -> Spot:
        return Spot(self._home, self._settings.pointing_error * scene.plane.card_px(self._home), np.zeros(3))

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

    def _survey_now_and_then(self, scene: Scene, around: Surroundings) -> Spot | None:
        """Look round its home, if the table there has changed lately. A hand may still be in the way the first time."""
        settings = self._settings
        if scene.t - self._surveyed_t < settings.survey_s:
            return None
        error = settings.middle_error if self._proven else self._error
        middle = Spot(self._home, 1.5 * error * scene.plane.card_px(self._home), np.zeros(3)).region(scene.shape)
        missing = self._state is DiamondState.AWAY or not self.spot.contrast
        overdue = missing and scene.t - self._surveyed_t > settings.any_object_s
        changed_t = middle.of(scene.background.moved_t if missing and self._faint else scene.background.replaced_t)
        lately_t = max(self._lifted_t + settings.survey_s, scene.t - 3 * settings.survey_s)
        if not overdue and changed_t.max(initial=-math.inf) <= lately_t:
            return None
        return self._survey(scene, around, self._home, error)

    def _survey(self, scene: Scene, around: Surroundings, place: Array, error: float) -> Spot | None:
        self._surveyed_t = scene.t
        barred = self._taken(scene, around) | ~scene.still_for(self._settings.at_rest_s)
        return survey(scene, place, error, barred, self._settings)

    def _taken(self, scene: Scene, around: Surroundings) -> Array:
        """Where cards and arms are."""
        return np.asarray(masks.grown(masks.union(around.cards, scene.shape), 2) | self.arms.mask(scene.shape))

    def _clear_of_arms(self, scene: Scene, spot: Spot) -> bool:
        """The knuckles of a hand that has the table's colour can look like a small thing that stands free."""
        return spot.region(scene.shape).share(self.arms.mask(scene.shape)) < self._settings.touched_share
