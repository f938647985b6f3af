"""Where the cards are. YOLO proposes boxes; a small second model checks each and traces the card's true edge."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from rules import COUNTS
from rules.shapes import Shape
from vision.cards import crop
from vision.cards.detector import SIZES_PX, Detector
from vision.cards.network import DETECTOR, EMBEDDER, REFINER, fingerprint
from vision.cards.outline import Outline as Outline
from vision.cards.refiner import Refiner
from vision.types import Array, Image

# These long sides take the detector from a card 40 px wide in 1920 to one that fills the picture.
_STILL_SIDES_PX = (1024, 704, 480, 320, 224, 160, 96, 64)
_BEST_WIDTH_PX = 33  # the middle of the sizes that the detector knows
_MIN_PROPOSAL = 0.05  # low, since the refiner has the second word
_MIN_CHECK = 0.03  # a box that the refiner likes less is not worth a second pass
_SAME_THING, _SAME_OUTLINE = 0.7, 0.9  # the overlap of two sightings of one thing, and of two that agree on its edge
_SAME_CARD_SHARE = 0.72  # of the smaller outline; a card covered further than this cannot be told from a twin outline
_WHOLENESS = 1.0  # log-odds for each e-fold of area: a part of a card often looks like a card, two cards seldom do
_PROPOSAL_WEIGHT = 0.5  # the detector sees more of the table, and the refiner more of the detail
_PRIOR = -1.0  # log-odds: the networks were taught with more cards, against other things, than a room holds
_USUAL_SHARE = 0.08  # of a photo's long side. The smaller a thing is than this, the more keys and chips look like it.
_SMALLNESS = 2
_DARKNESS, _DARKEST, _PAPER_SHARE = 5, 2.5, 0.8
_LARGER = 0
_COVERED_DOUBT = 1
_EDGE_WEIGHT = 0.7
_LEAST_DOUBT, _USUAL_DOUBT = 0.02, 0.06
_OTHER_SHAPE = 2.0
_SIZE_SPREAD = 0.7  # in e-folds of area: a tilted camera makes the cards of one table differ this much

PLAIN_SCORE = 0.8
"""An outline that scores this is a card, whatever else is known."""

Support = Callable[[Outline], float]
"""Log-odds that an outline is a card, from evidence that the finder does not have. At most MOST_SUPPORT."""

MOST_SUPPORT = 4.5


@dataclass(frozen=True)
class _Sighting:
    outline: Outline  # with the refiner's score
    proposal: float  # the detector's
    scale: float


def model_fingerprint(detector: Path | None = None) -> str:
    return fingerprint(detector or DETECTOR, REFINER, EMBEDDER)


class CardFinder:
    def __init__(self, detector: Path | None = None) -> None:
        self._detector, self._refiner = Detector(detector), Refiner()

    def find(self, image: Image, card_px: float | None = None, support: Support = lambda _: 0) -> list[Outline]:
        """Every card in the picture. Knowing a card's width to within half makes it many times quicker."""
        hopeful = [each for each in self.candidates(image, card_px) if log_odds(each.score) > -MOST_SUPPORT]
        odds = {each: log_odds(each.score) + support(each) for each in hopeful}
        kept = distinct([each for each in hopeful if odds[each] >= 0], odds.__getitem__)
        return [replace(each, score=_chance(odds[each])) for each in kept]

    def candidates(self, image: Image, card_px: float | None = None) -> list[Outline]:
        """Whatever may be a card, however faint, with rival outlines of one card all kept."""
        longest_px = max(image.shape[:2])
        scales = [_BEST_WIDTH_PX / card_px] if card_px else sorted({min(1, s / longest_px) for s in _STILL_SIDES_PX})
        sightings = [sighting for scale in scales for sighting in self._sightings(image, scale)]
        outlines = [each for group in _grouped(sightings, _SAME_THING) for each in _agreed(group, scales)]
        usual_px, white = card_px or _USUAL_SHARE * longest_px, _brightest(image[::8, ::8], 0.99)
        outlines = [_weighed(each, _prior(each, usual_px) + _paper(each, image, white)) for each in outlines]
        return _of_one_deck([each for each in outlines if not _is_a_table(each, outlines, image)])

    def refine(self, image: Image, places: Sequence[Array], shape: Shape | None = None) -> list[Outline]:
        """An outline for each place, in order, without YOLO. Its score is low where the card has gone."""
        return self._refiner.refine(image, places, shape)

    def _sightings(self, image: Image, scale: float) -> list[_Sighting]:
        """Refined twice, since a box that starts nearly right ends more exact."""
        boxes = self._detector.boxes(image, scale, _MIN_PROPOSAL)
        rough = self.refine(image, [corners for corners, _ in boxes])
        likely = [(each, score) for each, (_, score) in zip(rough, boxes, strict=True) if each.score > _MIN_CHECK]
        exact = self.refine(image, [outline.corners for outline, _ in likely])
        return [_Sighting(outline, score, scale) for outline, (_, score) in zip(exact, likely, strict=True)]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.9995)
    return math.log(chance / (1 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def _weighed(outline: Outline, evidence: float) -> Outline:
    return replace(outline, score=_chance(log_odds(outline.score) + evidence)) if evidence else outline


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
    return [replace(each[0].outline, score=_chance(odds + math.log(len(each) / most) / 2)) for each in versions]


def _prior(outline: Outline, usual_px: float) -> float:
    return _PRIOR + _SMALLNESS * min(0, math.log(outline.size_px / usual_px + 1e-9)) + _cut_edge(outline)


def _cut_edge(outline: Outline) -> float:
    """A card is cut by a machine, so all of its edge that is in view is beyond doubt. A nut's or a letter's is not."""
    doubted = max(0.0, 1 - outline.traced - _COVERED_DOUBT * (1 - outline.clear))
    return -_EDGE_WEIGHT * math.log((doubted + _LEAST_DOUBT) / _USUAL_DOUBT)


def _paper(outline: Outline, image: Image, white: float) -> float:
    """Most cards leave some of their paper bare, or have a bright ink. Keys, chips and nuts are dark all over."""
    inner = outline.centre + (outline.corners - outline.centre) * (0.9 if outline.shape is Shape.RECTANGLE else 0.7)
    brightest = _brightest(crop.straighten(image, inner, (24, 24)), 0.9)
    return max(-_DARKEST, _DARKNESS * min(0, math.log(brightest / white / _PAPER_SHARE)))


def _brightest(image: Image, share: float) -> float:
    return float(np.quantile(image.max(2), share)) + 1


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


def _of_one_deck(outlines: list[Outline]) -> list[Outline]:
    """A deck's cards have one size and shape, so a mat or a chip is doubted by how unlike the surest outlines it is."""
    if not outlines:
        return []
    evidence = np.array([log_odds(outline.score) for outline in outlines])
    sizes = np.log([outline.area_px2 + 1 for outline in outlines])
    surest = evidence > evidence.max() - 0.7
    oblong = np.array([outline.shape is Shape.RECTANGLE for outline in outlines])
    usual = np.median(sizes[surest])
    misfits = (np.abs(sizes - usual) - _SIZE_SPREAD).clip(0, None)
    misfits += _OTHER_SHAPE * ~np.isin(oblong, oblong[surest])
    misfits *= np.where(sizes > usual, _LARGER, 1)
    return [_weighed(outline, -float(misfit)) for outline, misfit in zip(outlines, misfits, strict=True)]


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
