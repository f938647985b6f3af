"""Short labels on a picture."""

import cv2
import numpy as np

from vision.types import Image

_FONT = cv2.FONT_HERSHEY_SIMPLEX


def caption(image: Image, text: str, centre: tuple[float, float], height_px: int, ground: tuple[int, int, int]) -> None:
    """White letters on a coloured tag, moved inside the picture if need be."""
    weight = max(1, height_px // 10)
    scale = cv2.getFontScaleFromHeight(_FONT, height_px, weight)
    size = np.array(cv2.getTextSize(text, _FONT, scale, weight)[0])
    pad = height_px // 2
    left, top = (centre - size / 2).clip(pad, None).clip(None, image.shape[1::-1] - size - pad).astype(int).tolist()
    right, bottom = left + int(size[0]), top + int(size[1])
    cv2.rectangle(image, (left - pad, top - pad // 2), (right + pad, bottom + pad), ground, -1)
    cv2.putText(image, text, (left, bottom), _FONT, scale, (255, 255, 255), weight, cv2.LINE_AA)
