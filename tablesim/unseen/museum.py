"""Full-bleed octagons of a museum at night: a torch on a brick wall, and the colour in a rim at the very edge."""

from random import Random

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import Sketch, arc, both_sides, box, burst, octagon, whole_deck

_RIMS = {"red": "#C9234B", "green": "#7DB82A", "blue": "#1B9BD8"}
_LINE, _BEAM, _BRASS = "#2B1D1A", "#F6E3A8", "#D9A93A"
_SKINS = ("#EDB78C", "#9A6238", "#F6D2B8")
_PLACES = {
    1: [(0, 0, 1.45, 0)],
    2: [(-30, 0, 1.0, -8), (30, 0, 1.0, 8)],
    3: [(-46, 14, 0.78, -18), (0, -16, 0.78, 0), (46, 14, 0.78, 18)],
}


def museum_deck() -> dict[str, Image]:
    return whole_deck(_face, _back())


def _face(card: Card) -> Image:
    sketch = _wall(card.name, lit=card.colour is not None)
    if card.colour is None:
        _switch(sketch)
        return _rimmed(sketch, "#101018")
    colour = _RIMS[card.colour]
    if card.count is None:
        _guard(sketch.within(0, 0, 1.45), colour)
        return _rimmed(sketch, colour)
    for index, place in enumerate(_PLACES[card.count]):
        spot = sketch.within(*place)
        if card.kind == "thief":
            _burglar(spot, colour, (index + card.count - 1) % 3)
        else:
            (_exhibit if card.kind == "diamond" else _handprint)(spot, colour)
    return _rimmed(sketch, colour)


def _back() -> Image:
    sketch = Sketch.square("#23303F")
    sketch.shape([(-62, -22), (0, -58), (62, -22)], _BRASS)
    for x in (-45, -15, 15, 45):
        sketch.shape(box(x - 7, -16, x + 7, 36), _BRASS)
    sketch.shape(box(-62, 41, 62, 52), _BRASS)
    return _rimmed(sketch, "#3C4E63")


def _wall(seed: str, *, lit: bool) -> Sketch:
    """No two faces have the same bricks."""
    rng, sketch = Random(seed), Sketch.square("#1D1A28")
    for row in range(-6, 6):
        for column in range(-4, 3):
            left, grey = 36 * column + 18 * (row % 2), rng.randrange(48, 72)
            sketch.shape(box(left + 1, 17 * row + 1, left + 35, 17 * row + 16), f"rgb({grey + 8},{grey},{grey + 22})")
    if lit:
        x, y = rng.uniform(-4, 4), rng.uniform(-4, 4)
        sketch.shape(arc(x, y, 76, 68), "#A8966F")
        sketch.shape(arc(x, y, 70, 61), _BEAM)
    return sketch


def _rimmed(sketch: Sketch, colour: str) -> Image:
    sketch.shape(octagon(100), None, colour, 30)
    sketch.shape(octagon(85), None, _BRASS, 2)
    for corner in range(8):
        sketch.within(0, 0, 1, 22.5 + 45 * corner).shape(arc(0, -99, 3, 3), _BRASS)
    return sketch.cut_as_octagon()


def _exhibit(sketch: Sketch, colour: str) -> None:
    """A stone on a cushion."""
    sketch.shape([(-28, 22), (0, 25), (28, 22), (25, 30), (28, 38), (0, 35), (-28, 38), (-25, 30)], colour, _LINE, 1.6)
    sketch.shape(both_sides([(15, -30), (28, -12), (0, 27)]), "#EAF8FF", _LINE, 2)
    sketch.shape([(10, -12), (28, -12), (0, 27)], "#7FB2D6", _LINE, 1)
    sketch.shape([(-10, -12), (-28, -12), (0, 27)], "#BFE0F2", _LINE, 1)
    sketch.shape([(-10, -12), (0, -30), (10, -12)], "#BFE0F2", _LINE, 1)


