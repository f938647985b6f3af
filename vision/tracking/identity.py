"""Which card is which: the one rule, for the tracker, the referee and the second look."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from vision.observations import Point

# In cards. Neighbours overlap by a quarter at most, so their middles are at least 0.75 apart.
SAME_PLACE = 0.6


class Placed(Protocol):
    """A card with its readings, best first, and four points round it. It has none if a person entered it."""

    @property
    def plausible(self) -> Sequence[str | None]: ...

    @property
    def corners(self) -> Sequence[Point]: ...


Known = TypeVar("Known", bound=Placed)
Seen = TypeVar("Seen", bound=Placed)


def same_cards(
    known: Iterable[Known], seen: Iterable[Seen], *, same_moment: bool = False, moved: bool = True
) -> list[tuple[Known, Seen]]:
    """Pairs of a known and a seen card that are one card. No card is in two pairs.

    First come those in one place that may show one face. If both lists are of the `same_moment`, a place holds one
    card whatever it was read as, so those come next. Last, if cards may have `moved`, come those with the same best
    reading, nearest first.
    """
    olds, news = list(known), list(seen)
    ranked = []
    for old_at, old in enumerate(olds):
        for new_at, new in enumerate(news):
            distance = apart(old, new)
            reasons = (
                distance <= SAME_PLACE and may_be_alike(old, new),
                distance <= SAME_PLACE and same_moment,
                moved and old.plausible[0] is not None and old.plausible[0] == new.plausible[0],
            )
            if any(reasons):
                ranked.append((reasons.index(True), distance, old_at, new_at))
    pairs: dict[int, int] = {}
    for *_, old_at, new_at in sorted(ranked):
        if old_at not in pairs and new_at not in pairs.values():
            pairs[old_at] = new_at
    return [(olds[old_at], news[new_at]) for old_at, new_at in pairs.items()]


def may_be_alike(first: Placed, second: Placed) -> bool:
    """Whether some reading fits both."""
    return not set(first.plausible).isdisjoint(second.plausible)


def apart(first: Placed, second: Placed) -> float:
    """How far the second's middle is from the first's, measured along the first's own sides and in their lengths.

    So 1 is edge to edge however the camera is tilted. It is infinite when either has no place.
    """
    if len(first.corners) != 4 or len(second.corners) != 4:
        return math.inf
    a, b, c, d = (complex(*corner) for corner in first.corners)
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    offset = (sum(complex(*corner) for corner in second.corners) - (a + b + c + d)) / 4
    area = abs(_cross(across, down))
    return math.hypot(_cross(offset, down), _cross(across, offset)) / area if area else math.inf


def _cross(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag
