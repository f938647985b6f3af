"""Random colours, noise and brush strokes, shared by everything that is invented."""

import colorsys
import string
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.types import Array

Bgr = tuple[float, float, float]
Range = tuple[float, float]
Rng = np.random.Generator
T = TypeVar("T")

WHITE: Bgr = (245, 245, 245)
BLACK: Bgr = (22, 22, 22)
_SUBPIXEL_BITS = 4
_ANGLES = np.pi * (1 + np.arange(4)[:, None] / 2 + np.linspace(0, 0.5, 7))
_QUARTERS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], -1)  # the four corners of a rounded rectangle


def pick(rng: Rng, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
    """One of the options, as the object it is (NumPy's own `choice` turns it into an array)."""
    if weights is None:
        return options[int(rng.random() * len(options))]
    return options[bisect(list(accumulate(weights)), rng.random() * sum(weights))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def colour(rng: Rng, hue: Range = (0, 1), saturation: Range = (0, 1), value: Range = (0.1, 1)) -> Bgr:
    red, green, blue = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return 255 * blue, 255 * green, 255 * red


def mix(first: Bgr, second: Bgr, share: float) -> Bgr:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def flat(width: int, height: int, tone: Bgr) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), tone, -1)


def noise(rng: Rng, width: int, height: int, cells_x: float, cells_y: float | None = None) -> Array:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    rows = cells_x * height / width if cells_y is None else cells_y
    coarse = rng.standard_normal((int(rows) + 2, int(cells_x) + 2), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def blend(first: Bgr, second: Bgr, share: Array) -> Array:
    """A picture that runs from one colour to the other as `share` runs from 0 to 1."""
    ramp = np.linspace(first, second, 256).clip(0, 255).astype(np.uint8).reshape(256, 1, 3)
    return cv2.applyColorMap((share.clip(0, 1) * 255).astype(np.uint8), ramp)


def turned(points: Array, angle_rad: float) -> Array:
    cos, sin = np.cos(angle_rad), np.sin(angle_rad)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]))


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Array:
    centres = rectangle(left + radius, top + radius, right - radius, bottom - radius)
    return np.asarray(centres[:, None] + radius * _QUARTERS).reshape(-1, 2)


def rim(shape: Shape, width: float, height: float, inset: float = 0, radius: float = 0) -> Array:
    """A card's edge, or a line `inset` from it. `radius` rounds a rectangle's corners."""
    if shape is Shape.RECTANGLE:
        return rounded(inset, inset, width - inset, height - inset, radius) - 0.5
    return np.asarray(np.array(shape.polygon) * (width - 2 * inset, height - 2 * inset) + inset - 0.5)


def fill(image: Array, points: Array, tone: Bgr) -> None:
    cv2.fillPoly(image, [_fixed(points)], tone, cv2.LINE_AA, _SUBPIXEL_BITS)


def stroke(image: Array, points: Array, tone: Bgr, width: float, closed: bool = True) -> None:
    cv2.polylines(image, [_fixed(points)], closed, tone, max(1, round(width)), cv2.LINE_AA, _SUBPIXEL_BITS)


def write(rng: Rng, image: Array, x: float, y: float, height: float, tone: Bgr, letters: int) -> None:
    """Nonsense lettering with its baseline at (x, y)."""
    alphabet = pick(rng, [string.ascii_uppercase + string.digits, string.ascii_lowercase + "    "])
    text = "".join(alphabet[i] for i in rng.integers(len(alphabet), size=letters))
    weight = max(1, round(height * rng.uniform(0.05, 0.2)))
    cv2.putText(image, text, (int(x), int(y)), int(rng.integers(5)), height / 22, tone, weight, cv2.LINE_AA)


def _fixed(points: Array) -> Array:
    return np.asarray(points * (1 << _SUBPIXEL_BITS)).round().astype(np.int32)
