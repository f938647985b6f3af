"""Decides where the models run: only where the picture changed and came to rest, and only once."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.finder import CardFinder, Outline
from vision.observations import Point
from vision.types import Array
from vision.watch import masks
from vision.watch.arms import Blob
from vision.watch.shot import Shot
from vision.watch.table import Changes

# A card that nobody touches is down once it has lain still for two frames. One that touches an arm may be held in
# the air, but not steadily for this long.
FREE_REST_S = 0.05
HELD_REST_S = 0.25
# Resting arms fidget, and each look at one costs as much as several frames.
LOOK_AT_ARMS_EVERY_S = 0.25
# The detector is given cards of this width. It is as good as with larger ones, and cheaper.
DETECTOR_WIDTH_PX = 28
# A last look tries these multiples of it.
LAST_ZOOMS = (1.6, 0.65)
# The width of a card on the map until one has been measured.
USUAL_WIDTH_PX = 17.0
# A white card on a white table changes little more of its area than this.
LEAST_CHANGED = 0.06
# A recheck that is less sure than this has found no card.
LEAST_SCORE = 0.5
# Faint changes this near to an arm are its shadow.
SHADOW_PX = 8
# An arm touches a card when it has more pixels than this right beside it.
HELD_PX2 = 30
# Under a tilted camera, a card covers up to this many times more or less than its neighbours.
AREA_RANGE = 1.55
# A card is between these many times as long as it is wide. An outline that overlaps its patch this much fits it.
CARD_SHAPES = (1.2, 1.9)
FITS = 0.65


@dataclass(frozen=True, eq=False)
class Place:
    """Where a card lies. `held` says that an arm is on it or beside it."""

    outline: Outline  # In pixels of the frame.
    corners: Array  # On the map.
    mask: Array
    held: bool

    @classmethod
    def of(cls, outline: Outline, shot: Shot, arms: Array | None = None) -> "Place":
        corners = shot.to_map(outline.corners)
        mask = masks.filled(shot.small.shape, [corners])
        beside_px2 = 0 if arms is None else int(np.count_nonzero(masks.grown(mask, 2) & ~mask & arms))
        return cls(outline, corners, mask, beside_px2 > HELD_PX2)

    @property
    def centre(self) -> Point:
        x, y = self.corners.mean(axis=0)
        return float(x), float(y)


@dataclass(frozen=True)
class _Size:
    """Of a card that lay at this point of the map."""

    at: Point
    width_px: float
    area_px2: float


class CardSearch:
    """Finds the cards that have newly come to rest."""

    def __init__(self, finder: CardFinder, *, thorough: bool) -> None:
        self._finder = finder
        self._zooms = (1.0, 1.5) if thorough else (1.0,)
        self._measured: deque[_Size] = deque(maxlen=24)
        self.width_px = USUAL_WIDTH_PX
        """How wide the cards are on the map."""
        self._free, self._held = _Looked(), _Looked()
        self._looked_at_arms_t = self._looked_for_faint_t = -np.inf

    @property
    def measured(self) -> bool:
        return bool(self._measured)

    def everything(self, shot: Shot) -> list[Place]:
        """Every card in a picture that we have not seen before."""
        self._free, self._held = _Looked(), _Looked()
        self._measured.clear()
        return [Place.of(outline, shot) for outline in self._finder.find(shot.image)]

    def measure(self, card: Place) -> None:
        """Learn the size of the cards from one that is known to be of this deck."""
        if card.outline.clear > 0.8 and not card.held:
            self._measured.append(_Size(card.centre, min(crop.sides(card.corners)), cv2.contourArea(card.corners)))
            self.width_px = statistics.median(size.width_px for size in self._measured)

    def newly_at_rest(
        self, changes: Changes, blobs: list[Blob], arms: Array, cards: Array, *, urgent: bool
    ) -> list[Place]:
        """`urgent` is for the frame that decides a grab, when no card may be left for later.

        `cards` are the known ones.
        """
        free = [blob for blob in blobs if blob.still_s >= FREE_REST_S and not blob.is_arm]
        busy = [blob for blob in blobs if blob not in free]
        loose = masks.filled(arms.shape, [blob.outline for blob in free])
        if urgent or abs(changes.t - self._looked_for_faint_t) >= HELD_REST_S / 2:
            self._looked_for_faint_t = changes.t
            stirring = masks.filled(arms.shape, [blob.outline for blob in busy]) | (changes.still_s < FREE_REST_S)
            loose |= changes.faint() & ~masks.grown(stirring, SHADOW_PX) & ~masks.grown(cards, 4)
        due = self._free.take(loose, changes, self.width_px)
        held = np.zeros_like(arms)
        if urgent or changes.t - self._looked_at_arms_t >= LOOK_AT_ARMS_EVERY_S:
            rested = masks.shrunk(changes.still_s >= (HELD_REST_S / 2 if urgent else HELD_REST_S), 2)
            # Until the cards' size is known, only a whole thing at rest tells a card from a part of one.
            judgeable = [blob for blob in busy if urgent or self._knows_size or blob.still_s >= HELD_REST_S]
            held = rested & masks.filled(arms.shape, [blob.outline for blob in judgeable])
        held = self._held.take(held, changes, self.width_px)
        if held.any():
            self._looked_at_arms_t = changes.t
        elif not due.any():
            return []
        due |= held
        whole = [blob.outline for blob in blobs if blob.still_s >= FREE_REST_S and (blob.mask & due).any()]
        places = self._search(changes, due, whole, arms, self._zooms)
        return [place for place in places if masks.share(changes.still_s >= FREE_REST_S, place.mask) > 0.5]

    def last_look(self, changes: Changes, where: Array, arms: Array) -> list[Place]:
        """Try harder on something that is about to be taken for clutter: other sizes, then its own outline."""
        if np.count_nonzero(where) < 0.5 * self.width_px**2:
            return []
        patches = masks.outlines(where)
        if places := self._search(changes, where, patches, arms, LAST_ZOOMS):
            return places
        place = self.recheck(changes, _box(np.vstack(patches)), arms)
        return [place] if place and self._card_sized(place.corners) else []

    def recheck(self, changes: Changes, corners: Array, arms: Array) -> Place | None:
        """The card that lies at these corners of the map, if one does."""
        (outline,) = self._finder.refine(changes.shot.image, [changes.shot.to_frame(corners)])
        place = Place.of(outline, changes.shot, arms)
        whole = cv2.contourArea(place.corners) > cv2.contourArea(corners) / AREA_RANGE
        return place if outline.score >= LEAST_SCORE and whole else None

    def _search(
        self, changes: Changes, where: Array, patches: list[Array], arms: Array, zooms: tuple[float, ...]
    ) -> list[Place]:
        """The cards in `where`. `patches` are the outlines of whole things that lie still there."""
        found = self._detect(changes.shot, where, arms, zooms)
        for box in [_box(patch) for patch in patches if _card_shaped(patch)]:
            parts = [place for place in found if _lies_in(place.corners, box)]
            # What came down in one piece, in the shape of a card, is one card, however many the detector makes of it.
            if parts and self._card_sized(box) and all(crop.overlap(part.corners, box) < FITS for part in parts):
                as_it_lies = Place.of(Outline(changes.shot.to_frame(box), LEAST_SCORE, 1.0), changes.shot, arms)
                found = [place for place in found if place not in parts]
                found.append(self.recheck(changes, box, arms) or as_it_lies)
        places: list[Place] = []
        for place in found:
            known = any(crop.overlap(place.corners, other.corners) > 0.5 for other in places)
            if not known and self._card_sized(place.corners) and masks.share(where, place.mask) >= LEAST_CHANGED / 2:
                places.append(place)
        return places

    def _detect(self, shot: Shot, where: Array, arms: Array, zooms: tuple[float, ...]) -> list[Place]:
        places = []
        # With this margin, a card of which only a part has changed is still whole in the crop.
        for region in masks.outlines(masks.grown(where, round(1.1 * self.width_px))):
            x, y, width, height = cv2.boundingRect(shot.to_frame(region))
            left, top = max(0, x), max(0, y)
            part = shot.image[top : max(0, y + height), left : max(0, x + width)]
            for zoom in zooms if part.size else ():
                for found in self._finder.find(part, self.width_px * shot.scale / zoom):
                    corners = found.corners + np.array([left, top], np.float32)
                    places.append(Place.of(replace(found, corners=corners), shot, arms))
        return places

    @property
    def _knows_size(self) -> bool:
        return len(self._measured) >= 2

    def _card_sized(self, corners: Array) -> bool:
        """Whether an outline is about as large as the cards near it, and so not half of one, or two."""
        if not self._knows_size:
            return True
        centre = corners.mean(axis=0).tolist()
        areas = [size.area_px2 for size in sorted(self._measured, key=lambda size: math.dist(size.at, centre))[:3]]
        # With only a near and a far pile to go by, the nearer one says more than both together.
        usual = (areas[0], statistics.median(areas))
        return min(usual) / AREA_RANGE < cv2.contourArea(corners) < max(usual) * AREA_RANGE


class _Looked:
    """The pixels that have been searched since they last moved."""

    def __init__(self) -> None:
        self._mask: Array | None = None

    def take(self, where: Array, changes: Changes, card_width_px: float) -> Array:
        """The patches of `where` that are new and large enough to search. They then count as searched."""
        looked = np.zeros_like(where) if self._mask is None else self._mask & ~masks.grown(changes.moving, 1)
        due = where & ~looked
        if due.any():
            patches = masks.outlines(masks.grown(masks.shrunk(due, 1), 1))
            due = masks.filled(due.shape, [p for p in patches if cv2.contourArea(p) > LEAST_CHANGED * card_width_px**2])
        self._mask = looked | due
        return due


def _box(patch: Array) -> Array:
    """The rectangle round a patch, less the blurred rim that every change has."""
    centre, (across, down), turn = cv2.minAreaRect(patch)
    return crop.upright(cv2.boxPoints((centre, (max(1, across - 1), max(1, down - 1)), turn)))


def _card_shaped(patch: Array) -> bool:
    short, long = sorted(cv2.minAreaRect(patch)[1])
    return cv2.contourArea(patch) > 0.85 * short * long and CARD_SHAPES[0] * short < long < CARD_SHAPES[1] * short


def _lies_in(corners: Array, box: Array) -> bool:
    return crop.shared_area(corners, box) > 0.75 * cv2.contourArea(corners)
