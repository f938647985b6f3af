"""The stretches of time that standings are drawn up for."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

# A game that starts before this hour belongs to the evening before.
_DAY_BEGINS = timedelta(hours=4)


@dataclass(frozen=True)
class Period:
    """A term or an evening, with its first and last day. All time has no name."""

    name: str = ""
    first: date = date.min
    last: date = date.max

    @classmethod
    def evening(cls, day: date) -> "Period":
        return cls(day.isoformat(), day, day)

    def holds(self, started: str) -> bool:
        return self.first <= (evening_of(started) or date.min) <= self.last


ALL_TIME = Period()


def evening_of(started: str) -> date | None:
    """By the clock on the wall where the game was played. None for a game that does not say when that was."""
    try:
        return (datetime.fromisoformat(started) - _DAY_BEGINS).date()
    except (ValueError, OverflowError):
        return None
