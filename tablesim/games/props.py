"""Sprites of the things on a table: cards, the diamond and clutter."""

import cv2
import numpy as np

from tablesim.games.layout import CARD_HEIGHT, CARD_WIDTH
from tablesim.games.look import Bgr
from tablesim.games.sprite import Sprite, cast_shadow
from tablesim.types import Array, Image

_DIAMOND_RADIUS = 24
_FINE = 4
"""Shapes are drawn this many times too large and shrunk, for smooth edges."""


def card_sprite(face: Image, px_per_unit: float) -> Sprite:
    """A card with round corners and the thin shadow of one that lies flat."""
    width, height, pad = round(CARD_WIDTH * px_per_unit), round(CARD_HEIGHT * px_per_unit), round(5 * px_per_unit)
    picture = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(picture, pad, pad, pad, pad, cv2.BORDER_REPLICATE)
    opacity = _rounded(picture.shape[:2], (width / 2, height / 2), 4 * px_per_unit)
    return _centred(picture, opacity, cast_shadow(opacity, (0, 0), 1.4 * px_per_unit, 0.6), px_per_unit)


def diamond_sprite(colour: Bgr, clear: bool, px_per_unit: float) -> Sprite:
    """A cut stone from above. A clear one is mostly the table seen through it, with glints and darker edges."""
    side = round(2 * (_DIAMOND_RADIUS + 10) * px_per_unit)
    paint: Array = np.zeros((side * _FINE, side * _FINE, 4), np.uint8)
    angles = np.arange(16) * np.pi / 8
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * _DIAMOND_RADIUS * px_per_unit * _FINE
    rim, table = ring[::2], 0.56 * ring[1::2]
    facets = [[rim[i], rim[(i + 1) % 8], table[i]] for i in range(8)]
    facets += [[table[i - 1], table[i], rim[i]] for i in range(8)]
    glints = [*np.random.default_rng(3).permutation(np.linspace(0.55, 1.3, 16)), 1.1]
    for facet, glint in zip([*facets, list(table)], glints, strict=True):
        points = np.round(np.array(facet) + side * _FINE / 2).astype(np.int32)
        tone = np.clip(np.array((215, 208, 200) if clear else colour) * glint, 0, 255).tolist()
        cv2.fillPoly(paint, [points], (*tone, 30 + 230 * abs(glint - 1) if clear else 255))
        cv2.polylines(paint, [points], True, (250, 250, 250, 110 if clear else 255), round(2 * px_per_unit))
    body = cv2.resize((paint[..., 3] > 0).astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)
    paint = cv2.resize(paint, (side, side), interpolation=cv2.INTER_AREA)
    shadow = cast_shadow(body, (3 * px_per_unit, 4 * px_per_unit), 2 * px_per_unit, 0.12 if clear else 0.45)
    return _centred(paint[..., :3] / np.maximum(body, 0.01)[..., None], paint[..., 3] / 255, shadow, px_per_unit)


def clutter_sprite(index: int, px_per_unit: float) -> Sprite:
    """By turns a phone, which is much like a card, and a cup of tea."""
    side = round(130 * px_per_unit)
    if index % 2:
        opacity = _rounded((side, side), (34 * px_per_unit,) * 2, 34 * px_per_unit)
        inside = _rounded((side, side), (28 * px_per_unit,) * 2, 28 * px_per_unit)
        opacity = np.maximum(
            opacity, np.roll(_rounded((side, side), (6 * px_per_unit, 14 * px_per_unit), 5), side // 4, 0)
        )
        outer_bgr, inner_bgr = (226, 230, 232), (28, 62, 112)
    else:
        opacity = _rounded((side, side), (28 * px_per_unit, 54 * px_per_unit), 8 * px_per_unit)
        inside = _rounded((side, side), (25 * px_per_unit, 50 * px_per_unit), 6 * px_per_unit)
        outer_bgr, inner_bgr = (120, 116, 112), (30, 24, 22)
    picture = inside[..., None] * inner_bgr + (1 - inside[..., None]) * outer_bgr
    return _centred(picture, opacity, cast_shadow(opacity, (2, 3), 2.5 * px_per_unit, 0.5), px_per_unit)


def _rounded(shape: tuple[int, ...], half_px: tuple[float, float], radius_px: float) -> Array:
    """The opacity of a rounded rectangle in the middle of a picture."""
    down, across = (np.abs(np.arange(length) - (length - 1) / 2) for length in shape)
    beyond_x, beyond_y = (across - half_px[0] + radius_px).clip(0), (down - half_px[1] + radius_px).clip(0)
    return np.asarray((radius_px + 0.5 - np.hypot(beyond_x, beyond_y[:, None])).clip(0, 1), np.float32)


def _centred(picture: Array, opacity: Array, shadow: Array, px_per_unit: float) -> Sprite:
    height, width = opacity.shape
    return Sprite.of(picture, opacity, shadow, ((width - 1) / 2, (height - 1) / 2), px_per_unit)
