"""Colours as logarithms, in which a change of light only adds.

*Tones* are three planes, 3 × height × width: brightness, red over green, and blue over yellow.
"""

from dataclasses import dataclass
from functools import reduce

import cv2
import numpy as np

from vision.scene import masks
from vision.types import Array, Image

# Grey levels added before the logarithm, so that noise in black does not look like a change of colour.
BLACK = 16
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + BLACK)
_FROM_BGR = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [1, -0.5, -0.5]], np.float32)
# An edge is new or lost when it is this many times as strong in one picture, and above what noise makes.
_STRONGER, _FAINTEST_EDGE = 1.3, 0.025
# A vote is won by two to one, with nearly half of the border. The rest may be a cloth's own pattern, or clear plastic.
_MAJORITY, _QUORUM = 2, 0.45


def tones_of(image: Image) -> Array:
    logarithms = cv2.LUT(cv2.vconcat(cv2.split(image)), _LOGARITHMS)
    return np.asarray(_FROM_BGR @ logarithms.reshape(3, -1)).reshape(3, *image.shape[:2])


def image_of(tones: Array) -> Image:
    levels = np.exp(np.tensordot(np.linalg.inv(_FROM_BGR), tones, 1)) - BLACK
    return np.ascontiguousarray(np.moveaxis(levels, 0, -1).clip(0, 255).round(), np.uint8)


def fading(tones: Array) -> Array:
    """How the two colour planes change for each unit of brightness, when only the light does.

    They would not at all, but for BLACK, which makes a colour greyer as it darkens.
    """
    # Taken a little darker than it is, since most changes of light are shadows.
    black = np.minimum(1.25 * BLACK * np.exp(-tones[0]), 0.6)
    return np.asarray(tones[1:] * (black / (1 - black)))


def largest(tones: Array) -> Array:
    """The size of a difference of tones: that of the plane in which it is largest."""
    return np.asarray(np.abs(tones).max(0))


def edges(tones: Array, radius_px: int = 1) -> Array:
    """The contrast round each pixel, in the plane that has most."""
    return np.asarray(reduce(np.maximum, (masks.local_range(plane, radius_px) for plane in tones)))


@dataclass(frozen=True)
class EdgeVote:
    """Along the border of a change, the shares where there is an edge only now, and only before.

    A thing has an edge all round it, and the table has not. So this tells a thing that came from one that went,
    whatever either looks like, and without knowing what lies beneath.
    """

    arrived: float
    left: float

    @property
    def departure(self) -> bool:
        """A push or a fall makes as many new edges as it takes away. A lift makes few, even off a mark."""
        return self.left >= max(_MAJORITY * self.arrived, _QUORUM)

    @property
    def arrival(self) -> bool:
        return self.arrived >= max(_MAJORITY * self.left, _QUORUM)

    @classmethod
    def along(cls, border: Array, now: Array, before: Array) -> "EdgeVote":
        x, y, width, height = cv2.boundingRect(border.view(np.uint8))
        box = masks.padded((slice(y, y + height), slice(x, x + width)), 2, border.shape)
        new, old, border = edges(now[:, *box], 2), edges(before[:, *box], 2), border[box]
        return cls(
            masks.share(new > _STRONGER * old + _FAINTEST_EDGE, border),
            masks.share(old > _STRONGER * new + _FAINTEST_EDGE, border),
        )
