"""Where an invented deck puts one, two and three symbols."""

from dataclasses import dataclass

import numpy as np

from rules import COUNTS
from tablesim.stills import paint
from tablesim.stills.paint import Rng


@dataclass(frozen=True)
class Slot:
    """A symbol's place, in fractions of the card."""

    centre: tuple[float, float]
    half_size: tuple[float, float]
    turn_rad: float = 0


Layout = list[list[Slot]]
"""The slots for each count."""

# The centres for two and for three symbols, and half a symbol's largest size.
_COLUMN = [(0.5, 0.36), (0.5, 0.64)], [(0.5, 0.22), (0.5, 0.5), (0.5, 0.78)], (0.38, 0.125)
_WIDE = [(0.5, 0.3), (0.5, 0.7)], [(0.5, 0.2), (0.5, 0.5), (0.5, 0.8)], (0.25, 0.14)
_SLANT = [(0.35, 0.3), (0.65, 0.7)], [(0.3, 0.22), (0.5, 0.5), (0.7, 0.78)], (0.21, 0.14)
_TRIANGLE = [(0.5, 0.32), (0.5, 0.68)], [(0.5, 0.3), (0.28, 0.66), (0.72, 0.66)], (0.2, 0.16)
_ROW = [(0.34, 0.5), (0.66, 0.5)], [(0.22, 0.5), (0.5, 0.5), (0.78, 0.5)], (0.13, 0.24)


def oblong(rng: Rng, *, plain: bool) -> Layout:
    chosen = paint.pick(rng, [_COLUMN, _WIDE, _SLANT, _TRIANGLE, _ROW], [12 * plain + 2, 2, 2, 3, 1])
    two, three, (across, down) = chosen
    growth = 0 if plain or chosen is _ROW else paint.pick(rng, [0, rng.uniform(0.1, 0.4)])
    return [
        [Slot(centre, (across * grown, down * grown)) for centre in centres]
        for centres, grown in (([(0.5, 0.5)], 1 + 2 * growth), (two, 1 + growth), (three, 1))
    ]


def compact(rng: Rng) -> Layout:
    """For a card as wide as it is long: in a ring, in a row, in a huddle or anyhow."""
    style = paint.pick(rng, ["ring", "row", "huddle", "strewn"], [5, 2, 1, 2])
    facing_out, growth = rng.random() < 0.35, paint.pick(rng, [0, rng.uniform(0.1, 0.5)], [1, 2])
    heading = paint.pick(rng, [0, np.pi / 2, np.pi / 4, rng.uniform(0, 7)])
    half = {"ring": 0.18, "row": 0.135, "huddle": 0.21, "strewn": 0.15}[style]
    layout = []
    for count in COUNTS:
        size, slots = half * (1 + growth * (3 - count) ** 2 / 2), []
        for index in range(count):
            turn = heading + 2 * np.pi * index / count + (rng.normal(0, 0.25) if style == "strewn" else 0)
            reach = (count > 1) * (
                rng.uniform(0.19, 0.29) if style == "strewn" else 0.17 if style == "huddle" else 0.22
            )
            if style == "row":
                turn, reach = heading, (index - (count - 1) / 2) * 2.05 * size
            x, y = 0.5 + paint.turned(np.array([0, -reach]), turn)
            slots.append(Slot((x, y), (size, size), rng.uniform(0, 7) if style == "strewn" else turn * facing_out))
        layout.append(slots)
    return layout
