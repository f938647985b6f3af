"""Where the cards are. YOLO proposes boxes; a small second model checks each and traces the card's true edge."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from rules import COUNTS
from rules.shapes import Shape
from vision.cards import crop
from vision.cards.detector import SIZES_PX, Detector
from vision.cards.outline import Outline as Outline
from vision.cards.priors import by_their_company, by_their_looks, chance_of, log_odds
from vision.cards.refiner import Refiner
from vision.network import COVER, DETECTOR, EMBEDDER, REFINER, fingerprint
from vision.types import Array, Image

# These long sides take the detector from a card 40 px wide in 1920 to one that fills the picture.
_STILL_SIDES_PX = (1024, 704, 480, 320, 224, 160, 96, 64)
_BEST_WIDTH_PX = 33  # the middle of the sizes that the detector knows
_MIN_PROPOSAL = 0.05  # low, since the refiner has the second word
_MIN_CHECK = 0.03  # a box that the refiner likes less is not worth a second pass
_SURE_PROPOSAL = 0.8  # unless the detector is this sure: the refiner doubts dark or busy cards that the deck may know
_SAME_THING, _SAME_OUTLINE = 0.7, 0.9  # the overlap of two sightings of one thing, and of two that agree on its edge
_SAME_CARD_SHARE = 0.72  # of the smaller outline; a card covered further than this cannot be told from a twin outline
_ON = 0.05  # of a box. Its neighbour's place takes less.
_WHOLENESS = 1.0  # log-odds for each e-fold of area: a part of a card often looks like a card, two cards seldom do
_PROPOSAL_WEIGHT = 0.6  # the detector sees more of the table, and the refiner more of the detail

PLAIN_SCORE = 0.8
"""An outline that scores this is a card, whatever else is known."""

Support = Callable[[Outline], float]
"""Log-odds that an outline is a card, from evidence that the finder does not have."""

OWNERS_WORD = 2.5
"""The support for any outline in a photo that its owner says is of cards."""


@dataclass(frozen=True)
class _Sighting:
    outline: Outline  # with the refiner's score
    proposal: float  # the detector's
    scale: float


def model_fingerprint(detector: Path | None = None) -> str:
    return fingerprint(detector or DETECTOR, REFINER, EMBEDDER, COVER)


class CardFinder:
    def __init__(self, detector: Path | None = None) -> None:
        self._detector, self._refiner = Detector(detector), Refiner()

    def find(self, image: Image, card_px: float | None = None, support: Support = lambda _: 0) -> list[Outline]:
        """Every card in the picture. Knowing a card's width to within half makes it many times quicker."""
        odds = {each: log_odds(each.score) + support(each) for each in self.candidates(image, card_px)}
        return [replace(each, score=chance_of(odds[each])) for each in likely(odds)]

    def candidates(self, image: Image, card_px: float | None = None, on: Array | None = None) -> list[Outline]:
        """Whatever may be a card, however faint, with rival outlines of one card all kept.

        Given a convex polygon, it spends nothing on the things that do not lie `on` that.
        """
        longest_px = max(image.shape[:2])
        scales = [_BEST_WIDTH_PX / card_px] if card_px else sorted({min(1, s / longest_px) for s in _STILL_SIDES_PX})
        sightings = [sighting for scale in scales for sighting in self._sightings(image, scale, on)]
        outlines = [each for group in _grouped(sightings, _SAME_THING) for each in _agreed(group, scales)]
        outlines = by_their_looks(outlines, image, card_px)
        return by_their_company([each for each in outlines if not _is_a_table(each, outlines, image)])

    def refine(self, image: Image, places: Sequence[Array], shape: Shape | None = None) -> list[Outline]:
        """An outline for each place, in order, without YOLO. Its score is low where the card has gone."""
        return self._refiner.refine(image, places, shape)

    def _sightings(self, image: Image, scale: float, on: Array | None) -> list[_Sighting]:
        """Refined twice, since a box that starts nearly right ends more exact."""
        boxes = self._detector.boxes(image, scale, _MIN_PROPOSAL)
        if on is not None:
            boxes = [(box, score) for box, score in boxes if crop.shared_area(box, on) > _ON * cv2.contourArea(box)]
        rough = self.refine(image, [corners for corners, _ in boxes])
        scored = zip(rough, (score for _, score in boxes), strict=True)
        kept = [(each, score) for each, score in scored if each.score > _MIN_CHECK or score > _SURE_PROPOSAL]
        exact = self.refine(image, [outline.corners for outline, _ in kept])
        return [_Sighting(outline, score, scale) for outline, (_, score) in zip(exact, kept, strict=True)]


