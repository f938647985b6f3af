"""A pinhole camera: where a point on or above the table falls in the picture."""

import math

import numpy as np

from tablesim.games.camera import SimulatedCamera
from tablesim.games.layout import CENTRE, HEIGHT, WIDTH, Layout
from tablesim.games.sprite import placed
from tablesim.games.track import TablePose
from tablesim.types import Array

_DISTANCE = 1100.0
"""From the lens to the table's middle: about 90 cm, which gives a webcam's 60° from side to side."""
_NEAREST = 150.0
"""What is nearer to the lens than this, or behind it, is drawn as if it were this far off."""
_BUMP = TablePose(13, -8, math.radians(0.6))
_SHARE_BELOW = 0.2
"""Of the picture's height that the table leaves free. The rest, above it, shows the room."""
_SHADOW_SLOPE = (0.28, 0.38)
"""How far a shadow lies from under its owner, for each unit of height: the lamp hangs towards the far left."""


class Projection:
    """Points are rows of x, y and height, in table units. The camera is aimed so that all of the play just fits."""

    def __init__(self, camera: SimulatedCamera, layout: Layout, bumped: bool = False) -> None:
        cos, sin = math.cos(math.radians(camera.edge_deg)), math.sin(math.radians(camera.edge_deg))
        spin = placed(TablePose(0, 0, math.radians(camera.yaw_deg))) @ placed(TablePose(-CENTRE.x, -CENTRE.y))
        on_table = np.array([[1, 0, 0], [0, cos, 0], [0, -sin, _DISTANCE]]) @ spin
        corners = np.column_stack([layout.bounds(), np.ones(4)]) @ on_table.T
        across, down = (corners[:, :2] / corners[:, 2:]).T
        focal = min(WIDTH / 2 / np.abs(across).max(), HEIGHT / np.ptp(down))
        lowest = HEIGHT / 2 - _SHARE_BELOW * (HEIGHT - focal * np.ptp(down))
        lens = placed(TablePose(0, lowest - focal * down.max()), -focal if camera.mirrored else focal, focal)
        keystone = np.array([[1 - camera.tilt, 0, 0], [0, 1 - camera.tilt, 0], [0, -camera.tilt / CENTRE.y, 1]])
        px_per_unit = camera.height / HEIGHT
        aim = (
            placed(TablePose(0, 0), px_per_unit, px_per_unit)
            @ placed(CENTRE)
            @ placed(_BUMP if bumped else TablePose(0, 0), camera.zoom, camera.zoom)
        )
        self._matrix = aim @ keystone @ lens @ np.insert(on_table, 2, (0, -sin, -cos), axis=1)
        self._focal_px = focal * px_per_unit * (1 - camera.tilt) * camera.zoom
        self.table: Array = self._matrix[:, (0, 1, 3)]
        """The 3 × 3 matrix from the table's top to pixels."""
        self.eye: Array = np.linalg.solve(self._matrix[:, :3], -self._matrix[:, 3])

    def project(self, points: Array) -> tuple[Array, Array]:
        """Each point's pixel, and how many pixels a unit covers there."""
        seen = points @ self._matrix[:, :3].T + self._matrix[:, 3]
        depth = np.maximum(seen[:, 2], _NEAREST)
        return seen[:, :2] / depth[:, None], self._focal_px / depth

    def hiding(self, place: TablePose, height: float) -> Array:
        """The point at this height that hides a place on the table."""
        on_table = np.array([place.x, place.y, 0])
        return np.asarray(on_table + (self.eye - on_table) * height / self.eye[2])


def shadows_of(points: Array) -> Array:
    """Where the lamp throws each point on the table."""
    return np.asarray(points + points[:, 2:] * (*_SHADOW_SLOPE, -1))
