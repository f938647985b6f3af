"""When a live picture was taken, on this computer's clock."""

from collections import deque

# Two seconds of frames: one of them has surely come promptly, and two clocks do not drift apart in that time.
_RECENT_FRAMES = 60
# Keeps times in order where frames come at once, or Windows' clock gives two of them one reading.
_LEAST_STEP_S = 1e-4


class CaptureClock:
    """Wi-Fi and a busy computer hold frames up and then deliver them in a bunch, which hides their true spacing.

    The device's own timestamps keep it. The recent frame that came the quickest ties them to our clock.
    """

    def __init__(self) -> None:
        self._offsets_s: deque[float] = deque(maxlen=_RECENT_FRAMES)
        self._device_s = self._captured_at = float("-inf")

    def captured_at(self, device_s: float | None, arrived: float) -> float:
        """A `time.monotonic()` reading, later than the one before. Without a running device clock it is `arrived`."""
        at = arrived
        if device_s is not None:
            if device_s <= self._device_s:  # It has been restarted, or stands still.
                self._offsets_s.clear()
            self._device_s = device_s
            self._offsets_s.append(arrived - device_s)
            at = device_s + min(self._offsets_s)
        self._captured_at = max(at, self._captured_at + _LEAST_STEP_S)
        return self._captured_at
