"""Reading one picture of a table, from pixels to a verdict."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules import FACE_NAMED, Card, Judgement, Verdict, deciding_doubts, judge
from vision.cards import crop
from vision.cards.belief import Belief
from vision.cards.finder import CardFinder, likely
from vision.cards.lettering import caption
from vision.cards.outline import Outline
from vision.cards.priors import chance_of, log_odds
from vision.cards.reader import ALIKE, FAMILIAR, HOPELESS, Candidate, DeckReader, within_the_deck
from vision.cards.whole import completed
from vision.types import Array, Image

_WINNING, _DOUBTED, _PLAIN, _IGNORED = (40, 140, 20), (0, 110, 220), (84, 33, 74), (120, 120, 120)
# The log-odds that each likeness adds; 7 outweighs any doubt. A part of another game's card can be as like a face as
# a poor view of it is. But it does not lie among the deck's own cards, and have their size.
_ALONE = {ALIKE: 0, FAMILIAR: 3.3, 0.95: 7.0}
_AMONG_ITS_DECK = {ALIKE: 3.0, 0.8: 5.5, 0.88: 6.8, 0.95: 9.5}
_SAME_SIZE = 0.2  # in e-folds: what a tilted camera does to neighbours
# Likenesses. A card that is well outlined seldom has under 0.9.
_FAIR, _POOR, _CLEARLY_LIKER = 0.8, 0.87, 0.04
_WITH_A_BORDER = (1.1, 1.22)
_PROLONGED, _CUT_SHORT = 1.13, 1.2  # a card's own outline is seldom this many times too long or short for its width
_MOST_UNDER_FINGERS = 0.8  # the share of a card that is taken to be in view, whatever the refiner makes of them
_MAT_CARDS = 5  # another game's card is seldom this many times the area of a picture on it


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
    cards_seen = sorted(read_cards(image, finder, reader), key=lambda each: each.outline.centre[1])
    outlines, beliefs = [each.outline for each in cards_seen], within_the_deck([each.belief for each in cards_seen])
    options = [[FACE_NAMED.get(label or "") for label in belief.plausible] for belief in beliefs]
    cards = [best for best, *_ in options if best]
    return Reading(outlines, beliefs, cards, judge(cards), deciding_doubts(options))


def read_cards(
    image: Image,
    finder: CardFinder,
    reader: DeckReader,
    card_px: float | None = None,
    *,
    exact: bool = False,
    on: Array | None = None,
) -> list[Candidate]:
    """Every card in a picture or a part of one. Knowing a card's width to within half makes it many times quicker.

    That width is `exact` if it has been measured, and the picture is as from straight above. With a convex
    polygon, only the cards that lie `on` it are read.
    """
    examined = [reader.examine(image, outline) for outline in finder.candidates(image, card_px, on)]
    if card_px and exact:
        examined = [to_its_true_length(image, each, reader, card_px) for each in examined]
    read = {each.outline: each for each in examined}
    odds = {outline: log_odds(outline.score) + _resemblance(each, _ALONE) for outline, each in read.items()}
    plain = [each for each in read if odds[each] >= 0 and read[each].belief.sure and read[each].likeness >= FAMILIAR]
    odds = {outline: odds[outline] for outline in odds if not _is_a_mat(read[outline], plain)}
    known = [each.size_px for each in likely(odds) if each in plain]
    for outline in odds:
        if any(abs(math.log(outline.size_px / size_px)) < _SAME_SIZE for size_px in known):
            odds[outline] = log_odds(outline.score) + _resemblance(read[outline], _AMONG_ITS_DECK)
    cards = [replace(read[each], outline=replace(each, score=chance_of(odds[each]))) for each in likely(odds)]
    cards = cards if card_px else completed(image, cards, reader)
    return [_to_its_true_edge(image, card, reader) for card in cards]


def _is_a_mat(candidate: Candidate, cards: list[Outline]) -> bool:
    """Whether it is like no card of the deck, and has one lying on it."""
    outline = candidate.outline
    return candidate.likeness < _POOR and any(
        outline.area_px2 > _MAT_CARDS * card.area_px2
        and crop.shared_area(outline.polygon, card.polygon) > card.area_px2 / 2
        for card in cards
    )


def _to_its_true_edge(image: Image, card: Candidate, reader: DeckReader) -> Candidate:
    """Where a card's border has the table's colour, only the deck's own pictures can say where the card ends."""
    if not HOPELESS < card.likeness < _POOR:
        return card
    widened = (reader.examine(image, card.outline.enlarged(factor)) for factor in _WITH_A_BORDER)
    wider = _likest(widened, card)
    return wider if _is_clearly_liker(wider, card) else card


