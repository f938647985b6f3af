"""Flat shapes with ink outlines, in card units: a card is 100 wide, the origin is its centre and y runs down."""

from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from rules.shapes import Shape
from tablesim.art.palette import INK, channels
from tablesim.types import Array, Image

SIZES_MM = {Shape.RECTANGLE: (56.0, 87.0), Shape.OCTAGON: (62.0, 62.0)}
"""The common European playing card, for which sleeves are sold, and the largest octagon that prints three abreast."""

CARD_MM = SIZES_MM[Shape.RECTANGLE]

HALF_WIDTH = 50.0
HALF_HEIGHT = HALF_WIDTH * CARD_MM[1] / CARD_MM[0]

_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class VectorPen:
    """Draws on ``image`` through ``matrix``, which takes the pen's own units to pixels."""

    image: Image
    matrix: Array

    @classmethod
    def on_card(cls, width_px: int, ground: str, shape: Shape = Shape.RECTANGLE) -> Self:
        """A pen at the centre of a new picture of one colour, which a card of that shape just fills."""
        scale = width_px / (2 * HALF_WIDTH)
        height_px = card_height_px(width_px, shape)
        image = np.tile(np.full((1, width_px, 3), channels(ground)[::-1], np.uint8), (height_px, 1, 1))
        return cls(image, np.array([[scale, 0, (width_px - 1) / 2], [0, scale, (height_px - 1) / 2]]))

    def at(self, x: float, y: float, scale: float = 1.0, turn_deg: float = 0.0) -> Self:
        """A pen whose origin is at (x, y), scaled and turned clockwise."""
        cos, sin = scale * np.cos(np.radians(turn_deg)), scale * np.sin(np.radians(turn_deg))
        return replace(self, matrix=self.matrix @ np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]]))

    def fill(self, points: ArrayLike, colour: str, outline: float = 0.0) -> None:
        """Fill a polygon, and draw an ink line of width ``outline`` round it."""
        cv2.fillPoly(self.image, [self._pixels(points)], channels(colour)[::-1], cv2.LINE_AA, _SUBPIXEL_BITS)
        if outline:
            self.line(points, INK, outline, closed=True)

    def line(self, points: ArrayLike, colour: str, width: float, closed: bool = False) -> None:
        """Draw a line with round ends through the points."""
        width_px = max(1, round(width * float(np.hypot(*self.matrix[:, 0]))))
        bgr = channels(colour)[::-1]
        cv2.polylines(self.image, [self._pixels(points)], closed, bgr, width_px, cv2.LINE_AA, _SUBPIXEL_BITS)

    def _pixels(self, points: ArrayLike) -> Array:
        pixels = np.asarray(points, float) @ self.matrix[:, :2].T + self.matrix[:, 2]
        return np.asarray(np.round(pixels * 2**_SUBPIXEL_BITS), np.int32)


def card_height_px(width_px: int, shape: Shape) -> int:
    width_mm, height_mm = SIZES_MM[shape]
    return round(width_px * height_mm / width_mm)


def cut_to(shape: Shape, picture: Image) -> Image:
    """A rectangle as it is. Any other shape as BGRA, with the colours kept where it is transparent."""
    if shape is Shape.RECTANGLE:
        return picture
    height, width = picture.shape[:2]
    x, y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5, sparse=True)
    corners = np.multiply(shape.polygon, (width, height))
    inside_px = np.ones((height, width))
    for (x0, y0), (dx, dy) in zip(corners, np.roll(corners, -1, axis=0) - corners, strict=True):
        inside_px = np.minimum(inside_px, (dx * (y - y0) - dy * (x - x0)) / np.hypot(dx, dy))
    return np.dstack([picture, np.rint(255 * (inside_px + 0.5).clip(0, 1)).astype(np.uint8)])


def octagon(half_width: float) -> Array:
    """A regular octagon round the origin, with a side at the top."""
    return np.asarray(np.subtract(Shape.OCTAGON.polygon, 0.5) * 2 * half_width)


def oval(x: float, y: float, rx: float, ry: float | None = None, start_deg: float = 0, end_deg: float = 360) -> Array:
    """An ellipse, or an arc of one. Angles run clockwise from the right."""
    angles = np.radians(np.linspace(start_deg, end_deg, 48))
    return np.column_stack([x + rx * np.cos(angles), y + (rx if ry is None else ry) * np.sin(angles)])


def rounded_box(x: float, y: float, half_width: float, half_height: float, radius: float) -> Array:
    """A rectangle with round corners, centred on (x, y)."""
    corners = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    return np.vstack(
        [
            oval(x + sx * (half_width - radius), y + sy * (half_height - radius), radius, None, 90 * i, 90 * i + 90)
            for i, (sx, sy) in enumerate(corners)
        ]
    )


def star(x: float, y: float, outer: float, inner: float, points: int) -> Array:
    """A star with one point straight up."""
    angles = np.arange(2 * points) * np.pi / points
    radii = np.tile([outer, inner], points)
    return np.column_stack([x + radii * np.sin(angles), y - radii * np.cos(angles)])


def mirrored(right_half: ArrayLike) -> Array:
    """A closed shape from its right half, listed from top to bottom."""
    half = np.asarray(right_half, float)
    return np.vstack([half, half[::-1] * (-1, 1)])


def smooth(points: ArrayLike) -> Array:
    """A closed polygon with its corners cut until it is a curve (Chaikin's method)."""
    curve = np.asarray(points, float)
    for _ in range(3):
        following = np.roll(curve, -1, axis=0)
        curve = np.stack([0.75 * curve + 0.25 * following, 0.25 * curve + 0.75 * following], axis=1).reshape(-1, 2)
    return curve
