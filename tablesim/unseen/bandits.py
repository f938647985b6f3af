"""Full-bleed octagons of woodland bandits, in soft shapes with no ink. The colour is in the sunburst behind them."""

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import Sketch, arc, both_sides, box, burst, whole_deck

_GROUNDS = {"red": ("#F2622E", "#F98A45"), "green": ("#139C8B", "#3DBBA0"), "blue": ("#6B45B8", "#8E68D2")}
_CREAM, _FUR, _DARK, _HONEY = "#FFF4DF", "#A9A6B0", "#2E2833", "#FFC93C"
_PLACES = {
    1: [(0, 2, 1.7, 0)],
    2: [(0, -42, 1.05, 0), (0, 42, 1.05, 180)],
    3: [(0, -50, 0.92, 0), (43, 25, 0.92, 120), (-43, 25, 0.92, 240)],
}
"""They face outwards, so that no side of the table sees them all upside down."""


def bandits_deck() -> dict[str, Image]:
    return whole_deck(_face, _back())


def _face(card: Card) -> Image:
    if card.colour is None:
        sketch = _sunburst("#14172E", "#1C2142")
        _moon_and_eyes(sketch)
    else:
        sketch = _sunburst(*_GROUNDS[card.colour])
        draw = {"diamond": _crystal, "thief": _raccoon, "fingerprints": _paw, "police": _bulldog}[card.kind]
        for place in _PLACES[card.count or 1]:
            draw(sketch.within(*place))
    return sketch.cut_as_octagon()


def _back() -> Image:
    sketch = Sketch.square("#5B3A24")
    for leaf in range(8):
        sketch.within(0, 0, 1, 45 * leaf).shape(arc(0, -62, 14, 28), "#9BB53F" if leaf % 2 else "#D99A34")
    sketch.shape(arc(0, 6, 17, 21), "#E7B878")
    sketch.shape(arc(0, -2, 22, 19, 180, 360), "#2F1D12")
    return sketch.cut_as_octagon()


def _sunburst(ground: str, rays: str) -> Sketch:
    sketch = Sketch.square(ground)
    for ray in range(12):
        sketch.within(0, 0, 1, 30 * ray + 7).shape([(0, 0), (-19, -145), (19, -145)], rays)
    return sketch


def _crystal(sketch: Sketch) -> None:
    sketch.shape(both_sides([(19, -28), (36, -8), (0, 34)]), "#8FDDF5")
    sketch.shape(both_sides([(19, -28), (14, -8)]), "#FFFFFF")
    sketch.shape([(-14, -8), (14, -8), (0, 34)], "#D3F4FF")
    sketch.shape([(14, -8), (36, -8), (0, 34)], "#55B4E0")
    sketch.within(28, -27).shape(burst(11, 3, 4), _HONEY)


def _raccoon(sketch: Sketch) -> None:
    for x in (-1, 1):
        sketch.shape([(10 * x, -22), (29 * x, -35), (31 * x, -8)], _FUR)
        sketch.shape([(18 * x, -21), (26 * x, -28), (27 * x, -15)], _DARK)
    sketch.shape([*arc(0, 2, 32, 28, 180, 360), (40, 13), (14, 28), (0, 32), (-14, 28), (-40, 13)], _FUR)
    for x in (-1, 1):
        eye = sketch.within(16 * x, 1, 1, 22 * x)
        eye.shape(arc(0, -3, 16, 12), _CREAM)
        eye.shape(arc(0, 1, 18, 11), _DARK)
        eye.shape(arc(-2 * x, 0, 5.5, 5), "#FFFFFF")
        eye.shape(arc(-2 * x + 2, 0, 2.8, 3), _DARK)
    sketch.shape(arc(0, 20, 13, 12), _CREAM)
    sketch.shape(arc(0, 15, 5.5, 4), _DARK)
    sketch.stroke(arc(1, 20, 7, 6, 15, 130), _DARK, 1.6)


def _paw(sketch: Sketch) -> None:
    """A floury print, with ridges in its pad."""
    for turn_deg in (-52, -18, 18, 52):
        sketch.within(0, 10, 1, turn_deg).shape(arc(0, -34, 8, 11), _CREAM)
    sketch.shape(arc(0, 14, 23, 20), _CREAM)
    for radius in (4, 10, 16):
        sketch.stroke(arc(0, 16, radius, radius, 150, 400), "#9A7B5A", 2)


def _bulldog(sketch: Sketch) -> None:
    for x in (-1, 1):
        sketch.within(33 * x, -4, 1, -20 * x).shape(arc(0, 0, 8, 16), "#6E4526")
    sketch.shape(arc(0, 10, 33, 29), "#D9A066")
    sketch.shape(arc(0, 31, 13, 9), "#6E4526")
    for x in (-1, 1):
        sketch.shape(arc(12 * x, 22, 14, 12), _CREAM)
        sketch.shape(arc(14 * x, 3, 3.4, 4), _DARK)
    sketch.shape(arc(0, 13, 8, 5.5), _DARK)
    sketch.shape(both_sides([(0, -46), (35, -32), (26, -14)]), "#1D2B5C")
    sketch.shape(box(-26, -18, 26, -11), _HONEY)
    sketch.shape(arc(0, -11, 28, 8, 0, 180), _DARK)
    sketch.within(0, -30).shape(burst(10, 4.5, 5), _HONEY)


def _moon_and_eyes(sketch: Sketch) -> None:
    sketch.shape([*arc(-10, -30, 42, 42, 50, 290), *arc(16, -36, 34, 36, 250, 90)], _CREAM)
    for x, y, scale in ((-40, 48, 1.0), (36, 52, 1.3), (56, -8, 0.8)):
        eyes = sketch.within(x, y, scale)
        for side in (-10, 10):
            eyes.shape(arc(side, 0, 7.5, 6), _HONEY)
            eyes.shape(arc(side, 0, 2, 5), _DARK)
