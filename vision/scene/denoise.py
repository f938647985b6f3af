"""A webcam in a dim room has several times as much noise in its colours as in its brightness."""

import cv2
import numpy as np

from vision.scene.tones import largest, median, tones_of
from vision.types import Array, Image

_STEP_PX = 8
# In tones, from one frame to the next. For each time that much, colours are smoothed over one more pixel of the map.
_BEARABLE = 0.025
# A wider blur would wash the colour out of a finger or a small diamond.
_WIDEST_PX = 3
# The noise has to go this far beyond the range of a radius, so that the blur does not come and go.
_HYSTERESIS = _BEARABLE / 4
# Pixels that are this far apart differ as two frames do, where the table is plain. A tenth of any picture is.
_APART_PX, _PLAIN_SHARE, _TO_MEDIAN = 3, 0.1, 2.3


class ColourDenoiser:
    """`radius_px` is how far the colours of the map have to be smoothed. It is 0 in a clean picture."""

    def __init__(self, image: Image) -> None:
        """Until there is a second frame, the noise is judged by the first alone."""
        self.radius_px = 0
        self._last = _colours(image)
        self._noise: float | None = None
        differences = _colours(image[_APART_PX:, _APART_PX:]) - _colours(image[:-_APART_PX, :-_APART_PX])
        self._allow_for(_TO_MEDIAN * float(np.quantile(largest(differences), _PLAIN_SHARE)))

    def follow(self, image: Image) -> None:
        """Take in a frame that has not been smoothed."""
        colours = _colours(image)
        change, self._last = colours - self._last, colours
        change -= median(change)[:, None]  # A new white balance is no noise.
        noise = float(median(largest(change)))
        self._noise = noise if self._noise is None else self._noise + (noise - self._noise) / 4
        self._allow_for(self._noise)

    def _allow_for(self, noise: float) -> None:
        if not -_HYSTERESIS < noise - self.radius_px * _BEARABLE < _BEARABLE + _HYSTERESIS:
            self.radius_px = min(_WIDEST_PX, int(noise / _BEARABLE))


def smooth_colours(image: Image, radius_px: int) -> Image:
    """The brightness keeps its detail."""
    if not radius_px:
        return image
    sharp = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
    smooth = cv2.blur(sharp, (2 * radius_px + 1,) * 2)
    smooth[..., 0] = sharp[..., 0]
    return cv2.cvtColor(smooth, cv2.COLOR_YCrCb2BGR)


def _colours(image: Image) -> Array:
    """The two tones of colour, at some of its pixels."""
    return tones_of(image[::_STEP_PX, ::_STEP_PX])[1:].reshape(2, -1)
