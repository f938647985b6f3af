"""Invented arms and heads, in any pose and cloth, as layers to hold over a table."""

import cv2
import numpy as np

from tablesim.stills import paint, surfaces
from tablesim.stills.paint import Bgr, Rng
from tablesim.stills.photos import Photos
from tablesim.types import Array

_OPAQUE: Bgr = (255, 255, 255)
_Stick = tuple[tuple[float, float], tuple[float, float], float]
"""Its two ends and its girth, in card widths. The hand or the head is at the origin, and the body towards -x."""


class _Figure:
    """Parts are drawn one over another. Each is shaded as if it were round."""

    def __init__(self, rng: Rng, side_px: int, card_px: float, at: Array | None) -> None:
        self.image, self.mask = np.zeros((side_px, side_px, 3), np.uint8), np.zeros((side_px, side_px), np.uint8)
        self._scale, self._heading = card_px * rng.uniform(0.75, 1.3), rng.uniform(0, 7)
        self._origin = rng.uniform(0.1, 0.9, 2) * side_px if at is None else at
        self._roundness, self._lamp = rng.uniform(0.05, 0.5), rng.normal(0, 0.12, 2)

    def draw(self, sticks: list[_Stick], stuff: Array) -> None:
        part, girth_px = np.zeros_like(self.mask), max(girth for *_, girth in sticks) * self._scale
        for start, end, girth in sticks:
            ends = paint.turned(np.array([start, end]) * self._scale, self._heading) + self._origin
            paint.stroke(part, ends, _OPAQUE, girth * self._scale, closed=False)
        x, y, width, height = cv2.boundingRect(part)
        if min(width, height) < 2:
            return
        box = np.s_[max(0, y - 2) : y + height + 2, max(0, x - 2) : x + width + 2]
        bulge = np.sqrt(np.minimum(cv2.distanceTransform(part[box], cv2.DIST_L2, 3) / (girth_px / 2), 1))
        down, across = np.gradient(bulge * girth_px / 2)
        shading = 1 + self._roundness * (bulge - 1) + (self._lamp[0] * down + self._lamp[1] * across).clip(-0.3, 0.3)
        alpha = part[box].astype(np.float32) / 255
        under = (1 - alpha) * (self.mask[box] > 0)
        self.image[box] = cv2.blendLinear(
            cv2.convertScaleAbs(stuff[box] * shading[..., None]), self.image[box], alpha, under
        )
        np.maximum(self.mask, part, out=self.mask)


def arm(
    rng: Rng, side_px: int, card_px: float, photos: Photos, tone: Bgr | None, at: Array | None = None
) -> tuple[Array, Array]:
    """A layer and its mask. Skin and sleeve may be given the `tone` of the table, and the hand a place to be `at`."""
    figure = _Figure(rng, side_px, card_px, at)
    skin, thumb = _skin(rng, side_px, card_px, tone), paint.pick(rng, [-1, 1])
    reach, spread = rng.uniform(0.5, 1.6), rng.uniform(0.9, 2.2)
    for side in (-0.39, -0.13, 0.13, 0.39):
        length = paint.pick(rng, [reach - abs(side) / 2, 0.6], [5, 1])
        figure.draw([((0.2, side), (length, side * spread), 0.25)], skin)
    bend = rng.normal(0, 0.3)
    wrist, elbow = (-0.8, 0.0), (-0.8 - 4 * np.cos(bend), 4 * np.sin(bend))
    shoulder = (elbow[0] - 20, elbow[1] + rng.normal(0, 10))
    hand: list[_Stick] = [((-0.3, 0), (0.05, 0), 1.1), ((-0.3, 0.4 * thumb), (0.4, thumb * rng.uniform(0.5, 1.1)), 0.3)]
    figure.draw([*hand, ((0, 0), wrist, 0.8), (wrist, elbow, rng.uniform(0.75, 1.1)), (elbow, shoulder, 1.3)], skin)
    if rng.random() < 0.7:
        x, y = np.add(wrist, np.subtract(elbow, wrist) * paint.pick(rng, [0.1, rng.uniform(0.1, 1)]))
        girth = rng.uniform(1, 1.9)
        figure.draw(
            [((x, y), elbow, girth), (elbow, shoulder, girth * 1.2)], _cloth(rng, side_px, card_px, photos, tone)
        )
    return figure.image, figure.mask


