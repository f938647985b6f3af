"""The diamond's patch: a close-up of the table round it as last seen, and what has changed there since."""

from dataclasses import replace

import cv2
import numpy as np

from vision.grab import sparkle
from vision.grab.close_up import CloseUp, Site, Vacancy
from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, Window
from vision.scene import Scene, masks
from vision.scene.change import Change, change_between
from vision.scene.masks import Box
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.types import Array

# Log-odds. Where a diamond's pattern has gone something has changed, however faint the diamond was.
_FADED = 4.0
# In tones. With half or twice the light all of its colours differ, and that is no sparkle.
_OTHER_LIGHT = 0.7


class Patch:
    """Nothing need be known of what lies beneath the diamond: the network tells a bared place from a covered one.

    It is surer where an `earlier` patch saw that table bare. It is `emptied` once it remembers no diamond, and `left`
    is then the place that this has left, if that was seen.
    """

    def __init__(self, scene: Scene, spot: Spot, settings: GrabSettings, earlier: "Patch | None" = None) -> None:
        self.spot, self.emptied, self._began_t = spot, False, scene.t
        self.left: Vacancy | None = None
        self._settings, self._site = settings, Site(scene, spot, settings)
        self._window, self._radii = self._site.window, self._site.radii
        self._core = Window(spot.centre, 1.8 * spot.radius_px + 2, scene.shape)
        self._near = Window(spot.centre, spot.radius_px + self._site.card_px, scene.shape)
        self._before = scene.unshaded(self._window.box)
        self._unseen = self._window.enlarged(masks.grown(scene.came, 1)) & (self._radii > 1.5)
        self._beneath = np.full_like(self._before[:, *self._core.within(self._window)], np.nan)
        if earlier:
            self._core.paste(self._beneath, earlier._bare_table(), earlier._window)

    def narrowed(self, scene: Scene, part: Spot, *, bare: bool) -> "Patch":
        """The same memory, round a part of the spot. If that is `bare`, it shows what lies beneath the diamond."""
        patch = Patch(scene, part, self._settings, self)
        patch._window.paste(patch._before, self._before, self._window)
        patch._window.paste(patch._unseen[None], self._unseen[None], self._window)
        if bare:
            patch._beneath = scene.close_up(patch._core.box).copy()
        return patch

    def lay(self, scene: Scene) -> None:
        """Make the diamond and its shadow a part of the table. As cover, it would join any hand that lies beside it."""
        settings, seen_t = self._settings, scene.background.seen_t
        wider = replace(self.spot, radius_px=settings.shadowed * self.spot.radius_px).region(scene.shape)
        came_t = np.median(self.spot.region(scene.shape).of(seen_t))
        own = scene.still_for(settings.at_rest_s, wider.box) & (seen_t[wider.box] > came_t - settings.one_move_s)
        scene.background.accept(scene.t, scene.tones, replace(wider, mask=wider.mask & own))

    def stirred(self, scene: Scene, since_t: float, *, widely: bool = False) -> bool:
        """Whether anything has moved over the diamond, or `widely` round it, after that time."""
        return bool(scene.background.moved_t[(self._window if widely else self._core).box].max() > since_t)

    def may_have_gained(self, scene: Scene, arms: Array) -> bool:
        """Whether something may lately have been put down round the place. This spares the network during a sweep."""
        box, settings = self._window.box, self._settings
        resting = scene.still_for(settings.at_rest_s, box) & ~scene.still_for(settings.one_move_s, box)
        radii = self._radii[::CLOSE_UP_ZOOM, ::CLOSE_UP_ZOOM]
        resting &= ~arms[box] | (radii < 1)  # On the map, it is a part of any hand that rests beside it.
        # The map may not show a faint diamond, nor one that is back before its place was taken for bare.
        unshown = self.spot.is_dim(settings) or radii < 0.5
        return bool((resting & (scene.came[box] | unshown)).any())

    def changed_shares(self, scene: Scene, *, untouched: bool = False) -> tuple[float, float]:
        """How much of the diamond, and of a ring round it, is not as it was. This is all that most frames need.

        While it is `untouched`, its sparkle is no change. After a touch, a white coaster could pass for that.
        """
        box = self._near.within(self._window)
        tones = scene.close_up(self._near.box)
        came, bared = self._decided(tones, change_between(tones, self._before[:, *box]), box)
        disc, ring = self._radii[box] <= 1, (self._radii[box] > 1.5) & (self._radii[box] < 2)
        changed, changed_round_it = masks.share(came | bared, disc), masks.share(came, ring)
        only_within = ring.any() and changed >= self._settings.touched_share > changed_round_it
        if untouched and only_within and self._has_sparkled(scene, tones, came | bared):
            changed = 0.0
        return changed, changed_round_it

    def _has_sparkled(self, scene: Scene, tones: Array, changed: Array) -> bool:
        """Glints that have gone are forgotten, and those that have come are never remembered."""
        settings, box = self._settings, self._near.within(self._window)
        before, radii = self._before[:, *box], self._radii[box]
        if abs(scene.light[0][self._near.box].mean()) > _OTHER_LIGHT:
            return False
        if sparkle.only_glints(tones, before, changed, radii, settings):
            return True
        if self.spot.is_dim(settings) or not sparkle.stands_out_as_before(tones, before, radii, self.spot.contrast):
            return False
        now = scene.unshaded(self._near.box)
        np.copyto(before, now, where=(radii <= settings.shadowed) & (now[0] < before[0]))
        return True

    def look(self, scene: Scene) -> CloseUp:
        """The answer holds until something is remembered anew."""
        tones = scene.close_up(self._window.box)
        odds = change_between(tones, self._before)
        # The map is coarser but takes in more at once, so it is a second opinion on what has left.
        on_map = scene.change.bared[self._window.box] * scene.cover[self._window.box]
        odds = Change(odds.changed, odds.bared + cv2.resize(on_map, self._radii.shape[::-1]))
        came, bared = self._decided(tones, odds, np.s_[:, :])
        own = came & (self._radii <= 1)
        if not self.emptied and own.any() and self.shows_beneath(tones):
            came, bared = came & ~own, bared | own
        return CloseUp(self._site, tones, self._before, came, bared, self._unseen)

    def held_a_glint(self, scene: Scene, place: Array) -> bool:
        """Whether that is what is remembered there."""
        return sparkle.is_a_glint(self._before[0] + scene.light[0][self._window.box].mean(), place)

    def shows_beneath(self, tones: Array) -> bool:
        """Whether the place looks as it did without the diamond. On checks, a clear one's place can seem covered."""
        core = self._core.within(self._window)
        known, disc = ~np.isnan(self._beneath[0]), self._radii[core] <= 1
        if masks.share(known, disc) < self._settings.hidden_share:
            return False
        now = tones[:, *core]
        changed = change_between(now, np.where(known, self._beneath, now)).changed > 0
        return masks.share(changed, disc & known) < self._settings.touched_share / 2

    def refresh(self, scene: Scene) -> None:
        """Remember anew what is well away from any cover."""
        unsafe = masks.grown(scene.cover | ~scene.still_for(self._settings.patience_s), self._site.card_px)
        safe = ~self._window.enlarged(unsafe)
        # A shadow that was remembered only in part would leave a seam, which looks like the edge of a thing.
        np.copyto(self._before, scene.unshaded(self._window.box), where=safe)
        self._unseen &= ~safe

    def disregard(self, mask: Array) -> None:
        """What is remembered there was not the table."""
        self._unseen |= mask

    def disregard_what_left(self, scene: Scene, by_t: float) -> None:
        """An arm that lay against the spot, and left without it, is no part of what leaves later."""
        replaced_t = scene.background.replaced_t
        # A small spot may be only one facet of the diamond.
        beyond = self._radii > max(1.5, self._settings.radii[1] / 2 * self._site.card_px / self.spot.radius_px)
        self.disregard(self._window.enlarged((replaced_t > self._began_t) & (replaced_t < by_t)) & beyond)

    def remember_empty(self, close_up: CloseUp, vacancy: Vacancy | None) -> None:
        self.left = vacancy
        place = (self._radii <= 1.5) if vacancy is None else vacancy.mask
        place = place | (masks.grown(place, 4) & ~close_up.came)
        box = masks.padded(masks.box_of(place), 3, place.shape)
        np.copyto(self._before[:, *box], close_up.unshaded(place[box].copy(), box), where=place[box])

    def _bare_table(self) -> Array:
        """The remembered tones, with the table in the diamond's stead. They are NaN where that has not been seen."""
        table, core = self._before.copy(), self._core.within(self._window)
        if not self.emptied:
            np.copyto(table[:, *core], self._beneath, where=self._radii[core] <= self._settings.shadowed)
        return np.where(self._unseen, np.float32(np.nan), table)

    def _decided(self, tones: Array, odds: Change, box: Box) -> tuple[Array, Array]:
        """What came, and what was bared."""
        changed, bared = odds.changed > 0, odds.bared > 0
        faded = 1 - self._likeness(tones, box) if self.spot.contrast else 0.0
        changed |= (self._radii[box] <= 1) & (odds.changed > -_FADED * min(max(2 * faded - 0.5, 0), 1))
        return changed & ~bared, changed & bared

    def _likeness(self, tones: Array, box: Box) -> float:
        """How much of the remembered pattern is there: 1 for all of it, in any light, and about 0 for another."""
        now, before = self._site.pattern(tones, box), self._site.pattern(self._before[:, *box], box)
        return float(now @ before / (before @ before + 1e-9))
