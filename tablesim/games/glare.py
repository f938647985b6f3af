"""A lamp that glossy cards mirror into the camera. The cloth and the hands are matt."""

from dataclasses import dataclass

import cv2
import numpy as np

from tablesim.games.sprite import Sprite
from tablesim.types import Array


@dataclass(frozen=True)
class Glare:
    """Round a `place` on the table, fading over `radius` units. Where its `strength` is over 1, only white is left."""

    place: tuple[float, float]
    radius: float
    strength: float = 1.5

    def on(self, card: Sprite, to_table: Array) -> Sprite:
        """The white veil on a card that this 3 × 3 matrix lays on the table."""
        height, width = card.pixels.shape[:2]
        pixels = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
        places = cv2.perspectiveTransform(pixels, to_table @ card.to_units)
        light = self.strength * np.exp(-((np.linalg.norm(places - self.place, axis=2) / self.radius) ** 2))
        veil = np.rint(np.minimum(light, 1) * 255 * (card.pixels[..., 3] == 255)).astype(np.uint8)
        return Sprite(np.dstack([veil] * 4), card.to_units)
