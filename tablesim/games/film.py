"""A script as a camera sees it."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

import cv2
import numpy as np

from tablesim.art import deck_faces
from tablesim.games.camera import Camera, Sensor
from tablesim.games.layout import corners
from tablesim.games.look import Look
from tablesim.games.painter import Painter
from tablesim.games.script import Script
from tablesim.types import Array, Faces, Image


class Film:
    """Iterate for ``(t, image)``. A frame depends on its time alone, so frames can be taken in any order.

    One film serves one thread at a time. ``faces`` defaults to the built-in deck.
    """

    def __init__(
        self, script: Script, faces: Faces | None = None, look: Look | None = None, camera: Camera | None = None
    ) -> None:
        self.script = script
        self.look = look or Look()
        self.camera = camera or Camera()
        self._faces = faces

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self.camera.size

    def __iter__(self) -> Iterator[tuple[float, Image]]:
        return self.frames()

    def frames(self, start_s: float = 0.0, end_s: float = math.inf) -> Iterator[tuple[float, Image]]:
        for t in self.camera.frame_times(min(end_s, self.script.seconds)):
            if t >= start_s:
                yield t, self.frame_at(t)

    def frame_at(self, t: float) -> Image:
        """A new array, which the caller may keep or change."""
        shown_t = self.camera.shown_t(t)
        return self._sensor.expose(self._painter.paint(shown_t), shown_t)

    def diamond_at(self, t: float) -> tuple[float, float]:
        """In fractions of the picture's width and height; outside 0 to 1 while a player holds it."""
        pose = self.script.diamond_track.at(t)
        x, y = self._in_picture(np.array([(pose.x, pose.y)]), t)[0] / self.size
        return float(x), float(y)

    def cards_at(self, t: float) -> list[tuple[str, Array]]:
        """The cards that lie face up and still, covered or not, each with its corners in pixels."""
        return [
            (path.card, self._in_picture(corners(path.track.at(t)), t))
            for path in self.script.card_paths
            if path.track.times[1] <= t < path.gone_t and path.track.resting_since(t) is not None
        ]

    def _in_picture(self, points: Array, t: float) -> Array:
        return np.asarray(cv2.perspectiveTransform(points[None], self.camera.view(self.camera.bumped(t)))[0])

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.script, self._faces or _built_in_faces(), self.look, self.camera)

    @cached_property
    def _sensor(self) -> Sensor:
        return Sensor(self.camera)


@cache
def _built_in_faces() -> Faces:
    return deck_faces(200)
