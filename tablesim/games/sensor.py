"""Turns a clean picture into the camera's frame: sway, uneven light, blur and grain."""

import math
from functools import cached_property
from random import Random

import cv2
import numpy as np

from tablesim.games.camera import SimulatedCamera
from tablesim.games.layout import HEIGHT
from tablesim.types import Array, Image

_GRAIN_LEVELS = 1.6
_GRAIN_OFFSETS = 20_011
"""A frame's grain is a slice of one long strip of noise, from one of this many places."""
_BLOTCH_PX = 3
_LUMA_BGR = (0.114, 0.587, 0.299)
_UNIT_GAIN = 128
"""Maps of gain are kept as bytes, which multiply fastest. This byte leaves a pixel as it is."""
_SIDE_LAMP_BGR = (0.3, 0.5, 0.65)
"""What it adds to the light where it is nearest."""


class Sensor:
    def __init__(self, camera: SimulatedCamera) -> None:
        self._camera = camera
        width, height = camera.size
        levels = _GRAIN_LEVELS + 7 * camera.degrade
        # Unsigned, so that one saturating addition applies it; its mean lifts the blacks as a cheap lens does.
        patch = np.random.default_rng(camera.seed).normal(2.5 * levels, levels, 100_003).clip(0).round()
        self._grain = np.resize(np.repeat(patch.astype(np.uint8), 3), 3 * (width * height + _GRAIN_OFFSETS))
        rng = Random(f"light {camera.seed}")
        self._band_px = round(height / rng.uniform(2, 8))
        self._bands_a_second = rng.uniform(0.15, 1.2) * rng.choice([-1, 1])
        self._side_lamp_rad = rng.uniform(0, math.tau)

    def expose(self, picture: Image, t: float) -> Image:
        """A new array; the same one whenever ``t`` is the same."""
        camera = self._camera
        if camera.side_lamp_at is not None and t >= camera.side_lamp_at:
            picture = cv2.multiply(picture, self._side_lamp, scale=1 / _UNIT_GAIN)
        if camera.sway_px or (camera.aiming and t < camera.aiming.end_t):
            picture = cv2.warpAffine(picture, camera.swing(t), camera.size, borderMode=cv2.BORDER_REPLICATE)
        if camera.bands:
            top = round(t * self._bands_a_second * self._band_px) % self._band_px
            picture = cv2.multiply(picture, self._bands[top : top + camera.height], scale=1 / _UNIT_GAIN)
        if camera.degrade:
            side_px = round(5 * camera.degrade * camera.height / HEIGHT) | 1
            picture = cv2.blur(picture, (side_px, side_px))
        start = 3 * (round(t * 1000) * 7919 % _GRAIN_OFFSETS)
        grain = self._grain[start : start + picture.size].reshape(picture.shape)
        gain = camera.gain(t)
        picture = cv2.add(picture, grain) if gain == 1 else cv2.addWeighted(picture, gain, grain, 1, 0)
        if camera.colour_noise:
            blotches = self._blotches[start : start + picture.size].reshape(picture.shape)
            picture = cv2.add(picture, blotches, dtype=cv2.CV_8U)
        return picture

    @cached_property
    def _blotches(self) -> Array:
        """As long as the grain. They leave the brightness alone."""
        camera, width = self._camera, self._camera.size[0]
        height = math.ceil(len(self._grain) / 3 / width)
        noise = np.random.default_rng([camera.seed, 1]).normal(0, 1, (height // _BLOTCH_PX, width // _BLOTCH_PX, 3))
        blotches: Array = cv2.resize(noise - (noise @ _LUMA_BGR)[..., None], (width, height))
        return np.asarray((blotches * camera.colour_noise / blotches.std()).round().clip(-127, 127), np.int8).ravel()

    @cached_property
    def _bands(self) -> Array:
        """One band taller than the picture, so that any phase is a slice of it."""
        width, height = self._camera.size
        rows = 1 + self._camera.bands * np.sin(np.arange(height + self._band_px) * math.tau / self._band_px)
        return np.asarray(np.tile((_UNIT_GAIN * rows).round().astype(np.uint8)[:, None, None], (1, width, 3)))

    @cached_property
    def _side_lamp(self) -> Array:
        across, down = np.meshgrid(np.linspace(-1, 1, 32), np.linspace(-1, 1, 18))
        off = np.hypot(across - math.cos(self._side_lamp_rad), down - math.sin(self._side_lamp_rad))
        gain = 1 + (1 / (1 + off**2))[..., None] * _SIDE_LAMP_BGR
        return np.asarray(cv2.resize((_UNIT_GAIN * gain).round().astype(np.uint8), self._camera.size))
