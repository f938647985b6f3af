"""Whatever reaches over the table, followed from frame to frame. No colour or shape of a hand is assumed."""

import itertools
import math
from collections import deque
from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision.grab.settings import GrabSettings
from vision.grab.spot import Spot
from vision.scene import Scene, masks
from vision.scene.masks import Box, Region
from vision.scene.seats import Seating
from vision.types import Array

# Arms are followed on every second pixel of the map, where a hand is still some ten pixels wide.
_STEP = 2
_GRID = np.s_[::_STEP, ::_STEP]
_KEPT_FRAMES = 64
_LONGEST_JOIN, _IN_DOUBT = 4, -3.0  # in steps each way, and in log-odds
# The ends of one arm's root point the same way to within about 25°. Two roots do not.
_ONE_ROOT = 0.9
# Nor does the table show between them over so wide an angle, as it does between neighbours' arms.
_BETWEEN_ARMS_RAD = math.radians(15)


@dataclass(frozen=True, eq=False)
class Arm:
    """A piece of cover that keeps its `id` when it touches another. Lengths are in card widths.

    `root` is the way from the diamond to where it comes from, or 0 if that is two ways. `reach` is the gap between it
    and the diamond, `length` how far it extends from there, and `overshoot` how far past the diamond it goes.
    It is `blocked` when its tip is at other cover, under which it may go on; `broad` when it is no arm, but a head or
    a body; and `large` when it is no card or cup either. It is `rooted` when it goes on to the rim or to an elbow,
    and `inert` when it neither comes from the rim nor moves. It `stirs` when its wrist or forearm has just moved.
    `girth` is its thickness near its tip, once that is near the diamond. `parallax` is how much nearer to the diamond
    its tip seems for each card width that it is above the table. `tip` and `outline` are on the map.
    """

    id: int
    root: complex
    reach: float
    length: float = 5.0
    overshoot: float = 0.0
    blocked: bool = False
    broad: bool = False
    girth: float = 1.5
    large: bool = True
    rooted: bool = True
    inert: bool = False
    stirs: bool = False
    parallax: float = 0.0
    tip: tuple[float, float] = (0, 0)
    outline: tuple[Array, ...] = ()


