"""Colours as *tones*: lightness and two tints, on a logarithmic scale.

A shadow then only subtracts from the first channel, the same amount on a dark table as on a white card, and one
threshold serves the whole picture. One unit is a change of about 1.6%.
"""

import cv2
import numpy as np

from vision.types import Array

# Added before the logarithm, or the noise of the darkest pixels would outweigh everything.
BLACK = 20.0
# From the logarithms of blue, green and red. Tints weigh more: they tell skin from wood where lightness cannot.
FROM_LOGS = 64 * np.array([[0.25, 0.5, 0.25], [0, -1.5, 1.5], [1.0, -0.5, -0.5]], np.float32)

_SUM = np.ones((1, 3), np.float32)


def to_tones(image: Array, gain: Array | float = 1.0) -> Array:
    """The tones of a BGR picture, after multiplying it by `gain`."""
    linear = image.astype(np.float32)
    linear *= gain
    linear += BLACK
    return cv2.transform(cv2.log(linear), FROM_LOGS)


def squared(difference: Array) -> Array:
    """The squared length of each difference of tones."""
    if not difference.size:
        return difference[..., 0]
    flat = np.square(difference).reshape(1, -1, 3)
    return cv2.transform(flat, _SUM).reshape(difference.shape[:-1])


def steepness(tones: Array) -> Array:
    """How fast the tones change at each pixel, in units a pixel."""
    across, down = (cv2.Sobel(tones, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1))
    return cv2.sqrt(squared(across) + squared(down))