def head(
    rng: Rng, side_px: int, card_px: float, photos: Photos, tone: Bgr | None, at: Array | None = None
) -> tuple[Array, Array]:
    """A layer and its mask: someone who leans over the table."""
    figure = _Figure(rng, side_px, card_px, at)
    figure.draw([((-3.5, -2), (-3.5, 2), 2.8), ((-4, 0), (-20, 0), 4)], _cloth(rng, side_px, card_px, photos, tone))
    figure.draw([((0.3, 0), (-0.2, 0), 2.4), ((0, 0), (-1.8, 0), 1.5)], _skin(rng, side_px, card_px, None))
    hair = tone or paint.colour(rng, (0.03, 0.13), (0, 0.7), (0.05, 0.75))
    strands = paint.noise(rng, side_px, side_px, rng.uniform(2, 12), rng.uniform(5, 60)) * rng.uniform(0.03, 0.3)
    figure.draw([((0, 0), (-0.4, 0), rng.uniform(2.4, 3.2))], paint.blend(hair, paint.BLACK, 0.1 + strands))
    return figure.image, figure.mask


def belonging(
    rng: Rng, side_px: int, card_px: float, photos: Photos, tone: Bgr | None, at: Array | None = None
) -> tuple[Array, Array]:
    """A layer and its mask: a photographed thing, large, as if it were handed across the table."""
    if not photos:
        return head(rng, side_px, card_px, photos, tone, at)
    cutout = photos.cutout(rng)
    middle = np.divide(cutout.shape[1::-1], 2)
    warp: Array = cv2.getRotationMatrix2D(
        tuple(middle), rng.uniform(0, 360), card_px * rng.uniform(1, 4) / middle.max()
    )
    warp[:, 2] += (rng.uniform(0.1, 0.9, 2) * side_px if at is None else at) - middle
    held = cv2.warpAffine(cutout, warp, (side_px, side_px))
    return held[..., :3] * (held[..., 3:] > 0), held[..., 3]


def _skin(rng: Rng, side_px: int, card_px: float, tone: Bgr | None) -> Array:
    natural = paint.mix(paint.mix((175, 200, 240), (30, 45, 75), rng.random()), paint.colour(rng), rng.uniform(0, 0.2))
    skin = tone if tone and rng.random() < 0.7 else natural
    blotches = sum(rng.uniform(0, 0.2) * paint.noise(rng, side_px, side_px, n * side_px / card_px) for n in (1, 4))
    return paint.blend(paint.mix(skin, paint.WHITE, 0.1), paint.mix(skin, (10, 15, 50), 0.25), np.add(0.4, blotches))


def _cloth(rng: Rng, side_px: int, card_px: float, photos: Photos, tone: Bgr | None) -> Array:
    if tone is None and rng.random() < 0.4:
        makers = [surfaces.checked, surfaces.patterned, surfaces.speckled, *([photos.backdrop] * 2 if photos else [])]
        return paint.pick(rng, makers)(rng, side_px, side_px)
    tone = tone or paint.colour(rng, value=paint.pick(rng, [(0.02, 0.25), (0.1, 1)]))
    folds = np.abs(paint.noise(rng, side_px, side_px, *(side_px / card_px * rng.uniform(0.2, 2.5, 2))))
    return paint.blend(
        paint.mix(tone, paint.WHITE, 0.03), paint.mix(tone, (0, 0, 0), rng.uniform(0.05, 0.6)), folds / 2
    )
