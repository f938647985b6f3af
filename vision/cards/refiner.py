"""From a rough box to a card's true outline.

A small network looks along rays from the box's centre, and says where each crosses the card's edge, covered or not,
and what shape the card has. That shape is then fitted to the crossings.
"""

from collections.abc import Iterator, Sequence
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
_PRIORS = {shape: np.diag([0.01] * 6 + [stiffness] * 2) for shape, stiffness in _STIFFNESS.items()}
_BESIDE = np.abs(np.arange(BINS) - np.arange(BINS)[:, None]) <= 1  # for each bin, itself and its neighbours
_MIN_SIDE_PX = 8


class Refiner:
    def __init__(self, path: Path | None = None) -> None:
        self._network = shipped(REFINER) if path is None else Network(path)

    def refine(self, image: Image, places: Sequence[Array], shape: Shape | None = None) -> list[Outline]:
        """An outline for each place, in order, of this shape or of the likeliest. It scores low where no card is."""
        places = [crop.upright(corners) for corners in places]
        batches = (places[at : at + _BATCH] for at in range(0, len(places), _BATCH))
        return [outline for batch in batches for outline in self._refined(image, batch, shape)]

    def _refined(self, image: Image, places: Sequence[Array], shape: Shape | None) -> Iterator[Outline]:
        answers = self._network(np.stack([crop.unrolled(image, corners) for corners in places]))
        likeliest, crossings = answers[:, 2 : 2 + len(SHAPES)].argmax(1), answers[:, 2 + len(SHAPES) :]
        shapes = [shape or SHAPES[number] for number in likeliest]
        warps = fit_shapes(shapes, *_likeliest(crossings.reshape(-1, CROSSINGS, BINS)))
        return map(_outline, places, warps, answers[:, 0].tolist(), answers[:, 1].tolist(), shapes)


def _outline(place: Array, warp: Array, score: float, clear: float, shape: Shape) -> Outline:
    fitted = cv2.perspectiveTransform(SQUARE[None], cv2.invert(np.append(warp, 1).reshape(3, 3))[1])
    corners = cv2.perspectiveTransform(fitted, cv2.getPerspectiveTransform(SQUARE, place))[0]
    if (
        np.abs(fitted).max() < 2 * crop.REACH
        and cv2.isContourConvex(corners)
        and min(crop.sides(corners)) >= _MIN_SIDE_PX
    ):
        return Outline(crop.upright(corners), score, clear, shape)
    return Outline(place, 0, 0, shape)


def _likeliest(chances: Array) -> tuple[Array, Array]:
    """Each ray's crossing and how sure it is. Where there are two edges to choose from, their mean would be neither."""
    near = chances * _BESIDE[chances.argmax(-1)]
    total = near.sum(-1)
    return near @ RADII / total, total**2


def fit_shapes(shapes: Sequence[Shape], radii: Array, weights: Array) -> Array:
    """For each row of crossings, the first eight numbers of the perspective map that takes them nearest to its shape.

    Once each crossing is given to a side, the map that takes it onto that side is linear in those numbers. A cluttered
    table has hundreds of boxes, so they are fitted together.
    """
    sides = np.array([[shape.sides] for shape in shapes])
    points = np.stack([radii * np.cos(ANGLES), radii * np.sin(ANGLES), np.ones_like(radii)], 1)
    # A polygon's radius peaks at its corners, so the phase of that wave is its angle.
    turn = np.angle((-radii * np.exp(1j * sides * ANGLES)).sum(1)) / sides[:, 0]
    turn *= [shape is not Shape.ROUND for shape in shapes]
    cos, sin = np.array([np.cos(turn), np.sin(turn)]) / radii.mean(1)
    warp, trust, step = np.zeros((len(shapes), 8, 1)), weights, 2 * np.pi / sides
    warp[:, [0, 1, 3, 4], 0] = np.transpose([cos, sin, -sin, cos])
    prior = np.array([_PRIORS[shape] for shape in shapes])
    for _ in range(_FITTING_ROUNDS):
        x, y = (warp[:, :6].reshape(-1, 2, 3) @ points).swapaxes(0, 1)
        facing = (np.rint(np.arctan2(y, x) / step) * step)[:, None]
        terms = np.concatenate([np.cos(facing) * points, np.sin(facing) * points, -points[:, :2]], 1)
        warp[:, 6:] = 0
        warp = np.linalg.solve(terms * trust[:, None] @ terms.mT + prior, terms @ trust[..., None] + prior @ warp)
        trust = weights / (1 + (((warp.mT @ terms)[:, 0] - 1) / _MISFIT) ** 2)
    return warp[..., 0]
