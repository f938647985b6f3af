"""Cards of which too little showed to be read: for a moment between a head and an arm, or a sliver at the rim."""

import math
from collections.abc import Sequence

from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.scene.strays import Stray
from vision.scene.tones import edges, largest, median
from vision.watch.settings import SpottingSettings


class Glimpses:
    """Remembers each thing that may be a card, until its place is read or seen bare."""

    def __init__(self, settings: SpottingSettings) -> None:
        self._settings = settings
        self._unread: dict[tuple[int, int], Stray] = {}

    def slivers(self, scene: Scene) -> list[Region]:
        """Those that lie across the rim. One that was taken for furniture would be forgotten."""
        centres = [stray.centre.tolist() for stray in self._unread.values() if stray.cut_off]
        return [thing for thing in scene.things if any(math.dist(thing.centre, each) < 2 for each in centres)]

    def follow(self, scene: Scene) -> Sequence[Stray]:
        seen_t = scene.background.seen_t
        kept = {} if scene.first else self._unread
        self._unread = {pixel: stray for pixel, stray in kept.items() if seen_t[pixel] <= stray.since_t}
        for thing in scene.things:
            pixel = int(thing.centre[1]), int(thing.centre[0])
            area = thing.area_px2 / scene.plane.card_px2(thing.centre)
            if area < self._settings.card_area[1] and seen_t[pixel] < scene.t and scene.came[pixel]:
                at_the_rim = bool(thing.of(scene.rim).any())
                if at_the_rim and self._is_a_sliver(scene, thing, area):
                    lasting = self._is_still(scene, thing, self._settings.sliver_s)
                    self._unread[pixel] = Stray(thing.centre, float(seen_t[pixel]), cut_off=True, likely=lasting)
                elif self._may_be_a_card(scene, thing, area) if at_the_rim else self._is_a_card(thing, area):
                    self._unread[pixel] = Stray(thing.centre, float(seen_t[pixel]))
        return list(self._unread.values())

    def _is_a_card(self, thing: Region, area: float) -> bool:
        return area > 1 and thing.solidity > self._settings.card_solidity

    def _may_be_a_card(self, scene: Scene, thing: Region, area: float) -> bool:
        """What lies at the rim does not join the table, and a card of the table's colour hides less than its room."""
        return area > self._settings.least_area[1] and self._is_still(scene, thing, self._settings.beside_hand_s)

    def _is_still(self, scene: Scene, thing: Region, seconds: float) -> bool:
        still = scene.still_for(seconds, thing.box)
        return masks.share(still, scene.cover[thing.box] & thing.mask) >= 1 - self._settings.changed_share / 2

    def _is_a_sliver(self, scene: Scene, thing: Region, area: float) -> bool:
        """Fingers at the rim have gaps between them, or stir. What a shadow or an arm has left behind has no edge."""
        settings, cover = self._settings, scene.cover[thing.box] & thing.mask
        if not settings.least_area[0] < area < settings.countable_area or not scene.in_play_area(thing.centre.tolist()):
            return False
        if not self._is_still(scene, thing, settings.beside_hand_s):
            return False
        border = cover & ~masks.shrunk(cover, 1) & ~masks.grown(scene.rim[thing.box].copy(), 1)
        sharp = masks.share(edges(scene.tones[:, *thing.box], 2) > settings.sliver_contrast, border) > 2 / 3
        # The network rounds off the gaps between fingers, and the tones do not.
        change = largest(scene.tones[:, *thing.box] - scene.background.tones[:, *thing.box])
        parts = masks.regions(cover & (change > median(change[cover]) / 2), 4)
        return sharp and all(part.solidity > settings.sliver_solidity for part in parts)
