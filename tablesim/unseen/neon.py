"""A dark deck: thin glowing lines on black, to the very edge."""

import cv2

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import HEIGHT, WIDTH, Sketch, arc, box, whole_deck

_TUBES = {"red": "#FF4F7B", "green": "#9BF04A", "blue": "#3FB8FF"}
_GROUND, _UNLIT = "#0D0C12", "#9A97A6"
_ROWS = {1: [150], 2: [100, 200], 3: [62, 150, 238]}


def neon_deck() -> dict[str, Image]:
    back = Sketch.blank("#191324")
    for step in range(0, HEIGHT, 25):
        back.stroke([(0, step), (WIDTH, step)], "#5A3F8C", 2)
        back.stroke([(step, 0), (step, HEIGHT)], "#5A3F8C", 2)
    back.shape(arc(100, 150, 44, 44), "#191324", "#E2A23A", 5)
    return whole_deck(_face, back.finished())


def _face(card: Card) -> Image:
    sketch = Sketch.blank(_GROUND)
    sketch.shape(box(9, 9, WIDTH - 9, HEIGHT - 9), None, "#34323E", 2)
    draw = {"diamond": _gem, "thief": _mask, "fingerprints": _arches, "police": _siren, "lights-out": _switch}
    for y in _ROWS[card.count or 1]:
        draw[card.kind](sketch.at(100, y, 1.0 if card.count else 1.6), _TUBES[card.colour] if card.colour else _UNLIT)
    lines = sketch.finished()
    return cv2.addWeighted(lines, 0.85, cv2.GaussianBlur(lines, (0, 0), 6), 0.6, 0)


def _gem(sketch: Sketch, tube: str) -> None:
    sketch.shape([(-26, -32), (26, -32), (48, -10), (0, 36), (-48, -10)], None, tube, 4.5)
    sketch.stroke([(-48, -10), (48, -10)], tube, 3)
    sketch.stroke([(-10, -32), (-18, -10), (0, 36), (18, -10), (10, -32)], tube, 3)


def _mask(sketch: Sketch, tube: str) -> None:
    sketch.shape([*arc(-30, 0, 32, 24, 35, 325), *arc(30, 0, 32, 24, -145, 145)], None, tube, 4.5)
    for side in (-1, 1):
        sketch.shape([(side * 14, 5), (side * 30, -8), (side * 47, -6), (side * 36, 9)], tube)
        sketch.stroke([(side * 62, 0), (side * 76, 14)], tube, 3)


def _arches(sketch: Sketch, tube: str) -> None:
    for radius in (6, 15, 24, 33):
        sketch.stroke(
            [(-radius + 4, 38 - radius / 2), *arc(0, -3, radius, radius, 180, 360), (radius + 3, 34 - radius / 3)],
            tube,
            3.5,
        )


def _siren(sketch: Sketch, tube: str) -> None:
    sketch.shape([*arc(0, 0, 24, 28, 180, 360), (24, 34), (-24, 34)], tube)
    sketch.shape(box(-34, 38, 34, 50), None, _UNLIT, 3)
    for (x, y), (far_x, far_y) in zip(arc(0, 0, 34, 40, 180, 360)[::4], arc(0, 0, 48, 62, 180, 360)[::4], strict=True):
        sketch.stroke([(x, y), (far_x, far_y)], tube, 3)


def _switch(sketch: Sketch, tube: str) -> None:
    sketch.stroke(arc(0, 4, 36, 36, -60, 240), tube, 5)
    sketch.stroke([(0, -44), (0, 0)], tube, 5)
