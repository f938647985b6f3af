"""Sorts what has changed into arms and loose things, and says whose each arm is.

Nothing here knows what skin or a sleeve looks like. An arm is whatever reaches in from the edge of the picture,
or is too large for anything else: a camera may show the players too.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.observations import Hand, Point
from vision.types import Array
from vision.watch import masks
from vision.watch.seats import Seating
from vision.watch.shot import Shot
from vision.watch.table import Changes

# Anything smaller is a fingertip at most.
SMALLEST_PX2 = 12
# Something loose and this large may be a hand whose sleeve has the colour of the table.
HAND_PX2 = 280
# A card with its shadow covers under two squares of its width; an arm covers more than this many. What has lain quite
# still for a moment must be larger yet: it may be two cards, or one beside the hole that a pile has left.
ARM_CARD_SQUARES, RESTING_ARM_CARD_SQUARES, RESTING_S = 3.5, 7.0, 0.2
# A stretch of this length may be missing from an arm, where skin or a cuff matches the table.
GAP_PX = 12
# From this far out, the end of a loose arm shows which way its player sits.
TELLING_PX = 45
# Out there an arm covers more than this, and a card that happens to touch one covers less.
LIMB_PX2 = 650


@dataclass(frozen=True, eq=False)
class Blob:
    """One connected patch of change."""

    outline: Array
    mask: Array
    rooted: bool  # It touches the edge of the picture.
    is_arm: bool
    area_px2: int
    still_s: float

    @property
    def may_be_arm(self) -> bool:
        return self.is_arm or self.area_px2 >= HAND_PX2


@dataclass(frozen=True, eq=False)
class Arm:
    """One player's part of a blob. `reach_px` is how far it stops short of the diamond's centre."""

    seat: int | None
    root: Point  # Where it comes from.
    outline: Array
    tip: Point
    reach_px: float
    joined: bool = False  # It touches another player's arm, so where it ends is only estimated.
    doubtful: bool = False  # It may be a hand, or a card on the move.

    def as_hand(self, shot: Shot) -> Hand:
        tip, *outline = shot.reported(np.vstack([self.tip, cv2.approxPolyDP(self.outline, 1.5, closed=True)[:, 0]]))
        return Hand(self.seat, tip, tuple(outline))


def find_blobs(changes: Changes, card_width_px: float) -> list[Blob]:
    blobs = []
    for outline in masks.outlines(masks.shrunk(masks.grown(changes.things, 2), 2)):
        if cv2.contourArea(outline) < SMALLEST_PX2:
            continue
        mask = masks.filled(changes.things.shape, [outline])
        still_s = changes.still_s[mask]
        rooted = bool(changes.rim[outline[:, 1], outline[:, 0]].any())
        # A few flickering pixels do not keep a thing from being at rest.
        restless = still_s.size // 25
        rest_s = float(np.partition(still_s, restless)[restless])
        squares = RESTING_ARM_CARD_SQUARES if rest_s > RESTING_S else ARM_CARD_SQUARES
        is_arm = rooted or still_s.size > squares * card_width_px**2
        blobs.append(Blob(outline, mask, rooted, is_arm, still_s.size, rest_s))
    return blobs


def find_arms(blobs: list[Blob], rim: Array, seating: Seating, goal: Point, before: list[Arm]) -> list[Arm]:
    """The arms among the blobs, measured towards `goal`. `before` are the last frame's."""
    arms = [arm for blob in blobs if blob.is_arm for arm in _split(blob, rim, seating, goal)]
    known = arms + before
    for blob in blobs:
        if blob.may_be_arm and not blob.is_arm:
            root = _loose_root(blob, goal, known)
            seat = seating.owner(root) if math.dist(root, goal) > TELLING_PX else None
            arms.append(Arm(seat, root, blob.outline, *_reach(blob, goal), doubtful=True))
    return arms


def _split(blob: Blob, rim: Array, seating: Seating, goal: Point) -> list[Arm]:
    """One arm for each seat from which the blob comes."""
    reach = _reach(blob, goal)
    entries: dict[int | None, list[Point]] = {}
    for root in _roots(blob, rim, goal, reaching=reach[1] < TELLING_PX / 2):
        entries.setdefault(seating.owner(root), []).append(root)
    roots = {seat: _point(np.mean(points, axis=0)) for seat, points in entries.items()}
    if len(roots) == 1:
        return [Arm(seat, root, blob.outline, *reach) for seat, root in roots.items()]
    directions = np.subtract(list(roots.values()), goal)
    directions /= np.linalg.norm(directions, axis=1, keepdims=True) + 1e-6
    pixels = cv2.findNonZero(blob.mask.view(np.uint8)).reshape(-1, 2)
    nearest = ((pixels - goal) @ directions.T).argmax(axis=1)
    arms = []
    for index, (seat, root) in enumerate(roots.items()):
        if len(part := _unbroken(pixels[nearest == index], goal)):
            arms.append(Arm(seat, root, cv2.convexHull(part)[:, 0], *_nearest(part, goal), joined=True))
    return arms


def _roots(blob: Blob, rim: Array, goal: Point, *, reaching: bool) -> list[Point]:
    """Where the blob comes from: over the edge of the picture, or else from the far end of each limb."""
    roots = [_point(stretch.mean(axis=0)) for stretch in masks.outlines(blob.mask & rim)] if blob.rooted else []
    if reaching:
        limbs = masks.outlines(blob.mask & ~masks.disc(rim.shape, goal, TELLING_PX))
        free = [limb for limb in limbs if cv2.contourArea(limb) > LIMB_PX2 and not rim[limb[:, 1], limb[:, 0]].any()]
        roots += [_far_end(limb, goal) for limb in free]
    return roots or [_far_end(blob.outline, goal)]


def _unbroken(pixels: Array, goal: Point) -> Array:
    """The pixels that follow on from the outermost: another player's fingers beyond a gap are left out."""
    distances = np.linalg.norm(pixels - goal, axis=1)
    rings = np.unique(distances.astype(int))
    gaps = np.flatnonzero(np.diff(rings) > GAP_PX)
    return pixels[distances >= rings[gaps[-1] + 1]] if len(gaps) else pixels


def _reach(blob: Blob, goal: Point) -> tuple[Point, float]:
    covers = cv2.pointPolygonTest(blob.outline, goal, measureDist=False) >= 0
    return (goal, 0.0) if covers else _nearest(blob.outline, goal)


def _nearest(points: Array, goal: Point) -> tuple[Point, float]:
    distances = np.linalg.norm(points - goal, axis=1)
    return _point(points[distances.argmin()]), float(distances.min())


def _loose_root(blob: Blob, goal: Point, known: list[Arm]) -> Point:
    """Where a hand comes from when its arm is not seen. On the diamond, only the arms round it can tell."""
    far_end = _far_end(blob.outline, goal)
    near = [arm for arm in known if math.dist(arm.tip, far_end) < TELLING_PX]
    if math.dist(far_end, goal) > TELLING_PX or not near:
        return far_end
    return min(near, key=lambda arm: math.dist(arm.tip, far_end)).root


def _far_end(outline: Array, goal: Point) -> Point:
    """The middle of the outline's farthest stretch: a single corner would lie to one side of the arm."""
    distances = np.linalg.norm(outline - goal, axis=1)
    return _point(outline[distances > distances.max() - GAP_PX / 2].mean(axis=0))


def _point(values: Array) -> Point:
    return float(values[0]), float(values[1])
