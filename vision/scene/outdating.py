"""When the picture has become better than the one that the map was drawn from, or has moved far from it."""

import math

import numpy as np

from vision.scene.settings import SceneSettings
from vision.scene.steadied import SteadiedFrame
from vision.scene.tones import burnt_share
from vision.types import Array


class Outdating:
    """Steadying cannot show what lay outside the `first` frame, nor can light be taken from where that was burnt."""

    def __init__(self, first: SteadiedFrame, settings: SceneSettings) -> None:
        self._settings = settings
        self._burnt = burnt_share(first.small) > settings.burnt_share
        self._pose, self._moved_t = first.pose, -math.inf
        self._first_corners = self._corners = first.corners

    def follow(self, t: float, frame: SteadiedFrame, light_level: float, slid_px: float) -> bool:
        """Whether the map is outdated. The change of brightness and the cloth's slide are since it was drawn."""
        settings = self._settings
        if frame.pose is not self._pose and self._apart(frame.corners, self._corners) > settings.aimed_share / 2:
            self._corners, self._moved_t = frame.corners, t
        self._pose = frame.pose
        if t - self._moved_t < settings.settle_s:
            return False
        moved = max(slid_px / settings.map_px, self._apart(self._corners, self._first_corners)) > settings.aimed_share
        return moved or light_level > settings.brighter or (self._burnt and -light_level > settings.less_burnt)

    def _apart(self, corners: Array, others: Array) -> float:
        return float(np.abs(corners - others).max()) / self._settings.map_px
