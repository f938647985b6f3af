"""Colours as logarithms, in which a change of light only adds.

*Tones* are three planes, 3 × height × width: brightness, red over green, and blue over yellow.
"""

from functools import reduce

import cv2
import numpy as np

from vision.scene import masks
from vision.types import Array, Image

# Grey levels added before the logarithm, so that noise in black does not look like a change of colour.
BLACK = 16
_BURNT = 252
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + BLACK)
_FROM_BGR = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [1, -0.5, -0.5]], np.float32)


def tones_of(image: Image) -> Array:
    logarithms = cv2.LUT(cv2.vconcat(cv2.split(image)), _LOGARITHMS)
    return np.asarray(_FROM_BGR @ logarithms.reshape(3, -1)).reshape(3, *image.shape[:2])


def image_of(tones: Array) -> Image:
    levels = np.exp(np.tensordot(np.linalg.inv(_FROM_BGR), tones, 1)) - BLACK
    return np.ascontiguousarray(np.moveaxis(levels, 0, -1).clip(0, 255).round(), np.uint8)


def burnt_share(image: Image) -> float:
    return float(np.mean(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY) >= _BURNT))


def without_shade(tones: Array, shade: Array | float) -> Array:
    """As they would be without this change of brightness. BLACK makes a colour greyer as it darkens."""
    # Taken a little darker than it is, since most changes of light are shadows.
    black = np.minimum(1.25 * BLACK * np.exp(-tones[0]), 0.6)
    return np.concatenate([tones[:1] - shade, tones[1:] * (1 - shade * black / (1 - black))])


def darkest(tones: Array) -> Array:
    """The grey level, with BLACK, of the darkest of red, green and blue. Noise there changes the tones most."""
    brightness, red, blue = tones
    return np.asarray(np.exp(brightness + np.minimum(2 * blue, -blue - 1.5 * np.abs(red)) / 3))


def largest(tones: Array) -> Array:
    """The size of a difference of tones: that of the plane in which it is largest."""
    return np.asarray(np.abs(tones).max(0))


def distance(tones: Array, other: Array, colour_slack: Array | None = None) -> Array:
    """The `largest` of their difference, less any slack in the colours.

    A plane at a time, a whole map stays in the processor's cache.
    """
    most = cv2.absdiff(tones[1], other[1])
    cv2.max(most, cv2.absdiff(tones[2], other[2]), most)
    if colour_slack is not None:
        most -= colour_slack
    return np.asarray(cv2.max(most, cv2.absdiff(tones[0], other[0]), most))


def median(values: Array) -> Array:
    """Along the last axis, which is not empty. NumPy's own takes five times as long on few numbers."""
    return np.asarray(np.sort(values)[..., values.shape[-1] // 2])


def detail_of(brightness: Array, side_px: int = 9) -> Array:
    """What is finer than that, and so is left as it is by a shadow or a lamp."""
    return np.asarray(brightness - cv2.blur(brightness, (side_px, side_px)))


def edges(tones: Array, radius_px: int = 1) -> Array:
    """The contrast round each pixel, in the plane that has most."""
    return np.asarray(reduce(np.maximum, (masks.local_range(plane, radius_px) for plane in tones)))
