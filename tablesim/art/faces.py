"""Each card of the built-in deck, put together from a frame and motifs."""

import math

import cv2
import numpy as np

from rules import BACK, FACES, Card
from tablesim.art import motifs
from tablesim.art.frames import draw_frame, panel
from tablesim.art.palette import GOLD, INK, NIGHT, PAPER, PLUM, SWATCHES, WHITE, mix
from tablesim.art.pen import HALF_HEIGHT, HALF_WIDTH, Pen, oval, star
from tablesim.types import Image

_LEAST_DRAWING_WIDTH_PX = 400
"""Lines are whole pixels wide, so small cards are drawn at this width and shrunk."""

_MOTIFS = {"diamond": motifs.gem, "thief": motifs.thief, "fingerprints": motifs.fingerprint}

_PLACES = {
    1: [(0, 0, 1.6)],
    2: [(-6, -30, 1.22), (6, 30, 1.22)],
    3: [(-14, -42, 0.95), (0, 0, 0.95), (14, 42, 0.95)],
}
"""Where the motifs of each count stand, and their scale: on a slant, like the pips of a die."""


def deck_faces(width_px: int) -> dict[str, Image]:
    """The 31 faces by name, and ``back``: upright rectangles with no rounded corners."""
    drawing_px = width_px * math.ceil(_LEAST_DRAWING_WIDTH_PX / width_px)
    size = (width_px, round(width_px * HALF_HEIGHT / HALF_WIDTH))
    faces = {}
    for card in (*FACES, None):
        pen = Pen.on_card(drawing_px, PAPER)
        _draw(pen, card)
        faces[card.name if card else BACK] = cv2.resize(pen.image, size, interpolation=cv2.INTER_AREA)
    return faces


def _draw(pen: Pen, card: Card | None) -> None:
    if card is None:
        _draw_back(pen)
    elif card.colour is None:
        _draw_lights_out(pen)
    elif card.count is None:
        _draw_police(pen, card.colour)
    else:
        colour = SWATCHES[card.colour]
        draw_frame(pen, card.colour, field=PAPER, band=colour)
        for x, y, scale in _PLACES[card.count]:
            _MOTIFS[card.kind](pen.at(x, y, scale), colour)


def _draw_police(pen: Pen, slot: str) -> None:
    colour = SWATCHES[slot]
    draw_frame(pen, slot, field=colour, band=INK)
    pen.fill(star(0, 0, 1, 0.84, 18) * (38, 60), GOLD, 1.4)
    pen.fill(oval(0, 0, 29.5, 47), mix(GOLD, WHITE, 0.55))
    motifs.officer(pen.at(0, -2, 1.35), colour)


def _draw_lights_out(pen: Pen) -> None:
    pen.fill(panel(), NIGHT)
    pen.line(panel(3.5), mix(NIGHT, WHITE, 0.3), 0.8, closed=True)
    pen.line([(0, -70), (0, -45)], PAPER, 1.8)
    motifs.dead_bulb(pen.at(0, -19, 1.75))
    motifs.eyes_in_the_dark(pen.at(-13, 42, 1.9, turn_deg=-7))
    motifs.eyes_in_the_dark(pen.at(22, 58, 1.1, turn_deg=10))


def _draw_back(pen: Pen) -> None:
    pen.fill(panel(), PLUM)
    pen.line(panel(3.5), GOLD, 1.2, closed=True)
    lozenge = np.array([(0, -8), (6.2, 0), (0, 8), (-6.2, 0)])
    for row in range(-7, 8):
        for column in range(-5, 6):
            if (row + column) % 2 == 0:
                tile = pen.at(column * 6.6, row * 8.4)
                tile.line(lozenge * 0.92, mix(PLUM, GOLD, 0.45), 0.6, closed=True)
                tile.fill(star(0, 0, 2.4, 0.8, 4), mix(PLUM, GOLD, 0.8))
    pen.fill(oval(0, 0, 27), PLUM)
    pen.line(oval(0, 0, 25), GOLD, 1.6)
    motifs.gem(pen.at(0, 1.5, 0.85), GOLD)
