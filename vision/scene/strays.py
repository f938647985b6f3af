"""Things that were put down and never named. Each may be a card that the models missed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.scene import masks
from vision.scene.masks import Region
from vision.scene.scene import Scene
from vision.scene.tones import largest
from vision.types import Array


@dataclass(frozen=True, eq=False)
class Stray:
    """Its place was last seen bare at `since_t`. One that is `cut_off` lies across the rim.

    It is `likely` to be a card if it is no larger than one, and lies stiller than any hand.
    """

    centre: Array
    since_t: float
    cut_off: bool = False
    likely: bool = False


@dataclass(frozen=True, eq=False)
class _Accepted:
    """When a stray joined the table, the tones that it hides, and how much it differs from them."""

    t: float
    region: Region
    beneath: Array
    contrast: float

    def is_bare(self, tones: Array) -> bool:
        return bool(largest(_tones_in(self.region, tones) - self.beneath).mean() < self.contrast / 2)


class Strays:
    """Those that have become a part of the background."""

    def __init__(self) -> None:
        self._lying: dict[Stray, _Accepted] = {}

    @property
    def lying(self) -> Sequence[Stray]:
        return list(self._lying)

    def add(self, scene: Scene, thing: Region, *, likely: bool) -> None:
        """Just before it joins the background."""
        region = replace(thing, mask=thing.mask & scene.cover[thing.box])
        beneath = _tones_in(region, scene.background.tones)
        contrast = float(largest(_tones_in(region, scene.tones) - beneath).mean())
        stray = Stray(thing.centre, float(thing.of(scene.background.seen_t).min()), likely=likely)
        self._lying[stray] = _Accepted(scene.t, region, beneath, contrast)

    def follow(self, scene: Scene, named: Sequence[Region]) -> None:
        """Forget those that have been named, or whose table shows again. A shadow or a hand proves nothing.

        But one whose place looks bare for a moment is no longer likely to be a card: it may be a shadow that has moved.
        """
        background = scene.background
        for stray, accepted in list(self._lying.items()):
            region = accepted.region
            replaced = region.of(background.replaced_t).max() > accepted.t
            if replaced and (accepted.is_bare(background.tones) or region.share(masks.union(named, scene.shape)) > 0.5):
                del self._lying[stray]
            elif stray.likely and accepted.is_bare(scene.tones):
                self._lying[replace(stray, likely=False)] = self._lying.pop(stray)

    def forget(self, before_t: float = math.inf) -> None:
        """Those that joined the table before then."""
        self._lying = {stray: accepted for stray, accepted in self._lying.items() if accepted.t >= before_t}


def _tones_in(region: Region, tones: Array) -> Array:
    return tones[:, *region.box][:, region.mask]
