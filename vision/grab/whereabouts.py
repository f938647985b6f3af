"""Where the diamond has come to rest after a push, and whether a thing is that or a part of a hand."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.grab import newcomers, stand
from vision.grab.arms import ArmTracker
from vision.grab.close_up import CloseUp, Vacancy
from vision.grab.search import DiamondSearch, Surroundings
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.scene import Scene, masks
from vision.scene.tones import edges


@dataclass(frozen=True)
class Move:
    """The diamond is at this spot, and is watched there once it is `at_rest`."""

    spot: Spot
    at_rest: bool


class Whereabouts:
    """`own` is always the spot that is being watched."""

    def __init__(self, search: DiamondSearch, arms: ArmTracker, settings: GrabSettings) -> None:
        self._search, self._arms, self._settings = search, arms, settings

    def pushed(
        self, scene: Scene, close_up: CloseUp, vacancy: Vacancy | None, since_t: float, around: Surroundings
    ) -> Move | None:
        """Where it has got to since it was last seen, if that is in nobody's hand."""
        settings, own, cards = self._settings, close_up.site.spot, masks.union(around.cards, scene.shape)
        spot = newcomers.pushed_from(vacancy, close_up, cards)
        if spot and stand.is_a_shadow(spot, close_up):
            return None
        if spot and (self._may_be_a_hand(scene, spot, own, vacancy) or self._rested_there(scene, spot, since_t)):
            return None
        if spot and (vacancy or spot.overlaps(own)) and self._came_meanwhile(scene, spot, close_up, since_t):
            if spot.still_s(scene) < settings.at_rest_s:
                return Move(spot, at_rest=False)
            if not (spot := self.outlined(scene, spot, own, around)):
                return None
            if spot.radius_px < own.radius_px / 1.5 and spot.overlaps(own):
                # That is only the edge of it that has come forward.
                back = (own.centre - spot.centre) / max(1, math.dist(own.centre, spot.centre))
                spot = replace(own, centre=spot.centre + back * (own.radius_px - spot.radius_px))
            return Move(spot, at_rest=True)
        return None

    def by_a_hand(self, scene: Scene, close_up: CloseUp, since_t: float, around: Surroundings) -> Move | None:
        """The same, where it lies against a hand that did not bring it."""
        cards, hands = masks.union(around.cards, scene.shape), self._arms.mask(scene.shape) & scene.came
        spot = newcomers.against_a_hand(close_up, cards, hands) if close_up.site.spot.contrast else None
        if not spot or self._rested_there(scene, spot, since_t):
            return None
        if 0 < (still_s := spot.still_s(scene)) < scene.t - since_t and self.clear_of_arms(scene, spot):
            return Move(spot, still_s >= self._settings.at_rest_s)
        return None

    def _may_be_a_hand(self, scene: Scene, spot: Spot, own: Spot, vacancy: Vacancy | None) -> bool:
        """What is a part of an arm on the map has to be a close likeness: a hand that shifts can seem to stand free."""
        settings = self._settings
        if own.is_dim(settings) or spot.region(scene.shape).share(self._arms.mask(scene.shape)) < settings.hidden_share:
            return False
        unlike = min(map(spot.unlike, [own.colour, vacancy.colour] if vacancy else [own.colour]))
        return unlike > settings.like_colour or spot.radius_px > settings.shadowed * own.radius_px

    def _rested_there(self, scene: Scene, spot: Spot, since_t: float) -> bool:
        """Whether it is a part of an arm, and was there before the diamond could come. Fingers stir over the rest."""
        long_hidden = scene.background.seen_t < since_t - self._settings.unseen_s
        return spot.region(scene.shape).share(long_hidden & self._arms.mask(scene.shape)) > self._settings.rested_share

    def _came_meanwhile(self, scene: Scene, spot: Spot, close_up: CloseUp, since_t: float) -> bool:
        own, still_s = close_up.site.spot, spot.still_s(scene)
        # On its own place, the rim of its old shadow can seem to have come. The map is a second opinion on that.
        doubtful = math.dist(spot.centre, own.centre) < own.radius_px and not own.is_dim(self._settings)
        # Outlined as a card of another game, it has joined the table at once.
        came = scene.came | (scene.background.replaced_t > since_t) if spot.stands_in_for(own) else scene.came
        shown = not doubtful or spot.region(scene.shape).share(came) > self._settings.touched_share
        if not (shown and still_s < scene.t - since_t):
            return False
        if self.clear_of_arms(scene, spot):
            return True
        # On the map, whatever was jolted with it can pass for an arm. But no knuckle has the diamond's own pattern.
        glimpsed = close_up.glimpse() if still_s >= self._settings.at_rest_s else None
        return glimpsed is not None and math.dist(glimpsed, spot.centre) < spot.radius_px / 2

    def outlined(self, scene: Scene, rough: Spot, own: Spot, around: Surroundings) -> Spot | None:
        """A change holds the diamond's shadow and the hand's smear too. Its own colours outline it better.

        Off its place and on print, it must stand out as it did. A new picture on a card of another game does not.
        """
        settings, place = self._settings, rough.region(scene.shape)
        printed = np.median(edges(scene.background.tones[:, *place.box])) > settings.print_step
        doubtful = printed and not rough.overlaps(own) and not own.is_dim(settings)
        exact = self._search.near(scene, around, rough.centre, settings.pointing_error)
        # Of a clear diamond, the change may be only one facet.
        same = exact and max(math.dist(exact.centre, rough.centre), rough.radius_px / 2) < exact.radius_px
        # A disc of twice the area of both the change and the diamond has taken in a neighbour.
        most_px = math.sqrt(settings.like_size) * max(0 if doubtful else rough.radius_px, own.radius_px)
        if exact and same and exact.radius_px < most_px and (not doubtful or exact.resembles(own, settings)):
            return exact
        return None if doubtful else rough

    def clear_of_arms(self, scene: Scene, spot: Spot) -> bool:
        """The knuckles of a hand that has the table's colour can look like a small thing that stands free.

        But they come with their arm, and not long before or after it.
        """
        settings, arms, own = self._settings, self._arms.mask(scene.shape), spot.region(scene.shape)
        if own.share(arms) < settings.touched_share:
            return True
        foot_px, close_px = settings.shadowed * spot.radius_px, 2 * settings.hand_by * scene.plane.card_px(spot.centre)
        foot, near = (replace(spot, radius_px=each).region(scene.shape) for each in (foot_px, foot_px + close_px))
        beside = (arms & scene.came & ~masks.union([foot], scene.shape))[near.box] & near.mask
        seen_t = scene.background.seen_t
        return masks.share(np.abs(seen_t[near.box] - np.median(own.of(seen_t))) > settings.one_move_s, beside) > 0.5
