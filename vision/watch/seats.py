"""Where the players sit, and whose side of the table a place is on."""

import math
from collections.abc import Sequence

from vision.observations import Point

# A direction is nobody's when the second nearest seat is less than this many times as far off as the nearest.
CLEARLY_NEARER = 1.3


def even_seats(players: int, aspect: float = 16 / 9, *, mirrored: bool = False) -> tuple[Point, ...]:
    """Seats at even angles round the picture's edge, clockwise from the bottom, in fractions of width and height."""
    seats = []
    for index in range(players):
        turn = math.tau * index / players * (-1 if mirrored else 1)
        across, down = -math.sin(turn) / aspect, math.cos(turn)
        to_edge = 0.5 / max(abs(across), abs(down))
        seats.append((round(0.5 + across * to_edge, 4), round(0.5 + down * to_edge, 4)))
    return tuple(seats)


class Seating:
    """The seats as directions from the middle of a picture of this size."""

    def __init__(self, seats: Sequence[Point], size_px: tuple[int, int]) -> None:
        width, height = size_px
        # The default seats are chosen before anyone knows the picture's shape.
        if tuple(map(tuple, seats)) == even_seats(len(seats)):
            seats = even_seats(len(seats), width / height)
        self.middle = (width / 2, height / 2)
        self._angles = [self._angle((x * width, y * height)) for x, y in seats]

    def nearest(self, place: Point) -> int:
        return self._ranked(place)[0][1]

    def owner(self, place: Point) -> int | None:
        """The seat in whose direction a place lies, or None when it lies between two."""
        (off, seat), *others = self._ranked(place)
        return None if others and others[0][0] < CLEARLY_NEARER * off else seat

    def _angle(self, place: Point) -> float:
        return math.atan2(place[1] - self.middle[1], place[0] - self.middle[0])

    def _ranked(self, place: Point) -> list[tuple[float, int]]:
        angle = self._angle(place)
        return sorted((abs(math.remainder(angle - own, math.tau)), seat) for seat, own in enumerate(self._angles))