def _handprint(sketch: Sketch, colour: str) -> None:
    for turn_deg, length in ((-62, 31), (-24, 45), (-3, 49), (18, 46), (40, 38)):
        finger = sketch.within(0, 16, 1, turn_deg)
        finger.stroke([(0, 0), (0, 12 - length)], _LINE, 8)
        finger.shape(arc(0, 3 - length, 5.6, 7.5), _LINE)
        finger.shape(arc(0, 3 - length, 2.6, 4), None, _BEAM, 1)
    sketch.shape(arc(0, 17, 17, 19), _LINE)
    sketch.stroke(arc(0, 18, 9, 11, 80, 380), colour, 3)


def _burglar(sketch: Sketch, colour: str, who: int) -> None:
    """One of a gang of three: a top hat, a bun or a beard."""
    sketch.shape(arc(0, 40, 26, 24, 180, 360), _LINE)
    sketch.shape([(-15, 15), (15, 15), (0, 34)], colour, _LINE, 1.4)
    if who == 1:
        sketch.shape(arc(0, -31, 10, 9), "#7A2E1B", _LINE, 1.4)
        sketch.shape(arc(0, -6, 23, 22), "#7A2E1B", _LINE, 1.4)
    sketch.shape(arc(0, -1, 19, 20), _SKINS[who], _LINE, 1.6)
    if who == 0:
        sketch.shape(
            [(-14, -40), (14, -40), (12, -19), (24, -18), (24, -13), (-24, -13), (-24, -18), (-12, -19)], _LINE
        )
        sketch.shape(box(-12, -25, 12, -20), colour)
    if who == 2:
        sketch.shape(arc(0, 5, 19, 19, 0, 180), "#C96A22", _LINE, 1.4)
    sketch.shape(both_sides([(0, -7), (22, -11), (19, 2), (7, 3), (0, -1)]), _LINE)
    for x in (-10, 10):
        sketch.shape(arc(x, -3.5, 4.2, 2.8), "#FFFFFF")
        sketch.shape(arc(x - 1.5, -3.5, 1.6, 1.8), _LINE)
    sketch.shape(arc(0, 9, 7, 5, 0, 180), "#FFFFFF", _LINE, 1)


def _guard(sketch: Sketch, colour: str) -> None:
    """She holds up a hand: stop."""
    sketch.shape(arc(-6, 42, 30, 26, 180, 360), colour, _LINE, 1.6)
    sketch.within(-18, 31).shape(burst(7, 3.5, 6), _BRASS, _LINE, 0.8)
    sketch.shape(arc(-6, 0, 17, 19), _SKINS[1], _LINE, 1.6)
    for x in (-13, 1):
        sketch.shape(arc(x, 0, 3.6, 3), "#FFFFFF")
        sketch.shape(arc(x, 0, 1.6, 2), _LINE)
    sketch.shape(arc(-6, 11, 4, 3.4), _LINE)
    sketch.within(-6, 0).shape(both_sides([(0, -36), (26, -25), (18, -11)]), colour, _LINE, 1.6)
    sketch.shape(arc(-6, -12, 20, 7, 0, 180), _LINE)
    sketch.within(-6, -23).shape(burst(6, 3, 6), _BRASS, _LINE, 0.8)
    sketch.stroke([(17, 34), (30, 14)], colour, 10)
    for turn_deg in (-55, -18, 0, 18, 38):
        sketch.within(31, 7, 1, turn_deg).shape(arc(0, -11, 2.8, 9), "#FFFFFF", _LINE, 0.9)
    sketch.shape(arc(31, 6, 8, 8), "#FFFFFF")


def _switch(sketch: Sketch) -> None:
    """A gloved finger has just put it off."""
    sketch.shape(box(-32, -46, 32, 46), "#8D8FA6", "#101018", 3)
    sketch.shape(box(-11, -24, 11, 24), "#101018")
    sketch.shape(box(-9, 4, 9, 30), "#E9E9F2")
    sketch.stroke([(4, -2), (52, -30)], "#FFFFFF", 13)
    sketch.shape(arc(58, -26, 19, 20), "#FFFFFF")
