"""How a camera looks at a table, to judge by the cards that lie there. Photos and games both go by it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.types import Array

USUAL_FOCAL = 0.85
"""In long sides of the picture. Webcams and phones see some 60° across, within a factor of 1.5."""
CARDS_ACROSS = 19.0
"""Until a card has been measured, the picture is taken to span a table of about 1.1 m."""

# How far a good outline is off: in the cosine of its corner, and in the logarithms of its proportions and its size.
_SKEW_ERROR, _ASPECT_ERROR, _SIZE_ERROR = 0.05, 0.08, 0.05
# Taps span the table, so they give its angles several times better than a card does.
_TAP_ERROR = 0.015
_STEEPEST_RAD = math.radians(78)


def shift(right: float, down: float) -> Array:
    return np.array([[1, 0, right], [0, 1, down], [0, 0, 1.0]])


def carried(points: Array, matrix: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), matrix).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class CardShape:
    """Four corners round a card, its true length over its width, and the share of that box that it fills."""

    corners: Array
    aspect: float
    fill: float = 1.0


def fit_perspective(
    cards: Sequence[CardShape],
    taps: Array | None,
    shape: tuple[int, ...],
    usual_focal: float = USUAL_FOCAL,
    cards_across: float = CARDS_ACROSS,
) -> tuple[Array, complex]:
    """The camera for which the cards are all of one size and of their true shape, and the taps make an oblong.

    It is given as the matrix from pixels to card widths, and as the way in which what is above the table leans.
    """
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
        views = _views(cameras, usual_focal)
        misfit = _unlikeliness(guesses) + (_card_misfit(views, quads, aspects) if cards else 0)
        at = np.argmin(misfit + (0 if oblong is None else _tap_misfit(views, oblong)))
        guess, best = guesses[at], cameras[at]
        step *= (0.45, 0.45, 0.65)

    view = _views(best[None], usual_focal)
    width = usual_focal**-1 / cards_across / view[0, 2, 2]
    if cards:
        across, down = _sides(_projected(view, quads))
        width = float(np.median(np.sqrt(np.abs(_cross(across, down))[0] / aspects)))
    centred = shift(*(-view[0, :2, 2] / view[0, 2, 2])) @ view[0] / view[0, 2, 2]
    to_table = np.diag([1 / width, 1 / width, 1]) @ centred @ np.diag([1 / side, 1 / side, 1]) @ shift(*-middle)
    tilt = complex(best[0], best[1])
    return to_table, -tilt / abs(tilt) * math.tan(abs(tilt)) if tilt else 0j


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
