"""From a rough box to a card's true outline.

A small network looks along rays from the box's centre, and says where each crosses the card's edge, covered or not,
and what shape the card has. That shape is then fitted to the crossings.
"""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from rules.shapes import Shape
from vision.cards import crop
from vision.cards.outline import Outline
from vision.network import REFINER, Network, shipped
from vision.types import Array, Image

SHAPES = tuple(Shape)
CROSSINGS, BINS = crop.RAYS // 2, crop.RAY_STEPS // 2
"""The network answers for every other ray, with a chance for every other step of it."""

ANGLES = np.arange(CROSSINGS) * 2 * np.pi / CROSSINGS
RADII = (np.arange(BINS) + 0.5) * crop.REACH / BINS
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
"""A box's corners, in the frame of its rays."""

_BATCH = 32
_FITTING_ROUNDS = 4
_MISFIT = 0.05  # in halves of a card's width; a crossing that is this far from the fitted edge counts half
# How firmly perspective is held at none. Only straight sides show it: a disc in perspective is just a shifted ellipse.
_STIFFNESS = {Shape.RECTANGLE: 0.3, Shape.OCTAGON: 5.0, Shape.ROUND: 1000.0}
_MIN_SIDE_PX = 8


class Refiner:
    def __init__(self, path: Path | None = None) -> None:
        self._network = shipped(REFINER) if path is None else Network(path)

    def refine(self, image: Image, places: Sequence[Array], shape: Shape | None = None) -> list[Outline]:
        """An outline for each place, in order, of this shape or of the likeliest. It scores low where no card is."""
        places = [crop.upright(corners) for corners in places]
        batches = (places[at : at + _BATCH] for at in range(0, len(places), _BATCH))
        answers = (
            row for batch in batches for row in self._network(np.stack([crop.unrolled(image, c) for c in batch]))
        )
        return [_outline(corners, answer, shape) for corners, answer in zip(places, answers, strict=True)]


def _outline(place: Array, answer: Array, shape: Shape | None) -> Outline:
    score, clear, shapes, crossings = np.split(answer, [1, 2, 2 + len(SHAPES)])
    shape = shape or SHAPES[int(shapes.argmax())]
    fitted = fit_shape(shape, *_likeliest(crossings.reshape(CROSSINGS, BINS)))
    corners = cv2.perspectiveTransform(fitted[None], cv2.getPerspectiveTransform(SQUARE, place))[0]
    if (
        np.abs(fitted).max() < 2 * crop.REACH
        and cv2.isContourConvex(corners)
        and min(crop.sides(corners)) >= _MIN_SIDE_PX
    ):
        return Outline(crop.upright(corners), float(score[0]), float(clear[0]), shape)
    return Outline(place, 0, 0, shape)


def _likeliest(chances: Array) -> tuple[Array, Array]:
    """Each ray's crossing and how sure it is. Where there are two edges to choose from, their mean would be neither."""
    near = chances * (np.abs(np.arange(BINS) - chances.argmax(1)[:, None]) <= 1)
    return near @ RADII / near.sum(1), near.sum(1) ** 2


def fit_shape(shape: Shape, radii: Array, weights: Array) -> Array:
    """The corners round the shape that lies nearest to these crossings.

    Once each crossing is given to a side, the map that takes it onto that side is linear in its eight numbers.
    """
    points = np.stack([radii * np.cos(ANGLES), radii * np.sin(ANGLES), np.ones(CROSSINGS)], 1)
    step = 2 * np.pi / shape.sides
    # A polygon's radius peaks at its corners, so the phase of that wave is its angle.
    turn = 0 if shape is Shape.ROUND else np.angle(-radii @ np.exp(1j * shape.sides * ANGLES)) / shape.sides
    cos, sin = np.array([np.cos(turn), np.sin(turn)]) / radii.mean()
    warp, trust = np.array([cos, sin, 0, -sin, cos, 0, 0, 0]), weights
    prior = np.diag([0.01] * 6 + [_STIFFNESS[shape]] * 2)
    for _ in range(_FITTING_ROUNDS):
        x, y = warp[:6].reshape(2, 3) @ points.T
        facing = np.rint(np.arctan2(y, x) / step) * step
        terms = np.hstack([np.cos(facing)[:, None] * points, np.sin(facing)[:, None] * points, -points[:, :2]])
        warp[6:] = 0
        warp = np.linalg.solve(terms.T * trust @ terms + prior, terms.T @ trust + prior @ warp)
        trust = weights / (1 + ((terms @ warp - 1) / _MISFIT) ** 2)
    return np.asarray(cv2.perspectiveTransform(SQUARE[None], cv2.invert(np.append(warp, 1).reshape(3, 3))[1])[0])