class ArmTracker:
    """Each covered pixel stays with the arm that covered it, and new ones go to the arm that could be there first."""

    def __init__(self, settings: GrabSettings) -> None:
        self._settings = settings
        self._ids = itertools.count(1)
        self._past: deque[tuple[float, Array, list[Arm]]] = deque(maxlen=_KEPT_FRAMES)
        self._measured_from: object = None

    def follow(self, scene: Scene, diamond: Spot) -> list[Arm]:
        if scene.first:
            self._past.clear()
        cover = masks.closed(np.ascontiguousarray(scene.came[_GRID]), 1)
        moving = ~scene.still_for(self._settings.patience_s, _GRID)
        self._measure_from(scene, diamond)
        labels, arms = np.zeros(cover.shape, np.int32), list[Arm]()
        # Less than this is not even two fingers.
        least_px2 = 0.15 * scene.plane.card_px2(diamond.centre) / _STEP**2
        # A sleeve of the table's colour shows in patches, and what lies between them is in doubt.
        joined = cover | (
            masks.closed(np.ascontiguousarray(scene.cover[_GRID]), _LONGEST_JOIN)
            & (scene.change.changed[_GRID] > _IN_DOUBT)
        )
        for region in sorted(masks.regions(joined, least_px2, margin_px=2), key=lambda region: -region.area_px2):
            owners = self._owners(region, cover, moving, taken={arm.id for arm in arms})
            for number, mask in owners.items():
                labels[region.box][mask] = number
            described = (self._describe(number, region, mask, moving, scene) for number, mask in owners.items())
            arms += [arm for arm in described if arm]
        self._past.append((scene.t, labels, arms))
        return arms

    def mask(self, shape: tuple[int, ...]) -> Array:
        """Where on the map the large arms are."""
        _, labels, arms = self._past[-1]
        large = reduce(np.logical_or, (labels == arm.id for arm in arms if arm.large), np.zeros(labels.shape, bool))
        return masks.enlarged(masks.grown(large, 1), _STEP)[: shape[0], : shape[1]]

    def bringer(self, card: Array, landed_t: float, side: int, seating: Seating) -> int:
        """The seat that laid a card with these corners: that of the hand that was at it, or else whose `side` it is."""
        place, seats = complex(seating.plane.top_down(card.mean(0))) - seating.middle, set()
        for t, labels, arms in self._past:
            if abs(t - landed_t) <= self._settings.steady_s:
                near = set(Region.inside(card / _STEP, labels.shape).of(labels).tolist())
                roots = [arm.root for arm in arms if arm.id in near and arm.large and arm.root]
                # The arm points from the card to its shoulder, if enough of it shows.
                seats |= {
                    seating.owner(2 * root - place) for root in roots if abs(root - place) > self._settings.hand_by
                }
        # A card strays into a neighbour's side at most. Any other arm was passing.
        neighbours = [seat for seat in ((side - 1) % len(seating), (side + 1) % len(seating)) if seat in seats]
        return neighbours[0] if len(set(neighbours)) == 1 and side not in seats else side

    def _measure_from(self, scene: Scene, diamond: Spot) -> None:
        if self._measured_from != (scene.plane, diamond):
            self._measured_from = scene.plane, diamond
            self._card_px = scene.plane.card_px(diamond.centre)
            self._offsets = scene.plane.places[_GRID] - np.complex64(scene.plane.top_down(diamond.centre))
            # The diamond stands up from the table, so it is round in the picture, however that is tilted.
            rows, columns = np.indices(self._offsets.shape) * _STEP
            away_px = np.hypot(columns - diamond.centre[0], rows - diamond.centre[1]) + 1e-3
            self._gaps = np.abs(self._offsets) * (1 - (diamond.radius_px + _STEP) / away_px)

    def _owners(self, region: Region, cover: Array, moving: Array, taken: set[int]) -> dict[int, Array]:
        """The arms that make up a piece of cover, each with its share of it."""
        mask = region.mask & cover[region.box]
        if not self._past:
            return {next(self._ids): mask}
        _, labels, arms = self._past[-1]
        before = labels[region.box] * mask
        known = [arm for arm in arms if arm.id not in taken and arm.id in before]
        large = [arm.id for arm in known if arm.large]
        if len(large) < 2:
            return {large[0] if large else known[0].id if known else next(self._ids): mask}
        # A box that an arm brushes against does not reach for the diamond: it keeps only what stays as it was.
        inert = {arm.id: (before == arm.id) & ~moving[region.box] for arm in known if arm.large and arm.inert}
        if len(inert) == len(large):
            inert = {}
        large, mask = [number for number in large if number not in inert], mask & ~np.any([*inert.values()], axis=0)
        soonest = np.argmin([_gaps_to(before == number) / self._speed(number, region.box) for number in large], axis=0)
        return inert | {number: mask & (soonest == at) for at, number in enumerate(large)}

    def _speed(self, number: int, box: Box) -> float:
        """How fast an arm last advanced, in card widths a second. One that has only just been seen may be diving."""
        (before_t, before, _), (t, now, _) = self._past[max(-2, -len(self._past))], self._past[-1]
        if before_t == t or not (before[box] == number).any():
            return self._settings.dive_speed
        advance_px = _STEP * float(_gaps_to(before[box] == number)[now[box] == number].max())
        return min(
            max(advance_px / self._card_px / (t - before_t), self._settings.start_speed), self._settings.dive_speed
        )

    def _describe(self, number: int, region: Region, mask: Array, moving: Array, scene: Scene) -> Arm | None:
        settings, box = self._settings, region.box
        # The diamond's own place tells nothing: it differs from the background once the diamond has gone.
        rows, columns = np.nonzero(mask & (self._gaps[box] > 0))
        if not len(rows):
            return None
        gaps, offsets = self._gaps[box][rows, columns], self._offsets[box][rows, columns]
        on_rim = scene.rim[_GRID][box][rows, columns]
        nearest = gaps.argmin()
        reach, length, row, column = float(gaps[nearest]), float(gaps.max()), rows[nearest], columns[nearest]
        tip = (column + box[1].start) * _STEP, (row + box[0].start) * _STEP
        cards = len(rows) * _STEP**2 / scene.plane.card_px2(np.array(tip))

        elbow = max(settings.forearm, reach + settings.hand_length)
        ends = (on_rim | (gaps > elbow - 1)) & (gaps < elbow)
        rooted = bool(ends.any())
        ends = ends if rooted else gaps >= min(0.8 * length, elbow - 1)
        # What a hand has brushed against joins its cover, but does not move with it.
        stirring = moving[box][rows, columns]
        root, one_way = _root(offsets[ends])
        if stirring[nearest] and not one_way and (moving_root := _root(offsets[ends & stirring]))[1]:
            root, one_way = moving_root
        own = offsets[stirring] if stirring[nearest] else offsets

        girth = breadth = 0.0
        if reach < settings.hand_length:
            depth = _depth(mask)
            girth = self._girth(depth, self._gaps[box] < reach + settings.hand_length / 2)
            breadth = self._girth(depth, self._gaps[box] < settings.forearm - 1)
        inert = not (rooted and on_rim.any()) and masks.share(moving[box], mask) < settings.inert_share
        known = self._was_large(number) and (reach <= settings.contact or not inert)
        least_cards = settings.bare_hand_cards if known else settings.hand_cards[1]
        beside_tip = np.s_[max(0, row - 2) : row + 3, max(0, column - 2) : column + 3]
        origin = region.origin
        contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=origin)
        return Arm(
            number,
            root if one_way else 0j,
            reach,
            length,
            overshoot=float(-(own * root.conjugate()).real.min() / abs(root)) if root else length,
            blocked=bool((region.mask[beside_tip] & ~mask[beside_tip] & scene.came[_GRID][box][beside_tip]).any()),
            broad=girth > settings.hand_girth[1] or breadth > settings.broadest_arm,
            girth=girth,
            large=cards > (settings.hand_cards[0] if on_rim.any() else least_cards),
            rooted=rooted,
            inert=inert,
            stirs=masks.share(stirring, (gaps > settings.hand_by) & (gaps < settings.forearm)) > settings.touched_share,
            parallax=max(0.0, -(root * scene.plane.lean.conjugate()).real / abs(root)) if root else 0.0,
            tip=(float(tip[0]), float(tip[1])),
            outline=tuple(contour[:, 0] * _STEP for contour in contours),
        )

    def _was_large(self, number: int) -> bool:
        return bool(self._past) and any(arm.id == number and arm.large for arm in self._past[-1][2])

    def _girth(self, depth: Array, within: Array) -> float:
        """The width of the largest disc that fits with its middle there."""
        return float(2 * _STEP * depth[within].max(initial=0) / self._card_px)


def _depth(mask: Array) -> Array:
    """Of each pixel within a mask. Beyond the picture's edge the cover is taken to go on."""
    filled: Array = mask.view(np.uint8)
    if min(mask.shape) > 2:
        filled = cv2.copyMakeBorder(filled[1:-1, 1:-1], 1, 1, 1, 1, cv2.BORDER_REPLICATE)
    return cv2.distanceTransform(filled, cv2.DIST_L2, 3)


def _root(ends: Array) -> tuple[complex, bool]:
    """Where these places lie from the diamond, or 0 if that is in opposite ways; and whether they lie side by side."""
    total = complex(ends.sum())
    if abs(total) <= _ONE_ROOT * float(np.abs(ends).sum()):
        return 0j, False
    angles = np.sort(np.angle(ends / total))
    return total / len(ends), bool((angles[1:] - angles[:-1]).max(initial=0) <= _BETWEEN_ARMS_RAD)


def _gaps_to(mask: Array) -> Array:
    return cv2.distanceTransform((~mask).view(np.uint8), cv2.DIST_L2, 3)
