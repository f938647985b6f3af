"""Where the cards are. YOLO proposes boxes; a small second model checks each and moves it onto the true corners."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.detector import Detector
from vision.cards.network import DETECTOR, EMBEDDER, REFINER, fingerprint, shipped
from vision.cards.outline import Outline as Outline
from vision.types import Array, Image

# These long sides take the detector from a card 40 px wide in 1920 to one that fills the picture.
_STILL_SIDES_PX = (768, 512, 352, 224, 128)
_KNOWN_WIDTHS_PX = (16, 100)  # the cards that it was trained on
_MIN_PROPOSAL = 0.05  # low, since the refiner has the second word
_MIN_SCORE = 0.5
_MIN_SIDE_PX = 8
_SAME_OUTLINE = 0.75  # the overlap of two sightings of one thing
_SAME_CARD_SHARE = 0.72  # of the smaller outline; a card covered further than this cannot be told from a twin outline
_WHOLENESS = 1.0  # log-odds for each e-fold of area: a part of a card often looks like a card, two cards seldom do
_PROPOSAL_WEIGHT = 2 / 3  # the detector sees more of the table than the refiner does
_SIZE_SPREAD = 0.7  # in e-folds of area: a tilted camera makes the cards of one table differ this much


@dataclass(frozen=True)
class _Sighting:
    outline: Outline  # with the refiner's score
    proposal: float  # the detector's
    scale: float


def model_fingerprint(detector: Path | None = None) -> str:
    return fingerprint(detector or DETECTOR, REFINER, EMBEDDER)


class CardFinder:
    def __init__(self, detector: Path | None = None) -> None:
        self._detector = Detector(detector)
        self._refiner = shipped(REFINER)

    def find(self, image: Image) -> list[Outline]:
        """Every card in a picture of which nothing is known, whatever its size."""
        return distinct([outline for outline in self.candidates(image) if outline.score >= _MIN_SCORE])

    def find_at(self, image: Image, scale: float) -> list[Outline]:
        """One pass over the picture resized by `scale`, which should make the cards 20 to 50 px wide."""
        return distinct([outline for outline in self.candidates(image, scale) if outline.score >= _MIN_SCORE])

    def candidates(self, image: Image, scale: float | None = None) -> list[Outline]:
        """Whatever may be a card, however faint, with rival outlines of one card all kept."""
        scales = [scale] if scale else [side_px / max(image.shape[:2]) for side_px in _STILL_SIDES_PX]
        sightings = [sighting for each in scales for sighting in self._sightings(image, each)]
        return _of_one_size([_agreed(group, scales) for group in _grouped(sightings)])

    def refine(self, image: Image, places: Sequence[Array]) -> list[Outline]:
        """An outline for each place, in order, without YOLO. Its score is low where the card has gone."""
        if not len(places):
            return []
        places = [crop.upright(corners) for corners in places]
        answers = self._refiner(np.stack([crop.surround(image, corners) for corners in places]))
        inner = crop.frame(crop.SURROUND_PX, crop.SURROUND_PX, crop.SURROUND_MARGIN_PX)
        outlines = []
        for corners, answer in zip(places, answers, strict=True):
            moved = inner + answer[:8].reshape(1, 4, 2)
            exact = cv2.perspectiveTransform(moved, cv2.getPerspectiveTransform(inner, corners))[0]
            if cv2.isContourConvex(exact) and min(crop.sides(exact)) >= _MIN_SIDE_PX:
                outlines.append(Outline(crop.upright(exact), float(answer[8]), float(answer[9])))
            else:
                outlines.append(Outline(corners, 0, 0))
        return outlines

    def _sightings(self, image: Image, scale: float) -> list[_Sighting]:
        """Refined twice, since a box that starts nearly right ends more exact."""
        boxes = self._detector.boxes(image, scale, _MIN_PROPOSAL)
        rough = self.refine(image, [corners for corners, _ in boxes])
        likely = [
            (outline, score) for outline, (_, score) in zip(rough, boxes, strict=True) if outline.score > _MIN_PROPOSAL
        ]
        exact = self.refine(image, [outline.corners for outline, _ in likely])
        return [_Sighting(outline, score, scale) for outline, (_, score) in zip(exact, likely, strict=True)]


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.9995)
    return float(np.log(chance / (1 - chance)))


def _chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


def _grouped(sightings: list[_Sighting]) -> list[list[_Sighting]]:
    """The sightings of each thing, its best first."""
    groups: list[list[_Sighting]] = []
    for sighting in sorted(sightings, key=lambda each: -_log_odds(each.proposal) - _log_odds(each.outline.score)):
        same = (g for g in groups if crop.overlap(g[0].outline.corners, sighting.outline.corners) > _SAME_OUTLINE)
        if group := next(same, None):
            group.append(sighting)
        else:
            groups.append([sighting])
    return groups


def _agreed(group: list[_Sighting], scales: Sequence[float]) -> Outline:
    """Both models' word, as a mean of log-odds. A card shows at every scale that suits it; junk seldom does."""
    best, (narrowest_px, widest_px) = group[0], _KNOWN_WIDTHS_PX
    width_px = crop.sides(best.outline.corners)[0]
    suited = [scale for scale in scales if narrowest_px <= width_px * scale <= widest_px] or [best.scale]
    proposals = [
        max((each.proposal for each in group if each.scale == scale), default=_MIN_PROPOSAL) for scale in suited
    ]
    checks = [each.outline.score for each in group]
    proposed, checked = (float(np.mean([_log_odds(chance) for chance in chances])) for chances in (proposals, checks))
    return replace(best.outline, score=_chance(_PROPOSAL_WEIGHT * proposed + (1 - _PROPOSAL_WEIGHT) * checked))


def _of_one_size(outlines: list[Outline]) -> list[Outline]:
    """A deck's cards are all one size, so a mat or a chip is doubted by how far it is from the surest outlines."""
    if not outlines:
        return []
    evidence = np.array([_log_odds(outline.score) for outline in outlines])
    sizes = np.log([cv2.contourArea(outline.corners) + 1 for outline in outlines])
    usual = np.median(sizes[evidence > evidence.max() - 0.7])
    evidence -= (np.abs(sizes - usual) - _SIZE_SPREAD).clip(0, None)
    return [replace(outline, score=_chance(odds)) for outline, odds in zip(outlines, evidence, strict=True)]


def distinct(outlines: list[Outline], support: Callable[[Outline], float] = lambda _: 0) -> list[Outline]:
    """Of outlines that lie within each other, the likelier and the more whole. `support` adds log-odds."""

    def merit(outline: Outline) -> float:
        return (
            _log_odds(outline.score)
            + support(outline)
            + _WHOLENESS * float(np.log(cv2.contourArea(outline.corners) + 1))
        )

    kept: list[Outline] = []
    for outline in sorted(outlines, key=merit, reverse=True):
        if not any(_same_card(outline.corners, other.corners) for other in kept):
            kept.append(outline)
    return kept


def _same_card(first: Array, second: Array) -> bool:
    return crop.shared_area(first, second) > _SAME_CARD_SHARE * min(cv2.contourArea(first), cv2.contourArea(second))
