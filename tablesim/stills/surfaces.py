"""Table tops: wood, felt, stone, carpet, cloth, tiles and printed paper."""

import cv2
import numpy as np

from tablesim.stills import paint
from tablesim.stills.motifs import artwork, shape
from tablesim.stills.paint import Rng
from tablesim.types import Array


def surface(rng: Rng, width: int, height: int) -> Array:
    makers = [wood, plain, speckled, checked, tiled, printed, patterned]
    return paint.pick(rng, makers, [5, 4, 3, 1.2, 1.5, 2, 1.2])(rng, width, height)


def wood(rng: Rng, width: int, height: int) -> Array:
    light = paint.colour(rng, (0.03, 0.12), (0.1, 0.75), (0.2, 0.95))
    dark = paint.mix(light, (5, 10, 25), rng.uniform(0.15, 0.9))
    rings = np.sin(paint.noise(rng, width, height, 1, rng.uniform(2, 6)) * rng.uniform(4, 25))
    fibres = paint.noise(rng, width, height, rng.uniform(3, 25), height / rng.uniform(1.2, 5))
    image = paint.blend(light, dark, 0.4 + rng.uniform(0, 0.4) * rings + rng.uniform(0.08, 0.3) * fibres)
    if rng.random() < 0.35:
        for y in np.arange(rng.uniform(0, 30), height, height / rng.uniform(2, 8)):
            paint.stroke(image, np.array([[0, y], [width, y]]), paint.mix(dark, paint.BLACK, 0.6), rng.uniform(1, 3))
    return image


def plain(rng: Rng, width: int, height: int) -> Array:
    """Felt, paint or creased cloth; often nearly black."""
    tone = paint.colour(rng, value=paint.pick(rng, [(0.02, 0.2), (0.15, 0.9)]))
    folds = np.abs(paint.noise(rng, width, height, rng.uniform(1, 8), rng.uniform(1, 8)))
    return paint.blend(tone, paint.mix(tone, paint.WHITE, rng.uniform(0, 0.2)), folds * 0.5)


def pale(rng: Rng, width: int, height: int) -> Array:
    """As white as a card, so that only its edge's shadow gives the card away."""
    tone = paint.colour(rng, (0.05, 0.2), (0, 0.09), (0.84, 1))
    return paint.blend(tone, paint.mix(tone, paint.BLACK, 0.04), paint.noise(rng, width, height, rng.uniform(2, 60)))


def speckled(rng: Rng, width: int, height: int) -> Array:
    tone = paint.colour(rng, saturation=(0, 0.6), value=(0.25, 0.95))
    grains = np.sum([rng.uniform(0, 0.3) * paint.noise(rng, width, height, width / px) for px in (1.5, 4, 12, 50)], 0)
    return paint.blend(tone, paint.mix(tone, paint.colour(rng, value=(0, 0.2)), rng.uniform(0.3, 1)), 0.4 + grains)


def checked(rng: Rng, width: int, height: int) -> Array:
    step, duty = paint.log_uniform(rng, 0.02, 0.25) * width, rng.uniform(0.15, 0.6)
    across, down = (np.arange(length) / step % 1 < duty for length in (width, height))
    weave = across[None] * 0.5 + down[:, None] * paint.pick(rng, [0, 0.5, 0.5])
    return paint.blend(paint.pick(rng, [paint.WHITE, paint.colour(rng)]), paint.colour(rng), weave)


def tiled(rng: Rng, width: int, height: int) -> Array:
    image = paint.pick(rng, [speckled, pale, plain])(rng, width, height)
    step_x = rng.uniform(0.12, 0.5) * width
    step_y = step_x * paint.pick(rng, [1, 1, 0.5, 0.7])
    grout, line_px = paint.colour(rng, saturation=(0, 0.2)), rng.uniform(1, step_x / 14 + 1)
    for x in np.arange(0, width, step_x):
        for y in np.arange(0, height, step_y):
            paint.stroke(image, paint.rounded(x, y, x + step_x, y + step_y, line_px), grout, line_px)
    return image


def printed(rng: Rng, width: int, height: int) -> Array:
    """A magazine, a poster or the lid of a box."""
    image = artwork(rng, width, height)
    for _ in range(rng.integers(0, 3)):
        x, y = rng.uniform(-0.2, 0.9, 2) * (width, height)
        paint.fill(image, paint.rectangle(x, y, x + width, y + height * rng.uniform(0.1, 0.5)), paint.colour(rng))
    for _ in range(rng.integers(2, 12)):
        x, y = rng.uniform(-0.1, 1, 2) * (width, height)
        tone = paint.pick(rng, [paint.WHITE, paint.BLACK, paint.colour(rng)])
        paint.write(rng, image, x, y, paint.log_uniform(rng, 0.02, 0.22) * height, tone, int(rng.integers(3, 14)))
    return cv2.GaussianBlur(image, (0, 0), 0.6)


def rough(rng: Rng, width: int, height: int) -> Array:
    """Carpet, granite or bark: lumps of every size, lit from one side."""
    lumps = sum(rng.random() * paint.noise(rng, width, height, width / size) for size in (2, 4, 8, 16, 32))
    relief = lumps - np.roll(lumps, 2, 0) * rng.random()
    light = paint.colour(rng, paint.pick(rng, [(0.02, 0.15), (0, 1)]), (0, 0.6), (0.4, 1))
    return paint.blend(light, paint.colour(rng, value=(0, 0.4)), rng.uniform(0.3, 0.9) + relief * rng.uniform(0.1, 0.4))


def jumble(rng: Rng, width: int, height: int) -> Array:
    """A detailed photograph or a cartoon: scraps of many surfaces, one over another."""
    image, size = printed(rng, width, height), np.array([width, height])
    for _ in range(3):
        mask = np.zeros((height, width), np.uint8)
        for _ in range(rng.integers(2, 14)):
            scrap = paint.turned(
                shape(rng) * paint.log_uniform(rng, 0.02, 0.2) * rng.uniform(0.5, 1.3, 2), rng.uniform(0, 7)
            )
            paint.fill(mask, (scrap + rng.random(2)) * size, paint.WHITE)
            paint.stroke(
                image, (scrap + rng.random(2)) * size, paint.pick(rng, [paint.WHITE, paint.BLACK]), rng.uniform(1, 3)
            )
        cv2.copyTo(paint.pick(rng, [rough, artwork, plain])(rng, width, height), mask, image)
    return image


def patterned(rng: Rng, width: int, height: int) -> Array:
    """A tablecloth with a repeated print."""
    step = max(6, int(paint.log_uniform(rng, 0.04, 0.3) * width))
    cell = paint.flat(step, step, paint.pick(rng, [paint.WHITE, paint.colour(rng)]))
    for _ in range(rng.integers(1, 5)):
        paint.fill(cell, (shape(rng) * rng.uniform(0.08, 0.3) + rng.uniform(0.3, 0.7, 2)) * step, paint.colour(rng))
    return np.tile(cell, (height // step + 1, width // step + 1, 1))[:height, :width].copy()
