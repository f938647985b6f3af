"""JPEGs out of a stream of bytes, found by their own markers.

Cameras get the multipart wrapping wrong in many ways: no opening boundary, another content type, a false length or
none. So it is not relied on.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2

from vision.sources.frame import fitted_size
from vision.sources.jpeg import decode_jpeg
from vision.types import Image

START_OF_IMAGE = b"\xff\xd8\xff"
# The headers of a part take a tenth of this.
MAX_HEADER_BYTES = 2000
# More than the largest frame that is allowed takes at any quality that a camera offers.
MAX_JPEG_BYTES = 20_000_000

_START_OF_SCAN = 0xDA
_METADATA = range(0xE0, 0xFF)
_START_OR_END_OF_IMAGE = re.compile(rb"\xff[\xd8\xd9]")
_TEXT_THEN_JPEG = re.compile(rb"[\t\r\n -~]*" + START_OF_IMAGE)
# ESP32 cameras and mjpg-streamer say when they took each picture.
_TIMESTAMP = re.compile(rb"X-Timestamp: *(\d{1,12}\.\d{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class JpegPart:
    jpeg: bytes
    device_s: float | None


def starts_with_jpeg(head: bytes) -> bool:
    return bool(_TEXT_THEN_JPEG.match(head))


def whole_jpegs(chunks: Iterable[bytes]) -> Iterator[JpegPart]:
    """Each as soon as its last byte has come. One that is cut short is left out."""
    pending, searched = bytearray(), 0
    for chunk in chunks:
        pending += chunk
        while (start := pending.find(START_OF_IMAGE)) >= 0 and (scan := _end_of_header(pending, start)):
            if pending[scan] != 0xFF or len(pending) > MAX_JPEG_BYTES:
                done = start + len(START_OF_IMAGE)
            elif not (marker := _START_OR_END_OF_IMAGE.search(pending, max(scan, searched))):
                searched = len(pending) - 1
                break
            elif START_OF_IMAGE.startswith(marker[0]):
                done = marker.start()
            else:
                done, stamps = marker.end(), _TIMESTAMP.findall(pending, 0, start)
                yield JpegPart(bytes(pending[start:done]), float(stamps[-1]) if stamps else None)
            del pending[:done]
            searched = 0
        if start < 0:
            del pending[:-MAX_HEADER_BYTES]


def _end_of_header(data: bytearray, start: int) -> int | None:
    """Where the pixels begin, or where the header breaks off. None until that much has come.

    The segments are stepped over, since metadata may hold a thumbnail with markers of its own.
    """
    at = start + 2
    while at + 4 <= len(data):
        if data[at] != 0xFF or data[at + 1] == _START_OF_SCAN or at > MAX_JPEG_BYTES:
            return at
        end = at + (1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4], "big"))
        if data[at + 1] not in _METADATA and (following := data.find(START_OF_IMAGE, at, end + 2)) >= 0:
            return following
        at = end
    return None


class JpegDecoder:
    """Gives every picture the size that suits the first, and the last good one in place of a damaged one."""

    def __init__(self, first: bytes, size_px: tuple[int, int]) -> None:
        self.size = fitted_size(*size_px)
        self._last_good = first

    @classmethod
    def beginning_with(cls, jpeg: bytes) -> "JpegDecoder | None":
        """None if that is damaged."""
        first = decode_jpeg(jpeg)
        return None if first is None else cls(jpeg, (first.shape[1], first.shape[0]))

    def to_bgr(self, jpeg: bytes) -> Image:
        if (image := decode_jpeg(jpeg)) is None:
            return self.to_bgr(self._last_good)
        self._last_good = jpeg
        if (image.shape[1], image.shape[0]) == self.size:
            return image
        return cv2.resize(image, self.size, interpolation=cv2.INTER_AREA)
