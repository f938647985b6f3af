"""What a person should change about the light or the camera."""

import cv2
import numpy as np

from vision.observations import Advice
from vision.types import Image
from vision.watch.shot import Shot

# Grey levels. A dark cloth is fine while something on it is well lit; burnt-out cards lose their colours.
DARK_BRIGHTEST = 55
BURNT, BURNT_SHARE = 252, 0.3
# Narrower cards are not read reliably.
NARROWEST_CARD_PX = 40
# Edges wider than this share of a card smear thin symbols together.
WIDEST_EDGE = 0.11
# Weaker edges than this, in grey levels, may be the soft pattern of a table in perfect focus.
CLEAR_EDGE = 40
EDGES = 8


def advise(shot: Shot, card_width_px: float, *, measured: bool) -> list[Advice]:
    """`card_width_px` is in pixels of the frame; it is only a guess unless `measured`."""
    grey = cv2.cvtColor(shot.small, cv2.COLOR_BGR2GRAY)
    if np.quantile(grey[::2, ::2], 0.998) < DARK_BRIGHTEST:
        return [Advice.TOO_DARK]
    problems = {
        Advice.TOO_BRIGHT: np.mean(grey >= BURNT) > BURNT_SHARE,
        Advice.BLURRED: _edge_width_px(shot, grey) > WIDEST_EDGE * max(card_width_px, NARROWEST_CARD_PX),
        Advice.TOO_FAR: measured and card_width_px < NARROWEST_CARD_PX,
    }
    return [advice for advice, applies in problems.items() if applies]


def _edge_width_px(shot: Shot, grey: Image) -> float:
    """How wide the sharpest of the picture's strong edges are: their height over their slope. 0 if it has none."""
    corners = cv2.goodFeaturesToTrack(grey, EDGES, 0.1, 10)
    side = round(8 * shot.scale) + 3
    widths = []
    for x, y in () if corners is None else corners[:, 0] * shot.scale:
        patch = cv2.cvtColor(cv2.getRectSubPix(shot.image, (side, side), (float(x), float(y))), cv2.COLOR_BGR2GRAY)
        slope = np.hypot(cv2.Sobel(patch, cv2.CV_32F, 1, 0), cv2.Sobel(patch, cv2.CV_32F, 0, 1)).max() / 8
        if (height := int(patch.max()) - int(patch.min())) >= CLEAR_EDGE:
            widths.append(height / slope)
    return float(np.quantile(widths, 0.25)) if widths else 0.0
