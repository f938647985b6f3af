"""From the phone's clock to this computer's."""

from collections import deque

# Long enough to hold one frame that Wi-Fi did not delay, short enough to follow a clock that is set or drifts.
WINDOW_S = 5.0


class PhoneClock:
    """The frame that took least time to come shows best how far the two clocks are apart.

    Unlike a camera's `CaptureClock`, it takes frames in any order, since several are under way at once.
    """

    def __init__(self) -> None:
        self._recent: deque[tuple[float, float]] = deque()

    def captured_at(self, phone_s: float, arrived: float) -> float:
        """When a frame was taken, as a `time.monotonic()` reading. It is never later than `arrived`."""
        self._recent.append((arrived, arrived - phone_s))
        while self._recent[0][0] < arrived - WINDOW_S:
            self._recent.popleft()
        return phone_s + min(offset_s for _, offset_s in self._recent)
