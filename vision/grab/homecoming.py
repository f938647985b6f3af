"""Finds the diamond when it is put back, among whatever else the sweep moves about."""

import math
from dataclasses import replace

import numpy as np

from vision.grab import newcomers, stand
from vision.grab.arms import ArmTracker
from vision.grab.patch import Patch
from vision.grab.search import DiamondSearch, Surroundings
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.grab.whereabouts import Move, Whereabouts
from vision.scene import Scene, masks
from vision.scene.tones import edges


class Homecoming:
    """`own` is the diamond as it looked, where it stood. After a while `anything` may be stood there in its stead."""

    def __init__(
        self, search: DiamondSearch, whereabouts: Whereabouts, arms: ArmTracker, settings: GrabSettings
    ) -> None:
        self._search, self._whereabouts, self._arms, self._settings = search, whereabouts, arms, settings

    def put_back(self, scene: Scene, patch: Patch, around: Surroundings) -> Move | None:
        """It is seen to be put down, or failing that is found standing."""
        settings, own, lifted_t = self._settings, patch.spot, self._search.lifted_t
        back, anything = None, scene.t - lifted_t > settings.any_object_s
        if patch.may_have_gained(scene, self._arms.mask(scene.shape)):
            close_up = patch.look(scene)
            back = newcomers.put_down(close_up, masks.union(around.cards, scene.shape), patch.left, anything=anything)
            if back and stand.is_a_shadow(back, close_up):
                back = None
            alone = back and self._whereabouts.clear_of_arms(scene, back)
            if not alone and (move := self._whereabouts.by_a_hand(scene, close_up, lifted_t, around)):
                return move
        if not (back := back or self._standing(scene, own, around, anything=anything)):
            return None
        # What was last lifted may have been a heap of cards, or the diamond on its way home.
        like = min(own, self._search.original_of(own) or own, key=lambda each: back.apart(each, settings))
        # Something else must lie there long enough to have been read, if it is a card.
        rest_s = settings.at_rest_s if back.resembles(like, settings) else settings.patience_s
        resting = back.still_s(scene) >= rest_s and self._whereabouts.clear_of_arms(scene, back)
        if resting and self._passes_for(scene, back, like, around, anything=anything):
            expected = replace(back, centre=like.centre) if anything else like
            outlined = self._whereabouts.outlined(scene, back, expected, around)
            if outlined and not self._may_be_of_a_heap(scene, outlined, like, around, anything=anything):
                return Move(outlined, at_rest=True)
        return Move(back, at_rest=False)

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

    def _may_be_of_a_heap(self, scene: Scene, spot: Spot, own: Spot, around: Surroundings, *, anything: bool) -> bool:
        """A share-out can take long, and leaves cards about that are too jumbled to be read."""
        settings = self._settings
        clear = own.is_dim(settings) and spot.is_dim(settings)  # Its size is then a guess, but no card is so dim.
        if clear or spot.overlaps(own) or self._search.is_by_its_home(scene, spot):
            return False
        return not spot.matches(own, settings) if around.in_play else anything and not spot.resembles(own, settings)
