"""Undoes changes of light: drifting exposure, a lamp switched on, the shade of someone leaning in."""

import math

import cv2
import numpy as np

from vision.types import Array, Image
from vision.watch.tones import FROM_LOGS, squared, to_tones

# Light varies slowly across a table, so one pixel in five each way tells enough.
STEP_PX = 5
GRID = np.s_[STEP_PX // 2 :: STEP_PX, STEP_PX // 2 :: STEP_PX]
# Local shade is smoothed over about a hand's width, and followed this fast. Any finer or faster would swallow hands.
SHADE_SIGMA_CELLS = 2.0
SHADE_FOLLOW_S = 0.4
# A change of this many tones over most of the picture is not left to be followed as drift.
JUMP = 0.8
# A picture that needs more correction than this shows a covered lens or a dark room, not the table.
MAX_GAIN = 5.0
# No camera's noise leaves the usual pixel this many tones off.
MAX_NOISE = 6.0

_TO_LOGS = np.linalg.inv(FROM_LOGS).T.astype(np.float32)


class Light:
    """A smooth field of gains that makes each picture look lit as the first one was."""

    def __init__(self, first: Image) -> None:
        rows, columns = first[GRID].shape[:2]
        self._log_gain = np.zeros((rows, columns, 3), np.float32)
        y, x = (axis.ravel() for axis in np.mgrid[-1 : 1 : rows * 1j, -1 : 1 : columns * 1j])
        self._terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=1).astype(np.float32)
        self.gain: Array = np.ones(first.shape, np.float32)
        self.noise = 0.0
        """The usual distance, in tones, between a corrected picture and the scene."""

    @property
    def believable(self) -> bool:
        return bool(abs(self._log_gain.mean()) < math.log(MAX_GAIN)) and self.noise < MAX_NOISE

    def jumped(self, tones: Array, scene: Array) -> bool:
        """Whether the present gains have left these tones far from the scene."""
        return _median(squared(tones[GRID] - scene[GRID])) > (self.noise + JUMP) ** 2

    def refit(self, picture: Image, scene: Array) -> None:
        """Catch up with a sudden change of the whole picture."""
        sample, wanted = picture[GRID].copy(), scene[GRID].copy()
        for _ in range(6):
            error = wanted - to_tones(sample, np.exp(self._log_gain))
            step = self._broad_change(error.reshape(-1, 3)).reshape(error.shape)
            self._adjust(step)
            if np.abs(step).max() < 2:
                break
        self.noise = math.sqrt(_median(squared(error - step)))

    def follow(self, tones: Array, scene: Array, table_only: Array, elapsed_s: float) -> None:
        """Follow drift and local shade, going by the pixels that show nothing but the scene."""
        error = scene[GRID] - tones[GRID]
        self.noise = math.sqrt(_median(squared(error)))
        weight = table_only[GRID].astype(np.float32)
        # Under arms and new cards there is nothing to go by, so the rest of the table speaks for them.
        overall = (error * weight[..., None]).sum(axis=(0, 1)) / (weight.sum() + 1)
        local = _smooth((error - overall) * weight[..., None]) / (_smooth(weight)[..., None] + 0.1)
        self._adjust(overall + min(0.7, elapsed_s / SHADE_FOLLOW_S) * local)

    def _adjust(self, by_tones: Array) -> None:
        self._log_gain = np.clip(self._log_gain + by_tones @ _TO_LOGS, -2 * math.log(MAX_GAIN), 2 * math.log(MAX_GAIN))
        self.gain = cv2.resize(np.exp(self._log_gain), self.gain.shape[1::-1])

    def _broad_change(self, error: Array) -> Array:
        """The curved surface that most of the errors agree on; arms and new cards are outvoted."""
        terms, sample = self._terms[::3], error[::3]
        fitted = np.median(sample, axis=0)
        for _ in range(2):
            miss = squared(sample - fitted)
            weighted = terms.T / np.square(1 + miss / (4 * _median(miss) + 0.5))
            factors = np.linalg.solve(weighted @ terms + 1e-3 * np.eye(6, dtype=np.float32), weighted @ sample)
            fitted = terms @ factors
        surface: Array = self._terms @ factors
        return surface


def _smooth(field: Array) -> Array:
    return cv2.GaussianBlur(field, (9, 9), SHADE_SIGMA_CELLS)


def _median(values: Array) -> float:
    flat = values.ravel()
    return float(np.partition(flat, flat.size // 2)[flat.size // 2])
