"""A small drawing board on Pillow. An oblong is 200 × 300 units, from its top left; an octagon is 200 across."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import PIL.Image
import PIL.ImageDraw

from rules import BACK, FACES, Card
from rules.shapes import Shape
from tablesim.types import Image

Point = tuple[float, float]

WIDTH, HEIGHT = 200, 300
_PX_PER_UNIT = 2
"""Pillow does not smooth edges, so a card is drawn too large and shrunk."""


@dataclass(frozen=True)
class Sketch:
    picture: PIL.Image.Image
    origin: Point = (0, 0)
    scale: float = 1.0
    turn_deg: float = 0.0

    @classmethod
    def blank(cls, ground: str) -> Self:
        return cls(PIL.Image.new("RGB", (WIDTH * _PX_PER_UNIT, HEIGHT * _PX_PER_UNIT), ground))

    @classmethod
    def square(cls, ground: str) -> Self:
        """For an octagon, with the origin in the middle."""
        return cls(PIL.Image.new("RGB", (WIDTH * _PX_PER_UNIT,) * 2, ground), (WIDTH / 2, WIDTH / 2))

    def at(self, x: float, y: float, scale: float = 1.0) -> Self:
        """The same picture with the origin moved to (x, y) on the card."""
        return replace(self, origin=(x, y), scale=scale)

    def within(self, x: float, y: float, scale: float = 1.0, turn_deg: float = 0.0) -> Self:
        """The same picture with the origin moved, scaled and turned clockwise from where it is now."""
        return replace(self, origin=self._on_card(x, y), scale=self.scale * scale, turn_deg=self.turn_deg + turn_deg)

    def shape(self, points: Sequence[Point], fill: str | None, edge: str | None = None, width: float = 1.2) -> None:
        if fill:
            PIL.ImageDraw.Draw(self.picture).polygon(self._pixels(points), fill)
        if edge:
            self.stroke([*points, *points[:2]], edge, width)

    def stroke(self, points: Sequence[Point], colour: str, width: float = 1.2) -> None:
        width_px = max(1, round(width * self.scale * _PX_PER_UNIT))
        PIL.ImageDraw.Draw(self.picture).line(self._pixels(points), colour, width_px, joint="curve")

    def finished(self) -> Image:
        return np.ascontiguousarray(np.asarray(self.picture.reduce(_PX_PER_UNIT))[..., ::-1])

    def cut_as_octagon(self) -> Image:
        """BGRA, transparent outside the card."""
        stencil = PIL.Image.new("L", self.picture.size)
        PIL.ImageDraw.Draw(stencil).polygon(
            [(x * stencil.width, y * stencil.height) for x, y in Shape.OCTAGON.polygon], 255
        )
        return np.dstack([self.finished(), np.asarray(stencil.reduce(_PX_PER_UNIT))])

    def _on_card(self, x: float, y: float) -> Point:
        left, top = self.origin
        cos, sin = (self.scale * part(math.radians(self.turn_deg)) for part in (math.cos, math.sin))
        return left + x * cos - y * sin, top + x * sin + y * cos

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(x * _PX_PER_UNIT, y * _PX_PER_UNIT) for x, y in (self._on_card(*point) for point in points)]


def arc(x: float, y: float, rx: float, ry: float, start_deg: float = 0, end_deg: float = 360) -> list[Point]:
    angles = (math.radians(start_deg + (end_deg - start_deg) * step / 24) for step in range(25))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def octagon(half_width: float) -> list[Point]:
    return [((2 * x - 1) * half_width, (2 * y - 1) * half_width) for x, y in Shape.OCTAGON.polygon]


def burst(outer: float, inner: float, points: int) -> list[Point]:
    """A star round the origin."""
    angles = (math.pi * step / points for step in range(2 * points))
    return [
        (r * math.sin(angle), -r * math.cos(angle)) for angle, r in zip(angles, [outer, inner] * points, strict=True)
    ]


def both_sides(right: Sequence[Point]) -> list[Point]:
    """A shape from its right half."""
    return [*right, *((-x, y) for x, y in reversed(right))]


def whole_deck(face: Callable[[Card], Image], back: Image) -> dict[str, Image]:
    return {card.name: face(card) for card in FACES} | {BACK: back}
