"""Which thing on the table is the diamond. Until one has been lifted, that is only the best guess."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.grab.arms import ArmTracker
from vision.grab.lookout import Lookout
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, survey
from vision.observations import Lift, Point, Span
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.scene.seats import Seating
from vision.scene.tones import edges, largest, median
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
    in_play: bool = False
    """Whether any card lies face up."""


class DiamondSearch:
    """Looks round the diamond's home, which is `pointed` out in fractions of the picture, or else is the middle.

    A place that is not `exact` is only a hint. `own` is always the spot that is being watched.
    """

    def __init__(
        self, scene: Scene, pointed: Point | None, arms: ArmTracker, settings: GrabSettings, *, exact: bool
    ) -> None:
        self.unpointed = not (pointed and exact)
        self.lifted_t = -math.inf
        self._settings, self._arms = settings, arms
        self._home = scene.frame.pointed(pointed or (0.5, 0.5))[0]
        self._error = settings.middle_error if self.unpointed else settings.pointing_error
        self._first_lifted: Spot | None = None
        self._on_trial = False
        """Whether what was last lifted was only a guess, and left before any card was turned."""
        self._lookout = Lookout(scene, self.nothing(scene), settings)
        self._vetted: tuple[Spot, bool] | None = None
        self._confirmed_t = scene.t
        self._cards_lay = self._round_missed = False
        self._began_t = self._surveyed_t = self._home_surveyed_t = scene.t
        """A look round a poor guess must not put off the one round the home, so each has its own time."""

    @property
    def proven(self) -> bool:
        return self._first_lifted is not None

    @property
    def guessing(self) -> bool:
        return self.unpointed and not self.proven

    def is_too_small(self, spot: Spot) -> bool:
        """For the diamond, once its size is known."""
        return bool(self._first_lifted and self._settings.shadowed * spot.radius_px < self._first_lifted.radius_px)

    def original_of(self, own: Spot) -> Spot | None:
        """The diamond as it was first lifted, if what is watched is somewhere else or has other looks."""
        lifted = self._first_lifted
        return None if lifted is None or (own.overlaps(lifted) and own.matches(lifted, self._settings)) else lifted

    def is_by_its_home(self, scene: Scene, spot: Spot) -> bool:
        """Within a card's width of where the diamond was first lifted."""
        home = self.nothing(scene).centre
        return math.dist(spot.centre, home) < self._settings.hand_by * scene.plane.card_px(home)

    def note_lift(self, own: Spot, t: float, around: Surroundings) -> None:
        self._on_trial = self.guessing and not around.in_play
        self._first_lifted, self.lifted_t = self._first_lifted or own, t
        self._home_surveyed_t = t

    def nothing(self, scene: Scene) -> Spot:
        """What is watched while no diamond is seen. Once one has been lifted, its size and colour are known."""
        if self._first_lifted:
            return replace(self._first_lifted, contrast=0.0)
        return Spot(self._home, self._settings.pointing_error * scene.plane.card_px(self._home), np.zeros(3))

    def start_over(self, scene: Scene) -> Spot:
        """Nothing is known, as what was watched was a hand. Nor are the places that its fingers have left any news."""
        self._on_trial, self._first_lifted = False, None
        self._lookout.wait_until(scene.t + self._settings.one_move_s)
        return self.nothing(scene)

    def first_guess(self, scene: Scene, cards: Sequence[Region]) -> Spot:
        found = survey(scene, self._home, self._error, masks.union(cards, scene.shape), self._settings)
        return found or self.nothing(scene)

    def second_guess(self, scene: Scene, own: Spot, around: Surroundings) -> Spot | None:
        """A likelier thing, or nothing. It may be a knot in the wood, and the real one hidden or not put out."""
        # Away from where the diamond is kept, a thing may be a card or a cup.
        lifted = self._first_lifted
        strayed = lifted is not None and not own.overlaps(lifted)
        # What hardly shows, or stands in for what did, may be only the mark of a hand that passed while that was away.
        doubtful = strayed or (lifted is not None and any(each.is_faint(self._settings) for each in (own, lifted)))
        if not (doubtful or (not self.proven and (self.unpointed or not own.contrast))):
            return None
        # A small diamond on a dark table can be read as the mark on a dark card.
        small = own.radius_px < scene.plane.card_px(own.centre) / 3
        known = small and lifted is not None and own.resembles(lifted, self._settings)
        a_card = own.contrast and not known and self._is_a_card(scene, own, around)
        if a_card or self._has_faded(scene, own, around):
            self._home_surveyed_t = -math.inf
            return self.nothing(scene)
        other = self.now_and_then(scene, own, around, missing=not own.contrast)
        if other is None or (own.contrast and self._may_be_a_shadow(scene, other, own)):
            return None
        return other if self._is_likelier(other, own) else None

    def taken_instead(self, scene: Scene, own: Spot, around: Surroundings) -> tuple[Spot, Lift] | None:
        """The first thing to be taken from its home is likelier to be the diamond than a dim or a distant guess is.

        It is also likelier than any guess that stayed where it was while a round ended.
        """
        if self.guessing and self._cards_lay and not (around.in_play or self._round_missed):
            self._round_missed = True
            self._lookout.wait_until(scene.t)
        self._cards_lay = around.in_play
        off_px, dim = math.dist(own.centre, self._home), own.is_dim(self._settings)
        if self.proven or not (dim or self._round_missed or off_px > own.radius_px):
            return None
        taken = self._lookout.see(scene, masks.union(around.cards, scene.shape), self._arms.mask(scene.shape))
        if taken is None:
            return None
        spot = taken[0]
        # A bit of the place that a plain thing has been pushed from is no other thing.
        watched = own.contrast and math.dist(spot.centre, own.centre) < spot.radius_px + (0 if dim else own.radius_px)
        nearer = math.dist(spot.centre, self._home) < off_px
        # Measured on the table: in the picture, a player behind it is not far from its middle.
        in_reach = abs(scene.plane.top_down(spot.centre) - scene.plane.top_down(self._home)) < 1.5 * self._error
        # A finger that was on one thing did not miss another.
        tapped = spot.overlaps(self.nothing(scene)) and (nearer or not own.contrast or off_px > own.radius_px)
        at_home = in_reach and (nearer or dim or self._round_missed) if self.unpointed else tapped
        # Noise leaves specks as faint as a clear diamond's place, but none as large.
        large = spot.radius_px > scene.plane.card_px(spot.centre) / 3
        plain = spot.contrast >= self._settings.faint / (2 if large else 1)
        return taken if at_home and plain and not watched else None

    def uncovered(self, scene: Scene, own: Spot, around: Surroundings) -> Spot | None:
        """A likelier thing that has only now come into view."""
        other = self.near(scene, around, self._home, self._error)
        new = other and self._is_likelier(other, own) and other.region(scene.shape).share(scene.cover) > 0
        return other if new else None

    def after_all(self, scene: Scene, around: Surroundings) -> Spot | None:
        """A new guess, if play has begun without the last one. That was a hand which lay there from the first frame."""
        if not (self._on_trial and around.in_play):
            return None
        nothing = self.start_over(scene)
        return self.near(scene, around, self._home, self._error) or nothing

    def part_of(self, scene: Scene, own: Spot, around: Surroundings) -> Spot | None:
        """A smaller and plainer thing within a mere guess, which had taken in the hand beside it."""
        settings = self._settings
        found = self.near(scene, around, own.centre, settings.hand_by) if self.guessing else None
        return found if found and found.is_a_part_of(own, settings) and found.contrast > own.contrast else None

    def fallen(self, scene: Scene, own: Spot, around: Surroundings) -> Spot | None:
        """The diamond, if it has tipped over: it has then left most of its place, but still lies on a part of it."""
        settings, self._surveyed_t = self._settings, scene.t
        found = self._of_its_size(scene, own, around)
        if not (found and found.stands_in_for(own)):
            return None
        disc = found.region(scene.shape)
        # Of a clear one only a few facets may stand out, but then something is seen to have come there.
        if found.resembles(own, settings) or (own.is_dim(settings) and disc.share(scene.came) > 0):
            return found
        # On its side it fills only about half of a disc, and the rest has the table's colour.
        tones = scene.tones[:, *disc.box][:, disc.mask]
        unlike = largest(tones - own.colour[:, None])
        half = replace(found, colour=tones[:, unlike <= median(unlike)].mean(1))
        return found if half.resembles(own, settings) else None

    def has_settled(self, scene: Scene, own: Spot) -> bool:
        """Whether its place is still enough to be surveyed, and has not just been."""
        return min(own.still_s(scene), scene.t - self._surveyed_t) >= 2 * self._settings.at_rest_s

    def now_and_then(self, scene: Scene, own: Spot, around: Surroundings, *, missing: bool) -> Spot | None:
        """Look round its home, if the table there has changed lately. A hand may still be in the way the first time."""
        settings = self._settings
        if scene.t - self._home_surveyed_t < settings.survey_s:
            return None
        error = settings.middle_error if self.proven else self._error
        middle = Spot(self._home, 1.5 * error * scene.plane.card_px(self._home), np.zeros(3)).region(scene.shape)
        astray = self.original_of(own) is not None and scene.t - self.lifted_t < settings.any_object_s
        overdue = missing and (astray or scene.t - self._home_surveyed_t > settings.any_object_s)
        if not (own.contrast or overdue) and own.still_s(scene) < settings.at_rest_s:
            return None  # What stirs is not surveyed, so the look would be spent on all but the likeliest place.
        unshown = missing and own.is_faint(settings)
        changed_t = middle.of(scene.background.moved_t if unshown else scene.background.replaced_t)
        lately_t = max(self.lifted_t + settings.survey_s, scene.t - 3 * settings.survey_s)
        # The first frame counts as a change, unless it showed something plain at the diamond's very home.
        if own.overlaps(self.nothing(scene)) and not own.is_dim(settings):
            lately_t = max(lately_t, self._began_t)
        if not overdue and changed_t.max(initial=-math.inf) <= lately_t:
            return None
        self._home_surveyed_t = scene.t
        return self.near(scene, around, self._home, error)

    def near(self, scene: Scene, around: Surroundings, place: Array, error: float) -> Spot | None:
        """What stands still and free within about `error` card widths of a place."""
        self._surveyed_t = scene.t
        barred = self._taken(scene, around) | ~scene.still_for(self._settings.at_rest_s)
        found = survey(scene, place, error, barred, self._settings)
        return None if found and self._is_only_light(scene, found) else found

    def _is_only_light(self, scene: Scene, spot: Spot) -> bool:
        """A plain thing has either come or is in the remembered table. A gap between two shadows is neither."""
        region = spot.region(scene.shape)
        if spot.is_dim(self._settings) or region.share(scene.cover) > 0:
            return False
        return bool(region.of(edges(scene.background.tones)).max(initial=0) < spot.contrast / 2)

    def _taken(self, scene: Scene, around: Surroundings) -> Array:
        """Where cards and arms are."""
        return np.asarray(masks.grown(masks.union(around.cards, scene.shape), 2) | self._arms.mask(scene.shape))

    def _is_a_card(self, scene: Scene, own: Spot, around: Surroundings) -> bool:
        if any(cv2.pointPolygonTest(card.contour, own.centre.tolist(), False) > 0 for card in around.cards):
            return True
        # The card models see more once the table's plane is known.
        vetted, self._vetted = self._vetted, (own, scene.plane.measured)
        return vetted != self._vetted and around.is_a_card(own)

    def _has_faded(self, scene: Scene, own: Spot, around: Surroundings) -> bool:
        """Whether a plain guess no longer stands out, now that something has passed. It was the corner of a shadow."""
        settings = self._settings
        if not self.guessing or own.is_dim(settings):
            return False
        place = replace(own, radius_px=2 * own.radius_px).region(scene.shape)
        passed = 2 * settings.at_rest_s <= own.still_s(scene) < scene.t - self._confirmed_t
        if not passed or place.of(scene.cover | self._taken(scene, around)).any():
            return False
        self._confirmed_t, found = scene.t, self._of_its_size(scene, own, around)
        return not (found and found.overlaps(own) and found.contrast * settings.like_contrast > own.contrast)

    def _of_its_size(self, scene: Scene, own: Spot, around: Surroundings) -> Spot | None:
        """What stands out at its place and is no larger. A search among few sizes does not hold up a call."""
        settings, radius = self._settings, own.radius_px / scene.plane.card_px(own.centre)
        sized = replace(settings, radii=(radius / settings.like_size, 1.1 * radius))
        return survey(scene, own.centre, settings.pointing_error, self._taken(scene, around), sized)

    def _may_be_a_shadow(self, scene: Scene, spot: Spot, own: Spot) -> bool:
        """Nothing has come there, and it has adjoined a clear diamond from the first, or the light explains it."""
        region, background = spot.region(scene.shape), scene.background
        if region.share(scene.cover | (background.replaced_t > self._began_t)) > self._settings.touched_share:
            return False
        darker = float(np.mean(region.of(background.tones[0]) - region.of(scene.tones[0])))
        return spot.overlaps(own) or (spot.is_dim(self._settings) and darker > spot.contrast)

    def _is_likelier(self, other: Spot, own: Spot) -> bool:
        nearer = math.dist(other.centre, self._home) < math.dist(own.centre, self._home) + other.radius_px
        elsewhere = math.dist(other.centre, own.centre) > other.radius_px
        lifted = self._first_lifted
        # What was watched may be the one facet that a hand had left in view.
        whole = own.is_a_part_of(other, self._settings) and (not lifted or other.matches(lifted, self._settings))
        better = other.contrast > own.contrast
        if lifted:  # Its looks are then known.
            alike = other.stands_in_for(lifted) or (better and other.may_be(lifted, self._settings))
            better = alike and other.apart(lifted, self._settings) < own.apart(lifted, self._settings)
        return not own.contrast or (nearer and (elsewhere or whole) and better)
