"""Reading one picture of a table, from pixels to a verdict."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules import FACE_NAMED, Card, Judgement, Verdict, deciding_doubts, judge
from vision.cards import crop
from vision.cards.belief import LABELS, Belief
from vision.cards.closer import look_closer
from vision.cards.finder import CardFinder, Outline, distinct
from vision.cards.lettering import caption
from vision.cards.reader import ALIKE, Candidate, DeckReader, within_the_deck
from vision.cards.vivid import vivid
from vision.cards.yardstick import PLAIN_SCORE, Yardstick
from vision.types import Image

# Resembling the deck is evidence of being a card, so the more an outline does, the lower the score that it needs:
# pairs of the highest chance that it is not of the deck, and the lowest score.
_ADMITTED = ((0.001, 0.03), (0.05, 0.15), (0.75, 0.5), (1.0, 0.8))
# It also settles which of two rival outlines is the card, as half a card resembles a face less than a whole one does.
_DECK_WEIGHT, _SUREST = 0.5, 1e-5
_LIKENESS_WEIGHT = 20  # log-odds for a whole unit of likeness; rival outlines differ by about a tenth
# How far a card may fall short of the likeness of those beside it, in the yardstick's spreads:
_MATCHING_SHORTFALL = 2.5  # within this it is as good as they are, however faint its outline
_EVEN_SHORTFALL = 5  # at this, the outline's own score is all that speaks for it
# A second reading is a second chance for a stranger too, so one without glare must be clearly better, and good.
_GLARE_GAIN, _GLARE_LIKENESS = 0.08, 0.75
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
    cards_seen = sorted(read_cards(image, finder, reader), key=lambda each: each.outline.corners[:, 1].mean())
    outlines, beliefs = [each.outline for each in cards_seen], within_the_deck([each.belief for each in cards_seen])
    options = [[FACE_NAMED.get(label or "") for label in belief.plausible] for belief in beliefs]
    cards = [best for best, *_ in options if best]
    return Reading(outlines, beliefs, cards, judge(cards), deciding_doubts(options))


def read_cards(image: Image, finder: CardFinder, reader: DeckReader, card_px: float | None = None) -> list[Candidate]:
    """Every card in a picture or a part of one. Knowing a card's width to within half makes it many times quicker."""
    hints = finder.candidates(image, 30 / card_px if card_px else None)
    read = [reader.examine(image, outline) for outline in hints if outline.score >= _ADMITTED[0][1]]
    admitted = [each for each in read if _is_a_card(each)]
    yardstick = Yardstick.of(admitted)
    if yardstick is None or card_px:
        return _distinct(admitted)

    def matches(each: Candidate) -> bool:
        return yardstick.shortfall(each) < _MATCHING_SHORTFALL and each.belief.card is not None

    known = [each.outline for each in _distinct(admitted) if matches(each) and each.outline.score >= PLAIN_SCORE]
    faint = look_closer(image, finder, yardstick, hints, known)
    faint += look_closer(vivid(image), finder, yardstick, (), known)
    closer = (reader.examine(image, outline) for outline in faint)
    found = _distinct(admitted + [each for each in closer if matches(each)])
    return [_doubted(_through_glare(each, image, reader, yardstick), yardstick) for each in found]


def _is_a_card(candidate: Candidate) -> bool:
    foreign, score = candidate.belief.chance(None), candidate.outline.score
    return any(foreign <= most and score >= least for most, least in _ADMITTED)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    read = {each.outline: each for each in candidates}

    def support(outline: Outline) -> float:
        each = read[outline]
        likeness = max(each.likeness, ALIKE)  # Between two outlines of a stranger, it says nothing.
        return _LIKENESS_WEIGHT * likeness - _DECK_WEIGHT * math.log(each.belief.chance(None) + _SUREST)

    return [read[outline] for outline in distinct(list(read), support)]


def _through_glare(candidate: Candidate, image: Image, reader: DeckReader, yardstick: Yardstick) -> Candidate:
    """What has the size of the deck's cards, but is not plainly one of them, may lie under the lamp."""
    if (candidate.belief.card and candidate.belief.sure) or not yardstick.fits(candidate.outline.corners):
        return candidate
    again = reader.examine(image, candidate.outline, glaring=True)
    return again if again.likeness > max(candidate.likeness + _GLARE_GAIN, _GLARE_LIKENESS) else candidate


def _doubted(candidate: Candidate, yardstick: Yardstick) -> Candidate:
    """A letter on a tablecloth can pass for a card, but less well than the real cards beside it do."""
    score = min(candidate.outline.score, 0.999)
    odds_against = (1 - score) / score * math.exp(yardstick.shortfall(candidate) - _EVEN_SHORTFALL)
    weights = candidate.belief.chances.copy()
    if yardstick.fits(candidate.outline.corners) and candidate.outline.score >= PLAIN_SCORE:
        odds_against = min(odds_against, (weights.max() - candidate.belief.chance(None)) / 2)  # Ask, but keep its name.
    weights[LABELS.index(None)] += odds_against
    return replace(candidate, belief=Belief.weighing(weights))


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
