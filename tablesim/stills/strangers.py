"""Cards of other games, and card backs: to be found, but never named."""

import numpy as np

from tablesim.stills import paint
from tablesim.stills.motifs import Motif, Pen, artwork, shape
from tablesim.stills.paint import Bgr, Rng
from tablesim.types import Array

_RED: Bgr = (45, 35, 215)
_PIP_ROWS = {1: [0.5], 2: [0.22, 0.78], 3: [0.22, 0.5, 0.78], 4: [0.2, 0.4, 0.6, 0.8]}


def stranger(rng: Rng, width: int, height: int) -> Array:
    return paint.pick(rng, [playing_card, trading_card, picture_card, back], [5, 2, 1.5, 1.5])(rng, width, height)


def playing_card(rng: Rng, width: int, height: int) -> Array:
    image, size = paint.flat(width, height, paint.WHITE), np.array([width, height])
    ink, suit = paint.pick(rng, [_RED, paint.BLACK]), shape(rng, paint.pick(rng, [3, 4, 7, 7]))
    if rng.random() < 0.35:
        left, top = (size * (rng.uniform(0.12, 0.2), rng.uniform(0.07, 0.13))).astype(int)
        tones = [paint.WHITE, paint.WHITE, _RED, _RED, (40, 190, 235), (130, 60, 30), paint.BLACK]
        figure = artwork(rng, width - 2 * left, height // 2 - top, tones)
        image[top : top + 2 * len(figure), left : width - left] = np.vstack([figure, figure[::-1, ::-1]])
        paint.stroke(image, paint.rectangle(left, top, width - left, height - top), (110, 60, 40), 1)
    else:
        sides, middle = paint.pick(
            rng, [(0, 1), (0, 1), (0, 2), (0, 3), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2), (4, 1)]
        )
        pips = [(x, y) for x in (0.3, 0.7) for y in _PIP_ROWS.get(sides, [])]
        pips += [(0.5, y) for y in _PIP_ROWS.get(middle, [])]
        half_size = size * (0.1, 0.085) * rng.uniform(0.85, 1.8 if len(pips) == 1 else 1.2)
        for pip in pips:
            paint.fill(image, suit * half_size + size * pip, ink)
    index_px = height * rng.uniform(0.075, 0.14)
    corner = image[: height // 3, : width // 4]
    paint.write(rng, corner, width * 0.04, index_px + height * 0.04, index_px, ink, 1)
    paint.fill(corner, suit * index_px * 0.42 + (width * 0.1, index_px * 1.6 + height * 0.05), ink)
    image[-len(corner) :, -corner.shape[1] :] = corner[::-1, ::-1]
    return image


def trading_card(rng: Rng, width: int, height: int) -> Array:
    tone = paint.colour(rng, value=(0.3, 0.9))
    image = paint.blend(tone, paint.mix(tone, paint.BLACK, 0.4), 0.5 + 0.3 * paint.noise(rng, width, height, 20))
    left, top, bottom = width // 9, height // 9, int(height * rng.uniform(0.5, 0.6))
    image[top:bottom, left:-left] = artwork(rng, width - 2 * left, bottom - top)
    text = image[bottom + height // 16 : -top, left:-left]
    text[:] = paint.mix(tone, paint.WHITE, rng.uniform(0.3, 1))
    for y in range(8, len(text), 8):
        paint.write(rng, text, 2, y, 4, paint.BLACK, 24)
    border = paint.pick(rng, [paint.BLACK, paint.WHITE, paint.colour(rng)])
    paint.stroke(image, paint.rectangle(0, 0, width, height), border, width * rng.uniform(0.07, 0.12))
    return image


def picture_card(rng: Rng, width: int, height: int) -> Array:
    image = paint.flat(width, height, paint.colour(rng))
    pen, size = Pen(paint.colour(rng), edge=paint.WHITE), np.array([width, height])
    Motif.invent(rng, int(rng.integers(0, 14))).draw(image, size / 2, size * rng.uniform(0.25, 0.42), pen)
    paint.write(rng, image, width * 0.1, height * 0.2, height * 0.11, paint.WHITE, 1)
    paint.stroke(image, paint.rounded(0, 0, width, height, 9), paint.WHITE, width * rng.uniform(0.06, 0.14))
    return image


def back(rng: Rng, width: int, height: int) -> Array:
    ground = paint.colour(rng, saturation=(0.3, 1), value=(0.15, 0.85))
    image, size = paint.flat(width, height, ground), np.array([width, height])
    pen = Pen(paint.mix(ground, paint.WHITE, rng.uniform(0.2, 1)), paint.pick(rng, ["solid", "outline"]), 1)
    step, tile = int(rng.integers(8, 26)), Motif(shape(rng))
    cell = paint.flat(step, step, ground)
    tile.draw(cell, np.full(2, step / 2), np.full(2, step * rng.uniform(0.2, 0.5)), pen)
    if rng.random() < 0.85:
        image[:] = np.tile(cell, (height // step + 1, width // step + 1, 1))[:height, :width]
    if rng.random() < 0.5:
        Motif.invent(rng, 5).draw(image, size / 2, size * (0.3, 0.2), Pen(paint.colour(rng), edge=paint.WHITE))
    if rng.random() < 0.7:
        paint.stroke(image, paint.rounded(0, 0, width, height, 9), paint.WHITE, width * rng.uniform(0.05, 0.14))
    return image
