"""A card on the table, as the log keeps it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Annotated, Literal

from pydantic import AfterValidator

from rules import FACE_NAMED, Card, deciding_doubts, judge
from rules.doubt import MOST_WILD, TURN_S, WILD, Timing, UnseenCard, cards_short, claim_doubts, timing
from rules.shapes import Shape
from vision.observations import Point, SeenCard, Span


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
    doubt: Literal["timing", "gone"] | None = None
    """Why it may not have lain there at the touch: `late` is only a guess, or it was last seen before a gap."""
    earliest_t: float | None = None
    outline: tuple[Point, ...] = ()
    """Its true shape, where `corners` do not give it."""

    @classmethod
    def seen(cls, card: SeenCard, *, late: bool = False) -> "TableCard":
        return cls(
            card.id,
            card.card,
            card.seat,
            round(float(card.since_t), 3),
            card.plausible[1:],
            _rounded(card.corners),
            card.hidden,
            late,
            earliest_t=None if card.earliest_t is None else round(float(card.earliest_t), 3),
            outline=_rounded(card.outline) if len(card.outline) > len(card.corners) else (),
        )

    @property
    def landed(self) -> Span:
        return Span(self.since_t if self.earliest_t is None else self.earliest_t, self.since_t)

    @property
    def shape(self) -> Shape:
        return next((shape for shape in Shape if shape.sides == len(self.outline)), Shape.RECTANGLE)

    def timed(self, touched: Span) -> "TableCard":
        """This card as in time, late, or too close to tell."""
        first_t, last_t = self.landed.start_t, self.landed.end_t
        order = timing((first_t, last_t), (touched.start_t, touched.end_t))
        if order is not Timing.TOO_CLOSE:
            return replace(self, late=order is Timing.LATE, doubt=None if self.doubt == "timing" else self.doubt)
        # The hand that lays a card hides its place until it lands. Anything longer hid a card that lay there already.
        likely_t = last_t if last_t - first_t <= TURN_S else (first_t + last_t) / 2
        return replace(self, late=likely_t > (touched.start_t + touched.end_t) / 2, doubt=self.doubt or "timing")

    @property
    def plausible(self) -> tuple[str | None, ...]:
        return (self.card, *self.others)

    @property
    def sure(self) -> bool:
        return not self.others

    @property
    def readings(self) -> tuple[Card | None, ...]:
        return _faces(self.plausible)

    @property
    def at_the_touch(self) -> tuple[str | None, ...]:
        """What it may have added to the table that is judged, likeliest first."""
        if self.doubt is None:
            return (None,) if self.late else self.plausible
        return tuple(dict.fromkeys((None, *self.plausible) if self.late else (*self.plausible, None)))


def _rounded(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in points)


def _faces(names: Iterable[str | None]) -> tuple[Card | None, ...]:
    return tuple(FACE_NAMED[name] if name else None for name in names)


def counted(cards: Iterable[TableCard]) -> tuple[Card, ...]:
    """The faces that a verdict is about, by their best readings."""
    return tuple(FACE_NAMED[card.card] for card in cards if card.card and not card.late)


@lru_cache(maxsize=2048)  # Every fold of a game asks again about each of its grabs.
def to_check(
    options: tuple[tuple[str | None, ...], ...], unseen: int = 0, shown: tuple[int, ...] | None = None
) -> tuple[int, ...]:
    """Given each card's plausible names, the positions of the cards that could change the verdict.

    The `unseen` cards come after the last position. With `shown`, the verdict is on a claim of those positions.
    """
    readings = [*map(_faces, options), *[WILD] * min(unseen, MOST_WILD)]
    return deciding_doubts(readings) if shown is None else claim_doubts(readings, shown)


def still_unseen(
    unseen: Iterable[UnseenCard], found: Iterable[TableCard], beside: Iterable[TableCard] = ()
) -> tuple[UnseenCard, ...]:
    """A card that is found, and may have lain there at the touch, is one of those that its seat was owed.

    But one that was laid a turn after all the cards `beside` it does not make up for a turn that those were in.
    """
    left = list(unseen)
    next_turn_t = TURN_S + max((card.since_t for card in beside if not (card.late or card.doubt)), default=inf)
    for card in found:
        owed = next((other for other in left if other.seat == card.seat), None)
        in_its_turn = (card.doubt or not card.late) and card.landed.start_t < next_turn_t
        if owed and card.card and (in_its_turn or not owed.expected):
            left.remove(owed)
    return tuple(left)


def with_owed_faces(cards: Sequence[TableCard], piles: Sequence[int]) -> tuple[TableCard, ...]:
    """Everyone who has cards turns at once. So where a player is one short, what may be a card most likely is."""
    in_time = [card.seat for card in cards if card.card and not card.late]
    turned = [in_time.count(seat) for seat in range(len(piles))]
    owed = [min(cards_short(turned, seat), pile - turned[seat]) for seat, pile in enumerate(piles)]
    read = []
    for card in cards:
        promoted = card.card is None and bool(card.others) and not card.late and owed[card.seat] > 0
        owed[card.seat] -= promoted
        read.append(replace(card, card=card.others[0], others=(None, *card.others[1:])) if promoted else card)
    return tuple(read)


def in_doubt(cards: Iterable[TableCard]) -> bool:
    return bool(to_check(tuple(card.plausible for card in cards if not card.late)))


def combination_t(cards: Iterable[TableCard]) -> float | None:
    """When the first valid combination among these cards was complete; None if they hold none."""
    in_order = sorted(cards, key=lambda card: card.since_t)
    for count, card in enumerate(in_order, start=1):
        if judge(counted(in_order[:count])).verdict.good:
            return card.since_t
    return None
