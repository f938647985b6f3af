"""The table's plane: from the map to the view from straight above, and back.

A place on the table is a complex number, in card widths: right is real, and towards the picture's bottom is imaginary.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.perspective import CardShape, carried, fit_perspective, shift
from vision.scene.masks import Region
from vision.scene.settings import SceneSettings
from vision.types import Array

# Of the depth at the picture's middle. Whatever is farther, or above the horizon, is held at five times that.
_NEAREST_HORIZON = 0.2
# Length over width, on the table. A card has under 1.6, and its blur and a poor plane add less than as much.
_MOST_ELONGATED = 3.0
# A card that looks square may be foreshortened along either side. Only the sizes of others round it show which.
_TELLING_CARDS = 3


@dataclass(frozen=True, eq=False)
class Plane:
    """`to_table` takes pixels of the map to card widths, with the picture's middle at 0.

    `lean` is how far, and which way, something one card width above the table seems to be displaced. A camera that
    is not `overhead` is at the table's edge, and shows the room too. One or two cards can fit a camera
    that is far from the true one, so until there are more the plane has a `rival`, which assumes no tilt.
    """

    to_table: Array
    shape: tuple[int, ...]
    lean: complex = 0j
    card_area: float = 1.3
    measured: bool = False
    overhead: bool = True
    rival: "Plane | None" = None

    @classmethod
    def guessed(cls, shape: tuple[int, ...], settings: SceneSettings) -> "Plane":
        scale = settings.cards_across / max(shape)
        return cls(np.diag([scale, scale, 1]) @ shift(-shape[1] / 2, -shape[0] / 2), shape)

    @property
    def tilt_deg(self) -> float:
        """Of the camera, from straight down."""
        return math.degrees(math.atan(abs(self.lean)))

    @cached_property
    def places(self) -> Array:
        """The place of every pixel of the map."""
        rows, columns = np.indices(self.shape, np.float32, sparse=True)
        x, y, depth = (per_x * columns + (per_y * rows + rest) for per_x, per_y, rest in self.to_table.tolist())
        return np.asarray(np.dstack([x, y]) / np.maximum(depth, _NEAREST_HORIZON)[..., None]).view(np.complex64)[..., 0]

    def top_down(self, points: Array) -> Array:
        """Of one point, or of a row of them."""
        x, y, depth = (points @ self.to_table[:, :2].T + self.to_table[:, 2]).T
        return np.asarray((x + 1j * y) / np.maximum(depth, _NEAREST_HORIZON))

    def on_map(self, places: Array) -> Array:
        return carried(np.column_stack([places.real, places.imag]), self._to_map)

    def card_px(self, point: Array) -> float:
        """A card's width there in pixels of the map, where it is not foreshortened."""
        return self._middle_card_px * self._depth(point)

    def card_px2(self, point: Array) -> float:
        """The pixels of the map that a card covers there."""
        return float(self.card_area * self._depth(point) ** 3 * self._middle_px2)

    def likeliest_for(self, thing: Region) -> "Plane":
        """This plane or its rival: the one on which the thing is nearer to a card's size."""
        planes = (self, self.rival) if self.rival else (self,)
        return min(planes, key=lambda plane: abs(math.log(max(1, thing.area_px2) / plane.card_px2(thing.centre))))

    def is_a_streak(self, contour: Array) -> bool:
        """Whether it is too long for a card. Taken to lie on the table, the upright edge of somebody's body is."""
        places = self.top_down(contour)
        sides = cv2.minAreaRect(np.column_stack([places.real, places.imag]).astype(np.float32))[1]
        return bool(max(sides) >= _MOST_ELONGATED * min(sides))

    def slant_deg(self, point: Array) -> float:
        """The angle from straight down at which a place is seen."""
        squeeze = self.card_px2(point) / self.card_area / self.card_px(point) ** 2
        return math.degrees(math.acos(min(1.0, squeeze)))

    @cached_property
    def _to_map(self) -> Array:
        return np.linalg.inv(self.to_table)

    @cached_property
    def _middle_card_px(self) -> float:
        middle = np.array(self.shape[::-1]) / 2
        steps = self.top_down(middle + np.eye(2)) - self.top_down(middle)
        return float(1 / np.linalg.svd([steps.real, steps.imag], compute_uv=False)[-1])

    @cached_property
    def _middle_px2(self) -> float:
        return float(1 / abs(np.linalg.det(self.to_table)))

    def _depth(self, point: Array) -> float:
        """How large things look there, against the picture's middle."""
        (x, y), (per_x, per_y, rest) = point.tolist(), self.to_table[2].tolist()
        return float(max(_NEAREST_HORIZON, per_x * x + per_y * y + rest))


def fit_plane(cards: Sequence[CardShape], taps: Array | None, shape: tuple[int, ...], settings: SceneSettings) -> Plane:
    """From the outlines of cards, or from four taps on the corners of an oblong, or both."""
    if not cards and taps is None:
        return Plane.guessed(shape, settings)
    to_table, lean = fit_perspective(cards, taps, shape, settings.usual_focal, settings.cards_across)
    area = float(np.median([card.aspect * card.fill for card in cards])) if cards else Plane.card_area
    plane = Plane(to_table, shape, lean, area, measured=bool(cards))
    in_doubt = taps is None and _count_apart(plane, cards) < _TELLING_CARDS
    rival = Plane.guessed(shape, settings) if in_doubt else None
    return replace(plane, overhead=plane.tilt_deg < settings.overhead_deg, rival=rival)


def _count_apart(plane: Plane, cards: Sequence[CardShape]) -> int:
    """A card that has been outlined again counts once."""
    places = plane.top_down(np.array([card.corners.mean(0) for card in cards]))
    return sum(bool(np.all(np.abs(places[:at] - place) > 0.5)) for at, place in enumerate(places))


def area_round(
    plane: Plane, cards: Sequence[CardShape], settings: SceneSettings, middle: Array | None = None
) -> Array | None:
    """The polygon on the map that holds the play, in a view that shows the room too. None is the whole picture.

    Play goes as far behind its `middle` as in front of it, though a hand may have hidden the far pile so far.
    """
    if plane.overhead or not cards:
        return None
    away = plane.lean / abs(plane.lean)
    places = np.append(plane.top_down(np.concatenate([card.corners for card in cards])), 0) / away
    far, other = settings.area_margins
    beyond, left, right = places.real.max() + far, places.imag.min() - other, places.imag.max() + other
    if middle is not None:
        beyond = max(beyond, 2 * (plane.top_down(middle) / away).real - places.real.min())
    turned = plane.places / away
    inside = (turned.real < beyond) & (left < turned.imag) & (turned.imag < right)
    hull = cv2.convexHull(cv2.findNonZero(inside.view(np.uint8)))
    return np.asarray(cv2.approxPolyDP(hull, 1.5, closed=True), float).reshape(-1, 2)
