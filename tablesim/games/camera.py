"""A webcam over the table, with the faults that real ones have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

import cv2
import numpy as np

from tablesim.games.layout import CENTRE, HEIGHT, WIDTH
from tablesim.games.sprite import placed
from tablesim.games.track import Pose
from tablesim.types import Array, Image

_BUMP = Pose(13, -8, math.radians(0.6))
_BEFORE_LAMP = 0.68
"""The room's brightness until the lamp is switched on."""
_DRIFT_PERIOD_S = 17.0
_GRAIN_LEVELS = 1.6
_GRAIN_OFFSETS = 20_011
"""A frame's grain is a slice of one long strip of noise, from one of this many places."""


@dataclass(frozen=True)
class Camera:
    height: int = 720
    """Of the picture, which is 16 : 9."""
    fps: float = 30.0
    tilt: float = 0.0
    """How much smaller the far edge of the table looks than its middle: 0.1 is about 20° off the vertical."""
    drop_share: float = 0.0
    exposure_drift: float = 0.0
    """The brightness wanders up and down by this share."""
    lamp_at: float | None = None
    bump_at: float | None = None
    freeze: tuple[float, float] | None = None
    """Between these times it repeats one frame."""
    degrade: float = 0.0
    """From 0 to 1: dimmer, blurrier and grainier."""
    seed: int = 0

    @classmethod
    def random(cls, seed: int, seconds: float, lulls: Sequence[float] = ()) -> Self:
        """A camera with some faults. It may freeze for under a second, but only from one of the ``lulls``."""
        rng = Random(f"camera {seed}")
        frozen_t = rng.choice(lulls) if lulls and rng.random() < 0.3 else None
        return cls(
            fps=rng.choice([15, 20, 24, 30, 30, 30, 60]),
            tilt=rng.choice([0, 0, 0.04, 0.08]),
            drop_share=rng.choice([0, 0, 0.03, 0.1]),
            exposure_drift=rng.choice([0, 0.05, 0.12]),
            lamp_at=rng.uniform(2, seconds) if rng.random() < 0.3 else None,
            bump_at=rng.uniform(2, seconds) if rng.random() < 0.3 else None,
            freeze=None if frozen_t is None else (frozen_t, frozen_t + 0.9),
            seed=seed,
        )

    @property
    def size(self) -> tuple[int, int]:
        return self.height * WIDTH // HEIGHT, self.height

    def frame_times(self, seconds: float) -> list[float]:
        rng = Random(f"drops {self.seed}")
        every = (index / self.fps for index in range(math.ceil(seconds * self.fps)))
        return [t for t in every if rng.random() >= self.drop_share]

    def shown_t(self, t: float) -> float:
        """The moment that the frame delivered at ``t`` shows."""
        return self.freeze[0] if self.freeze and self.freeze[0] <= t < self.freeze[1] else t

    def bumped(self, t: float) -> bool:
        return self.bump_at is not None and t >= self.bump_at

    def view(self, bumped: bool) -> Array:
        """The 3 × 3 matrix from table units to pixels."""
        keystone = np.array([[1 - self.tilt, 0, 0], [0, 1 - self.tilt, 0], [0, -self.tilt / CENTRE.y, 1]])
        aim = placed(CENTRE) @ placed(_BUMP if bumped else Pose(0, 0)) @ keystone @ placed(Pose(-CENTRE.x, -CENTRE.y))
        return np.asarray(placed(Pose(0, 0), self.height / HEIGHT, self.height / HEIGHT) @ aim)

    def gain(self, t: float) -> float:
        lamp = _BEFORE_LAMP if self.lamp_at is not None and t < self.lamp_at else 1.0
        return lamp * (1 + self.exposure_drift * math.sin(math.tau * t / _DRIFT_PERIOD_S)) * (1 - 0.45 * self.degrade)


class Sensor:
    """Turns a clean picture into the camera's frame."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        width, height = camera.size
        self._shape = (height, width, 3)
        levels = _GRAIN_LEVELS + 7 * camera.degrade
        # Unsigned, so that one saturating addition applies it; its mean lifts the blacks as a cheap lens does.
        patch = np.random.default_rng(camera.seed).normal(2.5 * levels, levels, 100_003).clip(0).round()
        self._grain = np.resize(np.repeat(patch.astype(np.uint8), 3), 3 * (width * height + _GRAIN_OFFSETS))

    def expose(self, picture: Image, t: float) -> Image:
        """A new array; the same one whenever ``t`` is the same."""
        camera = self._camera
        if camera.degrade:
            side_px = round(5 * camera.degrade * camera.height / HEIGHT) | 1
            picture = cv2.blur(picture, (side_px, side_px))
        start = 3 * (round(t * 1000) * 7919 % _GRAIN_OFFSETS)
        grain = self._grain[start : start + picture.size].reshape(self._shape)
        gain = camera.gain(t)
        return cv2.add(picture, grain) if gain == 1 else cv2.addWeighted(picture, gain, grain, 1, 0)
