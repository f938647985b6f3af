"""Where a card lies in a picture, whatever its shape."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from rules.shapes import Shape
from vision.types import Array

UNIT_SQUARE = np.array(Shape.RECTANGLE.polygon, np.float32)


@dataclass(frozen=True, eq=False)
class Outline:
    """A shape, and the map that lays it in the picture.

    The map is given by `corners`, where the square that the shape fills has gone. They are a rectangular card's own
    corners. Round an octagon or a disc they lie on the table, turned by any angle that the shape's symmetry allows.
    """

    corners: Array  # 4 × 2 pixels, clockwise
    score: float  # the chance that this is a card
    clear: float  # the share of the card that is in view
    shape: Shape = Shape.RECTANGLE

    @cached_property
    def polygon(self) -> Array:
        """The card's edge, covered or not."""
        warp = cv2.getPerspectiveTransform(UNIT_SQUARE, np.asarray(self.corners, np.float32))
        return np.asarray(cv2.perspectiveTransform(np.array([self.shape.polygon], np.float32), warp)[0])

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(0))

    @cached_property
    def area_px2(self) -> float:
        return float(cv2.contourArea(self.polygon))

    @property
    def size_px(self) -> float:
        """The side of a square of the same area."""
        return math.sqrt(self.area_px2)

    def enlarged(self, factor: float) -> "Outline":
        return replace(self, corners=self.centre + (self.corners - self.centre) * np.float32(factor))

    def ends(self, aspect: float) -> list["Outline"]:
        """The outlines of this length over width that begin at each of its sides."""
        ends = []
        for a, b, c, d in (np.roll(self.corners, turns, axis=0) for turns in range(4)):
            along = (c - b + d - a) * np.float32(aspect * math.dist(a, b) / math.dist(c + d, a + b))
            ends.append(replace(self, corners=np.array([a, b, b + along, a + along])))
        return ends


def stretch_of(corners: Array) -> Array:
    """The 2 × 2 matrix that best takes the square from -1 to 1 to these corners, about their centre. Takes a stack."""
    return np.asarray(np.swapaxes(corners, -1, -2) @ (UNIT_SQUARE - 0.5) / 2)
