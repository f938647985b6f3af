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
from vision.cards.head import softmax
from vision.cards.legibility import Exposure
from vision.cards.outline import Outline
from vision.types import Image

ALIKE, _ALIKE_SPREAD = 0.7, 0.03  # the likeness at which a face and a stranger are equally likely, and how softly
# The head was fitted on views that are this like their example. Of other views, as in a poor outline, it is too sure.
FAMILIAR, _UNFAMILIAR_TEMPERATURE = 0.92, 3.0
_GLARING_TEMPERATURE = 7.0  # the same where the unlikeness may be a symbol that is burnt away
HOPELESS = 0.5  # a card of the deck seldom has less likeness, however poorly it is outlined
_READABLE_CLEAR = 0.62  # with less in view, a whole symbol may be hidden
_DIMMEST, _MOST_GAIN = 160, 4.0  # the grey level of a card's brightest part; more gain would show only noise
_SURPLUS_ODDS = 0.2  # against more copies of a face than the deck holds; never zero, as editions differ
_COPIES = np.array([sum(card.name == label for card in FULL_DECK) or np.inf for label in LABELS])


@dataclass(frozen=True)
class Candidate:
    """An outline, as read on its own."""

    outline: Outline
    belief: Belief
    likeness: float  # to the nearest of the deck's examples: 1 for the very same look
    glaring: bool = False  # whether too much light may be why it is no better a likeness


class DeckReader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def read(self, image: Image, outlines: Sequence[Outline]) -> list[Belief]:
        """A belief for each outline, in order."""
        return within_the_deck([self.read_one(image, outline) for outline in outlines])

    def read_one(self, image: Image, outline: Outline) -> Belief:
        return self.examine(image, outline).belief

    def examine(self, image: Image, outline: Outline, *, glaring: bool = False) -> Candidate:
        """The card is read four ways round, one pair of them mirrored, which evens out the network's whims.

        `glaring` changes nothing, since glare is measured on the card. Released programs may pass it.
        """
        straight = crop.straighten(image, outline.corners, (crop.INPUT_PX,) * 2)
        card, exposure = crop.blanked(_lit(straight), outline.shape), Exposure.of(straight)
        descriptions = describe([card, cv2.rotate(card, cv2.ROTATE_90_CLOCKWISE), cv2.flip(card, 0), _crossed(card)])
        head = self.deck.head
        likeness = head.likeness(descriptions).mean(0)
        temperature = max(1, _READABLE_CLEAR / max(outline.clear, 0.2)) ** 2
        unfamiliar = _GLARING_TEMPERATURE if exposure.glaring else _UNFAMILIAR_TEMPERATURE
        temperature *= max(exposure.temperature, np.interp(likeness.max(), (ALIKE, FAMILIAR), (unfamiliar, 1)))
        chances = softmax(head.scores(descriptions).mean(0).astype(float) / temperature)
        # The head must choose among what it was shown. A card unlike all the examples is none of them.
        genuine = 1 / (1 + np.exp((ALIKE - likeness.max()) / _ALIKE_SPREAD))
        chances *= genuine
        chances[LABELS.index(None)] += 1 - genuine
        return Candidate(outline, Belief.weighing(chances), float(likeness.max()), exposure.glaring)


def _lit(card: Image) -> Image:
    """A card in deep shade, brought up to the dimmest light that the head was fitted in."""
    brightest = int(cv2.resize(card, (crop.INPUT_PX // 3,) * 2, interpolation=cv2.INTER_AREA).max())
    return (
        card if brightest >= _DIMMEST else cv2.convertScaleAbs(card, alpha=min(_MOST_GAIN, _DIMMEST / (brightest + 1)))
    )


def _crossed(card: Image) -> Image:
    return cv2.flip(cv2.transpose(card), -1)


def within_the_deck(beliefs: list[Belief]) -> list[Belief]:
    """The surest cards take their copies of a face first, and the rest become less likely to be one more."""
    left, weighed = _COPIES.copy(), list(beliefs)
    for at in sorted(range(len(beliefs)), key=lambda at: -beliefs[at].chances.max()):
        weighed[at] = Belief.weighing(beliefs[at].chances * np.where(left > 0, 1, _SURPLUS_ODDS))
        left[LABELS.index(weighed[at].card)] -= 1
    return weighed
