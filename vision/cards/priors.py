"""What makes an outline more or less likely to be a card, beside the networks' word. Evidence is in log-odds."""

import math
from dataclasses import replace
from functools import reduce

import cv2
import numpy as np

from rules.shapes import Shape
from vision.cards import crop
from vision.cards.outline import Outline
from vision.types import Image

_PRIOR = -2.0  # the networks were taught with more cards, against other things, than a room holds
_USUAL_SHARE = 0.12  # of a photo's long side. The smaller a thing is than this, the more keys and chips look like it.
_PAPER_SHARE = 0.9  # of the picture's white: what a card's bare paper or brightest ink reaches
_DARKNESS, _DARKEST = 8.0, -2.0  # for each e-fold less than that, and at worst, since some cards are dark all over
_SIZE_SPREAD = 0.7  # in e-folds of area: a tilted camera makes the cards of one table differ this much
_AS_SURE = 0.7  # outlines this near to the surest show the deck's size
_PLAIN = 0.5  # an outline with such odds is a card by itself
_COMPANY = 1.0  # where one card lies, there are usually more
_AMONG_OBLONGS = -3.0  # a disc among oblong cards is a chip, a lid or a letter


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.9995)
    return math.log(chance / (1 - chance))


def chance_of(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def by_their_looks(outlines: list[Outline], image: Image, card_px: float | None) -> list[Outline]:
    """Doubt what is small, as keys, chips and nuts are. Where a card's size is unknown, also doubt what is dark."""
    if card_px:
        return [_weighed(each, _PRIOR + _smallness(each, card_px)) for each in outlines]
    usual_px, white = _USUAL_SHARE * max(image.shape[:2]), _brightest(image[::8, ::8], 0.99)
    doubts = {each: _smallness(each, usual_px) + _darkness(each, image, white) for each in outlines}
    # Beside a plain card, such a thing is likelier to be a card that is far off or in the shade.
    among_cards = any(log_odds(each.score) + _PRIOR + doubt > _PLAIN for each, doubt in doubts.items())
    return [_weighed(each, _PRIOR + (doubt / 3 if among_cards else doubt)) for each, doubt in doubts.items()]


def by_their_company(outlines: list[Outline]) -> list[Outline]:
    """A deck's cards have one size and shape, so each outline is held against the surest ones."""
    if not outlines:
        return []
    odds = np.array([log_odds(outline.score) for outline in outlines])
    sizes = np.log([outline.area_px2 + 1 for outline in outlines])
    oblong = np.array([outline.shape is Shape.RECTANGLE for outline in outlines])
    surest, plain = odds > odds.max() - _AS_SURE, odds > _PLAIN
    # What is larger is not doubted: the surest outline may itself be a chip.
    evidence = np.minimum(sizes - np.median(sizes[surest]) + _SIZE_SPREAD, 0) + _COMPANY * plain.any()
    if 2 * oblong[surest | plain].sum() > (~oblong[surest | plain]).sum():
        evidence += _AMONG_OBLONGS * ~oblong
    return [_weighed(outline, float(each)) for outline, each in zip(outlines, evidence, strict=True)]


def _smallness(outline: Outline, usual_px: float) -> float:
    return 2 * min(0, math.log(outline.size_px / usual_px + 1e-9))


def _darkness(outline: Outline, image: Image, white: float) -> float:
    inner = outline.enlarged(0.9 if outline.shape is Shape.RECTANGLE else 0.7).corners
    brightest = _brightest(crop.straighten(image, inner, (24, 24)), 0.9)
    return max(_DARKEST, _DARKNESS * min(0, math.log(brightest / white / _PAPER_SHARE)))


def _brightest(image: Image, share: float) -> float:
    return float(np.quantile(reduce(np.maximum, cv2.split(image)), share)) + 1


def _weighed(outline: Outline, evidence: float) -> Outline:
    return replace(outline, score=chance_of(log_odds(outline.score) + evidence))
