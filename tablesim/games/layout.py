"""Where players sit and lay their cards. One table unit is one pixel of a 720p picture from straight above."""

import math
from collections.abc import Iterable
from random import Random

import cv2
import numpy as np

from tablesim.games.script import Seat
from tablesim.games.track import Pose
from tablesim.types import Array

WIDTH, HEIGHT = 1280, 720
CENTRE = Pose(WIDTH / 2, HEIGHT / 2)
CARD_WIDTH, CARD_HEIGHT = 66.0, 102.0

_RIM = 20
"""Cards keep this far inside the picture, so that a bumped camera still sees them whole."""
_DIAMOND_ROOM = 125
"""No card's centre is nearer to the middle than this."""
_CARD_GAP = 3
_CARD_REACH = math.hypot(CARD_WIDTH, CARD_HEIGHT) + 2 * _CARD_GAP
_SHOULDER_BEHIND = 420


def corners(pose: Pose, grow: float = 0.0) -> Array:
    """A card's corners, clockwise from its top left."""
    half = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (CARD_WIDTH / 2 + grow, CARD_HEIGHT / 2 + grow)
    cos, sin = math.cos(pose.turn_rad), math.sin(pose.turn_rad)
    return np.asarray(half @ np.array([[cos, sin], [-sin, cos]]) + (pose.x, pose.y), np.float32)


def distance(a: Pose, b: Pose) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def towards(start: Pose, goal: Pose, length: float) -> Pose:
    """``start`` moved by ``length`` in the direction of ``goal``."""
    share = length / distance(start, goal)
    return start.moved((goal.x - start.x) * share, (goal.y - start.y) * share)


def seat_players(players: int, rng: Random) -> tuple[Seat, ...]:
    """Evenly round the table, give or take a few degrees, each with a pile near the picture's edge."""
    seats = []
    for index in range(players):
        turn_rad = math.tau * index / players + rng.uniform(-0.08, 0.08)
        across, down = -math.sin(turn_rad), math.cos(turn_rad)
        inset = _RIM + _CARD_REACH / 2
        out = 1 / max(abs(across) / (CENTRE.x - inset), abs(down) / (CENTRE.y - inset))
        pile = Pose(CENTRE.x + across * out, CENTRE.y + down * out, turn_rad + rng.uniform(-0.1, 0.1))
        aside = rng.uniform(-90, 90)
        shoulder = pile.moved(across * _SHOULDER_BEHIND + down * aside, down * _SHOULDER_BEHIND - across * aside)
        seats.append(Seat(pile, shoulder))
    return tuple(seats)


def is_free(pose: Pose, taken: Iterable[Pose]) -> bool:
    """Whether a card can lie here: in the picture, away from the diamond, and on top of nothing."""
    if distance(pose, CENTRE) < _DIAMOND_ROOM:
        return False
    outline = corners(pose, _CARD_GAP)
    if (outline < _RIM).any() or (outline > (WIDTH - _RIM, HEIGHT - _RIM)).any():
        return False
    near = (other for other in taken if distance(pose, other) < _CARD_REACH)
    return not any(cv2.intersectConvexConvex(outline, corners(other))[0] > 0 for other in near)


def places_for(seat: Seat, seats: tuple[Seat, ...]) -> tuple[Pose, ...]:
    """Every place where this player might lay a card, handiest first, and last those nearer to someone else."""
    pile = seat.pile
    cos, sin = math.cos(pile.turn_rad), math.sin(pile.turn_rad)
    steps = [
        (column * (CARD_WIDTH + 18) / 2, row * (CARD_HEIGHT + 16) / 2)
        for column in range(-14, 15)
        for row in range(-12, 3)
    ]
    grid = [pile.moved(x * cos - y * sin, x * sin + y * cos) for x, y in steps]

    def awkwardness(place: Pose) -> float:
        own = distance(place, pile)
        trespass = own + CARD_HEIGHT - min(distance(place, other.pile) for other in seats if other is not seat)
        return own + 4 * max(0.0, trespass)

    return tuple(sorted((place for place in grid if 0 < place.x < WIDTH and 0 < place.y < HEIGHT), key=awkwardness))


def first_free(places: Iterable[Pose], taken: list[Pose], rng: Random) -> Pose:
    """The first of the places that is free when a card is laid on it a little carelessly."""
    for place in places:
        pose = place.moved(rng.uniform(-4, 4), rng.uniform(-4, 4))
        pose = pose._replace(turn_rad=pose.turn_rad + rng.uniform(-0.17, 0.17))
        if is_free(pose, taken):
            return pose
    raise ValueError("There is no room on the table for another card.")


def clutter_places(seats: tuple[Seat, ...], rng: Random) -> list[Pose]:
    """Places for a mug or a phone: along the edges, furthest from the players first."""
    xs, ys = np.linspace(95, WIDTH - 95, 7), (95, HEIGHT - 95)
    places = [Pose(float(x), y, rng.uniform(0, math.tau)) for x in xs for y in ys]
    return sorted(places, key=lambda place: -min(distance(place, seat.pile) for seat in seats))
