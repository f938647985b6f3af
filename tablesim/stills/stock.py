"""The blank card that an invented game is printed on."""

from dataclasses import dataclass

from rules.shapes import Shape
from tablesim.stills import paint
from tablesim.stills.paint import Rng
from tablesim.types import Array

_SQUARISH = 1.2


@dataclass(frozen=True)
class Stock:
    shape: Shape = Shape.RECTANGLE
    aspect: float = 1.5  # length over width

    @classmethod
    def invent(cls, rng: Rng) -> "Stock":
        oblong = paint.pick(rng, [rng.uniform(1.33, 1.65), rng.uniform(1.2, 1.85)], [3, 1])
        octagon = paint.pick(rng, [1, rng.uniform(1, 1.4)], [9, 1])
        stocks = [cls(aspect=oblong), cls(aspect=1), cls(Shape.OCTAGON, octagon), cls(Shape.ROUND, 1)]
        return paint.pick(rng, stocks, [42, 14, 28, 16])

    @property
    def oblong(self) -> bool:
        return self.aspect >= _SQUARISH

    @property
    def size_px(self) -> tuple[int, int]:
        """Of a face as it is drawn. It is stretched to the true proportions when it is laid."""
        return (112, 168) if self.oblong else (128, 128)

    def rim(self, inset: float = 0) -> Array:
        return paint.rim(self.shape, *self.size_px, inset, radius=6)
