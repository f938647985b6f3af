"""What is known about a grab beside its pictures: the cards, the times, and the overlays. This is `evidence.json`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from redhanded.game_log.timings import Lead, race_of, reaction_s
from redhanded.referee.calls import Call
from redhanded.referee.events import Grab, Reach
from redhanded.referee.table import combination_t
from vision.observations import DiamondState, Observation, Point, SeenCard

VERSION = 1

Pixel = tuple[int, int]

_DRAWN = attrgetter("cards", "hands", "diamond", "diamond_at", "diamond_radius_px")


@dataclass(frozen=True)
class CardFacts:
    """`counted` is false for a card that landed after the touch, and for what is not a game card."""

    id: int
    card: str | None
    plausible: tuple[str | None, ...]
    seat: int
    since_t: float
    corners: tuple[Point, ...]
    counted: bool
    outline: tuple[Point, ...] = ()


@dataclass(frozen=True)
class CardMark:
    id: int
    card: str | None
    corners: tuple[Pixel, ...]
    hidden: bool
    outline: tuple[Pixel, ...] = ()
    """Its true shape, where `corners` do not give it."""


@dataclass(frozen=True)
class HandMark:
    seat: int | None
    tip: Pixel
    outline: tuple[Pixel, ...]


@dataclass(frozen=True)
class DiamondMark:
    state: DiamondState
    at: Pixel | None
    radius_px: int


@dataclass(frozen=True)
class Overlay:
    """What the referee saw, from `t` until the next overlay."""

    t: float
    cards: tuple[CardMark, ...]
    hands: tuple[HandMark, ...]
    diamond: DiamondMark


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Times are on the source's clock. Frame i of the clip is shown at `frame_times[i] - frame_times[0]`."""

    version: int = VERSION
    grab: int
    t: float
    size_px: tuple[int, int]
    still_t: float | None = None
    frame_times: tuple[float, ...] = ()
    cards: tuple[CardFacts, ...] = ()
    arrivals: tuple[Reach, ...] = ()
    combination_t: float | None = None
    reaction_s: float | None = None
    lead: Lead | None = None
    overlays: tuple[Overlay, ...] = ()
    play_area: tuple[Point, ...] = ()
    """In fractions of the picture. The clip and the still are blank outside it."""

    def about(self, call: Call) -> "Evidence":
        """The same pictures, with the cards and times of the call as it stands."""
        arrivals = call.original.arrivals if isinstance(call.original, Grab) else ()
        cards = tuple(
            CardFacts(
                card.id,
                card.card,
                card.plausible,
                card.seat,
                card.since_t,
                card.corners,
                bool(card.card and not card.late),
                card.outline,
            )
            for card in call.cards
        )
        names = {card.id: card.card for card in call.cards}
        marks = tuple(
            replace(overlay, cards=tuple(replace(mark, card=names.get(mark.id, mark.card)) for mark in overlay.cards))
            for overlay in (self.overlays if call.corrected else ())
        )
        return replace(
            self,
            overlays=marks or self.overlays,
            cards=cards,
            arrivals=arrivals,
            combination_t=combination_t(call.cards),
            reaction_s=reaction_s(call),
            lead=race_of(call),
        )


def overlays(observations: Sequence[Observation], start_t: float, end_t: float) -> tuple[Overlay, ...]:
    """One overlay for each change between these times, beginning with the one in force at `start_t`."""
    first = max((at for at, seen in enumerate(observations) if seen.t <= start_t), default=0)
    changes: list[Overlay] = []
    # Most frames are not looked at, and repeat the observation before them.
    looks = groupby((seen for seen in observations[first:] if seen.t <= end_t), _DRAWN)
    for overlay in (_overlay(next(alike)) for _, alike in looks):
        if not changes or replace(changes[-1], t=overlay.t) != overlay:
            changes.append(overlay)
    return tuple(changes)


def _overlay(seen: Observation) -> Overlay:
    return Overlay(
        round(seen.t, 4),
        tuple(map(_card_mark, seen.cards)),
        tuple(HandMark(hand.seat, _pixel(hand.tip), _pixels(hand.outline)) for hand in seen.hands),
        DiamondMark(seen.diamond, _pixel(seen.diamond_at) if seen.diamond_at else None, round(seen.diamond_radius_px)),
    )


def _card_mark(card: SeenCard) -> CardMark:
    outline = card.outline if len(card.outline) > len(card.corners) else ()
    return CardMark(card.id, card.card, _pixels(card.corners), card.hidden, _pixels(outline))


def _pixel(point: Point) -> Pixel:
    return round(point[0]), round(point[1])


def _pixels(points: Iterable[Point]) -> tuple[Pixel, ...]:
    return tuple(map(_pixel, points))
