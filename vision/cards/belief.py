"""What a card may be, with how much doubt."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rules import BACK, FACES, Card
from vision.types import Array

Label = str | None
"""A face's name, BACK, or None for something that is not of this deck."""

LABELS: tuple[Label, ...] = (*(card.name for card in FACES), BACK, None)

_PLAUSIBLE = 0.04  # a rival reading with at least this chance is worth asking about
_FLOOR = 1e-5  # so that one confident bad look cannot veto all the others
_POOLED_WORTH = 1.5  # looks at one card share most of their errors, so many count for little more than one


def _rivals(is_rival: Callable[[Card, Card], bool]) -> Array:
    """For each of LABELS, which others it may be mistaken for."""
    return np.pad([[a != b and is_rival(a, b) for b in FACES] for a in FACES], (0, len(LABELS) - len(FACES)))


_HAS_MORE = _rivals(lambda a, b: (a.kind, a.colour) == (b.kind, b.colour) and (b.count or 0) > (a.count or 0))
_SAME_COLOUR = _rivals(lambda a, b: a.colour == b.colour)


@dataclass(frozen=True, eq=False)
class Belief:
    chances: Array  # one for each of LABELS, summing to 1

    @classmethod
    def weighing(cls, weights: Array) -> "Belief":
        return cls(weights / weights.sum())

    @classmethod
    def pooled(cls, beliefs: Iterable["Belief"]) -> "Belief":
        """Several looks at one card, as one."""
        logs = np.log([belief.chances + _FLOOR for belief in beliefs])
        return cls.weighing(np.exp(logs.mean(0) * min(_POOLED_WORTH, len(logs) ** 0.5)))

    def or_more(self) -> "Belief":
        """For a card of which only a part was read: the rest may have more of the same symbols."""
        return self.weighing(self.chances + self.chances @ _HAS_MORE / 2)

    def only_its_colour(self) -> "Belief":
        """For a card of which so little shows that it may be half of one symbol."""
        return self.weighing(self.chances + self.chances @ _SAME_COLOUR / 5)

    def or_a_face(self) -> "Belief":
        """For what seems a stranger only because too little of it shows. Little is known of which face it is."""
        faces = np.append(np.cbrt(self.chances[:-1]), 0)
        return self.weighing(self.chances + faces / faces.sum() / 2) if faces.any() else self

    def or_any_face(self) -> "Belief":
        """For a card whose print is gone. Every face is worth asking about, and the best reading stays the best."""
        faces = np.maximum(self.chances[: len(FACES)], 2 * _PLAUSIBLE * self.chances.max())
        return self.weighing(np.append(faces, self.chances[len(FACES) :]))

    @cached_property
    def plausible(self) -> tuple[Label, ...]:
        """The best reading, then its serious rivals."""
        best, *rest = np.argsort(-self.chances)
        return (LABELS[best], *(LABELS[at] for at in rest if self.chances[at] >= _PLAUSIBLE * self.chances[best]))

    @cached_property
    def card(self) -> Label:
        return self.plausible[0]

    @property
    def sure(self) -> bool:
        return len(self.plausible) == 1

    @property
    def unreadable(self) -> bool:
        """Whether it may be most of the faces, so that a list of its readings would help nobody."""
        return 2 * len(self.plausible) > len(FACES)

    def chance(self, label: Label) -> float:
        return float(self.chances[LABELS.index(label)])
