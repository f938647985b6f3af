"""The diamond's patch: a close-up of the table round it as last seen, and what has changed there since."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot, Window, core_and_ring
from vision.scene import Scene, masks
from vision.scene.change import Change, change_between
from vision.scene.masks import Box, Region
from vision.scene.steadied import CLOSE_UP_ZOOM
from vision.scene.tones import largest, without_shade
from vision.types import Array

# The correlation at which the diamond's pattern is recognised, in another light or at a new place.
_RECOGNISED = 0.75
# Log-odds. Where a diamond's pattern has gone something has changed, however faint the diamond was.
_FADED = 4.0


@dataclass(frozen=True, eq=False)
class CloseUp:
    """A close-up, what has come since the remembered one, and which places have been left bare."""

    tones: Array
    came: Array
    bared: Array


@dataclass(frozen=True, eq=False)
class Vacancy:
    """Something has left the diamond's place. `free` is the share of its border that is in plain view.

    Its `length` is in card widths, and is endless when what left went on out of the patch, as an arm does.
    """

    mask: Array
    free: float
    length: float


class Patch:
    """Nothing need be known of what lies beneath the diamond: the network tells a bared place from a covered one.

    It is surer where an `earlier` patch saw that table bare. It is `emptied` once it remembers no diamond.
    """

    def __init__(self, scene: Scene, spot: Spot, settings: GrabSettings, earlier: "Patch | None" = None) -> None:
        self.spot, self._settings = spot, settings
        self._plane, self._card_px = scene.plane, scene.plane.card_px(spot.centre)
        self._window = Window(spot.centre, 2 * spot.radius_px + settings.push_reach * self._card_px, scene.shape)
        self._core = Window(spot.centre, 1.8 * spot.radius_px + 2, scene.shape)
        self._near = Window(spot.centre, spot.radius_px + self._card_px, scene.shape)
        self._radii = self._window.distances_px(spot.centre) / spot.radius_px
        self._before = scene.unshaded(self._window.box)
        self._left: Vacancy | None = None
        self.emptied = False
        # What a hand hid then will seem bared, and that is no news.
        self._unseen = self._window.enlarged(masks.grown(scene.came, 1)) & (self._radii > 1.5)
        self._beneath = np.full_like(self._before[:, *self._core.within(self._window)], np.nan)
        if earlier:
            self._core.paste(self._beneath, earlier._bare_table(), earlier._window)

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

    def changed_shares(self, scene: Scene) -> tuple[float, float]:
        """How much of the diamond, and of a ring round it, is not as it was. This is all that most frames need."""
        box = self._near.within(self._window)
        tones = scene.close_up(self._near.box)
        change = self._decided(tones, change_between(tones, self._before[:, *box]), box)
        disc, ring = self._radii[box] <= 1, (self._radii[box] > 1.5) & (self._radii[box] < 2)
        return masks.share(change.came | change.bared, disc), masks.share(change.came, ring)

    def change(self, scene: Scene) -> CloseUp:
        tones = scene.close_up(self._window.box)
        odds = change_between(tones, self._before)
        # The map is coarser but takes in more at once, so it is a second opinion on what has left.
        on_map = scene.change.bared[self._window.box] * scene.cover[self._window.box]
        odds = Change(odds.changed, odds.bared + cv2.resize(on_map, self._radii.shape[::-1]))
        change = self._decided(tones, odds, np.s_[:, :])
        own = change.came & (self._radii <= 1)
        if not self.emptied and own.any() and self._shows_beneath(tones):
            return CloseUp(tones, change.came & ~own, change.bared | own)
        return change

    def still_stands(self, change: CloseUp) -> bool:
        """Whether the diamond's own pattern is in its place, so that only the light on it has changed."""
        now, before = (self._pattern(each[0])[self._radii <= 1.2] for each in (change.tones, self._before))
        return bool(self.spot.contrast and now @ before > _RECOGNISED * np.linalg.norm(now) * np.linalg.norm(before))

    def was_there_before(self, change: CloseUp, spot: Spot) -> bool:
        """Whether a spot reaches beyond the diamond's place, and nothing has changed there: it is the cloth."""
        disc, least = self._window.distances_px(spot.centre) <= spot.radius_px, self._settings.touched_share
        beyond = disc & (self._radii > 1)
        return masks.share(beyond, disc) > least > masks.share(change.came | change.bared, beyond)

    def refresh(self, scene: Scene) -> None:
        """Remember anew what is well away from any cover."""
        unsafe = masks.grown(scene.cover | ~scene.still_for(self._settings.patience_s), self._card_px)
        safe = ~self._window.enlarged(unsafe)
        # A shadow that was remembered only in part would leave a seam, which looks like the edge of a thing.
        np.copyto(self._before, scene.unshaded(self._window.box), where=safe)
        self._unseen &= ~safe

    def whole_of(self, vacancy: Vacancy) -> Spot | None:
        """The diamond, if the place that it has left shows that only one facet of it was being watched."""
        (x, y), _, _ = cv2.minAreaRect(cv2.findNonZero(vacancy.mask.view(np.uint8)))
        radius_px = math.sqrt(np.count_nonzero(vacancy.mask) / math.pi) / CLOSE_UP_ZOOM
        if vacancy.length == math.inf or radius_px < self._settings.like_size * self.spot.radius_px:
            return None
        return replace(self.spot, centre=self._window.on_map(np.array([x, y])), radius_px=radius_px)

    def remember_empty(self, change: CloseUp, vacancy: Vacancy | None) -> None:
        self._left = vacancy
        place = (self._radii <= 1.5) if vacancy is None else vacancy.mask
        place = place | (masks.grown(place, 4) & ~change.came)
        np.copyto(self._before, self._unshaded(change, np.s_[:, :], place), where=place)

    def vacancy(self, change: CloseUp) -> Vacancy | None:
        """The change at the diamond's place, if it is one that a thing leaves when it is taken away."""
        inner, bared = self._radii <= 0.7, change.bared & ~self._unseen
        # A mark or a coaster that was under it seems to have come, but lies within the place that it left.
        for mark in self._parts(change.came):
            if mark.of(self._radii).min() < 1 and self._stands_free(mark):
                around = masks.grown(masks.union([mark], inner.shape), 1)
                rim = [place.contour for place in self._parts(bared) if place.of(around).any()]
                within = [Region.inside(cv2.convexHull(np.vstack(rim)), inner.shape)] if rim else []
                bared[mark.box] |= mark.mask & (mark.share(masks.union(within, inner.shape)) > 2 / 3)
        if masks.share(bared, inner) < self._settings.hidden_share:
            return None
        # It may only have been jogged.
        seen = None if self.spot.is_dim(self._settings) else self._recognised(change)
        if seen and math.dist(self._middle_of(seen), self.spot.centre) < self.spot.radius_px / 2:
            return None
        parts = [part for part in self._parts(bared) if part.of(inner).any()]
        if not parts:
            return None
        place = masks.union(parts, inner.shape)
        beside = masks.union(masks.regions(change.came & ~place, self._least_px2(place)), inner.shape) & change.came
        free = masks.share(~masks.grown(beside, 2), masks.grown(place, 1) & ~place)
        return Vacancy(place, free, self._length(place) if all(map(self._stands_free, parts)) else math.inf)

    def newcomer(
        self, change: CloseUp, cards: Array, vacancy: Vacancy | None = None, *, anything: bool = False
    ) -> Spot | None:
        """The nearest thing like the diamond, or `anything` of its range of sizes, that has come and stands free.

        In any pose, the diamond has about the size and the shape of the `vacancy` that it has left. But whatever has
        come to lie against that place is the diamond, of which little may show if it is clear.
        """
        settings, spots = self._settings, []
        beside = np.zeros_like(change.came) if vacancy is None else masks.grown(vacancy.mask, 2) & ~vacancy.mask
        least_px2 = self._least_px2(vacancy.mask) if vacancy else 0
        like = None if anything else vacancy or self._left
        for part, spot in self._things(change, change.came & self._islands(change), cards):
            alike = anything or (spot.resembles(self.spot, settings) and (like is None or self._fits(part, like)))
            if alike or (part.of(beside).any() and part.area_px2 > least_px2):
                spots.append(spot)
        return self._nearest(spots)

    def against_a_hand(self, change: CloseUp, cards: Array, hands: Array) -> Spot | None:
        """The diamond, on or beside its place, where one of these `hands` lies close by it or against it.

        It is a disc of its size that has come, with most of its border free, in its own colour and not the hand's.
        """
        settings, hands = self._settings, self._window.enlarged(hands)
        if not hands[self._radii < 2 + 2 * settings.hand_by * self._card_px / self.spot.radius_px].any():
            return None
        came, spots = change.came & ~self._window.enlarged(cards), []
        for spot in filter(self.spot.overlaps, self._lobes(came)):
            away_px = self._window.distances_px(spot.centre)
            own = came & (away_px < spot.radius_px)
            beyond_px = away_px - settings.shadowed * spot.radius_px
            near = (beyond_px > 0) & (beyond_px < 2 * settings.hand_by * self._card_px)
            beside = near & hands
            if masks.share(beside, beside | (came & near)) > 0.5:
                tones = self._unshaded(change, np.s_[:, :], own)
                seen, hand = replace(spot, colour=tones[:, own].mean(1)), tones[:, beside].mean(1)
                if (
                    seen.resembles(spot, settings)
                    and seen.unlike(hand) > seen.unlike(spot.colour) + settings.like_colour
                ):
                    spots.append(spot)
        return self._nearest(spots)

    def taken_nearby(self, change: CloseUp, cards: Array) -> Spot | None:
        """The largest thing, of the diamond's range of sizes, that has left another place and is nowhere to be seen."""
        islands = self._islands(change)
        # An arm that lay there in the first frame is forgotten bit by bit, and its last bit was not taken.
        self._unseen |= change.bared & ~self._islands(replace(change, came=change.bared))
        things = self._things(change, change.bared & islands & ~self._unseen, cards)
        spots = [
            spot
            for part, spot in things
            if self._length(part.mask) < self._settings.hand_length
            and not (masks.grown(part.mask, 2) & change.came[part.box]).any()
        ]
        return max(spots, key=lambda spot: spot.radius_px, default=None)

    def glimpse(self, change: CloseUp) -> Array | None:
        """Where the diamond has come to be, though a hand touches it. A busy table has many round patterns."""
        there = self._recognised(change)
        return self._middle_of(there) if there and change.came[there].mean() > 0.5 else None

    def _bare_table(self) -> Array:
        """The remembered tones, with the table in the diamond's stead. They are NaN where that has not been seen."""
        table, core = self._before.copy(), self._core.within(self._window)
        if not self.emptied:
            np.copyto(table[:, *core], self._beneath, where=self._radii[core] <= self._settings.shadowed)
        return np.where(self._unseen, np.float32(np.nan), table)

    def _shows_beneath(self, tones: Array) -> bool:
        """Whether the place looks as it did without the diamond. On checks, a clear one's place can seem covered."""
        core = self._core.within(self._window)
        known, disc = ~np.isnan(self._beneath[0]), self._radii[core] <= 1
        if masks.share(known, disc) < self._settings.hidden_share:
            return False
        now = tones[:, *core]
        changed = change_between(now, np.where(known, self._beneath, now)).changed > 0
        return masks.share(changed, disc & known) < self._settings.touched_share / 2

    def _recognised(self, change: CloseUp) -> Box | None:
        """Where the diamond's pattern shows best, if that is well and in its own colours."""
        x, y, width, height = cv2.boundingRect((self._radii <= 1).view(np.uint8))
        if width * height < 2:
            return None
        look = self._before[:, y : y + height, x : x + width]
        _, fit, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(change.tones[0], look[0], cv2.TM_CCOEFF_NORMED))
        there = np.s_[y : y + height, x : x + width]
        unlike = largest((change.tones[1:, *there] - look[1:]).mean((1, 2)))
        return there if fit > _RECOGNISED and unlike < self._settings.like_colour else None

    def _lobes(self, mask: Array) -> Iterator[Spot]:
        """Where a mask has a disc of the diamond's size, with its shadow or without, whose border is mostly free."""
        for radius_px in (self.spot.radius_px, self.spot.radius_px / self._settings.shadowed):
            core, ring = core_and_ring(mask.astype(np.float32), radius_px * CLOSE_UP_ZOOM)
            core -= ring
            for part in masks.regions(core > self._settings.free_share[0]):
                _, _, _, (x, y) = cv2.minMaxLoc(core[part.box], part.mask.view(np.uint8))
                yield replace(self.spot, centre=self._window.on_map(np.add((x, y), part.origin)))

    def _nearest(self, spots: Iterable[Spot]) -> Spot | None:
        """Measured on the table: in a tilted picture, the patch takes in the players behind it."""
        place = self._plane.top_down(self.spot.centre)
        gaps = {spot: abs(self._plane.top_down(spot.centre) - place) for spot in spots}
        most = math.sqrt(2) * (self._settings.push_reach + self.spot.radius_px / self._card_px)
        return min((spot for spot in gaps if gaps[spot] < most), key=gaps.__getitem__, default=None)

    def _middle_of(self, box: Box) -> Array:
        return self._window.on_map(np.array([side.start + side.stop for side in box[::-1]]) / 2)

    def _decided(self, tones: Array, odds: Change, box: Box) -> CloseUp:
        disc = self._radii[box] <= 1
        faded = 1 - self._likeness(tones, box, self._radii[box] <= 1.2) if self.spot.contrast else 0.0
        changed = odds.changed + disc * (_FADED * np.clip(2 * faded - 0.5, 0, 1)) > 0
        return CloseUp(tones, changed & (odds.bared <= 0), changed & (odds.bared > 0))

    def _likeness(self, tones: Array, box: Box, where: Array) -> float:
        """How much of the remembered pattern is there: 1 for all of it, in any light, and about 0 for another."""
        now, before = (self._pattern(each[0])[where] for each in (tones, self._before[:, *box]))
        return float(now @ before / (before @ before + 1e-9))

    def _pattern(self, brightness: Array) -> Array:
        side = 2 * round(self.spot.radius_px * CLOSE_UP_ZOOM / 3) + 3
        return np.asarray(brightness - cv2.blur(brightness, (side, side)))

    def _parts(self, mask: Array) -> list[Region]:
        return masks.regions(mask, 4, margin_px=3)

    def _things(self, change: CloseUp, mask: Array, cards: Array) -> Iterator[tuple[Region, Spot]]:
        """The parts of a mask that stand free and are no cards, each as it looks or looked."""
        settings, on_cards = self._settings, self._window.enlarged(cards)
        for part in self._parts(mask):
            radius_px = math.sqrt(cv2.contourArea(cv2.convexHull(part.contour)) / math.pi) / CLOSE_UP_ZOOM
            sized = radius_px + 0.5 >= settings.radii[0] * self._card_px and self._stands_free(part)
            if sized and part.share(on_cards) <= settings.touched_share:
                now = self._unshaded(change, part.box, part.mask)[:, part.mask]
                before = self._before[:, *part.box][:, part.mask]
                colour = (now if part.share(change.came) > 0.5 else before).mean(1)
                yield (
                    part,
                    Spot(self._window.on_map(part.centre), radius_px, colour, float(largest(now - before).mean())),
                )

    def _unshaded(self, change: CloseUp, box: Box, place: Array) -> Array:
        """The tones of a box in the remembered light, to judge by the table round a place in it."""
        around = (change.tones[0][box] - self._before[0][box])[masks.grown(place, 3) & ~place & ~change.came[box]]
        return without_shade(change.tones[:, *box], float(np.median(around)) if len(around) else 0.0)

    def _length(self, mask: Array) -> float:
        return max(cv2.minAreaRect(cv2.findNonZero(mask.view(np.uint8)))[1]) / CLOSE_UP_ZOOM / self._card_px

    def _least_px2(self, place: Array) -> float:
        """The least that shows of a clear diamond that has left this place. Less is a speck."""
        return int(np.count_nonzero(place)) / self._settings.like_size**3

    def _fits(self, part: Region, vacancy: Vacancy) -> bool:
        like, place = self._settings.like_size, cv2.findNonZero(vacancy.mask.view(np.uint8))
        return part.area_px2 * like**1.5 >= len(place) and _elongation(part.contour) < like * _elongation(place)

    def _islands(self, change: CloseUp) -> Array:
        """The changes that do not go on out of the patch, as an arm does."""
        parts = self._parts(change.came | change.bared)
        return masks.union((part for part in parts if not self._cut_off(part)), self._radii.shape)

    def _cut_off(self, part: Region) -> bool:
        return bool(part.contour.min() == 0 or (part.contour.max(0) == np.array(self._radii.shape[::-1]) - 1).any())

    def _stands_free(self, part: Region) -> bool:
        largest_px2 = self._settings.largest_area * (self._card_px * CLOSE_UP_ZOOM) ** 2
        return not self._cut_off(part) and part.area_px2 < largest_px2


def _elongation(points: Array) -> float:
    sides = np.add(cv2.minAreaRect(points)[1], 1)
    return float(sides.max() / sides.min())
