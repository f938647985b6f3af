"""Decides where the models run: only where the picture changed and came to rest, and only once."""

import math
import statistics
from collections import deque
from dataclasses import dataclass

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
# The width of a card on the map until one has been measured.
USUAL_WIDTH_PX = 17.0
# A white card on a white table changes little more of its area than this.
LEAST_CHANGED = 0.08
LEAST_SCORE = 0.5
# An arm touches a card when it has more pixels than this right beside it.
HELD_PX2 = 30
# Under a tilted camera, a card covers up to this many times more or less than its neighbours.
AREA_RANGE = 1.55


@dataclass(frozen=True)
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
        return cls(
            outline, corners, mask, arms is not None and bool((masks.grown(mask, 2) & ~mask & arms).sum() > HELD_PX2)
        )

    @property
    def centre(self) -> Point:
        x, y = self.corners.mean(axis=0)
        return float(x), float(y)


class CardSearch:
    """Finds the cards that have newly come to rest."""

    def __init__(self, finder: CardFinder, *, thorough: bool) -> None:
        self._finder = finder
        self._zooms = (1.0, 1.5) if thorough else (1.0,)
        self._measured: deque[Array] = deque(maxlen=24)
        self.width_px = USUAL_WIDTH_PX
        """How wide the cards are on the map."""
        self._looked: Array | None = None
        self._looked_at_arms_t = -np.inf

    @property
    def measured(self) -> bool:
        return bool(self._measured)

    def everything(self, shot: Shot) -> list[Place]:
        """Every card in a picture that we have not seen before."""
        self._looked = None
        self._measured.clear()
        return [Place.of(outline, shot) for outline in self._finder.find(shot.image)]

    def measure(self, card: Place) -> None:
        """Learn the size of the cards from one that is known to be of this deck."""
        if card.outline.clear > 0.8:
            self._measured.append(card.corners)
            self.width_px = statistics.median(min(crop.sides(corners)) for corners in self._measured)

    def newly_at_rest(self, changes: Changes, blobs: list[Blob], arms: Array, *, urgent: bool) -> list[Place]:
        """`urgent` is for the frame that decides a grab, when no card may be left for later."""
        looked = np.zeros_like(arms) if self._looked is None else self._looked
        self._looked = looked = looked & ~masks.grown(changes.moving, 1)
        due = np.zeros_like(arms)
        look_at_arms = urgent or changes.t - self._looked_at_arms_t >= LOOK_AT_ARMS_EVERY_S
        rest_s = HELD_REST_S / 2 if urgent else HELD_REST_S
        for blob in blobs:
            if blob.still_s >= FREE_REST_S and not blob.is_arm:
                due |= blob.mask
            elif look_at_arms:
                due |= blob.mask & masks.shrunk(changes.still_s >= rest_s, 2)
        width_px = self.width_px
        due = masks.grown(masks.shrunk(due & ~looked, 1), 1)
        patches = [patch for patch in masks.outlines(due) if cv2.contourArea(patch) > LEAST_CHANGED * width_px**2]
        if not patches:
            return []
        if (due & arms).any():
            self._looked_at_arms_t = changes.t
        due = masks.filled(due.shape, patches)
        looked |= due
        places = self._search(changes, due, arms, self._zooms)
        return [place for place in places if masks.share(changes.still_s >= FREE_REST_S, place.mask) > 0.5]

    def last_look(self, changes: Changes, where: Array, arms: Array) -> list[Place]:
        """Try harder on something that is about to be taken for clutter: other sizes, then its own outline."""
        if np.count_nonzero(where) < 0.5 * self.width_px**2:
            return []
        if places := self._search(changes, where, arms, (1.6, 0.65)):
            return places
        place = self.recheck(changes, cv2.boxPoints(cv2.minAreaRect(np.vstack(masks.outlines(where)))), arms)
        return [place] if place and self._card_sized(place) else []

    def recheck(self, changes: Changes, corners: Array, arms: Array) -> Place | None:
        """The card that lies at these corners of the map, if one does."""
        (outline,) = self._finder.refine(changes.shot.image, [changes.shot.to_frame(corners)])
        return Place.of(outline, changes.shot, arms) if outline.score >= LEAST_SCORE else None

    def _search(self, changes: Changes, where: Array, arms: Array, zooms: tuple[float, ...]) -> list[Place]:
        shot, width_px = changes.shot, self.width_px
        places: list[Place] = []
        # With this margin, a card of which only a part has changed is still whole in the crop.
        for region in masks.outlines(masks.grown(where, round(1.1 * width_px))):
            x, y, width, height = cv2.boundingRect(shot.to_frame(region))
            left, top = max(0, x), max(0, y)
            part = shot.image[top : max(0, y + height), left : max(0, x + width)]
            for zoom in zooms if part.size else ():
                for found in self._finder.find_at(part, zoom * DETECTOR_WIDTH_PX / (width_px * shot.scale)):
                    corners = found.corners + np.array([left, top], np.float32)
                    place = Place.of(Outline(corners, found.score, found.clear), shot, arms)
                    known = any(crop.overlap(place.corners, other.corners) > 0.5 for other in places)
                    if not known and self._card_sized(place) and masks.share(where, place.mask) >= LEAST_CHANGED / 2:
                        places.append(place)
        return places

    def _card_sized(self, place: Place) -> bool:
        """Whether an outline is about as large as the cards near it, and so not half of one, or two."""
        if len(self._measured) < 2:
            return True
        nearest = sorted(self._measured, key=lambda corners: math.dist(corners.mean(axis=0), place.centre))[:3]
        areas = [cv2.contourArea(corners) for corners in nearest]
        return min(areas) / AREA_RANGE < cv2.contourArea(place.corners) < max(areas) * AREA_RANGE
