"""Naming the cards that were found."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rules import FULL_DECK
from vision.cards import crop
from vision.cards.belief import LABELS, Belief
from vision.cards.deck import Deck
from vision.cards.embedding import describe
from vision.cards.finder import Outline
from vision.cards.glare import without_glare
from vision.cards.head import softmax
from vision.types import Array, Image

_SQUARISH = 1.22  # a tilted camera can shorten a card this far, so that its long side is in doubt
_TEMPERATURE = 1.3  # the head is surer of real cards than it should be, having seen only their examples
ALIKE, _ALIKE_SPREAD = 0.6, 0.035  # the likeness at which a face and a stranger are equally likely, and how softly
_READABLE_CLEAR = 0.62  # with less in view, a whole symbol may be hidden
_SURPLUS_ODDS = 0.2  # against more copies of a face than the deck holds; never zero, as editions differ
_COPIES = np.array([sum(card.name == label for card in FULL_DECK) or np.inf for label in LABELS])


@dataclass(frozen=True)
class Candidate:
    """An outline, as read on its own."""

    outline: Outline
    belief: Belief
    likeness: float  # to the nearest of the deck's examples: 1 for the very same look


class DeckReader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def read(self, image: Image, outlines: Sequence[Outline]) -> list[Belief]:
        """A belief for each outline, in order."""
        return within_the_deck([self.read_one(image, outline) for outline in outlines])

    def read_one(self, image: Image, outline: Outline) -> Belief:
        return self.examine(image, outline).belief

    def examine(self, image: Image, outline: Outline, *, glaring: bool = False) -> Candidate:
        corners = crop.upright(outline.corners)
        across, down = crop.sides(corners)
        stands = [corners, np.roll(corners, 1, 0)] if down < _SQUARISH * across else [corners]
        looks = [crop.straighten(image, stand, crop.LOOK_SIZE_PX) for stand in stands]
        readings = [self._weights(without_glare(look) if glaring else look, outline.clear) for look in looks]
        weights, likeness = max(readings, key=lambda reading: reading[1])
        return Candidate(outline, Belief.weighing(weights), likeness)

    def _weights(self, look: Image, clear: float) -> tuple[Array, float]:
        """How likely each label is, and how much the look resembles the deck at all."""
        descriptions = describe([look, cv2.rotate(look, cv2.ROTATE_180)])
        head = self.deck.head
        temperature = _TEMPERATURE * max(1, _READABLE_CLEAR / max(clear, 0.2)) ** 2
        chances = softmax(head.scores(descriptions).mean(0).astype(float) / temperature)
        likeness = head.likeness(descriptions).mean(0)
        # The head must choose among what it was shown. A card unlike all the examples is none of them.
        genuine = 1 / (1 + np.exp((ALIKE - likeness.max()) / _ALIKE_SPREAD))
        chances *= genuine
        chances[LABELS.index(None)] += 1 - genuine
        return chances, float(likeness.max())


def within_the_deck(beliefs: list[Belief]) -> list[Belief]:
    """The surest cards take their copies of a face first, and the rest become less likely to be one more."""
    left, weighed = _COPIES.copy(), list(beliefs)
    for at in sorted(range(len(beliefs)), key=lambda at: -beliefs[at].chances.max()):
        weighed[at] = Belief.weighing(beliefs[at].chances * np.where(left > 0, 1, _SURPLUS_ODDS))
        left[LABELS.index(weighed[at].card)] -= 1
    return weighed
