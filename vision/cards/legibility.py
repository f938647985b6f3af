"""What the light and the lens have left of a card's print. Each card comes straightened, as the embedder takes it."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import cv2
import numpy as np

from vision.types import Array, Image

_WHITE = 248  # compression leaves a burnt patch a little under 255
_MARGIN = 0.15  # of a side: the table shows in an octagon's corners, and beside a poor outline
_INK_SHARE = 0.02  # of what is left: one thin symbol
_GLARING = 0.1  # so much of it can be a whole symbol
_VEILED = 170  # grey levels of the darkest ink: no print is so light, unless a sheen lies on it
_PALE, _PALE_TEMPERATURE = (180, 215), 3.0  # between these, its hue is lost
_CRISP = 30  # grey levels a pixel: nearly every card in a fair photo has such an edge in every direction


@dataclass(frozen=True)
class Exposure:
    """The share of a card's middle that is `burnt` white, and the darkest colour of its `ink` as a grey level."""

    burnt: float
    ink: float

    @classmethod
    def of(cls, card: Image) -> Self:
        middle = _middle(card)
        darkest = np.sort(reduce(np.minimum, cv2.split(middle)), axis=None)
        burnt = np.count_nonzero(cv2.cvtColor(middle, cv2.COLOR_BGR2GRAY) >= _WHITE)
        return cls(float(burnt / darkest.size), float(darkest[int(_INK_SHARE * darkest.size)]))

    @property
    def glaring(self) -> bool:
        """Whether print may be missing. Burnt paper alone does no harm, so this matters only for a poor likeness."""
        return self.burnt > _GLARING or self.ink > _VEILED

    @property
    def temperature(self) -> float:
        """How much a reading is to be softened. Pale purple looks just like pale red, and not like a poor view."""
        return float(np.interp(self.ink, _PALE, (1, _PALE_TEMPERATURE)))


def is_crisp(card: Image) -> bool:
    """A shaken camera wipes out the edges that run one way. Shade or a soft lens weakens them all."""
    middle = _middle(card).astype(np.float32)
    steps = (np.diff(middle, axis=0), np.diff(middle, axis=1), *map(_slanting_steps, (middle, middle[::-1])))
    return all(np.quantile(np.abs(step).max(2), 1 - _INK_SHARE) >= _CRISP for step in steps)


def _slanting_steps(picture: Array) -> Array:
    return np.asarray((picture[1:, 1:] - picture[:-1, :-1]) / 2**0.5)


def _middle(card: Image) -> Image:
    margin_px = round(_MARGIN * len(card))
    return card[margin_px:-margin_px, margin_px:-margin_px]
