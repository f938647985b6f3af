"""Which frames deserve the full work. Most of an evening's frames do not."""

from enum import Enum

import cv2
import numpy as np

from vision.watch.shot import Shot

# Until a hand goes for the diamond, 15 to 20 frames a second show all that matters; the rest are not even decoded.
LOOK_S = 0.045
# With no hand in the picture 10 will do: the fastest takes longer than that from the edge to the diamond.
IDLE_LOOK_S = 0.08
# Grey levels, and how many values of the map must change by that much. A fingertip changes some fifty.
STIR_LEVELS, STIR_VALUES = 10, 6
# Identical frames for longer than this are a still scene without noise, and no stalled camera.
LONGEST_STALL_S = 2.5


class Pace(Enum):
    """The value is how many seconds may pass without the full work, while nothing stirs."""

    RACING = 0.0
    SETTLING = 0.09
    IDLE = 0.25

    def too_soon(self, since_look_s: float) -> bool:
        return self is not Pace.RACING and 0 <= since_look_s < (IDLE_LOOK_S if self is Pace.IDLE else LOOK_S)

    def adds_nothing(self, shot: Shot, last: Shot, *, hands: bool) -> bool:
        if shot.image.shape != last.image.shape:
            return False
        # Living arms never hold perfectly still: the camera has sent a frame twice, and a card may be in mid-air.
        if hands and np.array_equal(shot.small, last.small):
            return shot.t - last.t < LONGEST_STALL_S
        return 0 <= shot.t - last.t < self.value and stirred_values(shot, last) < STIR_VALUES


def stirred_values(shot: Shot, last: Shot) -> int:
    return int(np.count_nonzero(cv2.absdiff(shot.small, last.small) > STIR_LEVELS))
