"""One JPEG's size and pixels. Damaged bytes give None, since a camera tears a frame now and then."""

import io
from functools import lru_cache

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from vision.types import Image

_SHRINKING = {
    1: 0,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
}
_START_OF_SCAN, _SCAN_HEADER_BYTES = b"\xff\xda", 14  # with three colours


def jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """From the header alone, which a camera seldom changes. If the first scan is a thumbnail's, all of it is read."""
    return _size_in(jpeg[: jpeg.find(_START_OF_SCAN) + _SCAN_HEADER_BYTES]) or _size_in(jpeg)


@lru_cache(maxsize=1)
def _size_in(header: bytes) -> tuple[int, int] | None:
    try:
        return JpegImageFile(io.BytesIO(header)).size
    except (OSError, SyntaxError, ValueError):
        return None


def decode_jpeg(jpeg: bytes | memoryview, shrink: int = 1, *, grey: bool = False) -> Image | None:
    """As it is stored, whatever its tags say. It is quicker at a half, a quarter or an eighth of the size."""
    flags = _SHRINKING[shrink] | (cv2.IMREAD_GRAYSCALE if grey else cv2.IMREAD_COLOR) | cv2.IMREAD_IGNORE_ORIENTATION
    try:
        return cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags)
    except cv2.error:
        return None
