"""Where players sit and lay their cards. One table unit is one pixel of a 720p picture from straight above."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import cv2
import numpy as np

from rules.shapes import Shape
from tablesim.games.track import TablePose
from tablesim.types import Array

WIDTH, HEIGHT = 1280, 720
WIDTH_ROUND_A_LAPTOP = 960
CENTRE = TablePose(WIDTH / 2, HEIGHT / 2)

_CARD_SIZES = {Shape.RECTANGLE: (66.0, 102.0), Shape.OCTAGON: (78.0, 78.0), Shape.ROUND: (78.0, 78.0)}
_RIM = 20
"""Cards keep this far inside the picture, so that a bumped camera still sees them whole."""
_DIAMOND_ROOM = 101
"""No card's centre is nearer to the diamond's edge than this."""
_CARD_GAPS = (3, -6, -14)
"""Players leave a gap between cards while they can, and let them overlap when the table is full."""
_SHOULDER_BEHIND = 420


@dataclass(frozen=True)
class Seat:
    pile: TablePose
    shoulder: TablePose
    """Beyond the table's edge. Every arm of this seat comes from it."""


@dataclass(frozen=True)
class Layout:
    """The pieces, and the room that they are played in."""

    shape: Shape = Shape.RECTANGLE
    diamond_cards: float = 0.73
    """The diamond's width in card widths: a die is 0.3."""
    width: float = WIDTH
    """Of the part of the table that is played on. People sit closer round a laptop than under a wide camera."""

    @property
    def card_size(self) -> tuple[float, float]:
        return _CARD_SIZES[self.shape]

    @property
    def diamond_radius(self) -> float:
        return self.diamond_cards * self.card_size[0] / 2

    def bounds(self, margin: float = 0.0) -> Array:
        """The corners of the part that is played on, clockwise from the far left."""
        return _placed(_SQUARE * (self.width + 2 * margin, HEIGHT + 2 * margin), CENTRE)

    def corners(self, pose: TablePose) -> Array:
        """Of the oblong that a card's shape fills, clockwise from its top left."""
        return _placed(_SQUARE * self.card_size, pose)

    def outline(self, pose: TablePose, grow: float = 0.0) -> Array:
        return _placed(self._polygon * np.add(self.card_size, 2 * grow), pose)

    def seat_players(self, players: int, rng: Random) -> tuple[Seat, ...]:
        """Evenly round the table, give or take a few degrees, each with a pile near the edge."""
        seats = []
        for index in range(players):
            turn_rad = math.tau * index / players + rng.uniform(-0.08, 0.08)
            across, down = -math.sin(turn_rad), math.cos(turn_rad)
            inset = _RIM + self._card_reach / 2
            out = 1 / max(abs(across) / (self.width / 2 - inset), abs(down) / (CENTRE.y - inset))
            pile = TablePose(CENTRE.x + across * out, CENTRE.y + down * out, turn_rad + rng.uniform(-0.1, 0.1))
            aside = rng.uniform(-90, 90)
            shoulder = pile.moved(across * _SHOULDER_BEHIND + down * aside, down * _SHOULDER_BEHIND - across * aside)
            seats.append(Seat(pile, shoulder))
        return tuple(seats)

    def is_free(self, pose: TablePose, taken: Iterable[TablePose], gap: float = _CARD_GAPS[0]) -> bool:
        """Whether a card can lie here: within bounds, away from the diamond, and on top of nothing."""
        if distance(pose, CENTRE) < self.diamond_radius + _DIAMOND_ROOM:
            return False
        outline = self.outline(pose, gap)
        if (np.abs(outline - (CENTRE.x, CENTRE.y)) > (self.width / 2 - _RIM, HEIGHT / 2 - _RIM)).any():
            return False
        near = (other for other in taken if distance(pose, other) < self._card_reach)
        return not any(cv2.intersectConvexConvex(outline, self.outline(other))[0] > 0 for other in near)

    def places_for(self, seat: Seat, seats: tuple[Seat, ...]) -> tuple[TablePose, ...]:
        """Every place where this player might lay a card, handiest first, and last those nearer to someone else."""
        pile, (width, length) = seat.pile, self.card_size
        cos, sin = math.cos(pile.turn_rad), math.sin(pile.turn_rad)
        steps = [
            (column * (width + 18) / 2, row * (length + 16) / 2) for column in range(-14, 15) for row in range(-12, 3)
        ]
        grid = [pile.moved(x * cos - y * sin, x * sin + y * cos) for x, y in steps]

        def awkwardness(place: TablePose) -> float:
            own = distance(place, pile)
            trespass = own + length - min(distance(place, other.pile) for other in seats if other is not seat)
            return own + 4 * max(0.0, trespass)

        return tuple(sorted((place for place in grid if 0 < place.x < WIDTH and 0 < place.y < HEIGHT), key=awkwardness))

    def first_free(self, places: Sequence[TablePose], taken: list[TablePose], rng: Random) -> TablePose:
        """The first of the places that is free when a card is laid on it carelessly: an octagon at any angle."""
        askew_rad = 0.17 if self.shape is Shape.RECTANGLE else math.pi
        for gap in _CARD_GAPS:
            for place in places:
                pose = place.moved(rng.uniform(-4, 4), rng.uniform(-4, 4))
                pose = pose._replace(turn_rad=pose.turn_rad + rng.uniform(-askew_rad, askew_rad))
                if self.is_free(pose, taken, gap):
                    return pose
        raise ValueError("There is no room on the table for another card.")

    def clutter_places(self, seats: tuple[Seat, ...], rng: Random) -> list[TablePose]:
        """Places for a mug or a phone: along the edges, furthest from the players first."""
        xs, ys = CENTRE.x + np.linspace(-1, 1, 7) * (self.width / 2 - 95), (95, HEIGHT - 95)
        places = [TablePose(float(x), y, rng.uniform(0, math.tau)) for x in xs for y in ys]
        return sorted(places, key=lambda place: -min(distance(place, seat.pile) for seat in seats))

    @cached_property
    def _polygon(self) -> Array:
        return np.asarray(np.subtract(self.shape.polygon, 0.5))

    @cached_property
    def _card_reach(self) -> float:
        return math.hypot(*self.card_size) + 2 * _CARD_GAPS[0]


_SQUARE = np.array(Shape.RECTANGLE.polygon) - 0.5


def distance(a: TablePose, b: TablePose) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def towards(start: TablePose, goal: TablePose, length: float) -> TablePose:
    """``start`` moved by ``length`` in the direction of ``goal``."""
    share = length / distance(start, goal)
    return start.moved((goal.x - start.x) * share, (goal.y - start.y) * share)


def _placed(points: Array, pose: TablePose) -> Array:
    cos, sin = math.cos(pose.turn_rad), math.sin(pose.turn_rad)
    return np.asarray(points @ np.array([[cos, sin], [-sin, cos]]) + (pose.x, pose.y), np.float32)
