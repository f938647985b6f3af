"""When frames came, and the spans in which nothing was seen."""

from collections import deque
from statistics import median

from vision.observations import Span
from vision.scene.settings import SceneSettings

# A second of frames or so, and more gaps than one round can have.
_KEPT_STEPS, _KEPT_GAPS = 15, 16


class Timeline:
    """`frame_s` is the usual time between frames, and 0 until it is known."""

    def __init__(self, settings: SceneSettings) -> None:
        self.frame_s = 0.0
        self._settings = settings
        self._steps: deque[float] = deque(maxlen=_KEPT_STEPS)
        self._gaps: deque[Span] = deque(maxlen=_KEPT_GAPS)
        self._t: float | None = None
        self._good_t: float | None = None
        self._blind = False

    @property
    def gaps(self) -> tuple[Span, ...]:
        """Oldest first. One that still lasts runs to the latest frame."""
        if self._blind and self._t is not None and self._good_t is not None:
            return (*self._gaps, Span(self._good_t, self._t))
        return tuple(self._gaps)

    def note(self, t: float, *, good: bool) -> None:
        """A frame came. It is `good` if it shows the table, or there is no reason to think otherwise."""
        if good and self._good_t is not None:
            longest_s = max(self._settings.gap_s, self._settings.gap_frames * self.frame_s)
            if self._blind or (self._steps and t - self._good_t > longest_s):
                self._gaps.append(Span(self._good_t, t))
        if self._t is not None and t > self._t and good and not self._blind:
            self._steps.append(t - self._t)
            self.frame_s = median(self._steps)
        self._t, self._blind = t, not good
        if good or self._good_t is None:
            self._good_t = t
