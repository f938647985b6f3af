"""What gives way when the computer cannot keep up with a camera: first the live picture, then the working size."""

from collections.abc import Callable
from enum import IntEnum

from redhanded.locales import Sentence

# Long enough for the first survey of the table, or the writing of one clip, not to count as overload.
WINDOW_S = 5.0
# Of the time, spent on frames. Most are passed over until a hand dives, so above this there is none to spare for that.
OVERLOADED_SHARE = 0.6
# Low and long enough that taking a saving back does not bring the overload back with it.
RELAXED_SHARE, RELAXED_S = 0.25, 30.0
SLOW_PICTURE_GAP_S = 0.5


class Saving(IntEnum):
    """Each includes those before it. Verdicts and clips are never among them."""

    NONE = 0
    SLOW_PICTURE = 1
    SMALLER_SIZE = 2


_NOTICES = {
    Saving.SLOW_PICTURE: Sentence("This computer is busy, so the live picture is shown less often."),
    Saving.SMALLER_SIZE: Sentence(
        "This computer cannot keep up, so the table is watched at a smaller size where that helps. "
        "Close other programs, or calls may come late."
    ),
}


class LoadShedder:
    """Times are `time.monotonic()` readings. Each saving is told to `notify` the first time that it is made."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self.saving = self._told = Saving.NONE
        self._notify = notify
        self._window_at: float | None = None
        self._busy_s = self._relaxed_s = 0.0
        self._shown_at = float("-inf")

    def note(self, began_at: float, ended_at: float) -> None:
        """A frame was worked on between these times."""
        self._window_at = began_at if self._window_at is None else self._window_at
        self._busy_s += ended_at - began_at
        if (window_s := ended_at - self._window_at) >= WINDOW_S:
            self._adjust(self._busy_s / window_s, window_s)
            self._window_at, self._busy_s = ended_at, 0.0

    def may_show(self, now: float) -> bool:
        """Whether the live picture gets a new frame."""
        if self.saving >= Saving.SLOW_PICTURE and now - self._shown_at < SLOW_PICTURE_GAP_S:
            return False
        self._shown_at = now
        return True

    def _adjust(self, busy_share: float, window_s: float) -> None:
        self._relaxed_s = self._relaxed_s + window_s if busy_share < RELAXED_SHARE else 0.0
        if busy_share > OVERLOADED_SHARE:
            self.saving = Saving(min(self.saving + 1, Saving.SMALLER_SIZE))
        elif self._relaxed_s >= RELAXED_S:
            self.saving, self._relaxed_s = Saving(max(self.saving - 1, Saving.NONE)), 0.0
        if self.saving > self._told:
            self._told = self.saving
            self._notify(_NOTICES[self.saving])
