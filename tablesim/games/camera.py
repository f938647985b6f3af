"""A webcam over the table or at its edge, with the faults that real ones have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, Self

import cv2
import numpy as np

from tablesim.games.layout import HEIGHT, WIDTH, Layout
from tablesim.types import Array

_BEFORE_LAMP = 0.68
"""The room's brightness until the lamp is switched on."""
_DRIFT_PERIOD_S = 17.0


class Outage(NamedTuple):
    """A span in which the camera sends no frames, black ones, or one frame again and again."""

    start_t: float
    end_t: float
    kind: Literal["missing", "black", "frozen"] = "missing"


class Aiming(NamedTuple):
    """A span in which a hand moves the camera to its place. Until then the picture is enlarged, shifted and turned."""

    start_t: float
    end_t: float
    zoom: float = 1.0
    shift_px: tuple[float, float] = (0, 0)
    turn_deg: float = 0.0

    def matrix(self, t: float, size: tuple[int, int]) -> Array:
        """3 × 3, from the picture that it ends with."""
        left = (1 + math.cos(math.pi * np.interp(t, (self.start_t, self.end_t), (0, 1)))) / 2
        matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), left * self.turn_deg, self.zoom**left)
        matrix[:, 2] += np.multiply(self.shift_px, left * size[1] / HEIGHT)
        return np.vstack([matrix, (0, 0, 1)])


@dataclass(frozen=True)
class SimulatedCamera:
    height: int = 720
    """Of the picture, which is 16 : 9."""
    fps: float = 30.0
    tilt: float = 0.0
    """For a crooked overhead mount: how much smaller the far edge of the table looks than its middle."""
    drop_share: float = 0.0
    exposure_drift: float = 0.0
    """The brightness wanders up and down by this share."""
    lamp_at: float | None = None
    """When the whole room gets brighter."""
    bump_at: float | None = None
    freeze: tuple[float, float] | None = None
    """Short for one frozen outage."""
    degrade: float = 0.0
    """From 0 to 1: dimmer, blurrier and grainier."""
    seed: int = 0
    edge_deg: float = 0.0
    """Above 0, it stands at seat 0's edge of the table, this far from straight down, and sees people and room."""
    yaw_deg: float = 0.0
    """How far round the table it stands from that edge's middle."""
    mirrored: bool = False
    sway_px: float = 0.0
    """How far the picture swings to each side, at 720p."""
    bands: float = 0.0
    """Bands of mains flicker roll through the picture, brighter and darker by this share."""
    side_lamp_at: float | None = None
    """When a warm lamp is switched on beside the table, which lights one side far more than the other."""
    outages: tuple[Outage, ...] = ()
    exposure: float = 1.0
    colour_noise: float = 0.0
    """Its standard deviation in grey levels. Each colour has its own, in blotches of a few pixels."""
    zoom: float = 1.0
    """At 1 all of the play just fits. Above that, piles and cards lie across the picture's edge or beyond it."""
    aiming: Aiming | None = None

    @classmethod
    def random(cls, seed: int, seconds: float, lulls: Sequence[float] = ()) -> Self:
        """An overhead camera with some faults. It may freeze for under a second, but only from one of the ``lulls``."""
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
        return [t for t in every if rng.random() >= self.drop_share and not self.outage_at(t, "missing")]

    def outage_at(self, t: float, kind: str) -> Outage | None:
        outages = (*self.outages, Outage(*self.freeze, "frozen")) if self.freeze else self.outages
        return next((each for each in outages if each.kind == kind and each.start_t <= t < each.end_t), None)

    def shown_t(self, t: float) -> float:
        """The moment that the frame delivered at ``t`` shows."""
        frozen = self.outage_at(t, "frozen")
        return frozen.start_t if frozen else t

    def bumped(self, t: float) -> bool:
        return self.bump_at is not None and t >= self.bump_at

    def view(self, bumped: bool) -> Array:
        """The 3 × 3 matrix from the top of the usual table to pixels."""
        from tablesim.games.projection import Projection  # It is built from a camera.

        return Projection(self, Layout(), bumped).table

    def swing(self, t: float) -> Array:
        """The 2 × 3 matrix from the picture of a steady camera to this one's. A stalk swings at one or two hertz."""
        rng = Random(f"sway {self.seed}")
        across, down, roll = (math.sin(math.tau * (rng.uniform(0.7, 2.2) * t + rng.random())) for _ in range(3))
        width, height = self.size
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 0.03 * self.sway_px * roll, 1)
        swung = matrix + np.array([[0, 0, across], [0, 0, down]]) * self.sway_px * height / HEIGHT
        return np.asarray(swung @ self.aiming.matrix(t, self.size) if self.aiming else swung)

    def gain(self, t: float) -> float:
        lamp = _BEFORE_LAMP if self.lamp_at is not None and t < self.lamp_at else 1.0
        drift = 1 + self.exposure_drift * math.sin(math.tau * t / _DRIFT_PERIOD_S)
        return lamp * drift * (1 - 0.45 * self.degrade) * self.exposure
