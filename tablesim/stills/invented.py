"""Invented editions of the game's deck, each unlike the last, so that no model leans on one artwork."""

import cv2
import numpy as np

from rules import BACK, FACE_NAMED, THEFT_KINDS, Colour
from tablesim.stills import paint, strangers
from tablesim.stills.motifs import SHAPE_FAMILIES, Motif, Pen, artwork
from tablesim.stills.paint import Bgr, Rng
from tablesim.types import Array

WIDTH_PX, HEIGHT_PX = 112, 168
SHADINGS = ("solid", "outline", "hatched")

# Where one, two and three symbols stand, in fractions of the card, and half a symbol's largest size.
_COLUMN = [[(0.5, 0.5)], [(0.5, 0.36), (0.5, 0.64)], [(0.5, 0.22), (0.5, 0.5), (0.5, 0.78)]], (0.38, 0.125)
_WIDE = [[(0.5, 0.5)], [(0.5, 0.3), (0.5, 0.7)], [(0.5, 0.2), (0.5, 0.5), (0.5, 0.8)]], (0.25, 0.14)
_SLANT = [[(0.5, 0.5)], [(0.35, 0.3), (0.65, 0.7)], [(0.3, 0.22), (0.5, 0.5), (0.7, 0.78)]], (0.21, 0.14)
_TRIANGLE = [[(0.5, 0.5)], [(0.5, 0.32), (0.5, 0.68)], [(0.5, 0.3), (0.28, 0.66), (0.72, 0.66)]], (0.2, 0.16)
_ROW = [[(0.5, 0.5)], [(0.34, 0.5), (0.66, 0.5)], [(0.22, 0.5), (0.5, 0.5), (0.78, 0.5)]], (0.13, 0.24)


class InventedDeck:
    """One edition. Its colour may be in the symbols, the background or a frame."""

    def __init__(self, rng: Rng) -> None:
        self.style = paint.pick(rng, ["paper", "bleed", "dark", "framed", "scenic"], [9, 4, 2.5, 2, 2.5])
        plain = rng.random() < (0.7 if self.style == "paper" else 0.25)
        details = 0 if plain else int(rng.integers(2, 12))
        families = rng.permutation(SHAPE_FAMILIES) if rng.random() < 0.7 else rng.permutation([4, 5, 6])
        figures = 3 if details and rng.random() < 0.4 else 1
        self._motifs = {
            kind: [Motif.invent(rng, details, family if figures == 1 else None) for _ in range(figures)]
            for kind, family in zip(THEFT_KINDS, families, strict=False)
        }
        self._specials = [Motif.invent(rng, int(rng.integers(0, 10))) for _ in range(2)]
        self._inks = _three_inks(rng, bright=self.style == "dark")
        self._paper = paint.colour(rng, (0.05, 0.2), (0, 0.06 if rng.random() < 0.7 else 0.25), (0.92, 1))
        self._ground = {
            "dark": paint.colour(rng, value=(0.04, 0.25)),
            "scenic": paint.colour(rng, saturation=(0, 0.5), value=(0.4, 1)),
        }.get(self.style, self._paper)
        self._neutral = paint.pick(
            rng, [paint.WHITE, paint.BLACK, paint.colour(rng, (0.1, 0.16), (0.2, 0.8), (0.9, 1))]
        )
        self._night = paint.pick(rng, [paint.BLACK, paint.colour(rng, value=(0.1, 0.3)), self._ground])
        self._places, largest = paint.pick(rng, [_COLUMN, _WIDE, _SLANT, _TRIANGLE, _ROW], [8 * plain + 2, 2, 2, 3, 1])
        self._half_size = np.multiply(largest, rng.uniform(0.78, 1, 2))
        self._growth = 0 if plain or self._places is _ROW[0] else paint.pick(rng, [0, rng.uniform(0.1, 0.4)])
        self._shadings = paint.pick(rng, [SHADINGS, SHADINGS[:1]], [4, 1]) if plain else SHADINGS[:1]
        self._edge = paint.pick(rng, [None, paint.BLACK, paint.WHITE], [3, 2, 1]) if details else None
        self._margin = rng.uniform(4, 9) if self.style != "paper" and rng.random() < 0.4 else 0
        self._frame_px = (
            rng.uniform(6, 14) if self.style == "framed" else paint.pick(rng, [0, 0, 0, 1, 3]) * (not plain)
        )
        self._indexed = not plain and rng.random() < 0.4
        self._texture = artwork(rng, WIDTH_PX, HEIGHT_PX) if not plain and self.style != "paper" else None
        self._texture_share = rng.uniform(0.15, 0.45) if self.style == "scenic" else rng.uniform(0, 0.15)
        self._pattern: Array | None = None
        self._back = strangers.back(rng, WIDTH_PX, HEIGHT_PX)

    def strip_down(self, rng: Rng) -> None:
        """Make it the hardest kind to outline: colour or black right up to the edge, round small symbols."""
        self.style = paint.pick(rng, ["bleed", "dark"], [4, 1])
        self._ground = paint.colour(rng, value=(0.04, 0.25))
        self._margin = self._frame_px = 0
        self._pattern = _pattern(rng) if rng.random() < 0.75 else None
        self._half_size = self._half_size * rng.uniform(0.55, 1)
        self._shadings = SHADINGS[: rng.integers(1, 3)]
        if self.style == "bleed":
            self._neutral = paint.pick(rng, [paint.BLACK, self._neutral])
            self._inks = [paint.colour(rng, saturation=(0.35, 1), value=(0.35, 0.95)) for _ in self._inks]

    def face(self, label: str, rng: Rng, reprint: float = 0) -> Array:
        """One look of a card, or of "back". With `reprint` at 1, sizes and inks differ as printings do."""
        if label == BACK:
            return self._back
        card = FACE_NAMED[label]
        if card.colour is None:
            image = self._blank(self._night, self._neutral)
            return self._emblem(image, self._specials[0], Pen((90, 200, 230)))
        ink = _reprinted(rng, self._inks[list(Colour).index(card.colour)], reprint)
        image = self._blank(ink if self.style == "bleed" else self._ground, ink)
        neutral = self.style == "bleed" or (self.style == "framed" and self._indexed)
        line_px = rng.uniform(1, 3.4) if len(self._shadings) > 1 else 2
        pen = Pen(self._neutral if neutral else ink, paint.pick(rng, self._shadings), line_px, self._edge)
        if card.count is None:
            return self._emblem(image, self._specials[1], Pen(pen.ink, edge=self._edge))
        number, figures = card.count, self._motifs[card.kind]
        stretch = 1 + reprint * (rng.uniform(-0.1, 0.1, 2) + rng.uniform(-0.1, 0.06))
        half_size = self._half_size * (1 + self._growth * (3 - number)) * stretch * (WIDTH_PX, HEIGHT_PX)
        for index, place in enumerate(self._places[number - 1]):
            centre = (0.5 + np.subtract(place, 0.5) * stretch) * (WIDTH_PX, HEIGHT_PX)
            figures[(index + number) % len(figures)].draw(image, centre, half_size, pen)
        if self._indexed:
            for corner in ((15, 16), (WIDTH_PX - 15, HEIGHT_PX - 16)):
                paint.fill(image, figures[0].body * 7 + corner, pen.ink)
        return image

    def _blank(self, ground: Bgr, trim: Bgr) -> Array:
        image = paint.flat(WIDTH_PX, HEIGHT_PX, ground)
        if self._pattern is not None:
            image = cv2.convertScaleAbs(image * self._pattern)
        elif self._texture is not None:
            image = (image * (1 - self._texture_share) + self._texture * self._texture_share).astype(np.uint8)
        if self._frame_px:
            inset = 3 if self.style == "framed" else 7
            paint.stroke(
                image, paint.rounded(inset, inset, WIDTH_PX - inset, HEIGHT_PX - inset, 6), trim, self._frame_px
            )
        if self._margin:
            paint.stroke(image, paint.rounded(0, 0, WIDTH_PX, HEIGHT_PX, 9), self._paper, 2 * self._margin)
        return image

    @staticmethod
    def _emblem(image: Array, motif: Motif, pen: Pen) -> Array:
        motif.draw(image, np.array([WIDTH_PX, HEIGHT_PX]) / 2, np.array([38, 44]), pen)
        return image


