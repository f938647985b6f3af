"""Where the players sit in the picture, and the order in which that makes them share cards out."""

import math
from collections.abc import Sequence

from redhanded.settings import Settings
from vision.observations import Point
from vision.watch import even_seats

# A newcomer is offered this many places round the edge of the picture.
_PLACES_ROUND_THE_EDGE = 24


def seats_of(settings: Settings) -> tuple[Point, ...]:
    """One for each player, in the order of the list of names."""
    return settings.seats or even_seats(len(settings.players), mirrored=settings.mirrored)


def with_another_player(settings: Settings, name: str) -> dict[str, object]:
    """The changes that add one. Those who have been given a seat keep it."""
    seats = settings.seats
    return {"players": (*settings.players, name), "seats": seats and (*seats, free_seat(seats))}


def without_player(settings: Settings, at: int) -> dict[str, object]:
    players, seats = settings.players, settings.seats
    return {"players": players[:at] + players[at + 1 :], "seats": seats[:at] + seats[at + 1 :]}


def with_name(settings: Settings, at: int, name: str) -> dict[str, object]:
    return {"players": tuple(name if place == at else old for place, old in enumerate(settings.players))}


def free_seat(taken: Sequence[Point]) -> Point:
    """The place at the edge that is farthest from everyone."""
    return max(even_seats(_PLACES_ROUND_THE_EDGE), key=lambda place: min(math.dist(place, seat) for seat in taken))


def clockwise(settings: Settings) -> list[int]:
    """Indices into the list of names, clockwise round the real table from the first, wherever they were dragged."""
    if not settings.seats:
        return list(range(len(settings.players)))
    middle_x, middle_y = _table_middle(settings)
    way = -1 if settings.mirrored else 1
    turns = [way * math.atan2(middle_x - x, y - middle_y) for x, y in settings.seats]
    return sorted(range(len(turns)), key=lambda at: (turns[at] - turns[0]) % math.tau)


def _table_middle(settings: Settings) -> Point:
    """From the table's edge, the middle of the picture may lie behind the players at the far side."""
    points = (settings.diamond,) if settings.diamond else settings.play_area or settings.table_corners or ((0.5, 0.5),)
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
