"""Reading one picture of a table, from pixels to a verdict."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules import FACE_NAMED, Card, Judgement, Verdict, deciding_doubts, judge
from vision.cards import crop
from vision.cards.belief import Belief
from vision.cards.finder import CardFinder, Outline, distinct
from vision.cards.lettering import caption
from vision.cards.reader import DeckReader, within_the_deck
from vision.types import Image

# Resembling the deck is evidence of being a card, so the more an outline does, the lower the score that it needs:
# pairs of the highest chance that it is not of the deck, and the lowest score.
_ADMITTED = ((0.001, 0.03), (0.05, 0.15), (0.75, 0.5), (1.0, 0.8))
# It also settles which of two rival outlines is the card, as half a card resembles a face less than a whole one does.
_DECK_WEIGHT, _SUREST = 0.5, 1e-5
_WINNING, _DOUBTED, _PLAIN, _IGNORED = (40, 140, 20), (0, 110, 220), (84, 33, 74), (120, 120, 120)


@dataclass(frozen=True)
class Reading:
    outlines: list[Outline]
    beliefs: list[Belief]
    cards: list[Card]  # the face-up cards, by their best readings
    judgement: Judgement  # of those
    to_check: tuple[int, ...]  # the positions of the cards on which the verdict hangs

    @property
    def verdict(self) -> Verdict:
        return Verdict.UNSURE if self.to_check else self.judgement.verdict


def read_table(image: Image, finder: CardFinder, reader: DeckReader) -> Reading:
    candidates = [outline for outline in finder.candidates(image) if outline.score >= _ADMITTED[0][1]]
    read = {outline: reader.read_one(image, outline) for outline in candidates}
    admitted = [outline for outline in candidates if _is_a_card(outline, read[outline])]
    outlines = distinct(admitted, lambda outline: -_DECK_WEIGHT * np.log(read[outline].chance(None) + _SUREST))
    outlines.sort(key=lambda outline: outline.corners[:, 1].mean())
    beliefs = within_the_deck([read[outline] for outline in outlines])
    options = [[FACE_NAMED.get(label or "") for label in belief.plausible] for belief in beliefs]
    cards = [best for best, *_ in options if best]
    return Reading(outlines, beliefs, cards, judge(cards), deciding_doubts(options))


def _is_a_card(outline: Outline, belief: Belief) -> bool:
    return any(belief.chance(None) <= foreign and outline.score >= score for foreign, score in _ADMITTED)


def draw_reading(image: Image, reading: Reading) -> Image:
    """Outlines and names. The winning cards are starred, and doubtful ones carry a question mark."""
    picture, winning, tags = image.copy(), {card.name for card in reading.judgement.proof}, []
    for outline, belief in zip(reading.outlines, reading.beliefs, strict=True):
        text, ink = belief.card or "other", _PLAIN if belief.card in FACE_NAMED else _IGNORED
        if belief.card in winning:
            winning.remove(text)
            text, ink = f"* {text}", _WINNING
        if not belief.sure:
            text, ink = f"{text}?", _DOUBTED
        width_px = crop.sides(outline.corners)[0]
        line_px = max(2, round(width_px / (16 if text.startswith("*") else 40)))
        cv2.polylines(picture, [np.rint(outline.corners).astype(np.int32)], True, ink, line_px, cv2.LINE_AA)
        tags.append(
            (text, (outline.corners[:, 0].mean(), outline.corners[:, 1].max()), max(10, int(width_px / 9)), ink)
        )
    for tag in tags:
        caption(picture, *tag)
    caption(picture, reading.verdict.value, (0, 0), max(14, max(image.shape) // 45), _PLAIN)
    return picture