def _pattern(rng: Rng) -> Array:
    """Tone on tone: bands, rings, spokes or diamonds, whose edges are as plain as those of the card itself."""
    y, x = np.mgrid[-0.75 : 0.75 : HEIGHT_PX * 1j, -0.5 : 0.5 : WIDTH_PX * 1j]
    y = y + paint.pick(rng, [0, 0, rng.uniform(-0.7, 0.7)])
    fields = [x * rng.normal() + y * rng.normal(), np.hypot(x, y), np.arctan2(y, x) / np.pi, np.abs(x) + np.abs(y)]
    wave = np.sin(paint.pick(rng, fields, [2, 1, 2, 1]) * np.pi * rng.integers(2, 18))
    return np.asarray(1 + rng.uniform(0.04, 0.16) * (wave * 5).clip(-1, 1), np.float32)[..., None]


def _three_inks(rng: Rng, bright: bool) -> list[Bgr]:
    """Three colours that players could tell apart; half of all decks take a red, a green and a blue or violet."""
    if rng.random() < 0.5:
        hues = [rng.uniform(-0.03, 0.04), rng.uniform(0.28, 0.45), rng.uniform(0.58, 0.82)]
    else:
        hues = list(rng.random() + np.cumsum([0, *rng.uniform(0.12, 0.42, 2)]))
    return [paint.colour(rng, (hue, hue), (0.5, 1), (0.7, 1) if bright else (0.42, 0.95)) for hue in hues]


def _reprinted(rng: Rng, ink: Bgr, amount: float) -> Bgr:
    blue, green, red = np.clip(np.multiply(ink, rng.normal(1, 0.1 * amount)) + rng.normal(0, 10 * amount, 3), 0, 255)
    return float(blue), float(green), float(red)
