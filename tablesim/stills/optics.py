"""What a room's light and a cheap camera do to a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from tablesim.stills import paint
from tablesim.stills.paint import Rng
from tablesim.types import Array

_GAMMA = 2.2  # Light adds before a camera's curve bends it.


def lit(rng: Rng, image: Array, harshness: float = 1) -> Array:
    """Under an uneven, tinted lamp, with shadows and glare. A harshness of 0 changes next to nothing."""
    height, width = image.shape[:2]
    warmth, tint = rng.normal(0.04, 0.12), rng.normal(0, 0.05)
    cast = np.exp(harshness * np.array([-warmth, tint, warmth]))
    exposure = np.exp(harshness * rng.uniform(-0.55, 0.3)) / cast.max()
    light = np.exp(harshness * rng.uniform(0, 0.2) * paint.noise(rng, 32, 32, 1))[..., None] * cast * exposure
    if rng.random() < 0.35 * harshness:
        edge = paint.noise(rng, 32, 32, rng.uniform(0, 3)) * rng.uniform(2, 12) + rng.normal()
        # A shadow is lit by something else, such as the sky, so it has a colour of its own.
        depth = rng.uniform(0.15, 0.6) * np.exp(rng.normal(0, 0.2) * np.array([-1, 0, 1]))
        light = light * (1 - edge.clip(0, 1)[..., None] * depth.clip(0, 0.75))
    picture: Array = cv2.multiply(image, cv2.resize(light.astype(np.float32), (width, height)), dtype=cv2.CV_32F)
    if rng.random() < 0.12 * harshness:  # the hard edge of a shadow in sunlight
        picture[paint.noise(rng, width, height, rng.uniform(0, 2)) > rng.normal(0.3, 0.4)] *= rng.uniform(0.3, 0.75)
    if rng.random() < 0.25 * harshness:
        glare = (paint.noise(rng, width, height, rng.uniform(0, 4)) - rng.uniform(0.2, 1)).clip(0, 1)
        picture += (glare * rng.uniform(0.15, 0.55))[..., None] * (255 - picture)
    return np.asarray(cv2.convertScaleAbs(picture))


def glossy(rng: Rng, image: Array, cards: Iterable[Array]) -> Array:
    """With a lamp mirrored in a third of these outlines: from a sheen to a patch that leaves nothing of the print."""
    light = np.zeros(image.shape[:2], np.float32)
    for polygon in (each for each in cards if rng.random() < 1 / 3):
        size_px, lamp = cv2.contourArea(polygon.astype(np.float32)) ** 0.5, np.zeros_like(light)
        middle = rng.normal(polygon.mean(0), size_px / 5)
        cv2.ellipse(lamp, (middle.tolist(), (size_px * rng.uniform(0.35, 1.3, 2)).tolist(), rng.uniform(0, 180)), 1, -1)
        lamp = cv2.GaussianBlur(lamp, (0, 0), size_px * rng.uniform(0.03, 0.18)) * 3 ** rng.uniform(-1, 1)
        light += lamp * cv2.fillConvexPoly(np.zeros_like(light), np.rint(polygon).astype(np.int32), 1)
    return np.asarray(cv2.convertScaleAbs(((image / 255) ** _GAMMA + light[..., None]) ** (1 / _GAMMA), alpha=255))


def filmed(rng: Rng, image: Array, harshness: float = 1) -> Array:
    """With a camera's tone curve, softness or sharpening, grain and compression."""
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(harshness * rng.normal(0, 0.18))
    image = cv2.LUT(image, curve.astype(np.uint8))
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    vividness = float(np.exp(harshness * rng.normal(-0.05, 0.2)))
    image = cv2.addWeighted(image, vividness, grey, 1 - vividness, 0)
    soft = cv2.GaussianBlur(image, (0, 0), 0.25 + harshness * rng.exponential(0.25))
    image = cv2.addWeighted(image, 1.7, soft, -0.7, 0) if rng.random() < 0.25 else soft
    grain = rng.standard_normal((*image.shape[:2], 1), dtype=np.float32) * float(harshness * rng.exponential(2))
    image = cv2.add(image, cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)
    _, packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(97 - harshness * rng.uniform(0, 50))])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
