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
        self._pose, self._slide = first.pose, first.slide
        self._moved_t = self._slid_t = -math.inf
        self._first_corners = self._corners = first.corners

    def follow(self, t: float, frame: SteadiedFrame, light_level: float) -> bool:
        """Whether the map is outdated. `light_level` is the change of brightness since it was drawn."""
        settings = self._settings
        if frame.pose is not self._pose and self._apart(frame.corners, self._corners) > settings.aimed_share / 2:
            self._corners, self._moved_t = frame.corners, t
        if frame.slide is not self._slide:  # It may yet prove to have been an arm.
            self._slid_t = t
        self._pose, self._slide = frame.pose, frame.slide
        if t - self._moved_t < settings.settle_s:
            return False
        slid = frame.slide.farthest_px / settings.map_px if frame.slide and t - self._slid_t >= settings.settle_s else 0
        moved = max(slid, self._apart(self._corners, self._first_corners)) > settings.aimed_share
        return moved or light_level > settings.brighter or (self._burnt and -light_level > settings.less_burnt)

    def _apart(self, corners: Array, others: Array) -> float:
        return float(np.abs(corners - others).max()) / self._settings.map_px
