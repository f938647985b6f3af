"""Cards that showed for too short a time to be read, as between a head that draws back and an arm that dives."""

from collections.abc import Sequence

from vision.scene import Scene
from vision.scene.model import Stray
from vision.watch.settings import SpottingSettings


class Glimpses:
    """Remembers each thing that lay alone with a card's size and shape, until its place is read or seen bare."""

    def __init__(self, settings: SpottingSettings) -> None:
        self._settings = settings
        self._unread: dict[tuple[int, int], Stray] = {}

    def follow(self, scene: Scene) -> Sequence[Stray]:
        settings, seen_t = self._settings, scene.background.seen_t
        kept = {} if scene.first else self._unread
        self._unread = {pixel: stray for pixel, stray in kept.items() if seen_t[pixel] <= stray.since_t}
        for thing in scene.things:
            pixel = int(thing.centre[1]), int(thing.centre[0])
            card_sized = 1 < thing.area_px2 / scene.plane.card_px2(thing.centre) < settings.card_area[1]
            alone = card_sized and not thing.of(scene.rim).any()
            if alone and seen_t[pixel] < scene.t and scene.came[pixel] and thing.solidity > settings.card_solidity:
                self._unread[pixel] = Stray(thing.centre, float(seen_t[pixel]), scene.t)
        return list(self._unread.values())
