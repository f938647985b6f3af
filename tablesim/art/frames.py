"""The cue besides colour: red is round, green is pointed and blue is square, in the frame and in the corner marks."""

import numpy as np

from rules.shapes import Shape
from tablesim.art.palette import PAPER
from tablesim.art.pen import HALF_HEIGHT, HALF_WIDTH, VectorPen, octagon, oval, rounded_box
from tablesim.types import Array

MARGIN = 4.0
"""Bare paper round every card, so that a cut which strays by two millimetres spoils nothing."""

_BAND = 3.5
_TEETH_ACROSS, _TEETH_DOWN = 7, 11


def panel(shape: Shape, inset: float = 0.0) -> Array:
    """The printed area of a card, less ``inset`` all round."""
    if shape is Shape.OCTAGON:
        return octagon(HALF_WIDTH - MARGIN - inset)
    return rounded_box(0, 0, HALF_WIDTH - MARGIN - inset, HALF_HEIGHT - MARGIN - inset, max(1.5, 5 - inset))


def _mark(slot: str, radius: float) -> Array:
    """The shape that stands for a colour."""
    if slot == "red":
        return oval(0, 0, radius)
    if slot == "green":
        return np.multiply([(0, -1.2), (1.15, 0.85), (-1.15, 0.85)], radius)
    return rounded_box(0, 0, 0.88 * radius, 0.88 * radius, 0)


def draw_frame(pen: VectorPen, shape: Shape, slot: str, field: str, band: str) -> None:
    """A band round the card whose inner edge is scalloped, zigzag or battlemented."""
    pen.fill(panel(shape), band)
    pen.fill(panel(shape, _BAND), field)
    if shape is Shape.OCTAGON:
        _trim_octagon(pen, slot, band)
    else:
        _trim_rectangle(pen, slot, band)


def _trim_octagon(pen: VectorPen, slot: str, band: str) -> None:
    """Teeth on six sides, and the colour's shape on the two that the motifs leave free."""
    distance = HALF_WIDTH - MARGIN - _BAND
    for turn_deg in (0, 45, 90, 180, 270, 315):
        for x in (-10, 0, 10):
            pen.at(0, 0, turn_deg=turn_deg).at(x, distance, 0.8).fill(_tooth(slot), band)
    for turn_deg in (135, 225):
        side = pen.at(0, 0, turn_deg=turn_deg).at(0, distance - 4.5)
        side.fill(rounded_box(0, 0, 9, 8, 4.5), band)
        side.at(0, 0.5, turn_deg=180).fill(_mark(slot, 5.4), PAPER)


def _trim_rectangle(pen: VectorPen, slot: str, band: str) -> None:
    half_width, half_height = HALF_WIDTH - MARGIN - _BAND, HALF_HEIGHT - MARGIN - _BAND
    sides = [(half_width, half_height, _TEETH_ACROSS), (half_height, half_width, _TEETH_DOWN)] * 2
    for quarter, (half_length, distance, teeth) in enumerate(sides):
        side = pen.at(0, 0, turn_deg=90 * quarter)
        for x in np.linspace(-half_length, half_length, teeth + 1)[1:-1]:
            side.at(x, distance).fill(_tooth(slot), band)
    _draw_corner_marks(pen, slot, band)


def _draw_corner_marks(pen: VectorPen, slot: str, band: str) -> None:
    """The colour's shape in two opposite corners, so that it shows from either side of the table."""
    for turn_deg in (0, 180):
        corner = pen.at(0, 0, turn_deg=turn_deg).at(HALF_WIDTH - 15, 15 - HALF_HEIGHT)
        corner.fill(rounded_box(0, 0, 11, 11, 5), band)
        corner.fill(_mark(slot, 6.3), PAPER)


def _tooth(slot: str) -> Array:
    if slot == "red":
        return oval(0, 0.3, 4.6, 4.8, 180, 360)
    if slot == "green":
        return np.array([(-6, 0.3), (0, -5.2), (6, 0.3)])
    return rounded_box(0, -1.3, 3, 2, 0)