def to_its_true_length(image: Image, card: Candidate, reader: DeckReader, card_px: float) -> Candidate:
    """An outline that is too long or too short for its width has the card at one end."""
    if card.likeness <= HOPELESS:
        return card
    outline = card.outline
    ends = [
        end
        for end in outline.ends(reader.deck.aspect(outline.shape))
        if abs(math.log(crop.sides(end.corners)[0] / card_px)) < _SAME_SIZE
    ]
    # A part of a card can be very like a face that has fewer symbols.
    longer = [reader.examine(image, end) for end in ends if end.area_px2 > _CUT_SHORT * outline.area_px2]
    if (whole := _likest(longer, card)).likeness > max(card.likeness, _FAIR):
        return whole
    if card.likeness >= FAMILIAR:
        return card
    # Fingers that lie along a card prolong its outline, and may have more symbols under them.
    shorter = [
        reader.examine(image, replace(end, clear=min(end.clear, _MOST_UNDER_FINGERS)))
        for end in ends
        if end.area_px2 * _PROLONGED < outline.area_px2
    ]
    end = _likest(shorter, card)
    return replace(end, belief=end.belief.or_more()) if _is_clearly_liker(end, card) else card


def _likest(others: Iterable[Candidate], card: Candidate) -> Candidate:
    return max(others, key=lambda each: each.likeness, default=card)


def _is_clearly_liker(other: Candidate, card: Candidate) -> bool:
    return other.likeness > max(card.likeness + _CLEARLY_LIKER, _FAIR)


def _resemblance(candidate: Candidate, supports: dict[float, float]) -> float:
    """Looking like one of the deck's cards is evidence of being a card, and of being the whole of one.

    Under glare, looking like none of them is no evidence.
    """
    support = np.interp(candidate.likeness, list(supports), list(supports.values()))
    return float(support) * (1 if candidate.glaring else 1 - candidate.belief.chance(None))


def draw_reading(image: Image, reading: Reading) -> Image:
    """Outlines and names. The winning cards are starred, and doubtful ones carry a question mark."""
    picture, winning, tags = image.copy(), {card.name for card in reading.judgement.proof}, []
    for outline, belief in zip(reading.outlines, reading.beliefs, strict=True):
        text, ink = belief.card or "other", _PLAIN if belief.card in FACE_NAMED else _IGNORED
        if belief.card in winning:
            winning.remove(text)
            text, ink = f"* {text}", _WINNING
        if not belief.sure:
            text, ink = "?" if belief.unreadable else f"{text}?", _DOUBTED
        width_px = crop.sides(outline.corners)[0]
        line_px = max(2, round(width_px / (16 if text.startswith("*") else 40)))
        cv2.polylines(picture, [np.rint(outline.polygon).astype(np.int32)], True, ink, line_px, cv2.LINE_AA)
        tags.append((text, (outline.centre[0], outline.polygon[:, 1].max()), max(10, int(width_px / 9)), ink))
    for tag in tags:
        caption(picture, *tag)
    caption(picture, reading.verdict.value, (0, 0), max(14, max(image.shape) // 45), _PLAIN)
    return picture
