"""The YOLO oriented-box model: a picture in, rough boxes round any cards out."""

from pathlib import Path

import cv2
import numpy as np

from vision.network import DETECTOR, ModelError, Network, shipped
from vision.types import Array, Image

SIZES_PX = (17, 72)
"""The cards that the shipped model knows, by the side of a square as large as their box."""

_STRIDE_PX = 32
_PADDING = (114, 114, 114)  # Ultralytics' own grey
_SAME_BOX_OVERLAP = 0.55  # two cards in a fan overlap by less, two guesses at one card by more
_MAX_BOXES = 120  # twice the deck


class Detector:
    def __init__(self, path: Path | None = None) -> None:
        self._network = shipped(DETECTOR) if path is None else Network(path)
        metadata, shape = self._network.metadata, self._network.input_shape
        if metadata.get("task") != "obb":
            raise ModelError("{path} is not an Ultralytics oriented-box model.", path=path)
        if metadata.get("end2end") == "True" or "'nms': True" in metadata.get("args", ""):
            raise ModelError(
                "{path} picks its own boxes; export it with `yolo export format=onnx end2end=False nms=False`.",
                path=path,
            )
        height, width = shape[2:]
        self._fixed_px = (width, height) if isinstance(width, int) and isinstance(height, int) else None

    def boxes(self, image: Image, scale: float, min_score: float) -> list[tuple[Array, float]]:
        """Corners in pixels of `image`, with their scores, best first. A model of fixed size sets its own scale."""
        size_px = np.array(image.shape[1::-1])
        if self._fixed_px:
            scale = float(min(self._fixed_px / size_px))
        width, height = (int(side) for side in np.maximum(1, (size_px * scale).round()))
        padded_width, padded_height = self._fixed_px or (width + -width % _STRIDE_PX, height + -height % _STRIDE_PX)
        small = shrunk(image, width, height)
        small = cv2.copyMakeBorder(
            small, 0, padded_height - height, 0, padded_width - width, cv2.BORDER_CONSTANT, value=_PADDING
        )
        raw = self._network(cv2.dnn.blobFromImage(small, 1 / 255, swapRB=True))[0]
        stretch = (size_px / (width, height)).astype(np.float32)
        return [(corners * stretch - 0.5, score) for corners, score in decode(raw, min_score)]


def shrunk(image: Image, width: int, height: int) -> Image:
    """Resized without aliasing. Halving is many times cheaper than averaging by an odd factor."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    return cv2.resize(image, (width, height))


def decode(raw: Array, min_score: float) -> list[tuple[Array, float]]:
    """A raw export has a column for each anchor: centre, size, a score a class, then the angle in radians."""
    scores = raw[4:-1].max(0)
    raw, scores = raw[:, scores >= min_score], scores[scores >= min_score]
    boxes = [((x, y), (w, h), np.degrees(angle).item()) for x, y, w, h, angle in raw[[0, 1, 2, 3, -1]].T.tolist()]
    kept = cv2.dnn.NMSBoxesRotated(boxes, scores.tolist(), 0, _SAME_BOX_OVERLAP) if boxes else ()
    return [(cv2.boxPoints(boxes[index]), float(scores[index])) for index in kept[:_MAX_BOXES]]
