"""The card in a picture of one card, which is either a snapshot with the table round it or already cut to the card."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.shapes import Shape
from vision.cards import crop
from vision.cards.finder import OWNERS_WORD, CardFinder
from vision.cards.outline import Outline
from vision.cards.priors import log_odds
from vision.types import Image

_WHOLE = 0.8  # the least share in view of a card worth learning from
_TABLE_AROUND = 0.8  # a rectangle that covers less of its picture than this has table around it
_OBLONG = (1.36, 1.74)  # the length over the width of oblong cards, from poker to tarot
_CAMERA_FRAMES = np.array([4 / 3, 16 / 9, 20 / 9])
_CROP_SIDE_PX = 480  # no camera takes a smaller picture
_LAB_WEIGHTS = np.array([50 / 255, 1, 1], np.float32)  # lightness counts half, since a lamp changes it
_NEW_COLOUR = 6  # in Lab: grain and noise stay under 3, and the palest ink is over 9


@dataclass(frozen=True)
class CardPhoto:
    size_px: tuple[int, ...]
    card: Image | None  # cut out; None if the picture shows no card
    on_a_table: bool = False


def read_snapshot(image: Image, finder: CardFinder) -> CardPhoto:
    size_px = image.shape[1::-1]
    if image.shape[2] == 4 and 0 < cv2.countNonZero(opaque := image[..., 3] // 128) < opaque.size:
        left, top, width, height = cv2.boundingRect(opaque)
        return CardPhoto(size_px, crop.as_example(image[top : top + height, left : left + width]))
    image = np.ascontiguousarray(image[..., :3])
    small_crop = _is_oblong(size_px) and max(size_px) <= _CROP_SIDE_PX
    found = [] if small_crop else _whole_cards(image, finder)
    if found and _lies_on_a_table(card := max(found, key=lambda outline: outline.area_px2), size_px):
        return CardPhoto(size_px, crop.cut_out(image, card.corners, card.shape), on_a_table=True)
    from_a_camera = max(size_px) > _CROP_SIDE_PX and np.isclose(_CAMERA_FRAMES, _aspect(size_px), 0.005).any()
    return CardPhoto(size_px, None if from_a_camera or not _is_printed(image) else crop.as_example(image))


def _whole_cards(image: Image, finder: CardFinder) -> list[Outline]:
    """A faint outline will do only where there is no better one."""
    found = [each for each in finder.find(image, support=lambda _: OWNERS_WORD) if each.clear > _WHOLE]
    return [each for each in found if log_odds(each.score) > OWNERS_WORD] or found


def _aspect(size_px: tuple[int, ...]) -> float:
    return max(size_px) / min(size_px)


def _is_oblong(size_px: tuple[int, ...]) -> bool:
    return _OBLONG[0] < _aspect(size_px) < _OBLONG[1]


def _lies_on_a_table(card: Outline, size_px: tuple[int, ...]) -> bool:
    """A panel or a medallion on a scanned card looks like a card too, but it is dead straight and centred."""
    width, height = size_px
    centred = np.abs(card.centre / size_px - 0.5)[int(width > height)] < 0.02
    if card.shape is not Shape.RECTANGLE:
        return not (_is_oblong(size_px) and centred)
    edges = np.abs(card.corners - np.roll(card.corners, 1, 0))
    straight = (edges.min(1) / edges.max(1)).mean() < 0.03
    return card.area_px2 < _TABLE_AROUND * width * height and not (straight and centred)


def _is_printed(image: Image) -> bool:
    """A table is much the same all over, whereas a card's middle or its rim has a colour that the other lacks."""
    small = cv2.cvtColor(cv2.resize(image, (48, 48), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2Lab)
    colours, inner = small * _LAB_WEIGHTS, np.zeros((48, 48), bool)
    inner[3:-3, 3:-3] = True
    differences = np.linalg.norm(colours[inner][:, None] - colours[~inner], axis=2)
    return bool(max(np.quantile(differences.min(1), 0.99), np.quantile(differences.min(0), 0.9)) > _NEW_COLOUR)
