"""Where the players sit, in fractions of the picture's width and height."""

import math

from vision.observations import Point


def even_seats(players: int) -> tuple[Point, ...]:
    """Seats evenly round the picture's edge, clockwise as it shows them, the first at the bottom."""
    seats = []
    for index in range(players):
        turn = math.tau * index / players
        across, down = -math.sin(turn), math.cos(turn)
        to_edge = 0.5 / max(abs(across), abs(down))
        seats.append((round(0.5 + across * to_edge, 4), round(0.5 + down * to_edge, 4)))
    return tuple(seats)
