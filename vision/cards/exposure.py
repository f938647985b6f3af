"""What too much light has taken from a card, by glare or because the camera exposes for a dark table."""

from dataclasses import dataclass
from functools import reduce
from typing import Self

import cv2
import numpy as np

from vision.types import Image

_WHITE = 248  # compression leaves a burnt patch a little under 255
_MARGIN = 0.15  # of a side: the table shows in an octagon's corners, and beside a poor outline
_INK_SHARE = 0.02  # of what is left: one thin symbol
_GLARING = 0.1  # so much of it can be a whole symbol
_PALE = (170, 220)  # grey levels of the darkest ink, between which its hue is lost
_PALE_TEMPERATURE = 3.0


@dataclass(frozen=True)
class Exposure:
    """The share of a card's middle that is `burnt` white, and the darkest colour of its `ink` as a grey level."""

    burnt: float
    ink: float

    @classmethod
    def of(cls, card: Image) -> Self:
        margin_px = round(_MARGIN * len(card))
        middle = card[margin_px:-margin_px, margin_px:-margin_px]
        darkest = np.sort(reduce(np.minimum, cv2.split(middle)), axis=None)
        burnt = np.count_nonzero(cv2.cvtColor(middle, cv2.COLOR_BGR2GRAY) >= _WHITE)
        return cls(float(burnt / darkest.size), float(darkest[int(_INK_SHARE * darkest.size)]))

    @property
    def glaring(self) -> bool:
        """Whether print may be missing. Burnt paper alone does no harm, so this matters only for a poor likeness."""
        return self.burnt > _GLARING or self.ink > _PALE[0]

    @property
    def temperature(self) -> float:
        """How much a reading is to be softened. Pale purple looks just like pale red, and not like a poor view."""
        return float(np.interp(self.ink, _PALE, (1, _PALE_TEMPERATURE)))
