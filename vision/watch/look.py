"""How a card looks on the map, so that it can be checked on in every frame without a model."""

import numpy as np

from vision.types import Array
from vision.watch import masks
from vision.watch.search import Place
from vision.watch.tones import squared

# However much a card resembles the table, this share of it is taken to tell the two apart: its symbols.
LEAST_TELLING = 0.1


class Look:
    """The pixels that tell a card from the bare table, as flat indices, with their tones."""

    def __init__(self, place: Place, tones: Array, bare: Array, alike: float) -> None:
        inside = np.flatnonzero(masks.shrunk(place.mask, 1))
        own = tones.reshape(-1, 3)[inside]
        contrast = squared(own - bare.reshape(-1, 3)[inside])
        telling = contrast >= min(2 * alike, np.quantile(contrast, 1 - LEAST_TELLING) if len(inside) else 0)
        self.pixels, self.tones = inside[telling], own[telling]
        # A faint pixel has to be nearer to the card than to the table.
        self.tolerance: Array = np.clip(0.3 * contrast[telling], 0.1 * alike, 2 * alike)

    def matches(self, tones: Array) -> Array:
        """Which of the pixels are as they were."""
        return squared(tones.reshape(-1, 3)[self.pixels] - self.tones) < self.tolerance
