"""One picture from a source, with its times."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import av
import cv2

from vision.sources.jpeg import decode_jpeg, jpeg_size
from vision.sources.packets import Packet
from vision.types import Image

# Cards are easy to read at 1080p. Larger frames would only cost every later stage time and memory.
MAX_SIDE_PX = 1920
# The least long side in which hands and the diamond are watched: as a rule, and on a computer that cannot keep up.
OVERVIEW_PX, COARSE_OVERVIEW_PX = 640, 480
# The least in which a fingertip still changes a pixel.
_GLANCE_PX = 160


@dataclass(frozen=True)
class Halving:
    """A cheap way to a picture at half of its `size_px`."""

    size_px: tuple[int, int]
    picture: Callable[[], Image]


class Frame:
    """A picture that is decoded when it is first looked at, so a skipped frame costs next to nothing.

    `t` is when it was taken, in seconds on the source's own clock. For a live source `arrived` is the same moment as a
    `time.monotonic()` reading: when it reached us, less any time for which it is known to have been held up.
    A `frozen` frame repeats an old picture and says nothing about the table now.
    `jpeg` holds the source's own bytes for this very picture, when it sends JPEGs.
    `packets` holds a file's own H.264 since the frame before, for as long as that decodes to these very pictures.
    `picture` is then this one as the decoder left it.
    """

    def __init__(
        self,
        t: float,
        image: Image | Callable[[], Image],
        arrived: float | None = None,
        frozen: bool = False,
        jpeg: bytes | None = None,
        packets: tuple[Packet, ...] | None = None,
        halving: Halving | None = None,
        picture: av.VideoFrame | None = None,
    ) -> None:
        self.t = float(t)
        self.arrived = time.monotonic() if arrived is None else arrived
        self.frozen = frozen
        self.jpeg = jpeg
        self.packets = packets
        self.picture = picture
        self._image = image
        self._lock = threading.Lock()
        self._least_px = OVERVIEW_PX
        self._overview: Image | None = None
        self._glance: Image | None = None
        self._halving = halving
        self._size_px = halving.size_px if halving else None

    @property
    def image(self) -> Image:
        """The upright picture. Every thread gets the same array, so copy it before drawing on it."""
        with self._lock:
            if callable(self._image):
                self._image = self._image()
            return self._image

    @property
    def overview(self) -> Image:
        """The picture for whoever will shrink it anyway. A large one is decoded straight to a smaller size."""
        if self._overview is None:
            small = self._shrunk(self._least_px)
            self._overview = self.image if small is None else small
        return self._overview

    @property
    def glance(self) -> Image:
        """Only enough of the picture to tell whether anything has moved. That of a large JPEG is grey."""
        if self._glance is None:
            small = self._shrunk(_GLANCE_PX, grey=True) if self.jpeg else None
            small = self.overview if small is None else small
            while max(small.shape[:2]) >= 2 * _GLANCE_PX and min(small.shape[:2]) > 1:
                small = cv2.resize(small, None, fx=0.5, fy=0.5)
            self._glance = small
        return self._glance

    def _shrunk(self, least_px: int, *, grey: bool = False) -> Image | None:
        shrink = next((each for each in (8, 4, 2) if max(self.size_px) >= each * least_px), None)
        if shrink and self.jpeg:
            return decode_jpeg(self.jpeg, shrink, grey=grey)
        return self._halving.picture() if shrink and self._halving else None

    @property
    def size_px(self) -> tuple[int, int]:
        if self._size_px is None:
            stated = jpeg_size(self.jpeg) if self.jpeg else None
            self._size_px = stated or (self.image.shape[1], self.image.shape[0])
        return self._size_px

    @property
    def decoded(self) -> bool:
        """Whether `overview` can be had for next to nothing."""
        return self._overview is not None or not callable(self._image)

    def coarser(self) -> "Frame":
        """The same frame, whose overview may be smaller still."""
        frame = Frame(self.t, lambda: self.image, self.arrived, self.frozen, self.jpeg, self.packets, self._halving)
        frame._least_px = COARSE_OVERVIEW_PX
        return frame

    def __repr__(self) -> str:
        return f"Frame(t={self.t:.3f}, frozen={self.frozen})"


def fitted_size(width_px: float, height_px: float) -> tuple[int, int]:
    """The size at which such a picture is handed on: its own, unless a side is over MAX_SIDE_PX."""
    scale = min(1.0, MAX_SIDE_PX / max(width_px, height_px))
    return max(1, round(width_px * scale)), max(1, round(height_px * scale))
