"""Cards of other games, and card backs: to be found, but never named."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.stills import paint
from tablesim.stills.motifs import Motif, Pen, artwork, shape
from tablesim.stills.paint import Bgr, Rng
from tablesim.stills.photos import NO_PHOTOS, Photos
from tablesim.stills.stock import Stock
from tablesim.types import Array

_RED: Bgr = (45, 35, 215)
_PIP_ROWS = {1: [0.5], 2: [0.22, 0.78], 3: [0.22, 0.5, 0.78], 4: [0.2, 0.4, 0.6, 0.8]}


Printer = Callable[[Rng, Stock], Array]


def another_game(rng: Rng, stock: Stock, photos: Photos = NO_PHOTOS) -> Printer:
    """What draws the cards of some game that could be printed on this stock."""
    oblong = stock.shape is Shape.RECTANGLE and stock.oblong
    printers: list[Printer] = [playing_card, trading_card, back, text_card]
    printers += [partial(printer, photos=photos) for printer in (picture_card, painted_card, medley_card)]
    medleys = 7 if stock.shape is Shape.ROUND else 1
    return paint.pick(rng, printers, [9 * oblong + 0.3, 2.5 * oblong, 1, 0.8, 2.5, 2.5, medleys])


def stranger(rng: Rng, stock: Stock) -> Array:
    return another_game(rng, stock)(rng, stock)


def playing_card(rng: Rng, stock: Stock) -> Array:
    width, height = stock.size_px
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


def trading_card(rng: Rng, stock: Stock) -> Array:
    width, height = stock.size_px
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


def picture_card(rng: Rng, stock: Stock, photos: Photos = NO_PHOTOS) -> Array:
    """One large figure, as in a memory game, or a number on an oval."""
    size = np.array(stock.size_px)
    image = paint.flat(*stock.size_px, paint.pick(rng, [paint.WHITE, paint.colour(rng), paint.colour(rng)]))
    if rng.random() < 0.3:
        paint.fill(image, paint.turned(shape(rng, 5) * size * (0.3, 0.46), rng.uniform(0, 0.6)) + size / 2, paint.WHITE)
    if rng.random() < 0.25:
        paint.write(rng, image, size[0] * 0.3, size[1] * 0.65, size[0] * 0.45, paint.colour(rng), 1)
    else:
        _figure(rng, image, size / 2, size.min() * rng.uniform(0.25, 0.45), photos)
    if rng.random() < 0.4:
        paint.write(
            rng, image, size[0] * 0.14, size[1] * 0.2, size[1] * 0.1, paint.colour(rng), paint.pick(rng, [1, 6])
        )
    return _bordered(rng, image, stock, 0.55)


def painted_card(rng: Rng, stock: Stock, photos: Photos = NO_PHOTOS) -> Array:
    """A painting, a photograph or a piece of a map, often right up to the edge."""
    paints = photos.backdrop if photos and rng.random() < 0.4 else artwork
    return _bordered(rng, paints(rng, *stock.size_px), stock, 0.45)


def medley_card(rng: Rng, stock: Stock, photos: Photos = NO_PHOTOS) -> Array:
    """Many small drawings of all sizes, strewn over pale paper."""
    size = np.array(stock.size_px)
    image = paint.flat(*stock.size_px, paint.pick(rng, [paint.WHITE, paint.colour(rng, value=(0.7, 1))], [5, 1]))
    count = int(rng.integers(3, 9))
    for index in range(count + 1):
        place = paint.turned(np.array([rng.uniform(0.27, 0.35) * bool(index), 0]), 2 * np.pi * index / count)
        _figure(rng, image, (place + 0.5) * size, size.min() * rng.uniform(0.06, 0.07 + 0.55 / (count + 1)), photos)
    return _bordered(rng, image, stock, 0.15)


def text_card(rng: Rng, stock: Stock) -> Array:
    (width, height), dark = stock.size_px, rng.random() < 0.3
    image = paint.flat(width, height, paint.colour(rng, saturation=(0, 0.5), value=(0.05, 0.3) if dark else (0.85, 1)))
    paint.fill(image, paint.rectangle(0, 0, width, height * rng.uniform(-0.2, 0.3)), paint.colour(rng))
    letter_px = rng.uniform(4, 12)
    for y in np.arange(height * 0.35, height * rng.uniform(0.5, 0.85), 1.7 * letter_px):
        paint.write(rng, image, width / 6, y, letter_px, paint.WHITE if dark else paint.BLACK, int(80 / letter_px))
    return _bordered(rng, image, stock, 0.4)


def fine_print_card(rng: Rng, stock: Stock, photos: Photos) -> Array:
    """Drawn at twice the size: an index in the corners, round small pips, small print or a detailed figure."""
    size = 2 * np.array(stock.size_px)
    paper = paint.pick(rng, [paint.WHITE, paint.colour(rng, saturation=(0, 0.7), value=(0.7, 1))], [4, 1])
    image = paint.flat(size[0], size[1], paper)
    ink, suit = paint.pick(rng, [_RED, paint.BLACK, paint.colour(rng, value=(0.2, 0.7))]), shape(rng)
    half, write = size * rng.uniform(0.2, 0.36), partial(photos.write, rng)
    low, high = (size / 2 - half).astype(int), (size / 2 + half).astype(int)
    if rng.random() < 0.8:
        index_px = size[0] * rng.uniform(0.14, 0.32)
        corner = size * (0.05 if stock.shape is Shape.RECTANGLE else 0.17)
        write(image, corner, index_px, ink, 1)
        paint.fill(image, suit * index_px * 0.25 + corner + index_px * np.array([0.3, 1.35]), ink)
        image = np.minimum(image, image[::-1, ::-1])
    match paint.pick(rng, ["pips", "print", "figure"], [3, 1, 1.5]):
        case "pips":
            for place in rng.permutation(np.mgrid[-1:2, -2:3].reshape(2, -1).T)[: rng.integers(1, 11)]:
                paint.fill(image, suit * half[0] * 0.2 + size / 2 + place * half * (0.6, 0.38), ink)
        case "print":
            for top in np.linspace(low[1], high[1], rng.integers(2, 8))[:-1]:
                write(image[:, : high[0]], np.array([low[0], top]), size[0] * rng.uniform(0.05, 0.1), ink, 14)
        case _:
            image[low[1] : high[1], low[0] : high[0]] = artwork(rng, *(high - low))
    if rng.random() < 0.5:
        paint.stroke(image, paint.rectangle(*low, *high), paint.mix(ink, paint.WHITE, rng.uniform(0, 0.6)), 1)
    return image


def back(rng: Rng, stock: Stock) -> Array:
    (width, height), ground = stock.size_px, paint.colour(rng, saturation=(0.3, 1), value=(0.15, 0.95))
    image, size = paint.flat(width, height, ground), np.array([width, height])
    ink = paint.mix(ground, paint.pick(rng, [paint.WHITE, paint.BLACK], [2, 1]), rng.uniform(0.2, 1))
    step, style = int(rng.integers(8, 26)), rng.random()
    if style < 0.6:
        cell, pen = paint.flat(step, step, ground), Pen(ink, paint.pick(rng, ["solid", "outline"]), 1)
        Motif(shape(rng)).draw(cell, np.full(2, step / 2), np.full(2, step * rng.uniform(0.2, 0.5)), pen)
        image[:] = np.tile(cell, (height // step + 1, width // step + 1, 1))[:height, :width]
    elif style < 0.8:
        for inset in np.arange(rng.uniform(4, 14), width / 2 - 8, step):
            paint.stroke(image, stock.rim(inset), ink, step / 5)
    if rng.random() < 0.5 or style > 0.8:
        Motif.of_any_kind(rng).draw(image, size / 2, size * (0.3, 0.24), Pen(paint.colour(rng), edge=paint.WHITE))
    return _bordered(rng, image, stock, 0.6)


def _figure(rng: Rng, image: Array, centre: Array, half_px: float, photos: Photos) -> None:
    if photos and rng.random() < 0.3:
        cutout = photos.cutout(rng)
        middle = np.divide(cutout.shape[1::-1], 2)
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), half_px / middle.max())
        placing[:, 2] += centre - middle
        placed = cv2.warpAffine(cv2.blur(cutout, (4, 4)), placing, image.shape[1::-1])
        np.copyto(image, placed[..., :3], where=placed[..., 3:] > 160)
    else:
        pen = Pen(paint.colour(rng, saturation=(0.4, 1)), line_px=1, edge=paint.pick(rng, [None, paint.BLACK]))
        Motif.of_any_kind(rng).draw(image, centre, np.full(2, half_px), pen, rng.uniform(0, 7))


def _bordered(rng: Rng, image: Array, stock: Stock, chance: float) -> Array:
    if rng.random() < chance:
        tone = paint.pick(rng, [paint.WHITE, paint.BLACK, paint.colour(rng)], [4, 1, 2])
        paint.stroke(image, stock.rim(), tone, stock.size_px[0] * rng.uniform(0.04, 0.15))
    return image
