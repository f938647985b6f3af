"""Cutting a card out of a picture. Training and play share these functions."""

import math
from functools import cache

import cv2
import numpy as np

from rules.shapes import Shape
from vision.cards.outline import UNIT_SQUARE
from vision.types import Array, Image

EXAMPLE_LENGTH_PX = 240  # enough to show a person, and for a later model with a larger input
INPUT_PX = 72  # what the embedder sees: every card, whatever its proportions, stretched to this square
_SQUARISH = 1.1  # with sides more alike than this, neither is the long one
BLANK = 114  # the grey that stands for whatever is beyond a card or a picture

# What the refiner sees: the picture along rays from a card's centre, so that a turn of the card is only a shift.
RAYS, RAY_STEPS = 64, 48
REACH = 1.9  # of a ray, in halves of the card's width: a square's corner is at 1.41, and the first guess may be off
_RAY_DETAIL_PX = 56  # the width of a card that the steps of a ray just resolve
_ANGLES, _RADII = np.arange(RAYS) * 2 * np.pi / RAYS, (np.arange(RAY_STEPS) + 0.5) * REACH / RAY_STEPS
_RAY_POINTS = 0.5 + np.stack([np.outer(f(_ANGLES), _RADII) for f in (np.cos, np.sin)], 2).astype(np.float32) / 2


def frame(width: float, height: float) -> Array:
    """The corners of a picture of this size, clockwise from its top left."""
    return np.asarray(UNIT_SQUARE * (width, height) - 0.5, np.float32)


def sides(corners: Array) -> tuple[float, float]:
    """The mean lengths of the first and third side, and of the second and fourth."""
    a, b, c, d = corners.tolist()  # NumPy is ten times slower on so few numbers, and this is called often.
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def upright(corners: Array) -> Array:
    """The same corners, clockwise from the higher of their short sides."""
    corners = np.asarray(corners, np.float32)
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    across, down = sides(corners)
    if across > down:
        corners = corners[[1, 2, 3, 0]]
    return np.ascontiguousarray(corners[[2, 3, 0, 1]] if corners[:2, 1].sum() > corners[2:, 1].sum() else corners)


def shared_area(first: Array, second: Array) -> float:
    """Of two convex polygons."""
    return max(0.0, float(cv2.intersectConvexConvex(first, second)[0]))


def overlap(first: Array, second: Array) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(cv2.contourArea(first) + cv2.contourArea(second) - shared, 1e-6)


@cache
def stencil(shape: Shape, width: int, height: int) -> Array:
    """255 on a card that fills a picture of this size, and 0 beyond its edge."""
    large = np.zeros((4 * height, 4 * width), np.uint8)
    cv2.fillPoly(large, [np.rint(np.array(shape.polygon) * large.shape[::-1] - 0.5).astype(np.int32)], 255)
    return cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA)


def shape_of(card: Image) -> Shape:
    """Of a card that has been cut out."""
    return Shape.filling(card[..., 3].mean() / 255) if card.shape[2] == 4 else Shape.RECTANGLE


def cut_out(image: Image, corners: Array, shape: Shape = Shape.RECTANGLE, aspect: float | None = None) -> Image:
    """The card alone, as near upright as its shape allows.

    Unless it is a rectangle, a fourth channel makes the rest transparent.
    `aspect` is its length over its width. Without it a rectangle keeps the proportions that the picture shows.
    """
    across, down = sides(corners := upright(corners))
    if shape is not Shape.RECTANGLE or down < _SQUARISH * across:
        across, down = sides(corners := _level(corners, shape))
    aspect = aspect or (max(1, down / max(across, 1)) if shape is Shape.RECTANGLE else 1)
    return shaped(straighten(image, corners, _example_size_px(aspect)), shape)


def as_example(card: Image, shape: Shape | None = None) -> Image:
    """A picture that shows one card and nothing else, stood upright at the size that decks keep."""
    if card.shape[1] > card.shape[0]:
        card = cv2.rotate(card, cv2.ROTATE_90_CLOCKWISE)
    size_px = _example_size_px(card.shape[0] / card.shape[1])
    return shaped(cv2.resize(card, size_px, interpolation=cv2.INTER_AREA)[..., :3], shape or shape_of(card))


