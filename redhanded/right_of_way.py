"""A live verdict comes before a second look.

Python's threads take turns in one interpreter whatever their priority, so the look has to stand still.
"""

import math
import time

from vision.observations import DiamondState, Observation

# A grab is called well within this. A hand that stays longer is resting, and must not hold up the rest for good.
LONGEST_S = 1.0
# A claim lapses by itself after a few frames, so a camera that stops holds nothing up.
_CLAIM_S = 0.12


class RightOfWay:
    def __init__(self) -> None:
        self._covered_at = self._claimed_until = -math.inf
        self._covered = False

    def note(self, observation: Observation) -> None:
        """Show it what a live game sees. It is claimed while a hand may be taking the diamond."""
        now, covered = time.monotonic(), observation.diamond is DiamondState.COVERED
        if covered and not self._covered:
            self._covered_at = now
        self._covered = covered
        if covered and now - self._covered_at < LONGEST_S:
            self._claimed_until = now + _CLAIM_S

    def give_way(self) -> None:
        """Call it between two steps of work that can wait."""
        while (left_s := self._claimed_until - time.monotonic()) > 0:
            time.sleep(left_s)


VERDICTS = RightOfWay()
"""One for the process, as the interpreter is."""
