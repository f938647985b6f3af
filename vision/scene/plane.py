"""The table's plane: from the map to the view from straight above, and back.

A place on the table is a complex number, in card widths: right is real, and towards the picture's bottom is imaginary.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.scene.settings import SceneSettings
from vision.scene.steadied import carried, shift
from vision.types import Array

# Of the depth at the picture's middle. Whatever is farther, or above the horizon, is held at five times that.
_NEAREST_HORIZON = 0.2
# How far a good outline is off: in the cosine of its corner, and in the logarithms of its proportions and its size.
_SKEW_ERROR, _ASPECT_ERROR, _SIZE_ERROR = 0.05, 0.08, 0.05
# Taps span the table, so they give its angles several times better than a card does.
_TAP_ERROR = 0.015
_STEEPEST_RAD = math.radians(78)


@dataclass(frozen=True, eq=False)
class Plane:
    """`to_table` takes pixels of the map to card widths, with the picture's middle at 0.

    `lean` is how far, and which way, something one card width above the table seems to be displaced.
    """

    to_table: Array
    shape: tuple[int, ...]
    lean: complex = 0j
    card_area: float = 1.3
    measured: bool = False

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


@dataclass(frozen=True, eq=False)
class CardShape:
    """Four corners round a card on the map, its true length over its width, and the share of that box that it fills."""

    corners: Array
    aspect: float
    fill: float = 1.0


def fit_plane(cards: Sequence[CardShape], taps: Array | None, shape: tuple[int, ...], settings: SceneSettings) -> Plane:
    """The camera for which the cards are all of one size and of their true shape, and the taps make an oblong."""
    if not cards and taps is None:
        return Plane.guessed(shape, settings)
    middle, side = np.array(shape[::-1]) / 2, max(shape)
    quads = (np.array([card.corners for card in cards]).reshape(-1, 4, 2) - middle) / side
    oblong = None if taps is None else (_in_order(taps)[None] - middle) / side
    aspects = np.array([card.aspect for card in cards])

    # A camera is its tilt to the right and down, in radians, and the logarithm of its focal length over the usual.
    guess, step = np.zeros(3), np.array([0.16, 0.16, 0.35])
    for reach in (8, 2, 2, 2, 2):
        guesses = guess + np.mgrid[-reach : reach + 1, -reach : reach + 1, -1:2].reshape(3, -1).T * step
        guesses = guesses[np.hypot(guesses[:, 0], guesses[:, 1]) < _STEEPEST_RAD]
        cameras = _with_that_horizon(guesses)
        views = _views(cameras, settings.usual_focal)
        misfit = _unlikeliness(guesses) + (_card_misfit(views, quads, aspects) if cards else 0)
        at = np.argmin(misfit + (0 if oblong is None else _tap_misfit(views, oblong)))
        guess, best = guesses[at], cameras[at]
        step *= (0.45, 0.45, 0.65)

    view = _views(best[None], settings.usual_focal)
    width = settings.usual_focal**-1 / settings.cards_across / view[0, 2, 2]
    if cards:
        across, down = _sides(_projected(view, quads))
        width = float(np.median(np.sqrt(np.abs(_cross(across, down))[0] / aspects)))
    centred = shift(*(-view[0, :2, 2] / view[0, 2, 2])) @ view[0] / view[0, 2, 2]
    to_table = np.diag([1 / width, 1 / width, 1]) @ centred @ np.diag([1 / side, 1 / side, 1]) @ shift(*-middle)
    tilt = complex(best[0], best[1])
    lean = -tilt / abs(tilt) * math.tan(abs(tilt)) if tilt else 0j
    area = float(np.median([card.aspect * card.fill for card in cards])) if cards else Plane.card_area
    return Plane(to_table, shape, lean, area, measured=bool(cards))


def _with_that_horizon(guesses: Array) -> Array:
    """Cameras that have the horizon where one with the usual lens and this tilt has it.

    The picture fixes the horizon far better than the lens, so the search has to vary the two apart.
    """
    tilt = np.hypot(guesses[:, 0], guesses[:, 1]) + 1e-9
    steeper = np.arctan(np.tan(tilt) * np.exp(guesses[:, 2])) / tilt
    return np.column_stack([guesses[:, :2] * steeper[:, None], guesses[:, 2]])


def _views(cameras: Array, usual_focal: float) -> Array:
    """For each camera, the matrix that turns it to look straight down."""
    right, down = cameras[:, 0], cameras[:, 1]
    tilt = np.hypot(right, down) + 1e-9
    x, y, sin, bend = right / tilt, down / tilt, np.sin(tilt), np.cos(tilt) - 1
    turns = np.array(
        [
            [1 + bend * x * x, bend * x * y, -sin * x],
            [bend * x * y, 1 + bend * y * y, -sin * y],
            [sin * x, sin * y, 1 + bend],
        ]
    ).transpose(2, 0, 1)
    turns[:, :, :2] /= (usual_focal * np.exp(cameras[:, 2]))[:, None, None]
    return turns


def _unlikeliness(guesses: Array) -> Array:
    """Where the cards leave it open: an ordinary lens, little tilt, and the far side at the top of the picture."""
    right, down, focal = guesses.T
    tilt = np.hypot(right, down)
    return np.asarray((focal / 0.4) ** 2 + 3 * tilt + 6 * (tilt - down))


def _card_misfit(views: Array, quads: Array, aspects: Array) -> Array:
    across, down = _sides(_projected(views, quads))
    lengths = np.abs(across) + 1e-9, np.abs(down) + 1e-9
    size = np.log(np.abs(_cross(across, down)) / aspects + 1e-12) / 2
    stretch = np.abs(np.log(lengths[0] / lengths[1])) - np.log(aspects)
    usual = np.median(stretch, axis=1, keepdims=True)
    errors = (
        (across.conj() * down).real / (lengths[0] * lengths[1]) / _SKEW_ERROR,
        (stretch - usual) / _ASPECT_ERROR,
        # The deck's proportions may be wrong, as with sleeves. That is one error, however many cards show it.
        usual / _ASPECT_ERROR,
        (size - np.median(size, axis=1, keepdims=True)) / _SIZE_ERROR,
    )
    # The logarithm keeps a bent or half-hidden card from outvoting the rest.
    return np.asarray(sum(2 * np.log1p(error**2 / 2).sum(1) for error in errors))


def _tap_misfit(views: Array, oblong: Array) -> Array:
    corners = _projected(views, oblong)[:, 0]
    sides = np.roll(corners, 1, axis=1) - corners
    sides /= np.abs(sides) + 1e-9
    return np.asarray((((sides.conj() * np.roll(sides, 1, axis=1)).real / _TAP_ERROR) ** 2).sum(1))


def _projected(views: Array, quads: Array) -> Array:
    """Cameras × quads × 4 places."""
    rays = views[:, :, :2] @ quads.reshape(-1, 2).T + views[:, :, 2:]
    return np.asarray((rays[:, 0] + 1j * rays[:, 1]) / np.maximum(rays[:, 2], 0.02)).reshape(len(views), -1, 4)


def _sides(quads: Array) -> tuple[Array, Array]:
    a, b, c, d = np.moveaxis(quads, -1, 0)
    return (b - a + c - d) / 2, (d - a + c - b) / 2


def _cross(first: Array, second: Array) -> Array:
    return np.asarray((first.conj() * second).imag)


def _in_order(taps: Array) -> Array:
    """People tap corners in any order."""
    offsets = taps - taps.mean(0)
    return np.asarray(taps[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))])


def area_round(
    plane: Plane, cards: Sequence[CardShape], settings: SceneSettings, middle: Array | None = None
) -> Array | None:
    """The polygon on the map that holds the play, in a view that shows the room too. None is the whole picture.

    Play goes as far behind its `middle` as in front of it, though a hand may have hidden the far pile so far.
    """
    if plane.tilt_deg < settings.overhead_deg or not cards:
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