def on_ground(card: Image, colour: tuple[int, int, int]) -> Image:
    """A card that has been cut out, with this colour beyond its edge, for a format that has no transparency."""
    if card.shape[2] == 3:
        return card
    share = card[..., 3:] / 255
    return np.asarray(card[..., :3] * share + np.multiply(colour, 1 - share), np.uint8)


def as_input(card: Image) -> Image:
    """A card that has been cut out, at the size that the embedder takes. `blanked` finishes it."""
    return cv2.resize(np.ascontiguousarray(card[..., :3]), (INPUT_PX, INPUT_PX), interpolation=cv2.INTER_AREA)


def blanked(card: Image, shape: Shape) -> Image:
    """With no table left beyond the card's edge."""
    if shape is Shape.RECTANGLE:
        return card
    return np.asarray(cv2.copyTo(card, stencil(shape, INPUT_PX, INPUT_PX) // 128, np.full_like(card, BLANK)))


def plain_view(card: Image) -> Image:
    """A card that has been cut out, as the embedder takes it."""
    return blanked(as_input(card), shape_of(card))


def unrolled(image: Image, corners: Array) -> Image:
    """A row for each ray, clockwise from the second side, and a column for each step outwards."""
    image, corners = _averaged(image, corners, (_RAY_DETAIL_PX, _RAY_DETAIL_PX), REACH)
    places = cv2.perspectiveTransform(_RAY_POINTS, cv2.getPerspectiveTransform(UNIT_SQUARE, corners))
    return cv2.remap(image, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderValue=(BLANK,) * 3)


def straighten(image: Image, corners: Array, size_px: tuple[int, int]) -> Image:
    """Warp so that `corners` become those of the result."""
    image, corners = _averaged(image, corners, size_px, 1.1)
    warp = cv2.getPerspectiveTransform(corners, frame(*size_px))
    return cv2.warpPerspective(image, warp, size_px, borderMode=cv2.BORDER_REPLICATE)


def _averaged(image: Image, corners: Array, size_px: tuple[int, int], reach: float) -> tuple[Image, Array]:
    """Warping samples single pixels, which would lose a large card's thin lines; so shrink its surround first."""
    corners, (across, down) = np.asarray(corners, np.float32), sides(corners)
    shrink = int(min(across / size_px[0], down / size_px[1]) + 0.4)
    if shrink > 1:
        surround = (corners - corners.mean(0)) * reach + corners.mean(0)
        left, top = low = surround.min(0).clip(0, None).astype(int)
        right, bottom = surround.max(0).clip(0, None).astype(int)
        height, width = np.floor_divide(image[top:bottom, left:right].shape[:2], shrink).tolist()
        if height and width:
            part = image[top : top + height * shrink, left : left + width * shrink]
            small = cv2.resize(part, (width, height), interpolation=cv2.INTER_AREA)
            return small, ((corners - low + 0.5) / shrink - 0.5).astype(np.float32)
    return image, corners


def _level(corners: Array, shape: Shape) -> Array:
    """Of all the corners that describe this card, those whose first side runs most nearly from left to right."""
    turns = np.exp(2j * np.pi * np.arange(shape.sides) / shape.sides)[:, None] * ((UNIT_SQUARE - 0.5) @ (1, 1j))
    squares = (np.stack([turns.real, turns.imag], 2) + 0.5).astype(np.float32)
    laid = cv2.perspectiveTransform(squares, cv2.getPerspectiveTransform(UNIT_SQUARE, corners))
    return np.asarray(laid[np.abs(np.angle((laid[:, 1] - laid[:, 0]) @ (1, 1j))).argmin()])


def _example_size_px(aspect: float) -> tuple[int, int]:
    return max(1, round(EXAMPLE_LENGTH_PX / aspect)), EXAMPLE_LENGTH_PX


def shaped(card: Image, shape: Shape) -> Image:
    """Unless it is a rectangle, with a fourth channel that is transparent beyond its edge."""
    if shape is Shape.RECTANGLE:
        return np.ascontiguousarray(card)
    return np.dstack([card, stencil(shape, card.shape[1], card.shape[0])])
