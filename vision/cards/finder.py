"""Where the cards are. YOLO proposes boxes; a small second model checks each and moves it onto the true corners."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.cards import crop
from vision.cards.detector import Detector
from vision.cards.network import DETECTOR, EMBEDDER, REFINER, fingerprint, shipped
from vision.types import Array, Image

# The detector knows cards 14 to 100 px wide. These long sides take it from 40 px in 1920 to a card that fills all.
_STILL_SIDES_PX = (768, 384, 160)
_MIN_PROPOSAL = 0.1  # low, since the refiner has the second word
_MIN_SCORE = 0.5
_MIN_SIDE_PX = 8
_SAME_CARD_SHARE = 0.72  # of the smaller outline; a card covered further than this cannot be told from a twin outline


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Array  # 4 × 2 pixels, clockwise from a short side
    score: float  # the chance that this is a card
    clear: float  # the share of the card that is in view


def model_fingerprint(detector: Path | None = None) -> str:
    return fingerprint(detector or DETECTOR, REFINER, EMBEDDER)


class CardFinder:
    def __init__(self, detector: Path | None = None) -> None:
        self._detector = Detector(detector)
        self._refiner = shipped(REFINER)

    def find(self, image: Image) -> list[Outline]:
        """Every card in a picture of which nothing is known, whatever its size."""
        scales = [side_px / max(image.shape[:2]) for side_px in _STILL_SIDES_PX]
        return _distinct([outline for scale in scales for outline in self.find_at(image, scale)])

    def find_at(self, image: Image, scale: float) -> list[Outline]:
        """One pass over the picture resized by `scale`, which should make cards 20 to 50 px wide."""
        boxes = self._detector.boxes(image, scale, _MIN_PROPOSAL)
        rough = self._nudged(image, [corners for corners, _ in boxes])
        likely = [(outline, score) for outline, (_, score) in zip(rough, boxes, strict=True) if outline.score > 0.05]
        exact = self._nudged(image, [outline.corners for outline, _ in likely])
        found = [
            Outline(outline.corners, _agreed(score, outline.score), outline.clear)
            for outline, (_, score) in zip(exact, likely, strict=True)
        ]
        return _distinct([outline for outline in found if outline.score >= _MIN_SCORE])

    def refine(self, image: Image, places: Sequence[Array]) -> list[Outline]:
        """An outline for each place, in order, without YOLO. Its score is low where the card has gone."""
        return self._nudged(image, places)

    def _nudged(self, image: Image, places: Sequence[Array]) -> list[Outline]:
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


def _agreed(proposal: float, check: float) -> float:
    """Two models' chances as one: the mean of their log-odds."""
    yes, no = np.sqrt(proposal * check), np.sqrt((1 - proposal) * (1 - check))
    return float(yes / max(yes + no, 1e-9))


def _distinct(outlines: list[Outline]) -> list[Outline]:
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: -outline.score):
        if not any(_same_card(outline.corners, other.corners) for other in kept):
            kept.append(outline)
    return kept


def _same_card(first: Array, second: Array) -> bool:
    return crop.shared_area(first, second) > _SAME_CARD_SHARE * min(cv2.contourArea(first), cv2.contourArea(second))
