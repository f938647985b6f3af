"""The diamond: a cut stone that is octagonal from above, of any size, standing or on its side."""

import math

import cv2
import numpy as np

from tablesim.games.appearance import Appearance
from tablesim.games.projection import Projection, shadows_of
from tablesim.games.sprite import FrameRegion, Rendering, placed, smeared
from tablesim.games.track import TablePose
from tablesim.types import Array

HEIGHT_IN_RADII = 0.95

_FINE = 2
"""It is drawn this many times too large and shrunk, for smooth edges."""
_TIPPED_RAD = math.radians(55)
_GLASS_BGR = (215, 208, 200)


def _ring(radius: float, height: float, phase: float) -> list[tuple[float, float, float]]:
    angles = (np.arange(8) + phase) * math.tau / 8
    return [(radius * math.cos(angle), radius * math.sin(angle), height) for angle in angles]


# The girdle, the flat top and the foot, for a radius of 1.
_VERTICES = np.array([*_ring(1, 0.6, 0), *_ring(0.56, HEIGHT_IN_RADII, 0.5), *_ring(0.3, 0, 0)])
_FACETS = (
    *([i, (i + 1) % 8, 8 + i] for i in range(8)),
    *([8 + (i - 1) % 8, 8 + i, i] for i in range(8)),
    list(range(8, 16)),
    *([i, (i + 1) % 8, 16 + (i + 1) % 8, 16 + i] for i in range(8)),
    list(range(16, 24)),
)
_GLINTS = (*np.random.default_rng(3).permutation(np.linspace(0.55, 1.3, 16)), 1.1, *[0.6, 0.9, 0.7, 1.15] * 2, 0.8)


def render_gem(
    pose: TablePose,
    radius: float,
    appearance: Appearance,
    projection: Projection,
    frame_shape: tuple[int, ...],
    smear_px: tuple[int, int],
) -> Rendering | None:
    """None when it is out of the picture. A clear one is mostly the table seen through it, with glints."""
    vertices, clear = _posed(pose, radius), appearance.clear_diamond
    pixels, scales = projection.project(np.concatenate([vertices, shadows_of(vertices)]))
    pad_px = 5 * scales[0] + max(smear_px) / 2
    region = FrameRegion.round_points(pixels.min(0) - pad_px, pixels.max(0) + pad_px, frame_shape)
    if region is None:
        return None
    stone, shadow = np.split(((pixels - (region.left, region.top)) * _FINE).round().astype(np.int32), 2)
    layer: Array = np.zeros((region.height * _FINE, region.width * _FINE, 4), np.uint8)
    cv2.fillConvexPoly(layer, cv2.convexHull(shadow), (0, 0, 0, 255 * (0.12 if clear else 0.45)))
    layer = cv2.blur(layer, (round(6 * _FINE * scales[0]) | 1,) * 2)
    light, middle = appearance.light_on(pose), vertices.mean(0)
    for facet, glint in zip(_FACETS, _GLINTS, strict=True):
        if _faces(vertices[facet], middle, projection.eye):
            tone = np.clip(np.multiply(_GLASS_BGR if clear else appearance.diamond_bgr, glint), 0, 255)
            cv2.fillConvexPoly(layer, stone[facet], _paint(tone * light, 0.12 + 0.9 * abs(glint - 1) if clear else 1))
            cv2.polylines(layer, [stone[facet]], True, _paint(250 * light, 0.43 if clear else 1))
    layer = smeared(cv2.resize(layer, (region.width, region.height), interpolation=cv2.INTER_AREA), smear_px)
    if not clear:
        return Rendering(region, layer)
    lens: Array = np.zeros(layer.shape[:2], np.uint8)
    return Rendering(region, layer, cv2.fillConvexPoly(lens, cv2.convexHull(stone // _FINE), 255))


def _posed(pose: TablePose, radius: float) -> Array:
    cos, sin = math.cos(pose.flip * _TIPPED_RAD), math.sin(pose.flip * _TIPPED_RAD)
    tipped = _VERTICES @ np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    turned = radius * tipped @ placed(TablePose(0, 0, pose.turn_rad)).T
    return np.asarray(turned + np.array([pose.x, pose.y, pose.height - turned[:, 2].min()]))


def _faces(facet: Array, middle: Array, eye: Array) -> bool:
    """Whether the eye and the stone's middle are on different sides of the facet."""
    edges = facet[1:3] - facet[0]
    inside, outside = np.linalg.det(np.array([[*edges, middle - facet[0]], [*edges, eye - facet[0]]]))
    return bool(inside * outside < 0)


def _paint(bgr: Array, opacity: float) -> list[float]:
    return [*(bgr * opacity).tolist(), 255 * opacity]
