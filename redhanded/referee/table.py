"""A card on the table, as the log keeps it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from rules import FACE_NAMED, Card, deciding_doubts, judge
from vision.observations import Point, SeenCard


def _known(name: str) -> str:
    if name not in FACE_NAMED:
        raise ValueError("not the name of a card")
    return name


CardName = Annotated[str, AfterValidator(_known)]


@dataclass(frozen=True)
class TableCard:
    """`card` is the best reading and `others` the other plausible ones; None is "not a face-up game card"."""

    id: int
    card: CardName | None
    seat: int
    since_t: float = 0.0
    others: tuple[CardName | None, ...] = ()
    corners: tuple[Point, ...] = ()
    hidden: bool = False
    late: bool = False
    """It landed after the diamond was touched: it is collected, but does not count."""

    @classmethod
    def seen(cls, card: SeenCard, *, late: bool = False) -> "TableCard":
        corners = tuple((round(float(x), 1), round(float(y), 1)) for x, y in card.corners)
        since_t = round(float(card.since_t), 3)
        return cls(card.id, card.card, card.seat, since_t, card.plausible[1:], corners, card.hidden, late)

    @property
    def plausible(self) -> tuple[str | None, ...]:
        return (self.card, *self.others)

    @property
    def sure(self) -> bool:
        return not self.others

    @property
    def readings(self) -> tuple[Card | None, ...]:
        return _faces(self.plausible)


def _faces(names: Iterable[str | None]) -> tuple[Card | None, ...]:
    return tuple(FACE_NAMED[name] if name else None for name in names)


def counted(cards: Iterable[TableCard]) -> tuple[Card, ...]:
    """The faces that a verdict is about, by their best readings."""
    return tuple(FACE_NAMED[card.card] for card in cards if card.card and not card.late)


@lru_cache(maxsize=2048)  # Every fold of a game asks again about each of its grabs.
def to_check(options: tuple[tuple[str | None, ...], ...]) -> tuple[int, ...]:
    """Given each card's plausible names, the positions of the cards that could change the verdict."""
    return deciding_doubts([_faces(names) for names in options])


def in_doubt(cards: Iterable[TableCard]) -> bool:
    return bool(to_check(tuple(card.plausible for card in cards if not card.late)))


def combination_t(cards: Iterable[TableCard]) -> float | None:
    """When the first valid combination among these cards was complete; None if they hold none."""
    in_order = sorted(cards, key=lambda card: card.since_t)
    for count, card in enumerate(in_order, start=1):
        if judge(counted(in_order[:count])).verdict.good:
            return card.since_t
    return None
