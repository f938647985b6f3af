"""Invented editions of the game's deck, each unlike the last, so that no model leans on one artwork."""

import cv2
import numpy as np

from rules import BACK, FACE_NAMED, THEFT_KINDS, Colour
from rules.shapes import Shape
from tablesim.stills import layouts, paint, strangers
from tablesim.stills.motifs import SHAPE_FAMILIES, Motif, Pen, artwork, shape
from tablesim.stills.paint import Bgr, Rng
from tablesim.stills.stock import Stock
from tablesim.types import Array

SHADINGS = ("solid", "outline", "hatched")


class InventedDeck:
    """One edition. Its colour may be in the symbols, the ground, a panel or the rim."""

    def __init__(self, rng: Rng, stock: Stock) -> None:
        self.stock = stock
        oblong = stock.shape is Shape.RECTANGLE and stock.oblong
        self.style = paint.pick(rng, ["paper", "bleed", "dark", "framed", "scenic"], [7 + 5 * oblong, 5, 2, 2, 2.5])
        plain = rng.random() < (0.4 + 0.35 * oblong if self.style == "paper" else 0.2)
        families = rng.permutation(SHAPE_FAMILIES) if rng.random() < 0.7 else rng.permutation([4, 5, 6])
        figures = 3 if not plain and rng.random() < 0.2 else 1
        self._motifs = {
            kind: [Motif.invent(rng, 0, family) if plain else Motif.of_any_kind(rng) for _ in range(figures)]
            for kind, family in zip(THEFT_KINDS, families, strict=False)
        }
        self._specials = [Motif.of_any_kind(rng) for _ in range(2)]
        self._inks = _three_inks(rng, bright=self.style == "dark")
        self._paper = paint.colour(rng, (0.05, 0.2), (0, 0.06 if rng.random() < 0.7 else 0.25), (0.92, 1))
        self._ground = {
            "dark": paint.colour(rng, value=(0.04, 0.25)),
            "scenic": paint.colour(rng, saturation=(0, 0.6), value=(0.4, 1)),
        }.get(self.style, self._paper)
        pale = paint.colour(rng, (0.1, 0.16), (0.2, 0.8), (0.9, 1))
        self._neutral = paint.pick(rng, [paint.WHITE, paint.BLACK, pale][self.style == "framed" :])
        self._night = paint.pick(rng, [paint.BLACK, paint.colour(rng, value=(0.1, 0.3)), self._ground])
        self._layout = layouts.oblong(rng, plain=plain) if oblong else layouts.compact(rng)
        self._symbol_scale = rng.uniform(0.78, 1, 2) if oblong else rng.uniform(0.75, 1) * rng.uniform(0.85, 1, 2)
        self._shadings = paint.pick(rng, [SHADINGS, SHADINGS[:1]], [1 + 4 * oblong, 1]) if plain else SHADINGS[:1]
        self._edge = None if plain else paint.pick(rng, [None, paint.BLACK, paint.WHITE], [3, 2, 1])
        self._margin = rng.uniform(2, 9) if rng.random() < (0.35 - 0.25 * (oblong and plain)) else 0
        self._margin_tone = paint.pick(rng, [self._paper, paint.BLACK, paint.colour(rng)], [3, 1, 2])
        self._frame_px = (
            rng.uniform(6, 18) if self.style == "framed" else paint.pick(rng, [0, 0, 0, 1, 3]) * (not plain)
        )
        self._neutral_symbols = self.style == "bleed" or (self.style == "framed" and rng.random() < 0.4)
        self._panel: Array | None = None
        if self.style in ("bleed", "scenic") and rng.random() < 0.3:
            panel = paint.pick(rng, [shape(rng, 5), shape(rng, 3), np.array(stock.shape.polygon) * 2 - 1])
            self._panel = (panel * rng.uniform(0.34, 0.44) + 0.5) * stock.size_px
            self._neutral_symbols = self._neutral_symbols and self._neutral is paint.BLACK
        self._indexed = not plain and rng.random() < 0.25
        self._texture = artwork(rng, *stock.size_px) if not plain and self.style != "paper" else None
        self._texture_share = rng.uniform(0.15, 0.45) if self.style == "scenic" else rng.uniform(0, 0.15)
        self._pattern = _pattern(rng, *stock.size_px) if self.style != "paper" and rng.random() < 0.3 else None
        self._back: Array | None = None

    def strip_down(self, rng: Rng) -> None:
        """Make it the hardest kind to outline: colour or black right up to the edge, round small symbols."""
        self.style = paint.pick(rng, ["bleed", "dark"], [4, 1])
        self._ground = paint.colour(rng, value=(0.04, 0.25))
        self._margin = self._frame_px = 0
        self._pattern = _pattern(rng, *self.stock.size_px) if rng.random() < 0.65 else None
        self._symbol_scale = self._symbol_scale * rng.uniform(0.6, 1)
        self._neutral_symbols = self.style == "bleed"
        if self.style == "bleed":
            self._inks = [paint.colour(rng, saturation=(0.35, 1), value=(0.35, 0.95)) for _ in self._inks]

    def face(self, label: str, rng: Rng, reprint: float = 0) -> Array:
        """One printing of a card, or of "back". With `reprint` at 1, sizes and inks differ as editions' do."""
        if label == BACK:
            self._back = strangers.back(rng, self.stock) if self._back is None else self._back
            return self._back
        card, size = FACE_NAMED[label], np.array(self.stock.size_px)
        if card.colour is None:
            return self._emblem(self._blank(self._night, self._neutral), self._specials[0], Pen((90, 200, 230)))
        ink = _reprinted(rng, self._inks[list(Colour).index(card.colour)], reprint)
        image = self._blank(ink if self.style == "bleed" else self._ground, ink)
        line_px = rng.uniform(1, 3.4) if len(self._shadings) > 1 else 2
        pen = Pen(self._neutral if self._neutral_symbols else ink, paint.pick(rng, self._shadings), line_px, self._edge)
        if card.count is None:
            return self._emblem(image, self._specials[1], Pen(pen.ink, edge=self._edge))
        figures = self._motifs[card.kind]
        stretch = 1 + reprint * (rng.uniform(-0.1, 0.1, 2) + rng.uniform(-0.1, 0.06))
        for index, slot in enumerate(self._layout[card.count - 1]):
            centre = (0.5 + np.subtract(slot.centre, 0.5) * stretch) * size
            half_size = self._symbol_scale * slot.half_size * stretch * size
            figures[(index + card.count) % len(figures)].draw(image, centre, half_size, pen, slot.turn_rad)
        if self._indexed:
            for corner in self.stock.rim(inset=15).take([0, self.stock.rim().shape[0] // 2], 0):
                paint.fill(image, figures[0].body * 6 + corner, pen.ink)
        return image

    def _blank(self, ground: Bgr, trim: Bgr) -> Array:
        image = paint.flat(*self.stock.size_px, ground)
        if self._pattern is not None:
            image = cv2.multiply(image, self._pattern, dtype=cv2.CV_8U)
        elif self._texture is not None:
            image = cv2.addWeighted(image, 1 - self._texture_share, self._texture, self._texture_share, 0)
        if self._panel is not None:
            paint.fill(image, self._panel, paint.mix(ground, self._paper, 0.85))
        if self._frame_px:
            paint.stroke(image, self.stock.rim(inset=3 if self.style == "framed" else 7), trim, self._frame_px)
        if self._margin:
            paint.stroke(image, self.stock.rim(), self._margin_tone, 2 * self._margin)
        return image

    def _emblem(self, image: Array, motif: Motif, pen: Pen) -> Array:
        motif.draw(image, np.divide(self.stock.size_px, 2), np.array([38, 42]), pen)
        return image


def _pattern(rng: Rng, width: int, height: int) -> Array:
    """Tone on tone: bands, rings, spokes or diamonds, whose edges are as plain as those of the card itself."""
    y, x = np.mgrid[-0.5 : 0.5 : height * 1j, -0.5 : 0.5 : width * 1j]
    y = y * height / width + paint.pick(rng, [0, 0, rng.uniform(-0.7, 0.7)])
    fields = [x * rng.normal() + y * rng.normal(), np.hypot(x, y), np.arctan2(y, x) / np.pi, np.abs(x) + np.abs(y)]
    wave = np.sin(paint.pick(rng, fields, [2, 1, 2, 1]) * np.pi * rng.integers(2, 18))
    return np.asarray(1 + rng.uniform(0.04, 0.16) * (wave * 5).clip(-1, 1), np.float32)[..., None].repeat(3, 2)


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
