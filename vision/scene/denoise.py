"""A webcam in a dim room has several times as much noise in its colours as in its brightness."""

from collections import deque

import cv2
import numpy as np

from vision.scene.tones import largest, median, tones_of
from vision.types import Array, Image

_STEP_PX = 8
# In tones, from one frame to the next. For each time that much, colours are smoothed over one more pixel of the map.
_BEARABLE = 0.03
# A wider blur would wash the colour out of a finger or a small diamond.
_WIDEST_PX = 3
# A knock of the camera, or a body in front of it, changes fewer frames in a row.
_LASTING_FRAMES = 5
# Pixels that are this far apart differ as two frames do, where the table is plain. A tenth of any picture is.
_APART_PX, _PLAIN_SHARE, _TO_MEDIAN = 3, 0.1, 2.3


class ColourDenoiser:
    """`radius_px` is how far the colours of the map have to be smoothed. It is 0 in a clean picture.

    It never falls, since colours that were remembered smooth would not match sharp ones.
    """

    def __init__(self, image: Image) -> None:
        """The first frame is remembered too, so its noise is judged before there is a second."""
        self.radius_px = 0
        self._last = _colours(image)
        differences = _colours(image[_APART_PX:, _APART_PX:]) - _colours(image[:-_APART_PX, :-_APART_PX])
        self._recent = deque([_TO_MEDIAN * float(np.quantile(largest(differences), _PLAIN_SHARE))], _LASTING_FRAMES)
        self._widen()

    def follow(self, image: Image) -> None:
        """Take in a frame that shows the table, as it was before smoothing."""
        colours = _colours(image)
        change, self._last = colours - self._last, colours
        change -= median(change)[:, None]  # A new white balance is no noise.
        self._recent.append(float(median(largest(change))))
        self._widen()

    def _widen(self) -> None:
        self.radius_px = max(self.radius_px, min(_WIDEST_PX, int(min(self._recent) / _BEARABLE)))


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
