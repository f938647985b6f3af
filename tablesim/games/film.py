"""A script as a camera sees it."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.art import deck_faces
from tablesim.games.appearance import Appearance
from tablesim.games.camera import SimulatedCamera
from tablesim.games.cloth import dragged, slide_at
from tablesim.games.painter import Painter
from tablesim.games.projection import Projection
from tablesim.games.script import Script
from tablesim.games.sensor import Sensor
from tablesim.types import Array, Faces, Image


class Film:
    """Iterate for ``(t, image)``. A frame depends on its time alone, so frames can be taken in any order.

    One film serves one thread at a time. ``faces`` defaults to the built-in deck, in the shape of the script's cards.
    """

    def __init__(
        self,
        script: Script,
        faces: Faces | None = None,
        look: Appearance | None = None,
        camera: SimulatedCamera | None = None,
    ) -> None:
        self.script = script
        self.look = look or Appearance()
        self.camera = camera or SimulatedCamera()
        self._faces = faces
        self._projections = {bumped: Projection(self.camera, script.layout, bumped) for bumped in (False, True)}
        self._painters: dict[bool, Painter] = {}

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
        if self.camera.outage_at(t, "black"):
            return np.zeros((*self.size[::-1], 3), np.uint8)
        shown_t = self.camera.shown_t(t)
        bumped = self.camera.bumped(shown_t)
        image = self._painter(bumped).paint(shown_t)
        return self._sensor.expose(dragged(image, self._projections[bumped].table, self.script.drags, shown_t), shown_t)

    def diamond_at(self, t: float) -> tuple[float, float]:
        """Its foot, in fractions of the picture's width and height. A player may hold it outside 0 to 1."""
        pose = self.script.diamond_track.at(t)
        x, y = self.in_picture(np.array([(pose.x, pose.y)]), t)[0] / self.size
        return float(x), float(y)

    def cards_at(self, t: float) -> list[tuple[str, Array]]:
        """The cards that lie face up and still, covered or not, each with four corners round it in pixels."""
        return [
            (path.card, self.in_picture(self.script.layout.corners(path.track.at(t)), t))
            for path in self.script.card_paths
            if path.track.times[1] <= t < path.gone_t and path.track.resting_since(t) is not None
        ]

    def in_picture(self, points: Array, t: float = 0.0) -> Array:
        """The pixels of points on the table, such as ``script.layout.bounds()``."""
        points = points + slide_at(points, self.script.drags, t)
        steady = cv2.perspectiveTransform(points[None], self._projections[self.camera.bumped(t)].table)
        return np.asarray(cv2.transform(steady, self.camera.swing(t))[0])

    def _painter(self, bumped: bool) -> Painter:
        if bumped not in self._painters:
            faces = self._faces or _built_in_faces(self.script.layout.shape)
            self._painters[bumped] = Painter(self.script, faces, self.look, self.camera, self._projections[bumped])
        return self._painters[bumped]

    @cached_property
    def _sensor(self) -> Sensor:
        return Sensor(self.camera)


@cache
def _built_in_faces(shape: Shape) -> Faces:
    return deck_faces(200, shape)
