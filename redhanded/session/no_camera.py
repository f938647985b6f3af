"""What stands in for the camera and its watcher in a game that has neither: only the passing of time."""

import time
from collections.abc import Iterator, Sequence

import numpy as np

from redhanded.referee.events import NO_CAMERA
from vision.observations import Observation, Point
from vision.sources import Frame, Source

# A press is judged at the first tick after its rivals have had their time.
TICK_S = 0.05


class NoCamera(Source):
    """A source of empty frames, and a watcher that sees nothing in them."""

    live = True

    def __init__(self) -> None:
        super().__init__(NO_CAMERA)

    def _frames(self) -> Iterator[Frame]:
        began = time.monotonic()
        while not self._closed.is_set():
            now = time.monotonic()
            yield Frame(now - began, lambda: np.zeros((2, 2, 3), np.uint8), now)  # Never decoded, so never shown.
            self._closed.wait(TICK_S)

    def see(self, frame: Frame) -> Observation:
        return Observation(frame.t)

    def best_view(self, card_id: int) -> None:
        return None

    def move_seats(self, seats: Sequence[Point]) -> None:
        """There is no picture to place them in."""
