"""What the scene stage makes of one frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.scene.background import Background
from vision.scene.change import Change
from vision.scene.denoise import smooth_colours
from vision.scene.masks import Box, Region
from vision.scene.plane import Plane
from vision.scene.steadied import CLOSE_UP_ZOOM, SteadiedFrame
from vision.scene.tones import tones_of, without_shade
from vision.types import Array


@dataclass(frozen=True, eq=False)
class Scene:
    """Every array is of the map. The background goes on changing, so a scene holds only until the next one.

    `tones` are the frame's with the `light` taken away. `inside` is what is in the picture and in a drawn play area,
    and `rim` is the edge of that. `cover` is whatever, inside, is not the table as last seen, and `things`
    are its pieces. `change` holds the odds behind it.
    `first` is true of the first scene on a new map, when nothing that was known by its place still holds.
    If that has the `same_view` as the scene before, things are still where they were in the picture.
    The map is `outdated` when the camera has been aimed anew, its light is much better, or the cloth has crept far.
    `area` is the play area, drawn or found. None is the whole picture.
    """

    t: float
    frame: SteadiedFrame
    plane: Plane
    tones: Array
    light: Array
    inside: Array
    rim: Array
    cover: Array
    change: Change
    background: Background
    things: Sequence[Region] = ()
    first: bool = False
    area: Array | None = None
    same_view: bool = False
    outdated: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cover.shape

    @cached_property
    def bared(self) -> Array:
        """The cover that is none: something has left."""
        return np.asarray(self.cover & (self.change.bared > 0))

    @cached_property
    def came(self) -> Array:
        """The cover that hides the table."""
        return np.asarray(self.cover & ~self.bared)

    def in_play_area(self, point: Sequence[float]) -> bool:
        return self.area is None or cv2.pointPolygonTest(self.area.astype(np.float32), point, False) >= 0

    def still_for(self, seconds: float, box: Box = np.s_[:, :]) -> Array:
        return np.asarray(self.background.moved_t[box] <= self.t - seconds)

    def close_up(self, box: Box) -> Array:
        """The tones of a part of the map, in finer detail."""
        tones = tones_of(smooth_colours(self.frame.close_up(box), self.background.smoothed_px * CLOSE_UP_ZOOM))
        for plane, light in zip(tones, self.light, strict=True):
            plane -= cv2.resize(light[box], plane.shape[::-1])
        return tones

    def unshaded(self, box: Box) -> Array:
        """A close-up without the shadows that lie there."""
        tones = self.close_up(box)
        return without_shade(tones, cv2.resize(self.background.shade(self.tones, box), tones.shape[:0:-1]))
