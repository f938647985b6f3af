"""A closer look for the cards of a picture that the first pass missed, or outlined badly.

The detector can misjudge the size of a card whose edge is faint. The cards beside it tell the true size.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.finder import CardFinder, Outline
from vision.cards.yardstick import Yardstick
from vision.types import Array, Image

_DETECTOR_WIDTH_PX = 50  # between the scales of the first pass
_LONGEST_SIDE_PX = 1280
_MOST_HINTS = 30  # a printed tablecloth gives hundreds
_TURNS_DEG = (0, 45, 90, 135)  # the refiner makes up half of such a step
_STEPS = 3  # of the refiner, which moves a corner only so far at a time
_SAME_OUTLINE = 0.9  # high, so that the deck can still choose between near rivals
_CHECKED = 0.5  # the refiner's score


def look_closer(
    image: Image, finder: CardFinder, yardstick: Yardstick, hints: Sequence[Outline], known: Sequence[Outline]
) -> list[Outline]:
    """Card-sized outlines, away from the `known` cards. `hints` are where something was seen.

    Only the refiner vouches for them, so their score is at most even: the deck has to do the rest.
    """
    width_px, _ = yardstick.sides_px(np.divide(image.shape[1::-1], 2))
    scale = min(_DETECTOR_WIDTH_PX / width_px, _LONGEST_SIDE_PX / max(image.shape))
    open_hints = [hint for hint in (*hints, *finder.candidates(image, scale)) if not _lies_on(hint, known)]
    open_hints.sort(key=lambda hint: -hint.score)
    places = [place for hint in open_hints[:_MOST_HINTS] for place in _cards_round(hint.corners, yardstick)]
    for _ in range(_STEPS):
        outlines = [each for each in finder.refine(image, places) if yardstick.fits(each.corners, slack=2)]
        places = [outline.corners for outline in outlines]
    found: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.score):
        new = all(crop.overlap(outline.corners, other.corners) < _SAME_OUTLINE for other in found)
        if new and outline.score >= _CHECKED and yardstick.fits(outline.corners):
            found.append(outline)
    return [replace(outline, score=outline.score / 2) for outline in found if not _lies_on(outline, known)]


def _lies_on(outline: Outline, cards: Sequence[Outline]) -> bool:
    x, y = outline.corners.mean(0).tolist()
    return any(cv2.pointPolygonTest(card.corners, (x, y), measureDist=False) > 0 for card in cards)


def _cards_round(hint: Array, yardstick: Yardstick) -> list[Array]:
    """The hint itself, and a whole card on its middle at every angle."""
    middle, _, angle_deg = cv2.minAreaRect(hint)
    sides_px = yardstick.sides_px(hint.mean(0))
    return [hint, *(cv2.boxPoints((middle, sides_px, angle_deg + turn_deg)) for turn_deg in _TURNS_DEG)]
