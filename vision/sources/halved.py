"""Watching a stream of JPEGs at half its size, which is much quicker to decode. Cards are still read at full size."""

from functools import partial

import cv2
import numpy as np

from vision.sources.frame import Frame
from vision.sources.mjpeg import jpeg_size
from vision.types import Image

# Half of this is the finest picture in which the watcher looks for hands and the diamond.
_LEAST_SIDE_PX = 1280


def halved(frame: Frame) -> Frame:
    """The same frame with an `overview` of half the size, if that saves any work."""
    if frame.jpeg is None or frame.decoded:
        return frame
    size_px = jpeg_size(frame.jpeg)
    return _HalvedFrame(frame, frame.jpeg, size_px) if size_px and max(size_px) >= _LEAST_SIDE_PX else frame


class _HalvedFrame(Frame):
    __slots__ = ("_half", "_size_px")

    def __init__(self, whole: Frame, jpeg: bytes, size_px: tuple[int, int]) -> None:
        super().__init__(whole.t, lambda: whole.image, whole.arrived, whole.frozen, jpeg)
        self._half, self._size_px = Frame(whole.t, partial(_decoded_by_half, jpeg, whole)), size_px

    @property
    def overview(self) -> Image:
        return self._half.image

    @property
    def size_px(self) -> tuple[int, int]:
        return self._size_px

    @property
    def decoded(self) -> bool:
        return self._half.decoded or super().decoded


def _decoded_by_half(jpeg: bytes, whole: Frame) -> Image:
    half = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
    return whole.image if half is None else half  # Its source knows what to show for a damaged one.
