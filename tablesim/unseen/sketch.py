"""A small drawing board on Pillow. A card is 200 × 300 units, from its top left."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import PIL.Image
import PIL.ImageDraw

from rules import BACK, FACES, Card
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

    @classmethod
    def blank(cls, ground: str) -> Self:
        return cls(PIL.Image.new("RGB", (WIDTH * _PX_PER_UNIT, HEIGHT * _PX_PER_UNIT), ground))

    def at(self, x: float, y: float, scale: float = 1.0) -> Self:
        """The same picture with the origin moved to (x, y) on the card."""
        return replace(self, origin=(x, y), scale=scale)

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

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        left, top = self.origin
        return [((left + x * self.scale) * _PX_PER_UNIT, (top + y * self.scale) * _PX_PER_UNIT) for x, y in points]


def arc(x: float, y: float, rx: float, ry: float, start_deg: float = 0, end_deg: float = 360) -> list[Point]:
    angles = (math.radians(start_deg + (end_deg - start_deg) * step / 24) for step in range(25))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def whole_deck(face: Callable[[Card], Image], back: Image) -> dict[str, Image]:
    return {card.name: face(card) for card in FACES} | {BACK: back}
