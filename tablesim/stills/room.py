"""Things laid over a table one by one, with the shadows that they cast and what glass and polish do to the light."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from tablesim.stills import paint
from tablesim.stills.paint import Rng
from tablesim.types import Array

Role = Literal["stays", "comes", "goes", "moves"]
ROLES: tuple[Role, ...] = ("stays", "comes", "goes", "moves")
HELD_HEIGHTS = (0.15, 1.5)  # in card widths


@dataclass(frozen=True)
class Lens:
    """It turns and enlarges the table, and each facet shifts it another way. `focus` brightens its shadow's middle."""

    degrees: float
    times: float
    shift_px: float
    focus: float


@dataclass(frozen=True, eq=False)
class Layer:
    """It is `height` card widths above the table. The table shows through it where `opacity` is less than `shape`.

    Glass shows the table through its `lens`.
    """

    image: Array
    shape: Array
    opacity: Array
    height: float
    lens: Lens | None = None

    def moved(self, warp: Array) -> "Layer":
        size = self.shape.shape[::-1]
        image = cv2.warpAffine(self.image, warp, size, borderMode=cv2.BORDER_REPLICATE)
        shape, opacity = (cv2.warpAffine(each, warp, size) for each in (self.shape, self.opacity))
        return replace(self, image=image, shape=shape, opacity=opacity)

    @property
    def middle(self) -> tuple[float, float]:
        x, y, width, height = cv2.boundingRect((self.shape > 0).view(np.uint8))
        return x + width / 2, y + height / 2

    def seen_through(self, picture: Array, lens: Lens) -> Array:
        size = self.shape.shape[::-1]
        warp = cv2.getRotationMatrix2D(self.middle, lens.degrees, lens.times)
        picture = cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REFLECT)
        way = self.image[..., 1] / 8  # A facet has one tone all over, and so one way.
        across, down = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size))
        across += lens.shift_px * np.cos(way)
        down += lens.shift_px * np.sin(way)
        return cv2.blur(cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT), (3, 3))


class LitTable:
    """One table under one or two lamps, before and now. Both pictures are kept as floats until they are filmed."""

    def __init__(self, rng: Rng, top: Array, card_px: float) -> None:
        self._rng, self._card_px = rng, card_px
        self.before, self.now = top.astype(np.float32), top.astype(np.float32)
        self.came, self.went = np.zeros((2, *top.shape[:2]), np.float32)
        self._lamps = [rng.normal(0, 0.7, 2) for _ in range(paint.pick(rng, [1, 2], [3, 1]))]
        self._softness = paint.log_uniform(rng, 0.06, 0.7)
        # A shadow is lit by the rest of the room, so it has a colour of its own.
        self._tint = np.exp(rng.normal(0, 0.07) * np.array([-1, 0, 1]) + rng.normal(0, 0.015, 3))
        self._depth = rng.uniform(0.05, 0.55) / len(self._lamps) ** 0.5
        # Whatever is above the table lends it some colour, and a polished table mirrors it.
        self._gloss, self._mirrored = paint.pick(rng, [0, rng.uniform(0.02, 0.16)], [2, 1]), rng.normal(0, 0.5, 2)

    def add(self, layer: Layer, role: Role, later: Layer) -> None:
        """What `moves` is the `later` layer by now."""
        if role != "comes":
            self.before = self._laid(self.before, layer)
        if role != "goes":
            self.now = self._laid(self.now, later if role == "moves" else layer)
        if role in ("goes", "moves"):
            self.went = np.maximum(self.went, layer.shape)
        if role in ("comes", "moves"):
            self.came = np.maximum(self.came, (later if role == "moves" else layer).shape)

    def shaded(self, picture: Array, shape: Array, blur_px: float, depth: float) -> Array:
        side = 2 * round(blur_px) + 1
        shade = cv2.blur(cv2.blur(shape, (side, side)), (side, side))
        return cv2.multiply(picture, cv2.merge([1 - shade * min(0.8, float(depth * tint)) for tint in self._tint]))

    def _laid(self, picture: Array, layer: Layer) -> Array:
        rise_px = layer.height * self._card_px
        blur_px = 0.7 + self._softness * rise_px
        for offset in np.multiply(self._lamps, rise_px):
            picture = self.shaded(picture, shifted(layer.opacity, offset), blur_px, self._depth)
            if layer.lens and layer.lens.focus:
                spot = layer.moved(cv2.getRotationMatrix2D(layer.middle, 0, 0.4)).shape
                picture = self.shaded(picture, shifted(spot, 2 * offset), blur_px, -layer.lens.focus * self._depth)
        if self._gloss and layer.height > HELD_HEIGHTS[0]:
            side = (2 * round(2 + blur_px) + 1,) * 2
            image, share = (shifted(each, self._mirrored * rise_px) for each in (layer.image, layer.opacity))
            share = self._gloss * cv2.blur(share, side)
            picture = cv2.blendLinear(cv2.blur(image, side), picture, share, 1 - share)
        if layer.lens:
            picture = cv2.blendLinear(layer.seen_through(picture, layer.lens), picture, layer.shape, 1 - layer.shape)
        return cv2.blendLinear(layer.image, picture, layer.opacity, 1 - layer.opacity)


def shifted(image: Array, offset_px: Array, border: int = cv2.BORDER_CONSTANT) -> Array:
    return cv2.warpAffine(image, np.column_stack([np.eye(2), offset_px]), image.shape[1::-1], borderMode=border)
