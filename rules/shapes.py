"""The shapes that a deck's cards can have."""

import math
from enum import StrEnum
from functools import cached_property

_ROUND_POINTS = 32  # within half a percent of a circle


class Shape(StrEnum):
    """A card's shape, apart from its proportions: a square is a rectangle, and an oval is round."""

    RECTANGLE = "rectangle"
    OCTAGON = "octagon"
    ROUND = "round"

    @property
    def sides(self) -> int:
        """Of the polygon that stands for it."""
        return {Shape.RECTANGLE: 4, Shape.OCTAGON: 8, Shape.ROUND: _ROUND_POINTS}[self]

    @classmethod
    def filling(cls, share: float) -> "Shape":
        """The shape that covers about this share of the rectangle round it."""
        return min(cls, key=lambda shape: abs(shape.area - share))

    @property
    def area(self) -> float:
        return self.sides * math.tan(math.pi / self.sides) / 4

    @cached_property
    def polygon(self) -> tuple[tuple[float, float], ...]:
        """Clockwise on a screen, from the left end of the top side. It just fills the square from 0 to 1."""
        step = math.tau / self.sides
        radius = 0.5 / math.cos(step / 2)
        angles = [step * (index - 0.5) for index in range(self.sides)]
        return tuple((round(0.5 + radius * math.sin(a), 9), round(0.5 - radius * math.cos(a), 9)) for a in angles)
