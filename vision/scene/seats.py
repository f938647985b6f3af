"""Where the players sit, and whose side of the table a direction is."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from vision.observations import Point
from vision.scene.scene import Scene
from vision.scene.settings import SceneSettings
from vision.types import Array


def even_seats(players: int, aspect: float = 16 / 9, *, mirrored: bool = False) -> tuple[Point, ...]:
    """Seats at even angles round the picture's edge, clockwise from the bottom, in fractions of width and height."""
    seats = []
    for direction in _even_directions(players, mirrored=mirrored):
        across, down = direction.real / aspect, direction.imag
        to_edge = 0.5 / max(abs(across), abs(down))
        seats.append((round(0.5 + across * to_edge, 4), round(0.5 + down * to_edge, 4)))
    return tuple(seats)


def _even_directions(players: int, *, mirrored: bool) -> list[complex]:
    return [1j * cmath.rect(1, math.tau * index / players * (-1 if mirrored else 1)) for index in range(players)]


class Seating:
    """The seats as directions on the table, from the point of the map that is its `middle`."""

    def __init__(self, seats: Sequence[Point], middle: Array, scene: Scene, settings: SceneSettings) -> None:
        self.plane, self._settings = scene.plane, settings
        self.middle = complex(self.plane.top_down(middle))
        # A seat may be above the horizon, but the way to it begins on the table.
        towards = scene.frame.pointed(tuple(seats)) - middle
        directions = self.plane.top_down(middle + 0.01 * towards) - self.middle
        # The default seats are chosen before anyone knows the picture's shape or tilt. They are even on the table.
        for mirrored in (False, True):
            if tuple(map(tuple, seats)) == even_seats(len(seats), mirrored=mirrored):
                directions = np.array(_even_directions(len(seats), mirrored=mirrored))
        self._angles: list[float] = np.angle(directions).tolist()

    def __len__(self) -> int:
        return len(self._angles)

    def nearest(self, direction: complex) -> int:
        return self._ranked(direction)[0][1]

    def sectors(self, directions: Array) -> Array:
        """The nearest seat to each of many directions."""
        return np.asarray(np.cos(np.angle(directions)[..., None] - self._angles).argmax(-1))

    def owner(self, elbow: complex) -> int | None:
        """The seat of an arm that is seen to come from there, or None if it may be either of two."""
        (off, seat), *others = self._ranked(elbow)
        clear = not others or others[0][0] >= self._settings.clearly_nearer * off
        return seat if clear and self.nearest(elbow - self._settings.elbow_height * self.plane.lean) == seat else None

    def _ranked(self, direction: complex) -> list[tuple[float, int]]:
        angle = cmath.phase(direction)
        return sorted((abs(math.remainder(angle - own, math.tau)), seat) for seat, own in enumerate(self._angles))
