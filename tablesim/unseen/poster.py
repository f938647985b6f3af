"""A full-bleed deck with no white: its colour is in the background, and every figure is black and yellow."""

import math

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import HEIGHT, WIDTH, Sketch, arc, box, whole_deck

_GROUNDS = {"red": ("#E0561C", "#CC4A16"), "green": ("#12907C", "#0E7E6C"), "blue": ("#7048B4", "#613CA2")}
_BLACK, _YELLOW = "#17130F", "#F0C62E"
_PLACES = {1: [(100, 150)], 2: [(100, 88), (100, 212)], 3: [(100, 70), (54, 205), (146, 205)]}


def poster_deck() -> dict[str, Image]:
    back = Sketch.blank("#33302C")
    for y in range(-WIDTH, HEIGHT, 44):
        back.stroke([(-20, y - 20), (WIDTH + 20, y + WIDTH + 20)], "#A8862A", 13)
    return whole_deck(_face, back.finished())


def _face(card: Card) -> Image:
    ground, rays = _GROUNDS[card.colour] if card.colour else ("#1D2230", "#262C3E")
    sketch = Sketch.blank(ground)
    for start_deg in range(0, 360, 30):
        sketch.shape([(100, 150), *arc(100, 150, 300, 300, start_deg, start_deg + 15)], rays)
    draw = {"diamond": _gem, "thief": _spy, "fingerprints": _spiral, "police": _shield, "lights-out": _candle}
    for x, y in _PLACES[card.count or 1]:
        draw[card.kind](sketch.at(x, y, 1.05 if card.count else 2.0))
    return sketch.finished()


def _gem(sketch: Sketch) -> None:
    sketch.shape([(0, -48), (34, 0), (0, 48), (-34, 0)], _YELLOW, _BLACK, 5)
    sketch.shape([(0, -48), (34, 0), (0, 0)], _BLACK)
    sketch.shape([(0, 48), (-34, 0), (0, 0)], _BLACK)


def _spy(sketch: Sketch) -> None:
    sketch.shape([(-36, 46), (-26, 4), (-12, 14), (12, 14), (26, 4), (36, 46)], _BLACK)
    sketch.shape(arc(0, -2, 19, 22), _BLACK)
    sketch.shape([(-20, -18), (-16, -44), (0, -39), (16, -44), (20, -18)], _BLACK)
    sketch.shape(arc(0, -17, 38, 6), _BLACK)
    sketch.shape(box(-19, -28, 19, -23), _YELLOW)
    for side in (-1, 1):
        sketch.shape([(side * 3, -2), (side * 15, -7), (side * 12, 2)], _YELLOW)


def _spiral(sketch: Sketch) -> None:
    turns = [step / 5 for step in range(112)]
    sketch.stroke([(1.55 * a * math.cos(a), 2.05 * a * math.sin(a)) for a in turns], _BLACK, 5)


def _shield(sketch: Sketch) -> None:
    sketch.shape(
        [(0, -46), (14, -38), (34, -40), *arc(0, 0, 34, 48, 0, 180), (-34, -40), (-14, -38)], _YELLOW, _BLACK, 4
    )
    radii = [(24 if point % 2 else 10, point * math.pi / 6) for point in range(12)]
    sketch.shape([(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in radii], _BLACK)


def _candle(sketch: Sketch) -> None:
    sketch.shape(box(-11, -4, 11, 44), _YELLOW)
    sketch.shape(arc(0, 46, 28, 5), _YELLOW)
    sketch.stroke([(6 * math.sin(y / 6), -6 - y) for y in range(0, 50, 2)], "#7C8296", 3)
