"""Each card of the built-in deck, put together from a frame and motifs."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from rules import BACK, FACES, Card
from rules.shapes import Shape
from tablesim.art import motifs
from tablesim.art.frames import draw_frame, panel
from tablesim.art.palette import GOLD, INK, NIGHT, PAPER, PLUM, SWATCHES, WHITE, mix
from tablesim.art.pen import VectorPen, card_height_px, cut_to, oval, star
from tablesim.types import Array, Image

_LEAST_DRAWING_WIDTH_PX = 400
"""Lines are whole pixels wide, so small cards are drawn at this width and shrunk."""

_MOTIFS = {"diamond": motifs.gem, "thief": motifs.thief, "fingerprints": motifs.fingerprint}

Place = tuple[float, float, float]
"""x, y and scale."""


class _Arrangement(NamedTuple):
    """Where things stand on a card of one shape."""

    pips: dict[int, list[Place]]
    badge: tuple[float, float]
    """Half the width and height of the star behind the officer."""
    officer: Place
    bulb: Place
    eyes: tuple[Place, Place]
    lattice: tuple[int, int]
    """How many lozenges the back has to the right of its centre, and below it."""


_LAYOUTS = {
    Shape.RECTANGLE: _Arrangement(
        pips={
            1: [(0, 0, 1.6)],
            2: [(-6, -30, 1.22), (6, 30, 1.22)],
            3: [(-14, -42, 0.95), (0, 0, 0.95), (14, 42, 0.95)],
        },
        badge=(38, 60),
        officer=(0, -2, 1.35),
        bulb=(0, -19, 1.75),
        eyes=((-13, 42, 1.9), (22, 58, 1.1)),
        lattice=(5, 7),
    ),
    Shape.OCTAGON: _Arrangement(
        pips={
            1: [(0, 4, 1.3)],
            2: [(-18.5, -1, 0.88), (18.5, 9, 0.88)],
            3: [(0, -20, 0.78), (-17.5, 13, 0.78), (17.5, 13, 0.78)],
        },
        badge=(32, 32),
        officer=(0, 1, 1.0),
        bulb=(0, -13, 1.25),
        eyes=((-10, 26, 1.4), (22, 19, 0.85)),
        lattice=(5, 4),
    ),
}


def deck_faces(width_px: int, shape: Shape = Shape.RECTANGLE) -> dict[str, Image]:
    """The 31 faces by name, and ``back``, upright.

    Rectangles are BGR, with no rounded corners. Octagons are square BGRA pictures, transparent outside the card.
    """
    drawing_px = width_px * math.ceil(_LEAST_DRAWING_WIDTH_PX / width_px)
    size = (width_px, card_height_px(width_px, shape))
    faces = {}
    for card in (*FACES, None):
        pen = VectorPen.on_card(drawing_px, PAPER, shape)
        _draw(pen, shape, card)
        faces[card.name if card else BACK] = cut_to(shape, cv2.resize(pen.image, size, interpolation=cv2.INTER_AREA))
    return faces


def _draw(pen: VectorPen, shape: Shape, card: Card | None) -> None:
    if card is None:
        _draw_back(pen, shape)
    elif card.colour is None:
        _draw_lights_out(pen, shape)
    elif card.count is None:
        _draw_police(pen, shape, card.colour)
    else:
        colour = SWATCHES[card.colour]
        draw_frame(pen, shape, card.colour, field=PAPER, band=colour)
        for place in _LAYOUTS[shape].pips[card.count]:
            _MOTIFS[card.kind](pen.at(*place), colour)


def _draw_police(pen: VectorPen, shape: Shape, slot: str) -> None:
    colour, layout = SWATCHES[slot], _LAYOUTS[shape]
    half_width, half_height = layout.badge
    draw_frame(pen, shape, slot, field=colour, band=INK)
    pen.fill(star(0, 0, 1, 0.84, 18) * layout.badge, GOLD, 1.4)
    pen.fill(oval(0, 0, half_width * 29.5 / 38, half_height * 47 / 60), mix(GOLD, WHITE, 0.55))
    motifs.officer(pen.at(*layout.officer), colour)


def _draw_lights_out(pen: VectorPen, shape: Shape) -> None:
    layout = _LAYOUTS[shape]
    rim = panel(shape, 3.5)
    pen.fill(panel(shape), NIGHT)
    pen.line(rim, mix(NIGHT, WHITE, 0.3), 0.8, closed=True)
    pen.line(np.round([(0, rim[:, 1].min()), (0, layout.bulb[1] - 15 * layout.bulb[2])]), PAPER, 1.8)
    motifs.dead_bulb(pen.at(*layout.bulb))
    for place, turn_deg in zip(layout.eyes, (-7, 10), strict=True):
        motifs.eyes_in_the_dark(pen.at(*place, turn_deg=turn_deg))


def _draw_back(pen: VectorPen, shape: Shape) -> None:
    rim = panel(shape, 3.5)
    pen.fill(panel(shape), PLUM)
    pen.line(rim, GOLD, 1.2, closed=True)
    lozenge = np.array([(0, -8), (6.2, 0), (0, 8), (-6.2, 0)])
    columns, rows = _LAYOUTS[shape].lattice
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            x, y = column * 6.6, row * 8.4
            if (row + column) % 2 == 0 and _holds(rim, lozenge * 0.92 + (x, y)):
                tile = pen.at(x, y)
                tile.line(lozenge * 0.92, mix(PLUM, GOLD, 0.45), 0.6, closed=True)
                tile.fill(star(0, 0, 2.4, 0.8, 4), mix(PLUM, GOLD, 0.8))
    pen.fill(oval(0, 0, 27), PLUM)
    pen.line(oval(0, 0, 25), GOLD, 1.6)
    motifs.gem(pen.at(0, 1.5, 0.85), GOLD)


def _holds(outline: Array, points: Array) -> bool:
    return all(cv2.pointPolygonTest(outline.astype(np.float32), point, False) > 0 for point in points.tolist())
