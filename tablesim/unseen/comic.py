"""Octagons like the panels of a comic: a white border, halftone dots, thick ink, and the colour in the symbol."""

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import Sketch, arc, both_sides, box, burst, octagon, whole_deck

_INKS = {"red": "#E8362D", "green": "#2FA83C", "blue": "#1E8FE8"}
_BLACK, _WHITE, _SKIN, _YELLOW = "#15120F", "#FFFFFF", "#F7C79B", "#FFD92E"
_PLACES = {
    1: [(0, 0, 1.5, -6)],
    2: [(-34, -22, 0.98, -14), (34, 22, 0.98, 10)],
    3: [(-39, -27, 0.82, -16), (39, -27, 0.82, 14), (0, 42, 0.82, 0)],
}


def comic_deck() -> dict[str, Image]:
    return whole_deck(_face, _back())


def _face(card: Card) -> Image:
    if card.colour is None:
        sketch = _panel("#26233A", "#3B3760")
        _snuffed_candle(sketch)
    elif card.count is None:
        sketch = _panel("#FFF6D6", "#FFE08A")
        sketch.shape(burst(84, 62, 11), _YELLOW, _BLACK, 2.5)
        _constable(sketch.within(0, 4, 1.4), _INKS[card.colour])
    else:
        sketch = _panel("#FFF6D6", "#FFE08A")
        draw = {"diamond": _ring, "thief": _prowler, "fingerprints": _magnifier}[card.kind]
        for place in _PLACES[card.count]:
            draw(sketch.within(*place), _INKS[card.colour])
    return _bordered(sketch)


def _back() -> Image:
    sketch = _panel("#F0862B", "#D9661A")
    sketch.shape(burst(78, 52, 9), _WHITE, _BLACK, 4)
    sketch.shape(both_sides([(13, -42), (6, 14)]), _BLACK)
    sketch.shape(arc(0, 32, 10, 10), _BLACK)
    return _bordered(sketch)


def _panel(ground: str, dots: str) -> Sketch:
    sketch = Sketch.square(ground)
    for row in range(-7, 8):
        for column in range(-7, 8):
            radius = 2.6 + 0.22 * row
            sketch.shape(arc(13 * column + 6.5 * (row % 2), 12 * row, radius, radius)[::3], dots)
    return sketch


def _bordered(sketch: Sketch) -> Image:
    sketch.shape(octagon(104), None, _WHITE, 28)
    sketch.shape(octagon(90), None, _BLACK, 3.5)
    return sketch.cut_as_octagon()


def _ring(sketch: Sketch, ink: str) -> None:
    """A ring with a stone far too big for it."""
    sketch.shape(arc(0, 24, 15, 14), None, _BLACK, 10)
    sketch.shape(arc(0, 24, 15, 14), None, _YELLOW, 5)
    sketch.shape(both_sides([(20, -36), (36, -16), (0, 20)]), ink, _BLACK, 3.5)
    sketch.shape([(-18, -33), (-3, -33), (-13, -18), (-30, -18)], _WHITE)
    sketch.stroke([(-36, -16), (36, -16)], _BLACK, 2)
    sketch.stroke([(0, -36), (-13, -16), (0, 20), (13, -16), (0, -36)], _BLACK, 2)


def _prowler(sketch: Sketch, ink: str) -> None:
    """On tiptoe, in a hooped jumper, with a sack."""
    sketch.shape(arc(-21, -6, 17, 19), ink, _BLACK, 3)
    for leg in ([(-2, 16), (-12, 28), (-25, 30), (-25, 39)], [(6, 16), (20, 21), (17, 36), (29, 38)]):
        sketch.stroke(leg, _BLACK, 7)
    sketch.shape([(-10, -12), (14, -12), (16, 19), (-12, 19)], ink, _BLACK, 3)
    for y in (-1, 10):
        sketch.stroke([(-9, y), (13.5, y)], _WHITE, 3.5)
    sketch.stroke([(13, -4), (26, 3), (32, -7)], _BLACK, 5)
    sketch.shape(arc(7, -22, 15, 14), _SKIN, _BLACK, 2.5)
    sketch.shape(box(-8, -27, 23, -18), _BLACK)
    for x in (5, 16):
        sketch.shape(arc(x, -22.5, 3.4, 2.8), _WHITE)
    sketch.shape([*arc(6, -29, 16, 12, 180, 350), (31, -28)], ink, _BLACK, 2.5)
    sketch.stroke(arc(10, -16, 6, 4, 20, 150), _BLACK, 1.6)


def _magnifier(sketch: Sketch, ink: str) -> None:
    """A whorl under a glass."""
    sketch.stroke([(16, 18), (33, 37)], _BLACK, 11)
    lens = sketch.within(-4, -6)
    lens.shape(arc(0, 0, 31, 31), _WHITE, _BLACK, 5)
    for radius, start_deg in ((4, 100), (11.5, 200), (19, 60)):
        lens.stroke(arc(0, 0, radius, radius + 4, start_deg, start_deg + 325), ink, 5)


def _constable(sketch: Sketch, ink: str) -> None:
    """A tall helmet, and a whistle blown hard."""
    sketch.shape(arc(0, 46, 33, 24, 180, 360), ink, _BLACK, 2.5)
    sketch.shape(arc(0, 9, 23, 20), _SKIN, _BLACK, 2.5)
    for x in (-1, 1):
        sketch.shape(arc(14 * x, 15, 6, 5), "#F08A7A")
        sketch.shape(arc(8 * x, 4, 2.4, 3.2), _BLACK)
    sketch.shape([*box(-2, 15, 14, 21)[:2], *arc(14, 22, 7, 7, -90, 180), (-2, 21)], "#C9CED6", _BLACK, 1.8)
    sketch.shape([*arc(0, -6, 23, 40, 180, 360), (30, -1), (-30, -1)], ink, _BLACK, 2.5)
    sketch.within(0, -22).shape(burst(11, 5.5, 7), _YELLOW, _BLACK, 1.5)


def _snuffed_candle(sketch: Sketch) -> None:
    sketch.shape(arc(0, 50, 46, 12), _YELLOW, _BLACK, 3)
    sketch.shape(box(-15, -6, 15, 50), _WHITE, _BLACK, 3)
    sketch.stroke([(0, -6), (2, -17)], "#B8B4C8", 3)
    sketch.stroke([*arc(2, -32, 13, 11, 90, 270), *arc(2, -56, 18, 13, 90, -70)], "#B8B4C8", 5)
    for x in (40, 60):
        sketch.shape(arc(x, -12, 8, 11), _WHITE)
        sketch.shape(arc(x - 3, -10, 3.5, 5), _BLACK)
