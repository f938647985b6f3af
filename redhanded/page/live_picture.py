"""The live picture as a JPEG: made only when a viewer asks, and once for all of them."""

import threading
import time
from collections.abc import Callable
from weakref import WeakSet

import cv2

from vision.sources import Frame
from vision.sources.pictures import encode_jpeg
from vision.types import Image

# The players look at the real table. The picture only has to show what the camera sees.
FRAME_GAP_S = 1 / 12
MAX_WIDTH_PX = 1280
QUALITY = 70
# A still table is sent this often, in case something too small to notice has changed.
STILL_GAP_S = 1.0
# Once it has been still for that long, movement is looked for only this often.
_RESTING_GAP_S = 0.25
# Movement is looked for on every 16th pixel, as a change that is well above a webcam's noise.
_SAMPLE_STEP_PX = 16
_MOVED_LEVELS = 32


class LivePicture:
    def __init__(self, latest: Callable[[], Frame | None]) -> None:
        self._latest = latest
        self._lock = threading.Lock()
        self._shown: WeakSet[Frame] = WeakSet()  # Held, a frame would keep all its decoded pictures alive.
        self._jpeg: bytes | None = None
        self._sample: Image | None = None
        self._checked_at = self._made_at = self._moved_at = float("-inf")

    @property
    def gap_s(self) -> float:
        """How long a viewer should wait before it asks again."""
        return FRAME_GAP_S if time.monotonic() - self._moved_at < STILL_GAP_S else _RESTING_GAP_S

    def jpeg(self) -> bytes | None:
        """The very same object for as long as there is nothing new to see."""
        with self._lock:
            frame, now = self._latest(), time.monotonic()
            if frame is None:
                return None
            if frame not in self._shown and now - self._checked_at >= FRAME_GAP_S:
                self._checked_at = now
                sample = frame.overview[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX].copy()
                if moved := self._differs(sample):
                    self._moved_at = now
                if moved or now - self._made_at >= STILL_GAP_S:
                    self._shown, self._sample, self._made_at = WeakSet([frame]), sample, now
                    self._jpeg = _encoded(frame)
            return self._jpeg

    def _differs(self, sample: Image) -> bool:
        before = self._sample
        return before is None or before.shape != sample.shape or cv2.norm(before, sample, cv2.NORM_INF) > _MOVED_LEVELS


def _encoded(frame: Frame) -> bytes:
    if frame.size_px[0] <= MAX_WIDTH_PX:
        return frame.jpeg or encode_jpeg(frame.image, QUALITY)
    image = frame.overview
    if image.shape[1] > MAX_WIDTH_PX:  # Halving has a fast path that other factors lack.
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return encode_jpeg(image, QUALITY)
