"""The pictures on the cards. Each fits about 40 units square round the pen's origin."""

import numpy as np

from tablesim.art.palette import GOLD, INK, NIGHT, PAPER, WHITE, mix
from tablesim.art.pen import VectorPen, mirrored, oval, rounded_box, smooth, star

_OUTLINE = 1.7


def gem(pen: VectorPen, colour: str) -> None:
    """A cut diamond from the side, lit from the upper left."""
    top, girdle, tip = -15, -5, (0, 19)
    edge = mirrored([(11.5, top), (21, girdle), tip])
    pen.fill(edge, colour)
    facets: list[tuple[list[tuple[float, float]], str, float]] = [
        ([(-11.5, top), (-21, girdle), (-8, girdle)], WHITE, 0.35),
        ([(-11.5, top), (0, top), (-8, girdle)], WHITE, 0.65),
        ([(0, top), (-8, girdle), (8, girdle)], WHITE, 0.2),
        ([(0, top), (11.5, top), (8, girdle)], WHITE, 0.45),
        ([(-21, girdle), (-8, girdle), tip], WHITE, 0.15),
        ([(21, girdle), (8, girdle), tip], INK, 0.3),
    ]
    for facet, light, share in facets:
        pen.fill(facet, mix(colour, light, share))
    pen.line([(-21, girdle), (21, girdle)], INK, 0.8)
    pen.line([(-11.5, top), (-8, girdle), tip, (8, girdle), (11.5, top)], INK, 0.8)
    pen.line([(-8, girdle), (0, top), (8, girdle)], INK, 0.8)
    pen.line(edge, INK, _OUTLINE, closed=True)
    pen.fill(star(-12.5, -13.5, 6.5, 1.7, 4), WHITE, 0.7)


def thief(pen: VectorPen, colour: str) -> None:
    """A grinning head in a mask and a woollen hat."""
    for tail in ([(13, 4), (19.5, 0), (20, 4.5)], [(13, 4), (19.5, 7.5), (17, 11)]):
        pen.fill(tail, INK, 0.8)
    pen.fill(oval(0, 4.5, 14.5, 15), WHITE, _OUTLINE)
    pen.fill(smooth(mirrored([(4, -4), (16, -5), (16.5, 3), (14, 10), (4, 10), (1, 6)])), INK)
    _eyes(pen.at(0, 3.3), apart=6.6)
    pen.line(oval(1, 10.5, 5.5, 4.8, 20, 125), INK, 1.4)
    hat = pen.at(0, -4.5, turn_deg=-5)
    hat.fill(oval(0, -15, 3.3), colour, _OUTLINE)
    hat.fill(oval(0, -1, 14.5, 12.5, 180, 360), colour, _OUTLINE)
    hat.fill(rounded_box(0, -0.8, 16.2, 3.3, 2.4), colour, _OUTLINE)
    for x in np.linspace(-12, 12, 7):
        hat.line([(x, -2.2), (x, 0.6)], mix(colour, INK, 0.45), 0.8)
    hat.line(oval(0, -1, 11, 9.3, 215, 255), mix(colour, WHITE, 0.55), 1.3)


def fingerprint(pen: VectorPen, colour: str) -> None:
    """An inked fingertip: a whorl of broken ridges."""
    pen = pen.at(0, 0, turn_deg=14)
    pen.fill(oval(0, 0, 16.2, 20.3), mix(colour, INK, 0.18), _OUTLINE)
    ridge = mix(colour, WHITE, 0.8)
    ridges = {
        12.4: [(115, 235), (250, 385), (400, 460)],
        8.6: [(75, 165), (185, 320), (342, 412)],
        4.8: [(120, 420)],
    }
    for radius, arcs in ridges.items():
        for start_deg, end_deg in arcs:
            pen.line(oval(0, 0, radius, radius + 4, start_deg, end_deg), ridge, 1.3)
    pen.line([(0, -4), (0.5, 1), (-0.2, 8)], ridge, 1.3)


def officer(pen: VectorPen, colour: str) -> None:
    """A stern head under a peaked cap, above a uniform's collar."""
    line = 1.1
    pen.fill(smooth(mirrored([(6, 13), (19, 16), (21, 27), (21, 28), (19, 28)])), colour, line)
    pen.fill(mirrored([(7, 14), (0, 26)]), WHITE, line)
    pen.fill(mirrored([(1.6, 18), (1, 20), (2, 23), (0, 26)]), INK)
    pen.fill(star(12.5, 22, 3.6, 1.8, 5), GOLD, 0.6)
    for side in (-1, 1):
        pen.fill(oval(side * 12.6, 4.5, 2.6, 3.2), PAPER, line)
    pen.fill(oval(0, 4, 12.5, 13.8), PAPER, line)
    for side in (-1, 1):
        pen.fill(oval(side * 5, 4, 1.2, 1.5), INK)
        whisker = [(0, 8), (3.5, 7), (7, 10), (10, 8), (8.5, 13), (3, 12.5), (0, 10)]
        pen.fill(smooth(np.array(whisker) * (side, 1)), INK)
    pen.fill(oval(0, 7, 2.2, 1.8), PAPER, 0.7)
    pen.fill(smooth(mirrored([(0, -25), (9, -21), (21, -18), (19, -12), (13, -8), (13, -6)])), colour, line)
    pen.fill(oval(0, -4.5, 14, 4.6, 0, 180), INK, line)
    pen.fill(rounded_box(0, -6.6, 13.8, 2.4, 0.8), WHITE, line)
    for i in range(-4, 5):
        pen.fill(rounded_box(i * 2.8, -6.6 + (1.1 if i % 2 else -1.1), 1.4, 1.1, 0), INK)
    pen.fill(star(0, -15.5, 5.4, 2.7, 5), GOLD, 0.7)


def dead_bulb(pen: VectorPen) -> None:
    """A hanging bulb, struck through."""
    glass = mix(NIGHT, WHITE, 0.16)
    pen.fill(rounded_box(0, -14, 5, 5, 1.5), PAPER)
    for y in (-15.5, -12.5):
        pen.line([(-5, y + 0.6), (5, y - 0.6)], NIGHT, 0.9)
    bulb = np.vstack([[(5, -9), (6, -5)], oval(0, 7, 13, None, -50, 230), [(-6, -5), (-5, -9)]])
    pen.fill(bulb, glass)
    pen.line(bulb, PAPER, _OUTLINE, closed=True)
    pen.line([(-2, -8), (-4.5, 7), (-1.5, 4), (1.5, 8), (4.5, 5), (2, -8)], PAPER, 0.8)
    pen.line([(-16, 18), (16, -9)], NIGHT, 6)
    pen.line([(-16, 18), (16, -9)], GOLD, 3.6)


def eyes_in_the_dark(pen: VectorPen) -> None:
    """All that can be seen of a thief when the lights are out."""
    _eyes(pen, apart=5.2)
    for side in (-1, 1):
        pen.fill([(0, -5), (side * 10, -5), (side * 10, -3.2), (0, -0.4)], NIGHT)


def _eyes(pen: VectorPen, apart: float) -> None:
    for side in (-1, 1):
        pen.fill(oval(side * apart, 0, 4, 2.9), WHITE)
        pen.fill(oval(side * apart + 1.5, 0.2, 1.7), INK)