def _grouped(sightings: list[_Sighting], least_overlap: float) -> list[list[_Sighting]]:
    """The sightings of each thing, its best first."""
    groups: list[list[_Sighting]] = []
    for sighting in sorted(sightings, key=lambda each: -log_odds(each.proposal) - log_odds(each.outline.score)):
        same = (g for g in groups if _overlap(g[0].outline, sighting.outline) > least_overlap)
        if group := next(same, None):
            group.append(sighting)
        else:
            groups.append([sighting])
    return groups


def _agreed(group: list[_Sighting], scales: Sequence[float]) -> list[Outline]:
    """Both models' word, as a mean of log-odds. A card shows at every scale that suits it; junk seldom does.

    Where the sightings differ about its edge, each version is kept, and the rarer ones count less.
    """
    best, (least_px, most_px) = group[0], SIZES_PX
    suited = [scale for scale in scales if least_px <= best.outline.size_px * scale <= most_px] or [best.scale]
    proposals = [
        max((each.proposal for each in group if each.scale == scale), default=_MIN_PROPOSAL) for scale in suited
    ]
    checks = [each.outline.score for each in group]
    proposed, checked = (float(np.mean([log_odds(chance) for chance in chances])) for chances in (proposals, checks))
    odds, versions = _PROPOSAL_WEIGHT * proposed + (1 - _PROPOSAL_WEIGHT) * checked, _grouped(group, _SAME_OUTLINE)
    most = max(map(len, versions))
    return [replace(each[0].outline, score=chance_of(odds + math.log(len(each) / most) / 2)) for each in versions]


def _is_a_table(outline: Outline, others: list[Outline], image: Image) -> bool:
    """A mat with cards on it looks like a card with symbols, and so does the picture itself with a card in it."""
    held = [
        other
        for other in others
        if other.score > PLAIN_SCORE and other.area_px2 < min(outline.area_px2 / 2, _shared(outline, other) / 0.9)
    ]
    edgeless = outline.area_px2 > 0.9 * image.shape[0] * image.shape[1]
    outshone = any(other.score > outline.score and other.area_px2 < outline.area_px2 / 4 for other in held)
    return outshone or len(distinct(held)) > (0 if edgeless else max(COUNTS))


def likely(odds: dict[Outline, float]) -> list[Outline]:
    """The outlines that are cards, by these log-odds."""
    return distinct([each for each in odds if odds[each] >= 0], odds.__getitem__)


def distinct(outlines: list[Outline], odds: Support = lambda outline: log_odds(outline.score)) -> list[Outline]:
    """Of outlines that lie within each other, the likelier and the more whole."""
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda o: -odds(o) - _WHOLENESS * math.log(o.area_px2 + 1)):
        if all(_shared(outline, other) <= _SAME_CARD_SHARE * min(outline.area_px2, other.area_px2) for other in kept):
            kept.append(outline)
    return kept


def _shared(first: Outline, second: Outline) -> float:
    apart = math.dist(first.centre, second.centre) > first.size_px + second.size_px
    return 0 if apart else crop.shared_area(first.polygon, second.polygon)


def _overlap(first: Outline, second: Outline) -> float:
    shared = _shared(first, second)
    return shared / max(first.area_px2 + second.area_px2 - shared, 1e-6)
