"""Sprites of the flat things on a table: cards and clutter."""

import cv2
import numpy as np

from tablesim.games.sprite import Sprite, cast_shadow
from tablesim.types import Array, Image

_CLUTTER = (
    ((28, 54), 8, 3, (120, 116, 112), (30, 24, 22)),  # A phone, which is much like a card.
    ((34, 34), 34, 6, (226, 230, 232), (28, 62, 112)),  # A cup of tea.
    ((38, 50), 1, 5, (150, 232, 244), (166, 238, 248)),  # A pad of notes.
    ((44, 44), 44, 9, (60, 70, 170), (196, 214, 226)),  # A coaster.
    ((5, 56), 5, 2, (150, 60, 30), (200, 110, 50)),  # A pen.
    ((40, 52), 2, 12, (110, 50, 70), (60, 190, 230)),  # A box.
    ((13, 13), 4, 9, (236, 238, 240), (30, 30, 30)),  # A die.
)
"""Half its width and length, the radius of its corners, the width of its rim, and the colours of rim and middle."""


def card_sprite(face: Image, size: tuple[float, float], px_per_unit: float) -> Sprite:
    """A card with the thin shadow of one that lies flat. A face with no alpha channel gets round corners."""
    width, height, pad = (round(length * px_per_unit) for length in (*size, 5))
    small = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(small[..., :3], pad, pad, pad, pad, cv2.BORDER_REPLICATE)
    if face.shape[2] == 4:
        opacity = np.pad(small[..., 3], pad).astype(np.float32) / 255
    else:
        opacity = _rounded(picture.shape[:2], (width / 2, height / 2), 4 * px_per_unit)
    return _centred(picture, opacity, cast_shadow(opacity, (0, 0), 1.4 * px_per_unit, 0.6), px_per_unit)


def clutter_sprite(index: int, px_per_unit: float) -> Sprite:
    """Each of the things that lie about on a family's table in turn."""
    (across, along), radius, rim, rim_bgr, middle_bgr = _CLUTTER[index % len(_CLUTTER)]
    shape = (round(130 * px_per_unit),) * 2

    def within(inset: float) -> Array:
        half_px = ((across - inset) * px_per_unit, (along - inset) * px_per_unit)
        return _rounded(shape, half_px, max(1, radius - inset) * px_per_unit)

    opacity, middle = within(0), within(rim)[..., None]
    picture = middle * middle_bgr + (1 - middle) * rim_bgr
    return _centred(picture, opacity, cast_shadow(opacity, (2, 3), 2.5 * px_per_unit, 0.5), px_per_unit)


def _rounded(shape: tuple[int, ...], half_px: tuple[float, float], radius_px: float) -> Array:
    """The opacity of a rounded rectangle in the middle of a picture."""
    down, across = (np.abs(np.arange(length) - (length - 1) / 2) for length in shape)
    beyond_x, beyond_y = (across - half_px[0] + radius_px).clip(0), (down - half_px[1] + radius_px).clip(0)
    return np.asarray((radius_px + 0.5 - np.hypot(beyond_x, beyond_y[:, None])).clip(0, 1), np.float32)


def _centred(picture: Array, opacity: Array, shadow: Array, px_per_unit: float) -> Sprite:
    height, width = opacity.shape
    return Sprite.of(picture, opacity, shadow, ((width - 1) / 2, (height - 1) / 2), px_per_unit)
