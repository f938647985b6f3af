"""What the plain cards of a picture say of the rest: how large a card is there, and how well one matches the deck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.finder import distinct
from vision.cards.reader import Candidate
from vision.types import Array

PLAIN_SCORE = 0.7
"""An outline that scores this needs no help from the deck."""

_FEWEST_CARDS = 3  # so that one wrong outline cannot set the median
# Likeness varies at least this much, even between perfect prints under one lamp.
_LEAST_SPREAD = 0.025
_MOST_MISFIT = 0.4  # in e-folds of area; half a card is at 0.7


@dataclass(frozen=True)
class Yardstick:
    places: Sequence[Array]
    likeness: float
    spread: float
    """Wide where the cards differ from their examples, as another printing's do."""

    @classmethod
    def of(cls, candidates: Sequence[Candidate]) -> Self | None:
        """None if too few cards are plain to see."""
        sure = {each.outline: each.likeness for each in candidates if each.belief.card and each.belief.sure}
        plain = distinct([outline for outline in sure if outline.score >= PLAIN_SCORE])
        if len(plain) < _FEWEST_CARDS:
            return None
        likenesses = np.array([sure[outline] for outline in plain])
        usual = float(np.median(likenesses))
        spread = _LEAST_SPREAD + float(np.median(np.abs(likenesses - usual)))
        return cls([outline.corners for outline in plain], usual, spread)

    def shortfall(self, candidate: Candidate) -> float:
        """How much less it resembles the deck than the cards here do, in spreads."""
        return (self.likeness - candidate.likeness) / self.spread

    def sides_px(self, near: Array) -> tuple[float, float]:
        """A card's width and length at this point. Under a tilted camera, only its neighbours can tell."""
        nearest = sorted(self.places, key=lambda corners: math.dist(corners.mean(0), near))[:_FEWEST_CARDS]
        width, length = np.median([crop.sides(corners) for corners in nearest], axis=0)
        return float(width), float(length)

    def fits(self, corners: Array, slack: float = 1) -> bool:
        """Whether an outline has a card's area."""
        ratio = (cv2.contourArea(corners) + 1) / math.prod(self.sides_px(corners.mean(0)))
        return abs(math.log(ratio)) < slack * _MOST_MISFIT
