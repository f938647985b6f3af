"""Arms and cables that lie across the cards."""

import numpy as np

from tablesim.stills import paint
from tablesim.stills.paint import Bgr, Rng
from tablesim.types import Array

_OPAQUE: Bgr = (255, 255, 255)


def arm(rng: Rng, width: int, height: int, palm: Array, card_px: float) -> tuple[Array, Array]:
    """A layer and its mask: a hand at `palm`, on an arm that comes from any side."""
    skin = paint.mix((175, 200, 240), (30, 45, 75), rng.random())
    shading = 0.4 + 0.3 * paint.noise(rng, width, height, 2 * width / card_px)
    layer = paint.blend(skin, paint.mix(skin, paint.BLACK, 0.3), shading)
    mask, heading = np.zeros((height, width), np.uint8), rng.uniform(0, 7)

    def limb(image: Array, start: tuple[float, float], end: tuple[float, float], girth: float, tone: Bgr) -> None:
        points = paint.turned(np.array([start, end]) * card_px, heading) + palm
        paint.stroke(image, points, tone, girth * card_px, closed=False)

    limb(mask, (-0.15, 0), (0.15, 0), 1.15, _OPAQUE)
    limb(mask, (0, 0), (-20, 0), rng.uniform(0.75, 1), _OPAQUE)
    reach, spread = rng.uniform(0.8, 1.6), rng.uniform(1, 2.2)
    for side in (-0.39, -0.13, 0.13, 0.39):
        limb(mask, (0.3, side), (reach - abs(side) * 0.5, side * spread), 0.24, _OPAQUE)
    limb(mask, (-0.2, 0.4), (0.4, rng.uniform(0.6, 1.1)), 0.28, _OPAQUE)
    cuff = (-rng.uniform(1.4, 4), 0.0)
    limb(mask, cuff, (-20, 0), 1.2, _OPAQUE)
    limb(layer, cuff, (-20, 0), 1.25, paint.colour(rng))
    return layer, mask


def cable(rng: Rng, width: int, height: int, card_px: float) -> tuple[Array, Array]:
    start, bend, end = rng.uniform(-0.3, 1.3, (3, 2)) * (width, height)
    along = np.linspace(0, 1, 24)[:, None]
    curve = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
    mask = np.zeros((height, width), np.uint8)
    paint.stroke(mask, curve, _OPAQUE, card_px * rng.uniform(0.03, 0.12), closed=False)
    return paint.flat(width, height, paint.pick(rng, [paint.BLACK, paint.colour(rng)])), mask
