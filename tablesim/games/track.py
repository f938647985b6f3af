"""Motion as key frames."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple, Self


class TablePose(NamedTuple):
    """A place on the table, in table units, with whichever other values the moving thing has."""

    x: float
    y: float
    turn_rad: float = 0.0
    """Clockwise from upright, as the picture shows it."""
    flip: float = 0.0
    """A card: 0 is face up and 1 is face down. The diamond: 0 stands and 1 lies on its side."""
    grip: float = 0.0
    """A hand: 0 is open and 1 is a fist."""
    height: float = 0.0
    """Above the table."""

    def moved(self, x: float, y: float) -> Self:
        return self._replace(x=self.x + x, y=self.y + y)


Key = tuple[float, TablePose]
"""A time, and the pose at that time."""


@dataclass(frozen=True)
class Keyframes:
    """Poses at rising times. Between two of them a thing speeds up and slows down, as a hand does."""

    times: tuple[float, ...]
    poses: tuple[TablePose, ...]

    @classmethod
    def through(cls, *keys: Key) -> Self:
        return cls(tuple(t for t, _ in keys), tuple(pose for _, pose in keys))

    def then(self, *keys: Key) -> Self:
        """This track with later keys."""
        later = self.through(*keys)
        return type(self)(self.times + later.times, self.poses + later.poses)

    @property
    def last(self) -> TablePose:
        return self.poses[-1]

    def at(self, t: float) -> TablePose:
        after = bisect_right(self.times, t)
        if after in (0, len(self.times)):
            return self.poses[max(0, after - 1)]
        share = (t - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        eased = share * share * (3 - 2 * share)
        return TablePose(*(a + (b - a) * eased for a, b in zip(self.poses[after - 1], self.poses[after], strict=True)))

    def resting_since(self, t: float) -> float | None:
        """When the thing came to the rest that it is in at ``t``, or None while it moves."""
        after = bisect_right(self.times, t)
        if 0 < after < len(self.times) and self.poses[after - 1] != self.poses[after]:
            return None
        first = max(0, after - 1)
        while first and self.poses[first - 1] == self.poses[first]:
            first -= 1
        return self.times[first]


Track = Keyframes
"""The name under which it was released."""
