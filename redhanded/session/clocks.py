"""Between this computer's clock and a source's own."""

import threading
import time

from redhanded.referee.grab_signs import SAME_GRAB_S

# A film further behind than this carries on from where it is, instead of racing to catch up.
_MOST_LAG_S = 0.5


class SourceClock:
    """Turns a `time.monotonic()` reading into a time of the source."""

    def __init__(self) -> None:
        self._offset_s = self._held_offset_s = 0.0
        self._held_until = float("-inf")

    def tick(self, source_t: float, monotonic_t: float) -> None:
        self._offset_s = source_t - monotonic_t

    def source_t(self, monotonic_t: float) -> float:
        # The offset jitters from frame to frame, which must not reorder the presses of one race.
        if monotonic_t > self._held_until:
            self._held_offset_s, self._held_until = self._offset_s, monotonic_t + SAME_GRAB_S
        return monotonic_t + self._held_offset_s


class PlaybackPacer:
    """Shows a file at its own pace. No frame is skipped, so the calls are the same at any speed."""

    def __init__(self, interrupt: threading.Event) -> None:
        self._interrupt = interrupt
        self._zero = float("-inf")

    def wait_for(self, t: float) -> None:
        now = time.monotonic()
        if now - (self._zero + t) > _MOST_LAG_S:
            self._zero = now - t
        self._interrupt.wait(max(0.0, self._zero + t - now))
