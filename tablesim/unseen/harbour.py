"""Full-bleed octagons of a harbour by night, with the colour in the sea and in a scarf or a band on each figure."""

import math

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import Sketch, arc, both_sides, box, burst, whole_deck

_SEAS = {"red": ("#B8283C", "#D9525A"), "green": ("#2E7D3A", "#5AA84F"), "blue": ("#1F5FB5", "#4C8FDB")}
_SKY, _CLOUD, _INK, _FOAM, _GOLD = "#26283F", "#353852", "#15131C", "#F4F1E6", "#F0BE3A"
_PLACES = {
    1: [(0, -4, 1.6, 0)],
    2: [(-36, 16, 1.05, -10), (36, -22, 1.05, 10)],
    3: [(-50, 26, 0.82, -12), (0, -34, 0.82, 0), (50, 26, 0.82, 12)],
}


def harbour_deck() -> dict[str, Image]:
    return whole_deck(_face, _back())


def _face(card: Card) -> Image:
    if card.colour is None:
        sketch = _seascape("#101222", "#1A1D33")
        _lighthouse(sketch)
    else:
        deep, shallow = _SEAS[card.colour]
        sketch = _seascape(deep, shallow)
        draw = {"diamond": _brilliant, "thief": _smuggler, "fingerprints": _thumbprint, "police": _coastguard}
        for place in _PLACES[card.count or 1]:
            draw[card.kind](sketch.within(*place), shallow)
    return sketch.cut_as_octagon()


def _back() -> Image:
    sketch = Sketch.square("#C9A66B")
    sketch.shape(arc(0, 0, 74, 74), None, "#6B4A26", 5)
    sketch.within(0, 0, 1, 45).shape(burst(52, 12, 4), "#6B4A26")
    sketch.shape(burst(88, 15, 4), _SKY)
    return sketch.cut_as_octagon()


def _seascape(deep: str, shallow: str) -> Sketch:
    sketch = Sketch.square(_SKY)
    for x, y, width in ((-48, -70, 40), (52, -52, 46), (-70, -30, 30)):
        sketch.shape(arc(x, y, width, 8), _CLOUD)
    for row, top in enumerate(range(-6, 100, 18)):
        crest = [(float(x), top + 4 * math.sin(x / 7 + 2 * row)) for x in range(-100, 101, 4)]
        sketch.shape([*crest, (100, 100), (-100, 100)], shallow if row % 2 else deep)
    return sketch


def _brilliant(sketch: Sketch, colour: str) -> None:
    sketch.shape(both_sides([(20, -26), (34, -8), (0, 32)]), _FOAM, _INK, 2)
    sketch.shape([(-12, -8), (12, -8), (0, 32)], colour, _INK)
    sketch.stroke([(-34, -8), (34, -8)], _INK)
    sketch.stroke([(-20, -26), (-12, -8), (0, -26), (12, -8), (20, -26)], _INK)


def _smuggler(sketch: Sketch, colour: str) -> None:
    sketch.shape(both_sides([(12, 16), (31, 24), (33, 36)]), _FOAM, _INK, 2)
    sketch.stroke([(-31, 30), (31, 30)], _INK, 3)
    sketch.shape(arc(0, -2, 22, 24), "#E3A878", _INK, 2)
    sketch.shape([*arc(0, -12, 24, 22, 180, 360), (36, -2), (24, -6)], colour, _INK, 2)
    sketch.shape(box(-22, -8, 22, 2), _INK)
    for x in (-9, 9):
        sketch.shape(arc(x, -3, 4, 2.6), _FOAM)
    sketch.stroke(arc(0, 8, 10, 7, 20, 140), _INK, 2)


def _thumbprint(sketch: Sketch, colour: str) -> None:
    """On a luggage label."""
    sketch.shape(both_sides([(12, -38), (26, -24), (26, 34)]), "#E8D6A8", _INK, 2)
    sketch.shape(arc(0, -29, 5, 5), colour, _INK)
    for ring in range(1, 5):
        sketch.stroke(arc(0, 6, 4.5 * ring, 5.8 * ring, 70 + 25 * ring, 380 + 25 * ring), _INK, 2)


def _coastguard(sketch: Sketch, colour: str) -> None:
    sketch.shape(both_sides([(10, 16), (36, 26), (38, 42)]), "#1B2550", _FOAM)
    sketch.shape(arc(0, 2, 21, 23), "#A9713F", _INK, 2)
    sketch.shape(both_sides([(0, -42), (33, -32), (23, -16)]), _FOAM, _INK, 2)
    sketch.shape(box(-23, -19, 23, -10), colour, _INK)
    sketch.within(0, -29).shape(burst(8, 4, 6), _GOLD, _INK)
    for x in (-8, 8):
        sketch.shape(arc(x, -1, 2.5, 3), _INK)
        sketch.shape(arc(x, 12, 9, 4), _FOAM)


def _lighthouse(sketch: Sketch) -> None:
    """Its lamp is out."""
    sketch.shape(both_sides([(14, -34), (26, 60)]), "#9A9CAD", _INK, 2)
    for top in (-16, 22):
        sketch.shape(both_sides([(16 + (top + 16) / 8, top), (18 + (top + 16) / 8, top + 18)]), "#4A4C63")
    sketch.shape(box(-13, -58, 13, -36), _INK, "#9A9CAD", 3)
    sketch.shape(both_sides([(0, -76), (21, -58)]), "#9A9CAD")
    sketch.within(56, -44).shape(burst(9, 3, 4), _GOLD)
