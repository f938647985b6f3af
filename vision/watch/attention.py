"""Where the card models should look next: only where something has changed, come to rest, and shows some print."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from vision.grab.diamond import DiamondReport
from vision.observations import DiamondState
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import edges
from vision.types import Array
from vision.watch.settings import SpottingSettings


class Attention:
    """Begins on a map that has just been searched all over. If it is `thorough`, no patch waits for its turn."""

    def __init__(self, scene: Scene, settings: SpottingSettings, *, thorough: bool) -> None:
        self._settings, self._thorough = settings, thorough
        # When each pixel was last searched at all, and as a part of a thing that was seen whole.
        self._looked_t, self._looked_whole_t = np.full((2, *scene.shape), scene.t)
        self._whole_px2 = np.zeros(scene.shape, np.float32)
        """How large that thing was. A card that was searched with the hand on it stays as it was when that leaves."""
        self._beside_hand_t, self._absorbed_t = -math.inf, scene.t
        self._uncovered_t = -math.inf

    def due(self, scene: Scene, diamond: DiamondReport) -> list[tuple[Region, bool]]:
        """The patches to search, each with whether it lies alone.

        When a lift is being called, they are whatever may have lain there at the touch, and that waits for nothing.
        """
        settings, moved_t, urgent = self._settings, scene.background.moved_t, diamond.lift is not None
        if diamond.state is not DiamondState.COVERED:
            self._uncovered_t = scene.t
        if diamond.lift:
            resting = scene.cover & (moved_t < scene.t) & (scene.background.seen_t <= diamond.lift.touched.end_t)
        else:
            resting = scene.cover & scene.still_for(settings.alone_s)
        if not resting.any():
            return []
        due, unsearched = [], resting & (self._looked_t <= moved_t)
        long_resting = resting & scene.still_for(settings.beside_hand_s)
        for thing in scene.things:
            # What reaches the rim may be a hand, or a card that lies close to it.
            alone = not thing.of(scene.rim).any()
            plane = scene.plane.likeliest_for(thing) if alone else scene.plane
            area = thing.area_px2 / plane.card_px2(thing.centre)
            least, most = (settings.least_area[0], 2 * settings.card_area[1]) if alone else settings.card_area
            still = resting if alone else long_resting
            if least < area < most and masks.share(thing.of(still), thing.of(scene.cover)) > 1 - settings.changed_share:
                retry = (alone or thing.solidity > settings.card_solidity) and area > settings.card_area[0]
                # Behind the table, only what is just like a card that lies by itself can be one.
                card_sized = scene.plane.rival or settings.card_area[0] < area < settings.card_area[1]
                card_like = alone and card_sized and not plane.is_a_streak(thing.contour)
                placed = card_like or scene.in_play_area(thing.centre.tolist())
                if placed and self._wants_a_look(scene, thing, retry=retry) and self._shows_print(scene, thing):
                    due.append((thing, alone))
                    self._looked_whole_t[thing.box][thing.mask] = np.nextafter(scene.t, math.inf)
                    self._whole_px2[thing.box][thing.mask] = thing.area_px2
                unsearched[thing.box] &= ~thing.mask
        grabbing = 0 < scene.t - self._uncovered_t < settings.grab_s
        if urgent or self._thorough or (scene.t - self._beside_hand_t >= settings.beside_hand_s / 2 and not grabbing):
            self._beside_hand_t = scene.t
            still = resting if urgent else long_resting
            patches = self._card_like(scene, still, still & unsearched)
            printed = ((region, False) for region in patches if self._shows_print(scene, region))
            # Hands that fidget would take all the time, so they get one look at a time.
            due += islice(printed, None if urgent or self._thorough else 1)
        for region, _ in due:
            self._looked_t[region.box][region.mask] = np.nextafter(scene.t, math.inf)
        return due

    def absorbed(self, scene: Scene, known: Sequence[Region], *, sweeping: bool) -> list[Region]:
        """What has lately joined the table unsearched. In a deep shadow, a card can pass for a place left bare."""
        background, since_t = scene.background, self._absorbed_t
        if scene.t - since_t < self._settings.retry_s:
            return []
        self._absorbed_t = scene.t
        if sweeping or not (new := (background.replaced_t >= since_t) & (self._looked_t <= background.moved_t)).any():
            return []
        new &= ~masks.grown(masks.union(known, scene.shape), 2)
        return [region for region in self._card_like(scene, new, new) if self._shows_print(scene, region)]

    def _card_like(self, scene: Scene, still: Array, unsearched: Array) -> list[Region]:
        """The patches of what is `still` that may hold a new card, the likeliest first."""
        settings = self._settings
        if not unsearched.any():
            return []

        def areas_of(mask: Array) -> dict[Region, float]:
            regions = masks.regions(masks.grown(masks.shrunk(mask, 1), 1), 4)
            return {region: region.area_px2 / scene.plane.card_px2(region.centre) for region in regions}

        new = {region: area for region, area in areas_of(unsearched).items() if area >= settings.least_area[1]}
        unsearched = unsearched & ~masks.union(new, scene.shape)
        # Fingers may have hidden a part of a card when it was searched for, and have moved off since.
        for region, area in areas_of(still).items() if unsearched.any() else ():
            card_sized = settings.card_area[0] < area < settings.card_area[1]
            if card_sized and region.share(unsearched) > settings.changed_share / 2:
                new[region] = area
        placed = [region for region in new if scene.in_play_area(region.centre.tolist())]
        return sorted(placed, key=lambda region: abs(math.log(new[region])))

    def _wants_a_look(self, scene: Scene, thing: Region, *, retry: bool) -> bool:
        """Whether it has changed since it was searched whole, or a `retry` is due: each wait is twice the last."""
        moved_t, looked_t = thing.of(scene.background.moved_t), thing.of(self._looked_whole_t)
        shrunk = thing.area_px2 < (1 - 2 * self._settings.changed_share) * thing.of(self._whole_px2)
        if masks.share((looked_t <= moved_t) | shrunk, thing.of(scene.cover)) > self._settings.changed_share:
            return True
        waited_s, still_s = scene.t - looked_t.max(), scene.t - moved_t.max()
        return bool(retry and waited_s >= self._settings.retry_s and still_s / 2 < waited_s < still_s)

    def _shows_print(self, scene: Scene, region: Region) -> bool:
        """Whether it has edges inside its own outline. Most patches have none, and need no model."""
        inner = masks.enlarged(masks.shrunk(np.pad(region.mask, 1), 1)[1:-1, 1:-1], CLOSE_UP_ZOOM)
        printed = inner & (edges(scene.close_up(region.box)) > self._settings.faintest_print)
        least_px2 = self._settings.least_print * scene.plane.card_px2(region.centre) * CLOSE_UP_ZOOM**2
        return self._thorough or bool(np.count_nonzero(printed) >= least_px2)
