"""A full-bleed deck of painted dusks: its colour is the sky, which fades down to a row of roofs."""

from PIL import ImageColor

from rules import Card
from tablesim.types import Image
from tablesim.unseen.sketch import HEIGHT, WIDTH, Sketch, arc, box, whole_deck

# The top of the sky, its glow at the horizon, and the roofs.
_DUSKS = {
    "red": ("#B01E48", "#F08A6E", "#5E1230"),
    "green": ("#3C8428", "#C4DA62", "#1C4420"),
    "blue": ("#1C4CA8", "#6EBCE6", "#142A5C"),
}
_NIGHT = ("#14141E", "#45445A", "#08080C")
_CREAM, _SOOT = "#FFF2D0", "#261C22"
_PLACES = {1: [(100, 125)], 2: [(66, 78), (134, 172)], 3: [(52, 56), (148, 98), (74, 186)]}
_ROOFS = (262, 244, 270, 252, 236, 266, 248, 272)


def skyline_deck() -> dict[str, Image]:
    back = _dusk("#7A5630", "#D2AA62", "#40290F")
    back.shape(arc(100, 120, 56, 56), _CREAM)
    return whole_deck(_face, back.finished())


def _face(card: Card) -> Image:
    sketch = _dusk(*(_DUSKS[card.colour] if card.colour else _NIGHT))
    draw = {"diamond": _ring, "thief": _cat, "fingerprints": _hand, "police": _cap, "lights-out": _moon}
    for x, y in _PLACES[card.count or 1]:
        draw[card.kind](sketch.at(x, y, 1.0 if card.count else 1.7))
    return sketch.finished()


def _dusk(top: str, glow: str, roofs: str) -> Sketch:
    sketch, ends = Sketch.blank(top), list(zip(ImageColor.getrgb(top), ImageColor.getrgb(glow), strict=True))
    for y in range(0, HEIGHT, 3):
        tone = "".join(f"{round(high + (low - high) * (y / HEIGHT) ** 2):02x}" for high, low in ends)
        sketch.shape(box(0, y, WIDTH, y + 3), f"#{tone}")
    step = WIDTH / len(_ROOFS)
    for house, eaves in enumerate(_ROOFS):
        left, right = house * step, (house + 1) * step
        ridge = (left + step / 2, eaves - 12 * (house % 2))
        sketch.shape([(left, HEIGHT), (left, eaves), ridge, (right, eaves), (right, HEIGHT)], roofs)
        sketch.shape(box(left + 9, eaves + 9, left + 15, eaves + 18), glow)
    return sketch


def _ring(sketch: Sketch) -> None:
    sketch.stroke(arc(0, 20, 20, 20), _CREAM, 6)
    sketch.shape([(-18, -40), (18, -40), (32, -24), (0, 4), (-32, -24)], _CREAM, _SOOT, 2)
    sketch.stroke([(-32, -24), (32, -24)], _SOOT, 2)


def _cat(sketch: Sketch) -> None:
    sketch.shape([(-32, -40), (-10, -22), (10, -22), (32, -40), *arc(0, 4, 36, 32, 0, 180)], _CREAM, _SOOT, 2)
    sketch.shape(box(-35, -12, 35, 8), _SOOT)
    for side in (-1, 1):
        sketch.shape(arc(side * 15, -2, 7, 5), _CREAM)


def _hand(sketch: Sketch) -> None:
    sketch.shape(arc(0, 20, 22, 20), _CREAM)
    for x, y in ((-32, 4), (-19, -20), (-3, -30), (14, -26), (28, -12)):
        sketch.shape(arc(x, y, 6, 12), _CREAM)


def _cap(sketch: Sketch) -> None:
    sketch.shape([(-40, -12), (0, -32), (40, -12), (28, 8), (-28, 8)], _CREAM, _SOOT, 2)
    sketch.shape(arc(0, 8, 29, 18, 0, 180), _SOOT)
    sketch.shape(arc(0, -11, 7, 8), _SOOT)


def _moon(sketch: Sketch) -> None:
    sketch.shape([*arc(6, 0, 34, 38, 90, 270), *arc(6, 0, 16, 38, 270, 90)], _CREAM)
