"""A card of which only a part was outlined, because the rest is beyond the picture's edge or under something.

Two of three symbols look just like a face that has two. But all cards have one size, so the table's plane tells how
much is missing. The card is read once for each side on which that may be. Evidence is in log-odds.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.belief import Belief
from vision.cards.finder import PLAIN_SCORE, distinct
from vision.cards.head import softmax
from vision.cards.legibility import is_crisp
from vision.cards.outline import UNIT_SQUARE, Outline, stretch_of
from vision.cards.reader import HOPELESS, Candidate, DeckReader
from vision.perspective import CardShape, carried, fit_perspective
from vision.types import Array, Image

_SHORT = 0.88  # a whole card's side is seldom under this share of what the plane expects
_ENOUGH_TO_EVEN = 3  # cards, so that one poor outline is outvoted
_SIZE_ERROR = 0.07  # in e-folds
_MOST_MISFIT = 4.0  # a plane from few cards can be far off, and so no size is ruled out
_ONE_MORE_SYMBOL = 1.35  # times as long
_BESIDE = 0.06  # of a card: what lies this far beyond its side may hide more of it
# For a card's going on beyond the picture, under another card, and anywhere else, where it takes a hand or a shadow.
_AT_THE_EDGE, _UNDER_A_CARD, _ELSEWHERE = 0.0, -1.0, -3.0
_ENDS_AT_THE_EDGE = -2.0  # for a short outline's being whole, though it ends just where the picture does
_NEGLIGIBLE = -4.5
_LIKENESS_STEP = 0.04  # this much more likeness counts as 1
_IN_VIEW = 0.92  # the refiner seldom takes less of a whole card to be in view
MOST_WHEN_CUT = 0.8  # the share of a card that is taken to be in view where the picture cuts it off
_TELLS_KIND = 0.56  # with less of a card in view, a lone symbol in its middle is cut through
_LEAST_SHARE = 0.4  # of a side. A smaller part says nothing of the rest.

_Box = tuple[float, float, float, float]
"""Left, top, right and bottom, where the outline goes from 0 to 1."""
_AS_OUTLINED: _Box = (0, 0, 1, 1)


@dataclass(frozen=True, eq=False)
class TableView:
    """`to_table` takes the pixels of `image` to card widths. The camera saw only what is in the polygon `seen`."""

    image: Image
    to_table: Array
    seen: Array


def _reaches_edge(outline: Outline, seen: Array) -> bool:
    """Whether the polygon that was `seen` ends at one or two of its sides. A scan is cut to its card all round."""
    return 0 < sum(_outside(seen, point) for point in _beside(outline)) <= 2


def is_cut_off(outline: Outline, seen: Array) -> bool:
    """Whether the card also seems to go on there."""
    return outline.clear < _IN_VIEW and _reaches_edge(outline, seen)


def completed(image: Image, cards: Sequence[Candidate], reader: DeckReader) -> list[Candidate]:
    """The cards of a picture whose plane is not known. Two halves of one card become one."""
    if not any(card.belief.card for card in cards):
        return list(cards)
    view, wholes = _view_of(image, cards, reader), {}
    for card in cards:
        covers = [other.outline for other in cards if other is not card and other.belief.card]
        whole = _allowing_for_a_poor_view(made_whole(card, view, reader, covers), view, reader)
        wholes[whole.outline] = whole
    kept = distinct(list(wholes))
    return [whole for outline, whole in wholes.items() if outline in kept]


def _view_of(image: Image, cards: Sequence[Candidate], reader: DeckReader) -> TableView:
    """With the plane that the deck's cards give, and only the whole ones if there are any."""
    ours, seen = [card.outline for card in cards if card.belief.card], crop.frame(*image.shape[1::-1])
    uncut = [each for each in ours if not _reaches_edge(each, seen)] or ours
    shapes = [CardShape(each.corners, reader.deck.aspect(each.shape)) for each in uncut]
    to_table, _ = fit_perspective(shapes, None, image.shape[:2])
    return TableView(image, _evened(to_table, shapes) if len(shapes) >= _ENOUGH_TO_EVEN else to_table, seen)


def _evened(to_table: Array, shapes: Sequence[CardShape]) -> Array:
    """Stretched until most cards have their true size. A photo that was cropped or zoomed fits no usual lens."""
    stretches = [stretch_of(crop.upright(carried(each.corners, to_table))) * (2, 2 / each.aspect) for each in shapes]
    squares, ways = np.linalg.eigh(np.median([each @ each.T for each in stretches], axis=0))
    return np.vstack([ways / np.sqrt(np.abs(squares)) @ ways.T @ to_table[:2], to_table[2]])


