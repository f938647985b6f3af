"""Sprites of an arm from above, fingers pointing up, anchored under the knuckles."""

import cv2
import numpy as np

from tablesim.games.look import Bgr
from tablesim.games.sprite import Sprite, cast_shadow
from tablesim.types import Array

GRIPS = 4
"""A hand closes in this many pictures, from open to a fist."""

ARM_PX_PER_UNIT = 0.5
"""Arms are nearer than the camera's focus and nearly always moving, so half the detail is enough."""

_SIZE = (230, 1500)
_ANCHOR = (115, 125)
_FINGERS = ((-27, -8, -0.2, 62), (-9, -15, -0.05, 73), (10, -13, 0.08, 68), (27, -4, 0.27, 53))
"""Knuckle x and y, spread in radians, and length."""
_SHADOW_OFFSET = (11.0, 15.0)
"""In table units, on the table: the lamp hangs towards the picture's top left."""


def arm_sprite(skin: Bgr, sleeve: Bgr | None, grip: float, turn_rad: float) -> Sprite:
    """``turn_rad`` is the way that the arm will usually point, which decides where its shadow falls."""
    flesh = _flesh(grip)
    colour = _rounded_shading(flesh, 9)[..., None] * skin
    opacity = flesh
    if sleeve is not None:
        cloth = _blank()
        _fill(
            cloth,
            [(-36, 165), (0, 160), (36, 165), (46, 260), (55, 520), (58, 1400), (-58, 1400), (-55, 520), (-46, 260)],
        )
        cloth = _shrunk(cloth)
        folds = np.random.default_rng(1).standard_normal((70, 4), np.float32)
        shading = _rounded_shading(cloth, 16) * (
            1 + 0.06 * cv2.resize(folds, cloth.shape[::-1], interpolation=cv2.INTER_CUBIC)
        )
        colour += cloth[..., None] * (shading[..., None] * sleeve - colour)
        opacity = np.maximum(flesh, cloth)
    cos, sin = np.cos(turn_rad) * ARM_PX_PER_UNIT, np.sin(turn_rad) * ARM_PX_PER_UNIT
    x, y = _SHADOW_OFFSET
    return _sprite(colour, opacity, cast_shadow(opacity, (x * cos + y * sin, y * cos - x * sin), 3.5, 0.38))


def shadow_sprite() -> Sprite:
    """The soft shadow of an arm held high."""
    flesh = _flesh(0)
    return _sprite(np.zeros((*flesh.shape, 3)), np.zeros_like(flesh), cast_shadow(flesh, (0, 0), 6, 0.42))


def _flesh(grip: float) -> Array:
    mask = _blank()
    _fill(mask, [(-35, -10), (-10, -22), (14, -20), (36, -6), (39, 35), (27, 88), (-26, 88), (-42, 48)])
    _fill(mask, [(-26, 80), (27, 80), (29, 130), (40, 300), (46, 1400), (-46, 1400), (-40, 300), (-28, 130)])
    for x, y, spread_rad, length in _FINGERS:
        reach, angle = length * (1 - 0.72 * grip), spread_rad * (1 - 0.8 * grip)
        _limb(mask, [(x, y), (x + reach * np.sin(angle), y - reach * np.cos(angle))], 16)
    _limb(mask, [(-26, 58), (-52 + 10 * grip, 28), (-70 + 29 * grip, -2 - 6 * grip)], 19)
    return _shrunk(mask)


def _rounded_shading(mask: Array, radius_px: float) -> Array:
    """Darker towards the edges, as on anything round."""
    depth = cv2.distanceTransform((mask > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(0.66 + 0.34 * np.sqrt((cv2.blur(depth, (3, 3)) / radius_px).clip(0, 1)))


def _blank() -> Array:
    return np.zeros(_SIZE[::-1], np.uint8)


def _fill(mask: Array, points: list[tuple[int, int]]) -> None:
    cv2.fillPoly(mask, [np.array(points, np.int32) + _ANCHOR], 255)


def _limb(mask: Array, joints: list[tuple[float, float]], width: int) -> None:
    cv2.polylines(mask, [np.round(np.array(joints) + _ANCHOR).astype(np.int32)], False, 255, width)


def _shrunk(mask: Array) -> Array:
    small = cv2.resize(mask, None, fx=ARM_PX_PER_UNIT, fy=ARM_PX_PER_UNIT, interpolation=cv2.INTER_AREA)
    return np.asarray(small / 255, np.float32)


def _sprite(colour: Array, opacity: Array, shadow: Array) -> Sprite:
    anchor_px = (_ANCHOR[0] * ARM_PX_PER_UNIT, _ANCHOR[1] * ARM_PX_PER_UNIT)
    return Sprite.of(colour, opacity, shadow, anchor_px, ARM_PX_PER_UNIT)
