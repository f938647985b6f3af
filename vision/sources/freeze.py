"""Telling a frozen camera from a still table, when either gives one picture over and over.

A sensor's noise never gives the same picture twice, so a noisy picture that repeats has frozen. But a phone app or a
relay may have passed the picture through H.264, which drops the noise and repeats whatever has not moved.
"""

from collections import deque
from itertools import pairwise

import cv2
import numpy as np

from vision.sources.feed import RawFrame
from vision.types import Image

# Even a still table changes with each key frame, and those come every ten seconds at the least.
LONGEST_STILL_S = 15.0
# Noise changes nearly every tile of every picture. A key frame does so once, and an arm changes a few tiles.
_PICTURES_COMPARED = 4
_TILES = (8, 8)
_NOISY_SHARE = 0.75


class FreezeDetector:
    def __init__(self) -> None:
        self._recent: deque[RawFrame] = deque(maxlen=_PICTURES_COMPARED)
        self._fingerprint: int | None = None
        self._changed_at = 0.0
        self._repeats = 0
        self._noisy = False

    def is_stale(self, raw: RawFrame, now: float) -> bool:
        """Whether this is an old picture, which says nothing about the table now. Show it every frame, in order."""
        if raw.fingerprint is None:
            return False
        if raw.fingerprint != self._fingerprint:
            self._fingerprint, self._changed_at, self._repeats = raw.fingerprint, now, 0
            self._recent.append(raw)
            return False
        self._repeats += 1
        if self._repeats == 1:  # Drivers double frames to keep up their stated rate.
            return False
        if self._repeats == 2:
            self._noisy = self._was_noisy()
            if not self._noisy:
                self._recent.clear()
        return self._noisy or now - self._changed_at > LONGEST_STILL_S

    def _was_noisy(self) -> bool:
        pictures = (raw.image() if callable(raw.image) else raw.image for raw in self._recent)
        return len(self._recent) == _PICTURES_COMPARED and all(_changed_all_over(*pair) for pair in pairwise(pictures))


def _changed_all_over(before: Image, after: Image) -> bool:
    if before.shape != after.shape:
        return True
    changed = (before[::2, ::2, 1] != after[::2, ::2, 1]).astype(np.float32)
    return float(np.mean(cv2.resize(changed, _TILES, interpolation=cv2.INTER_AREA) > 0)) >= _NOISY_SHARE
