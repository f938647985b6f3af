"""A deck of detailed drawings in muted inks. The three thieves, jewels and prints on a card are all different.

Every card also has scenery of its own, and its figures stand a little differently.
"""

import math
from collections.abc import Callable
from random import Random

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import HEIGHT, WIDTH, Sketch, arc, box, whole_deck

_INKS = {"red": "#B23A32", "green": "#4C8A3C", "blue": "#35609E"}
_SEPIA, _WALL, _SKIN, _BRASS, _CHALK = "#3A2C22", "#DCCBA6", "#E2B48C", "#C59A3C", "#F2EDE0"
_PLACES = {1: [(100, 150)], 2: [(68, 92), (132, 208)], 3: [(58, 74), (142, 146), (62, 226)]}
_SCALES = {1: 1.45, 2: 1.1, 3: 0.92}

Figure = Callable[[Sketch, str], None]


def storybook_deck() -> dict[str, Image]:
    back = Sketch.blank("#5C4030")
    for y in range(0, HEIGHT + 20, 20):
        for x in range(y % 40 // 2, WIDTH + 20, 20):
            back.stroke(arc(x, y, 10, 16, 0, 180), _BRASS)
    back.shape([*arc(100, 132, 20, 20, 120, 420), (120, 190), (80, 190)], _SEPIA, _CHALK, 3)
    back.shape(box(0, 0, WIDTH, HEIGHT), None, _CHALK, 14)
    return whole_deck(_face, back.finished())


def _face(card: Card) -> Image:
    rng = Random(card.name)
    sketch = Sketch.blank(_WALL if card.colour else "#2A3040")
    _bricks(sketch, rng, ("#CDB992", "#E6D8B8", "#D4BE9C") if card.colour else ("#232838", "#333A4C"))
    if card.colour is None:
        _moonlit_window(sketch.at(100, 150, 1.5))
    elif card.count is None:
        _constable(sketch.at(100, 150, 2.3), _INKS[card.colour])
    else:
        for figure, (x, y) in zip(rng.sample(_FIGURES[card.kind], card.count), _PLACES[card.count], strict=True):
            figure(sketch.at(x + rng.uniform(-5, 5), y + rng.uniform(-5, 5), _SCALES[card.count]), _INKS[card.colour])
    sketch.shape(box(0, 0, WIDTH, HEIGHT), None, _CHALK, 14)
    sketch.shape(box(7, 7, WIDTH - 7, HEIGHT - 7), None, _SEPIA)
    return sketch.finished()


def _bricks(sketch: Sketch, rng: Random, tones: tuple[str, ...]) -> None:
    for row, y in enumerate(range(0, HEIGHT, 15)):
        for x in range(-16 * (row % 2), WIDTH, 32):
            if rng.random() < 0.6:
                sketch.shape(box(x, y, x + 30, y + 13), rng.choice(tones), tones[0], 0.8)


def _masked_face(sketch: Sketch, y: float, fur: str) -> None:
    sketch.shape(arc(0, y, 15, 14), fur, _SEPIA)
    sketch.shape(arc(0, y - 2, 15, 5), _SEPIA)
    for side in (-1, 1):
        sketch.shape(arc(side * 6, y - 2, 3, 2), _CHALK)
    sketch.stroke(arc(0, y + 5, 5, 3, 20, 160), _SEPIA)


def _burglar(sketch: Sketch, ink: str) -> None:
    sketch.shape(arc(24, -8, 18, 22), "#A8865A", _SEPIA)
    for leg in ([(-7, 20), (-20, 32), (-16, 46), (-27, 46)], [(7, 20), (15, 36), (30, 40)]):
        sketch.stroke(leg, _SEPIA, 7)
    sketch.shape([(-19, -14), (19, -14), (16, 24), (-16, 24)], ink, _SEPIA)
    for y in (-4, 6, 16):
        sketch.stroke([(-16, y), (16, y)], _CHALK, 2)
    sketch.stroke([(-17, -10), (-33, 2), (-38, -12)], ink, 8)
    _masked_face(sketch, -26, _SKIN)
    sketch.shape([*arc(0, -33, 16, 14, 180, 360), (-25, -32)], ink, _SEPIA)


def _cat(sketch: Sketch, ink: str) -> None:
    sketch.stroke(arc(24, 20, 14, 22, 110, -80), _SEPIA, 5)
    sketch.shape([(-10, -14), (10, -14), (28, 42), (8, 36), (-6, 44), (-30, 38)], ink, _SEPIA)
    for side in (-1, 1):
        sketch.shape([(side * 3, -36), (side * 15, -49), (side * 15, -28)], "#55504C", _SEPIA)
        sketch.stroke([(side * 4, -8), (side * 12, 34)], _SEPIA, 0.8)
    _masked_face(sketch, -25, "#8C8680")
    for dy in (-3, 2):
        sketch.stroke([(-27, -19 + dy), (0, -20), (27, -19 + dy)], _SEPIA, 0.7)


def _gentleman(sketch: Sketch, ink: str) -> None:
    sketch.stroke([(30, 46), (30, 2), *arc(35, 2, 5, 6, 180, 360)], _SEPIA, 2.5)
    sketch.shape([(-24, 0), (24, 0), (19, 46), (0, 34), (-19, 46)], ink, _SEPIA)
    sketch.shape([(-8, 0), (8, 0), (0, 22)], _CHALK, _SEPIA)
    _masked_face(sketch, -12, "#B98660")
    sketch.shape(box(-13, -49, 13, -23), ink, _SEPIA)
    sketch.shape(arc(0, -23, 23, 3), _SEPIA)


def _stone(sketch: Sketch, ink: str, y: float, radius: float) -> None:
    rim, table = arc(0, y, radius, radius)[::3], arc(0, y, radius / 2, radius / 2, 22, 382)[::3]
    sketch.shape(rim, ink, _SEPIA)
    sketch.stroke([point for pair in zip(rim, table, strict=True) for point in pair], _CHALK, 0.8)
    sketch.shape(table, None, _CHALK, 0.8)


def _ring(sketch: Sketch, ink: str) -> None:
    sketch.stroke(arc(0, 20, 22, 22), _SEPIA, 8)
    sketch.stroke(arc(0, 20, 22, 22), _BRASS, 5.5)
    _stone(sketch, ink, -17, 27)


def _pendant(sketch: Sketch, ink: str) -> None:
    for x, y in arc(0, -44, 32, 34, 0, 180)[::2]:
        sketch.shape(arc(x, y, 3.5, 3.5), _BRASS, _SEPIA, 0.7)
    _stone(sketch, ink, 18, 28)


def _brooch(sketch: Sketch, ink: str) -> None:
    for x, y in arc(0, 0, 34, 34)[::2]:
        sketch.shape(arc(x, y, 6, 6), _BRASS, _SEPIA, 0.7)
    _stone(sketch, ink, 0, 30)


def _ridges(sketch: Sketch, ink: str, slant: float) -> None:
    for ridge in range(1, 7):
        ring = arc(0, 0, 3.9 * ridge, 5.2 * ridge, 70 * ridge, 70 * ridge + 325)
        sketch.stroke([(x + slant * y + math.sin(y / 5), y) for x, y in ring], ink, 2.4)


def _bare_print(sketch: Sketch, ink: str) -> None:
    _ridges(sketch, ink, 0.3)
    for x, y in ((30, 26), (-28, -30), (36, 14)):
        sketch.shape(arc(x, y, 3, 3), ink)


def _print_under_a_lens(sketch: Sketch, ink: str) -> None:
    sketch.stroke([(22, 26), (38, 46)], _SEPIA, 7)
    sketch.shape(arc(0, 0, 35, 35), "#E8ECE6", _SEPIA, 3)
    _ridges(sketch, ink, 0)


def _print_on_a_label(sketch: Sketch, ink: str) -> None:
    sketch.shape([(-34, -30), (-20, -44), (28, -42), (33, 40), (-30, 43)], _CHALK, _SEPIA)
    _ridges(sketch, ink, -0.2)


def _constable(sketch: Sketch, ink: str) -> None:
    sketch.shape([(-28, 8), (28, 8), (33, 52), (-33, 52)], ink, _SEPIA)
    for y in (18, 27, 36):
        sketch.shape(arc(0, y, 2, 2), _BRASS)
    sketch.shape(box(-32, 41, 32, 46), _SEPIA)
    sketch.shape(arc(0, -5, 15, 16), _SKIN, _SEPIA)
    sketch.shape(arc(0, 4, 9, 4, 180, 360), _SEPIA)
    for side in (-1, 1):
        sketch.shape(arc(side * 6, -7, 1.5, 1.5), _SEPIA)
    sketch.shape([(-22, -12), *arc(0, -17, 17, 34, 180, 360), (22, -12)], ink, _SEPIA)
    sketch.shape(arc(0, -28, 6, 7), _BRASS, _SEPIA)


def _moonlit_window(sketch: Sketch) -> None:
    sketch.shape([*arc(0, -24, 38, 38, 180, 360), (38, 56), (-38, 56)], "#10131E", "#77809A", 3)
    sketch.shape(arc(-4, -22, 22, 22), "#E8DFAE")
    sketch.shape(arc(6, -27, 19, 19), "#10131E")
    sketch.stroke([(-38, 14), (38, 14), (0, 14), (0, 56)], "#77809A", 3)


_FIGURES: dict[str, list[Figure]] = {
    "diamond": [_ring, _pendant, _brooch],
    "thief": [_burglar, _cat, _gentleman],
    "fingerprints": [_bare_print, _print_under_a_lens, _print_on_a_label],
}
