"""A part of the frame as it looks from straight above, for the card models to read."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import crop
from vision.perspective import carried, shift
from vision.scene import Scene
from vision.scene.steadied import resampled
from vision.types import Array, Image

# Less tilt than this shortens a card by under 4%, which is not worth the blur of resampling.
_NEARLY_OVERHEAD_DEG = 15
# In card widths: more than a table. Towards the horizon a small patch of the picture is endless.
_WIDEST = 24


@dataclass(frozen=True, eq=False)
class Cutout:
    """`to_map` takes its pixels to those of the map. A card is `card_px` wide in it, and is never mirrored.

    Where it goes beyond the frame it is blank, and `seen` is the polygon of the rest. That is None if it does not.
    """

    image: Image
    to_map: Array
    card_px: float
    seen: Array | None = None

    @classmethod
    def whole(cls, scene: Scene, *, mirrored: bool) -> "Cutout":
        card_px = scene.plane.card_px(np.array(scene.shape[::-1]) / 2) * scene.frame.scale
        return cls._of(scene, np.eye(3), scene.frame.size_px, card_px, mirrored=mirrored)

    @classmethod
    def round(cls, scene: Scene, points: Array, margin: float, *, mirrored: bool) -> "Cutout":
        """It holds these points of the map, with a margin in card widths."""
        plane, centre = scene.plane, points.mean(0)
        scene = replace(scene, frame=scene.frame.near(centre))
        card_px = plane.card_px(centre) * scene.frame.scale
        from_frame = np.eye(3)
        if plane.tilt_deg >= _NEARLY_OVERHEAD_DEG:
            from_frame = np.diag([card_px, card_px, 1]) @ plane.to_table @ np.linalg.inv(scene.frame.map_to_frame)
        reach = np.vstack([points, centre])
        seen = carried(reach, from_frame @ scene.frame.map_to_frame)
        seen = seen.clip(seen[-1] - _WIDEST * card_px / 2, seen[-1] + _WIDEST * card_px / 2)
        low, high = np.floor(seen.min(0) - margin * card_px), seen.max(0) + margin * card_px
        size_px = math.ceil(high[0] - low[0]), math.ceil(high[1] - low[1])
        return cls._of(scene, np.linalg.inv(from_frame) @ shift(*low), size_px, card_px, mirrored=mirrored)

    @classmethod
    def _of(
        cls, scene: Scene, to_frame: Array, size_px: tuple[int, int], card_px: float, *, mirrored: bool
    ) -> "Cutout":
        if mirrored:
            to_frame = to_frame @ shift(size_px[0] - 1, 0) @ np.diag([-1, 1, 1])
        image = resampled(scene.frame.source.image, to_frame, size_px)
        seen = _seen_part(carried(crop.frame(*size_px), to_frame), crop.frame(*scene.frame.size_px), to_frame)
        if seen is not None:
            # Streaks from the frame's last pixels would prolong a card that lies there without end.
            mask = cv2.fillConvexPoly(np.zeros(image.shape[:2], np.uint8), np.rint(seen).astype(np.int32), 1)
            image = cv2.copyTo(image, mask, np.full_like(image, crop.BLANK))
        return cls(image, np.linalg.inv(scene.frame.map_to_frame) @ to_frame, card_px, seen)

    def on_map(self, polygon: Array) -> Array:
        """A clockwise polygon stays clockwise."""
        return self._clockwise(carried(polygon, self.to_map))

    def from_map(self, polygon: Array) -> Array:
        return self._clockwise(carried(polygon, np.linalg.inv(self.to_map))).astype(np.float32)

    def _clockwise(self, polygon: Array) -> Array:
        return polygon[::-1].copy() if np.linalg.det(self.to_map) < 0 else polygon


def _seen_part(corners: Array, frame: Array, to_frame: Array) -> Array | None:
    """Of a cutout that has these corners in the frame, in its own pixels. None if that is all of it, or nothing."""
    if (corners >= frame[0] - 1).all() and (corners <= frame[2] + 1).all():
        return None
    area, shared = cv2.intersectConvexConvex(cv2.convexHull(corners.astype(np.float32)), frame)
    return carried(shared, np.linalg.inv(to_frame)).astype(np.float32) if area > 0 else None
