"""Four-cornered outlines, and cutting them out of a picture. Training and play share these functions."""

import math

import cv2
import numpy as np

from rules.shapes import Shape
from vision.types import Array, Image

EXAMPLE_SIZE_PX = (160, 240)  # enough to show a person, and for a later model with a larger input
LOOK_SIZE_PX = (64, 96)  # what the embedder sees
SURROUND_PX, SURROUND_MARGIN_PX = 64, 10  # what the refiner sees: the outline, with the table around it


def frame(width: float, height: float, margin: float = 0) -> Array:
    """The corners of a picture of this size, clockwise from its top left."""
    left, right, bottom = margin - 0.5, width - margin - 0.5, height - margin - 0.5
    return np.array([[left, left], [right, left], [right, bottom], [left, bottom]], np.float32)


def sides(corners: Array) -> tuple[float, float]:
    """The mean lengths of the first and third side, and of the second and fourth."""
    a, b, c, d = corners.tolist()  # NumPy is ten times slower on so few numbers, and this is called often.
    return (math.dist(a, b) + math.dist(c, d)) / 2, (math.dist(b, c) + math.dist(d, a)) / 2


def upright(corners: Array) -> Array:
    """The same outline, clockwise from the higher of its short sides."""
    corners = np.asarray(corners, np.float32)
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    across, down = sides(corners)
    if across > down:
        corners = corners[[1, 2, 3, 0]]
    return np.ascontiguousarray(corners[[2, 3, 0, 1]] if corners[:2, 1].sum() > corners[2:, 1].sum() else corners)


def shared_area(first: Array, second: Array) -> float:
    return max(0.0, float(cv2.intersectConvexConvex(first, second)[0]))


def overlap(first: Array, second: Array) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(cv2.contourArea(first) + cv2.contourArea(second) - shared, 1e-6)


def cut_out(image: Image, corners: Array, shape: Shape = Shape.RECTANGLE) -> Image:
    """The card alone, any way up. Unless it is a rectangle, a fourth channel makes the rest transparent."""
    if shape is Shape.RECTANGLE:
        return straighten(image, upright(corners), EXAMPLE_SIZE_PX)
    alpha = np.zeros((200, 200), np.uint8)
    cv2.fillPoly(alpha, [np.rint((np.array(shape.polygon) * 200 - 0.5) * 16).astype(np.int32)], 255, cv2.LINE_AA, 4)
    return np.dstack([straighten(image, corners, (200, 200)), alpha])


def as_example(image: Image) -> Image:
    """A picture that shows one card and nothing else, stood upright at the size that decks keep."""
    if image.shape[1] > image.shape[0]:
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
    return cv2.resize(image, EXAMPLE_SIZE_PX, interpolation=cv2.INTER_AREA)


def surround(image: Image, corners: Array) -> Image:
    return straighten(image, corners, (SURROUND_PX, SURROUND_PX), SURROUND_MARGIN_PX)


def straighten(image: Image, corners: Array, size_px: tuple[int, int], margin_px: int = 0) -> Image:
    """Warp so that `corners` become those of the result, less a margin."""
    corners = np.asarray(corners, np.float32)
    target = frame(*size_px, margin_px)
    shrink = int(min(np.divide(sides(corners), sides(target))) + 0.4)
    if shrink > 1:
        # Warping samples single pixels, which would lose a large card's thin lines; so average first.
        reach = (corners - corners.mean(0)) * (1.1 + 2 * margin_px / sides(target)[0]) + corners.mean(0)
        low = reach.min(0).clip(0, None).astype(int)
        part = image[low[1] : max(0, int(reach[:, 1].max())), low[0] : max(0, int(reach[:, 0].max()))]
        height, width = part.shape[0] // shrink, part.shape[1] // shrink
        if height and width:
            image = cv2.resize(part[: height * shrink, : width * shrink], (width, height), interpolation=cv2.INTER_AREA)
            corners = ((corners - low + 0.5) / shrink - 0.5).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners, target)
    return cv2.warpPerspective(image, warp, size_px, borderMode=cv2.BORDER_REPLICATE)
