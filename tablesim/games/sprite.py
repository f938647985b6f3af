"""Small pictures with transparency, and the one cheap way in which they reach a frame."""

import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from tablesim.games.track import Pose
from tablesim.types import Array, Image


@dataclass(frozen=True)
class Sprite:
    pixels: Array
    """Blue, green and red, already multiplied by opacity, and then opacity."""
    to_units: Array
    """3 × 3: from its pixels to table units round its anchor."""

    @classmethod
    def of(
        cls, colour: Array, opacity: Array, shadow: Array | float, anchor_px: tuple[float, float], px_per_unit: float
    ) -> Self:
        """``opacity`` and ``shadow`` run from 0 to 1. The shadow lies under the colour."""
        pixels = np.dstack([colour * opacity[..., None], 255 * (opacity + shadow * (1 - opacity))])
        to_units = np.array([[1, 0, -anchor_px[0]], [0, 1, -anchor_px[1]], [0, 0, px_per_unit]]) / px_per_unit
        return cls(pixels.clip(0, 255).round().astype(np.uint8), to_units)

    def paste(
        self, frame: Image, to_frame: Array, light: Array, smear_px: tuple[int, int] = (1, 1), coarseness: int = 1
    ) -> None:
        """Draw through ``to_frame``, a 3 × 3 matrix from units round the anchor to pixels.

        Only the rectangle that the sprite touches is worked on, and at 1 / ``coarseness`` of the frame's resolution.
        """
        matrix = to_frame @ self.to_units
        box = self._box(frame, matrix, max(smear_px) // 2, coarseness)
        if box is None:
            return
        left, top, width, height = box
        shift = (coarseness - 1) / 2
        to_box = np.array([[1, 0, -left - shift], [0, 1, -top - shift], [0, 0, coarseness]])
        layer = cv2.warpPerspective(self.pixels, to_box @ matrix, (width // coarseness, height // coarseness))
        kernel = (max(1, smear_px[0] // coarseness) | 1, max(1, smear_px[1] // coarseness) | 1)
        if kernel != (1, 1):
            layer = cv2.blur(layer, kernel)
        colour = cv2.transform(layer, np.eye(3, 4, dtype=np.float32) * light[:, None])
        see_through = cv2.bitwise_not(cv2.extractChannel(layer, 3))
        if coarseness > 1:
            colour, see_through = (cv2.resize(part, (width, height)) for part in (colour, see_through))
        under = frame[top : top + height, left : left + width]
        cv2.add(cv2.multiply(under, cv2.cvtColor(see_through, cv2.COLOR_GRAY2BGR), scale=1 / 255), colour, dst=under)

    def _box(self, frame: Image, matrix: Array, pad_px: int, multiple: int) -> tuple[int, int, int, int] | None:
        outline = cv2.perspectiveTransform(_rectangle(self.pixels), matrix)
        area, visible = cv2.intersectConvexConvex(outline, _rectangle(frame))
        if area <= 0:
            return None
        x, y, width, height = cv2.boundingRect(visible)
        left, top = (max(0, edge - pad_px) // multiple * multiple for edge in (x, y))
        right = min(frame.shape[1], math.ceil((x + width + pad_px) / multiple) * multiple)
        bottom = min(frame.shape[0], math.ceil((y + height + pad_px) / multiple) * multiple)
        return (left, top, right - left, bottom - top) if right > left and bottom > top else None


def placed(pose: Pose, stretch_x: float = 1.0, stretch_y: float = 1.0) -> Array:
    """The 3 × 3 matrix from a thing's own units to the table's."""
    cos, sin = math.cos(pose.turn_rad), math.sin(pose.turn_rad)
    return np.array(
        [[cos * stretch_x, -sin * stretch_y, pose.x], [sin * stretch_x, cos * stretch_y, pose.y], [0, 0, 1]]
    )


def cast_shadow(opacity: Array, offset_px: tuple[float, float], softness_px: float, depth: float) -> Array:
    """The blurred and shifted shadow of a shape."""
    shift = np.array([[1, 0, offset_px[0]], [0, 1, offset_px[1]]], np.float32)
    return depth * cv2.GaussianBlur(cv2.warpAffine(opacity, shift, opacity.shape[::-1]), (0, 0), softness_px)


def _rectangle(image: Array) -> Array:
    height, width = image.shape[:2]
    return np.array([[(0, 0)], [(width, 0)], [(width, height)], [(0, height)]], np.float32)
