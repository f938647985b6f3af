"""The pixels of one card on the map: when they came, and whether they are still there. No model is needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from vision.observations import Span
from vision.scene import Scene, masks
from vision.scene.masks import Region
from vision.scene.tones import detail_of, largest
from vision.tracking.track import Visibility
from vision.types import Array
from vision.watch.settings import SpottingSettings

# Pixels of the map round a card that its blur and its shadow reach, and then some table.
_SHADOW_PX, _MARGIN_PX = 2, 5
# On the map, the edges and symbols of a card are finer than this.
_SYMBOL_PX = 5


class Footprint:
    """A card's region, what lay beneath it, and the *telling* pixels in which the two differ.

    Once it is laid it also knows the table under any other cards there, since a heap is taken away all at once.
    """

    def __init__(self, scene: Scene, polygon: Array, settings: SpottingSettings) -> None:
        self.region = region = Region.inside(polygon, scene.shape, _MARGIN_PX)
        self._settings, self._laid_t = settings, scene.t
        now, self._beneath = scene.tones[:, *region.box], scene.background.tones[:, *region.box].copy()
        self.is_new = region.share(scene.cover) >= settings.changed_share / 2
        if not self.is_new:
            # It is in the background already, so the table round it has to stand for what is under it.
            around = ~masks.grown(region.mask, _SHADOW_PX)
            self._beneath[:] = np.median(now[:, around if around.any() else region.mask], axis=1)[:, None, None]
        self._tell_from(now, self._beneath)

    def landed(self, scene: Scene, history: Sequence[tuple[float, Array]]) -> Span:
        """From when its place was last seen bare, to the first of the past pictures that shows it lying as it does."""
        box, background = self.region.box, scene.background
        detail = detail_of(scene.tones[0][box], _SYMBOL_PX)
        marks = self.region.mask & (np.abs(detail) >= np.median(np.abs(detail[self.region.mask])))
        before_t, since_t = None, scene.t
        for t, brightness in history:
            if masks.share(np.abs(detail_of(brightness[box], _SYMBOL_PX) - detail) < np.abs(detail) / 2, marks) >= 0.5:
                since_t = t
                break
            before_t = t
        covered = self._telling & scene.cover[box]
        if not covered.any():
            since_t = min(since_t, float(np.median(self.region.of(background.replaced_t))))
            return Span(since_t, since_t)
        # Any third of its place that was seen bare proves that it had not landed. Less may be a misjudged fringe.
        bare_t = float(np.quantile(background.seen_t[box][covered], 2 / 3))
        return Span(min(bare_t, since_t if before_t is None else before_t), since_t)

    def lay(self, scene: Scene, earlier: "Footprint | None", table: Array) -> None:
        """Make the card a part of the background. If it has only been nudged, most of what is beneath it was known.

        `table` holds the tones that the first card in each place has covered, and NaN elsewhere. This adds to it.
        """
        box = self.region.box
        if earlier:
            beneath = scene.background.tones.copy()
            np.copyto(beneath[:, *earlier.region.box], earlier._beneath, where=earlier.region.mask)
            self._beneath = beneath[:, *box].copy()
        bare = np.where(np.isnan(table[:, *box]), self._beneath, table[:, *box])
        np.copyto(table[:, *box], bare, where=masks.grown(self.region.mask, _SHADOW_PX))
        self._tell_from(scene.tones[:, *box], self._beneath, bare)
        self._accept(scene)

    def give_way(self, on_top: "Footprint", shape: tuple[int, ...]) -> None:
        """Another card lies on a part of this one. What shows of a buried card is too little to follow it by."""
        self._telling &= ~masks.grown(masks.union([on_top.region], shape)[self.region.box].copy(), _SHADOW_PX)
        if np.count_nonzero(self._telling) < self._settings.changed_share * self._told_px2:
            self._telling[:] = False

    def check(self, scene: Scene) -> Visibility:
        settings, box, telling = self._settings, self.region.box, self._telling
        count = np.count_nonzero(telling)
        if np.count_nonzero(telling & (scene.background.replaced_t[box] > self._laid_t)) >= settings.bare_share * count:
            return Visibility.EMPTY
        if np.count_nonzero(telling & scene.cover[box]) < settings.changed_share * count:
            return Visibility.SHOWN
        bare = (largest(scene.tones[:, *box] - ground) < slack for ground, slack in self._grounds)
        if masks.share(reduce(np.logical_or, bare), telling) < settings.bare_share:
            return Visibility.HIDDEN
        # A hand of the table's colour looks like what lay beneath too, but it goes on beyond the card.
        beyond = masks.grown(self.region.mask, _MARGIN_PX) & ~masks.grown(self.region.mask, _SHADOW_PX)
        if masks.share(scene.came[box], telling) > 0.5 and (scene.came[box] & beyond).any():
            return Visibility.HIDDEN
        self._accept(scene)
        return Visibility.EMPTY

    def _tell_from(self, card: Array, *grounds: Array) -> None:
        """Any of these may show once the card has gone. It lies directly on the first."""
        contrasts, least = [largest(card - ground) * self.region.mask for ground in grounds], self._settings.telling
        self._grounds = [(ground, np.minimum(each / 2, least)) for ground, each in zip(grounds, contrasts, strict=True)]
        self._telling = self.region.mask & (contrasts[0] >= min(least, contrasts[0].max() / 2))
        self._told_px2 = np.count_nonzero(self._telling)

    def _accept(self, scene: Scene) -> None:
        """Its shadow goes with it, but not a hand that moves beside it."""
        region = self.region
        shadow = masks.grown(region.mask, _SHADOW_PX) & (scene.background.moved_t[region.box] < scene.t)
        scene.background.accept(scene.t, scene.tones, replace(region, mask=region.mask | shadow))
