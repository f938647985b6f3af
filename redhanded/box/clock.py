"""Maps the box's microsecond clock onto the host's `time.monotonic()`."""

from collections import deque
from typing import NamedTuple

from redhanded.box.protocol import CLOCK_WRAP_US

# An Uno or Nano runs on a ceramic resonator, which may be this far off.
DRIFT = 0.005
# Four seconds of heartbeats. With that drift, an older reading is never the best one.
REMEMBERED_READINGS = 16
# Inputs this close together are one race, and their gaps must come out as the box measured them.
RACE_S = 0.5


class _Reading(NamedTuple):
    box_us: int
    host_s: float
    error_s: float


class BoxClock:
    """Learns from heartbeats. A box that restarts needs a new one."""

    def __init__(self) -> None:
        self._readings: deque[_Reading] = deque(maxlen=REMEMBERED_READINGS)
        self._race_start: _Reading | None = None
        self._last_input_s = float("-inf")

    @property
    def is_set(self) -> bool:
        return bool(self._readings)

    def add_reading(self, box_us: int, asked_s: float, answered_s: float) -> None:
        """The box read `box_us` at some moment between our question and its answer."""
        self._readings.append(_Reading(box_us, (asked_s + answered_s) / 2, (answered_s - asked_s) / 2))

    def to_box(self, host_s: float) -> int:
        best = self._best_reading()
        return (best.box_us + round((host_s - best.host_s) * 1e6)) % CLOCK_WRAP_US

    def input_time(self, box_us: int) -> float:
        """The host's time of an input. Give them in the box's order: a better reading never swaps two of them."""
        host_s = _carry(self._best_reading(), box_us)
        if self._race_start and abs(host_s - self._race_start.host_s) < RACE_S:
            host_s = _carry(self._race_start, box_us)
        else:
            host_s = max(host_s, self._last_input_s + 1e-6)
            self._race_start = _Reading(box_us, host_s, 0.0)
        self._last_input_s = host_s
        return host_s

    def _best_reading(self) -> _Reading:
        """A quick round trip says most, but less and less as it ages."""
        return min(self._readings, key=lambda reading: reading.error_s - DRIFT * reading.host_s)


def _carry(reading: _Reading, box_us: int) -> float:
    """The box's clock wraps every 72 minutes. Readings are seconds old, so the short way round is the true one."""
    gap_us = (box_us - reading.box_us + CLOCK_WRAP_US // 2) % CLOCK_WRAP_US - CLOCK_WRAP_US // 2
    return reading.host_s + gap_us / 1e6