def made_whole(card: Candidate, view: TableView, reader: DeckReader, covers: Sequence[Outline] = ()) -> Candidate:
    """With its likeliest outline, and the readings of all that it may have. Other cards may be its `covers`."""
    outline = card.outline
    if card.likeness <= HOPELESS and not _reaches_edge(outline, view.seen):
        return card
    if is_cut_off(outline, view.seen):
        # Where paper and table are alike, an outline of the right size may have slid inwards along the card.
        outline = replace(outline, clear=min(outline.clear, MOST_WHEN_CUT))
        card = replace(card, outline=outline, belief=card.belief.or_more())
    priors = _boxes(outline, covers, view, reader.deck.aspect(outline.shape))
    read = [card if box == _AS_OUTLINED else reader.examine(view.image, _stretched(outline, box)) for box in priors]
    weights = softmax(np.array([each.likeness for each in read]) / _LIKENESS_STEP + list(priors.values()))
    whole, belief = read[weights.argmax()], Belief(weights @ [each.belief.chances for each in read])
    in_picture = crop.shared_area(whole.outline.polygon, view.seen) / whole.outline.area_px2
    tells_kind = min(in_picture, whole.outline.clear) > _TELLS_KIND
    return replace(whole, belief=belief if tells_kind else belief.only_its_colour())


def _allowing_for_a_poor_view(card: Candidate, view: TableView, reader: DeckReader) -> Candidate:
    """What has a card's size is surely none of the deck's only if all of it is seen well."""
    outline, belief = card.outline, card.belief
    if None not in belief.plausible:
        return card
    sides = sorted(crop.sides(carried(outline.corners, view.to_table)))
    misfit = np.abs(np.log(np.divide(sides, (1, reader.deck.aspect(outline.shape))))).max()
    straight = crop.straighten(view.image, outline.corners, (crop.INPUT_PX,) * 2)
    # What spoils a card's print spoils its outline too. But a faint outline is likelier to be the cloth's pattern.
    card_like = misfit < 3 * _SIZE_ERROR and outline.score > PLAIN_SCORE
    if card_like and (card.glaring or (belief.card is None and not is_crisp(straight))):
        return replace(card, belief=belief.or_any_face())
    if misfit < 2 * _SIZE_ERROR and belief.card is None and outline.clear < _IN_VIEW and card.likeness > HOPELESS:
        return replace(card, belief=belief.or_a_face())
    return card


def _boxes(outline: Outline, covers: Sequence[Outline], view: TableView, aspect: float) -> dict[_Box, float]:
    """Where the whole card may lie, either way up, and how likely that is before it is read."""
    cut = _reaches_edge(outline, view.seen)
    beyond = [
        _AT_THE_EDGE if cut and _outside(view.seen, point) else _under(point, covers) for point in _beside(outline)
    ]
    width, height = crop.sides(carried(outline.corners, view.to_table))
    priors: dict[_Box, float] = {}
    for across, down in ((width, height / aspect), (width / aspect, height)):
        for (left, right, odds), (top, bottom, more) in itertools.product(
            _spans(across, *beyond[:2]), _spans(down, *beyond[2:])
        ):
            priors[left, top, right, bottom] = max(odds + more, priors.get((left, top, right, bottom), -math.inf))
    least = max(priors.values()) + _NEGLIGIBLE
    return {box: odds for box, odds in priors.items() if odds > least or box == _AS_OUTLINED}


def _spans(share: float, before: float, after: float) -> list[tuple[float, float, float]]:
    """Where the card may start and end one way, and the odds, if the outline has this share of its size that way."""
    short, times = share < _SHORT, 1 / share if share < _SHORT else _ONE_MORE_SYMBOL
    spans = [(0.0, 1.0, _fit(share) + _ENDS_AT_THE_EDGE * (short and _AT_THE_EDGE in (before, after)))]
    for start, end, odds in ((1 - times, 1.0, before), (0.0, times, after)):
        if share > _LEAST_SHARE and (short or odds == _AT_THE_EDGE):
            spans.append((start, end, _fit(share * times) + odds))
    return spans


def _fit(share: float) -> float:
    return -min(_MOST_MISFIT, (math.log(share) / _SIZE_ERROR) ** 2 / 2)


def _under(point: Array, covers: Sequence[Outline]) -> float:
    return _ELSEWHERE if all(_outside(cover.polygon, point) for cover in covers) else _UNDER_A_CARD


def _stretched(outline: Outline, box: _Box) -> Outline:
    left, top, right, bottom = box
    size, (a, b, c, d) = (right - left, bottom - top), outline.corners
    corners = [(a + (b - a) * x) * (1 - y) + (d + (c - d) * x) * y for x, y in UNIT_SQUARE * size + (left, top)]
    return replace(outline, corners=crop.upright(np.array(corners)), clear=min(outline.clear, 1 / math.prod(size)))


def _beside(outline: Outline) -> Array:
    """A point just beyond each side: left, right, top and bottom."""
    return np.asarray(outline.enlarged(1 + 2 * _BESIDE).corners[[[0, 3], [1, 2], [0, 1], [2, 3]]].mean(1))


def _outside(polygon: Array, point: Array) -> bool:
    return cv2.pointPolygonTest(polygon, point.tolist(), False) < 0
