"""Where the diamond has come to rest, after a push or when it is put back."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.grab import newcomers, stand
from vision.grab.arms import ArmTracker
from vision.grab.close_up import CloseUp, Vacancy
from vision.grab.patch import Patch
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
            if not (spot := self._outlined(scene, spot, own, around)):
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
        if 0 < (still_s := spot.still_s(scene)) < scene.t - since_t and self._clear_of_arms(scene, spot):
            return Move(spot, still_s >= self._settings.at_rest_s)
        return None

    def put_back(self, scene: Scene, patch: Patch, around: Surroundings) -> Move | None:
        """It is seen to be put down, or failing that is found standing."""
        settings, own, lifted_t = self._settings, patch.spot, self._search.lifted_t
        back, anything = None, scene.t - lifted_t > settings.any_object_s
        if patch.may_have_gained(scene, self._arms.mask(scene.shape)):
            close_up = patch.look(scene)
            back = newcomers.put_down(close_up, masks.union(around.cards, scene.shape), patch.left, anything=anything)
            if back and stand.is_a_shadow(back, close_up):
                back = None
            alone = back and self._clear_of_arms(scene, back)
            if not alone and (move := self.by_a_hand(scene, close_up, lifted_t, around)):
                return move
        if not (back := back or self._standing(scene, own, around, anything=anything)):
            return None
        # What was last lifted may have been a heap of cards, or the diamond on its way home.
        like = min(own, self._search.original_of(own) or own, key=lambda each: back.apart(each, settings))
        # Something else must lie there long enough to have been read, if it is a card.
        rest_s = settings.at_rest_s if back.resembles(like, settings) else settings.patience_s
        resting = back.still_s(scene) >= rest_s and self._clear_of_arms(scene, back)
        if resting and self._passes_for(scene, back, like, around, anything=anything):
            outlined = self._outlined(scene, back, replace(back, centre=like.centre) if anything else like, around)
            if outlined and not self._may_be_of_a_heap(scene, outlined, like, around, anything=anything):
                return Move(outlined, at_rest=True)
        return Move(back, at_rest=False)

    def _may_be_of_a_heap(self, scene: Scene, spot: Spot, own: Spot, around: Surroundings, *, anything: bool) -> bool:
        """A share-out can take long, and leaves cards about that are too jumbled to be read."""
        if spot.overlaps(own) or self._search.is_by_its_home(scene, spot):
            return False
        if around.in_play:
            return not spot.matches(own, self._settings)
        return anything and not spot.resembles(own, self._settings)

    def _passes_for(self, scene: Scene, back: Spot, own: Spot, around: Surroundings, *, anything: bool) -> bool:
        """Whether a thing at rest is the diamond. Less is asked of one that stands where that has stood."""
        settings = self._settings
        if back.overlaps(own):
            if back.matches(own, settings):
                return True
            # It is more than a speck that a sweep has left.
            likely = back.contrast * settings.like_contrast > min(own.contrast, 2 * settings.faint)
        else:
            # What is as faint as a clear diamond is the edge of a shadow, and what stands out far more is a finger.
            plainest = math.inf if anything else settings.like_contrast * max(own.contrast, settings.faint)
            # The place that a card has left has changed as much, but nothing there has an edge.
            sharpest = back.region(scene.shape).of(edges(scene.tones)).max(initial=0)
            likely = settings.faint < back.contrast < plainest and sharpest > own.contrast / 2
        return likely and not around.is_a_card(back)  # The grabber may show the cards at its very place.

    def _standing(self, scene: Scene, own: Spot, around: Surroundings, *, anything: bool) -> Spot | None:
        """The diamond, or `anything` that is new, if it is so faint or so late that its coming may have been missed.

        From somewhere else it may have been carried straight home, before it was seen to have gone.
        """
        settings, lifted_t = self._settings, self._search.lifted_t
        late, original = scene.t - lifted_t > 2 * settings.any_object_s / 3, self._search.original_of(own)
        due = late or original or own.is_faint(settings)
        if not (found := self._search.now_and_then(scene, own, around, missing=True) if due else None):
            return None
        place, background = found.region(scene.shape), scene.background
        came_t = scene.t if place.share(scene.cover) > 0.5 else np.median(place.of(background.replaced_t))
        for each in filter(None, (own, original)):
            # A plain thing that lay there during the round is a phone or a cup.
            there = found.overlaps(each) or (late and each.is_dim(settings))
            came = (late or each is original) and came_t > lifted_t - settings.lingering_s
            new = anything and came_t > lifted_t + 2 * settings.survey_s
            if found.contrast > each.contrast / 2 and (new or ((there or came) and found.resembles(each, settings))):
                return found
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
        if self._clear_of_arms(scene, spot):
            return True
        # On the map, whatever was jolted with it can pass for an arm. But no knuckle has the diamond's own pattern.
        glimpsed = close_up.glimpse() if still_s >= self._settings.at_rest_s else None
        return glimpsed is not None and math.dist(glimpsed, spot.centre) < spot.radius_px / 2

    def _outlined(self, scene: Scene, rough: Spot, own: Spot, around: Surroundings) -> Spot | None:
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

    def _clear_of_arms(self, scene: Scene, spot: Spot) -> bool:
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
