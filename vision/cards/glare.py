"""Taking a lamp's reflection off a card. On a glossy card with no white of its own, it changes the whole look."""

import cv2
import numpy as np

from vision.types import Image

_WIDER_THAN_SYMBOLS_PX, _SOFTNESS_PX = 21, 4  # at the size of a look
_CLEAREST_PERCENT = 10


def without_glare(look: Image) -> Image:
    """Glare is white, so it shows as a broad rise in the darkest channel, above that of the card's clearest part."""
    darkest = cv2.medianBlur(look.min(2), _WIDER_THAN_SYMBOLS_PX)
    broad = cv2.GaussianBlur(darkest, (0, 0), _SOFTNESS_PX).astype(np.float32)
    veil = (broad - np.percentile(broad, _CLEAREST_PERCENT)).clip(0, 250)[..., None]
    return np.asarray(((look - veil) / (1 - veil / 255)).clip(0, 255), np.uint8)
