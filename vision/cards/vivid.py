"""A picture redrawn for finding faint edges. Its colours are false, so no card is named from it."""

import cv2
import numpy as np

from vision.cards.detector import shrunk
from vision.types import Image

_LONGEST_SIDE_PX = 1280
_LOGS = np.log(np.arange(256, dtype=np.float32) + 12)  # The offset keeps the grain of black from being blown up.
_COARSER, _SURROUND_PX = 8, 10  # together, about a card's width
_LEVELS_AN_E_FOLD, _COLOUR_GAIN = 110, 2.2


def vivid(image: Image) -> Image:
    """Each pixel against its surround, with hues stretched: deep shade is lifted, and purple parts from blue."""
    height, width = image.shape[:2]
    scale = min(1, _LONGEST_SIDE_PX / max(width, height))
    size_px = max(_COARSER, round(width * scale)), max(_COARSER, round(height * scale))
    logs = cv2.LUT(shrunk(image, *size_px), _LOGS)
    coarse = cv2.resize(logs, None, fx=1 / _COARSER, fy=1 / _COARSER, interpolation=cv2.INTER_AREA)
    logs = cv2.subtract(logs, cv2.resize(cv2.GaussianBlur(coarse, (0, 0), _SURROUND_PX), size_px))
    stretch = _LEVELS_AN_E_FOLD * (_COLOUR_GAIN * np.eye(3) + (1 - _COLOUR_GAIN) / 3)
    return cv2.resize((cv2.transform(logs, stretch) + 128).clip(0, 255).astype(np.uint8), (width, height))
