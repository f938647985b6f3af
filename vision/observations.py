"""What the camera saw in one frame, as plain values: the referee can be scripted with these and no pixels.

Times are seconds on the source's own clock. Places are pixels of the frame. A seat is an index into the players.
"""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]


@dataclass(frozen=True)
class Span:
    """A stretch of time, with both its ends."""

    start_t: float
    end_t: float


class Picture(StrEnum):
    """Whether a frame can be believed. Unless it is good, the rest of its observation is only remembered."""

    GOOD = "good"
    FROZEN = "frozen"
    UNSETTLED = "unsettled"  # The camera is moving or covered, or the table has not been learned yet.


class DiamondState(StrEnum):
    """Where the diamond is, as far as can be told."""

    UNKNOWN = "unknown"  # Not found yet.
    PRESENT = "present"
    COVERED = "covered"  # Something hides its place; it may or may not be underneath.
    AWAY = "away"  # Lifted, and not yet put back.


class Advice(StrEnum):
    """What keeps the camera from refereeing. It is given for as long as it holds, and does not flicker."""

    TOO_DARK = "too-dark"
    TOO_BRIGHT = "too-bright"
    BLURRED = "blurred"
    TOO_FAR = "too-far"  # The cards are too small.
    NO_DIAMOND = "no-diamond"
    GRAINY = "grainy"
    TOO_FLAT = "too-flat"  # The camera is too low over the table.
    FEW_FRAMES = "few-frames"
    WRONG_DECK = "wrong-deck"  # The cards that land are not of the loaded deck.
    GLARE = "glare"  # Cards are too bright to be read in one place.


class CardState(StrEnum):
    """The life of a card on the table. Only lying and covered cards are reported."""

    LANDING = "landing"  # Outlined, but not yet seen to stay.
    LYING = "lying"
    COVERED = "covered"
    GONE = "gone"


@dataclass(frozen=True)
class SeenCard:
    """A card that lies face up, or may. It keeps its id while it is hidden or nudged, and ids are never reused.

    `plausible` holds its readings, best first: card names, or None for "not a face-up card of this deck".
    `since_t` is when it was first seen at rest: the latest that it can have landed. It is reported a few frames later.
    `earliest_t` is when its place was last seen without it; a card of the first frame has that frame's time for both.
    `last_seen_t` is when it was last seen to lie there. A hidden card may have been taken away since.
    `corners` are four points round the card, and `outline` is its true shape.
    """

    id: int
    plausible: tuple[str | None, ...]
    seat: int
    since_t: float
    corners: tuple[Point, ...] = ()
    hidden: bool = False
    last_seen_t: float = 0.0
    earliest_t: float | None = None
    outline: tuple[Point, ...] = ()

    @property
    def state(self) -> CardState:
        return CardState.COVERED if self.hidden else CardState.LYING

    @property
    def landed(self) -> Span:
        """It came to rest at some time in this span."""
        return Span(self.since_t if self.earliest_t is None else self.earliest_t, self.since_t)

    @property
    def card(self) -> str | None:
        """The best reading."""
        return self.plausible[0]

    @property
    def sure(self) -> bool:
        return len(self.plausible) == 1


@dataclass(frozen=True)
class HiddenPlace:
    """Room for a card where a seat lays its cards, too little of which has been seen since `since_t` to rule it out."""

    seat: int
    since_t: float
    outline: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Arrival:
    """A hand reached the diamond at `t`, give or take `error_s`. `seat` is None if its arm could not be placed."""

    seat: int | None
    t: float
    error_s: float = 0.0


@dataclass(frozen=True)
class Lift:
    """The diamond, touched at `t`, has left its place. `arrivals` are in order of time.

    `seat` is the grabber, or None when the hands were too close to tell or none was seen: then ask.
    `t` is the best guess within `touch`, which is wide when frames were missing or the diamond was long hidden.
    """

    t: float
    seat: int | None
    arrivals: tuple[Arrival, ...] = ()
    touch: Span | None = None

    @property
    def touched(self) -> Span:
        """The diamond was touched at some time in this span."""
        return self.touch or Span(self.t, self.t)


@dataclass(frozen=True)
class Hand:
    """An arm over the table: its outline, and the point that reaches farthest in."""

    seat: int | None
    tip: Point
    outline: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Observation:
    """The table at time `t`.

    `cards` is the whole memory, oldest first, hidden cards included; a card drops out once its place is seen
    empty. `lift` is set only on the frame that decides it, and that frame's `cards` still hold every card that lay
    there at the touch, beside any that landed later. Every lift is reported, also in a sweep: whether it is a
    grab is for the referee to say. `hands` is empty when nothing reaches over the table.

    `gaps` are the latest spans in which nothing was seen, oldest first: frames were missing, frozen, black or not of
    this table. Each runs from the last good frame to the next, or to `t` while it lasts. `hidden_places` holds, for
    each seat that has any, the place that has been hidden longest. `frame_s` is the usual time between frames.
    `play_area` is the polygon that was drawn, or else the one found round the cards; empty means the whole picture.
    `cropped_seats` are those that lay their cards so near to the edge of either that one may lie beyond it.
    `unread_seats` are those among whose cards something lies that could not be named, and is likely to be one more.
    """

    t: float
    cards: tuple[SeenCard, ...] = ()
    diamond: DiamondState = DiamondState.PRESENT
    lift: Lift | None = None
    hands: tuple[Hand, ...] = ()
    picture: Picture = Picture.GOOD
    diamond_at: Point | None = None
    diamond_radius_px: float = 0.0
    size_px: tuple[int, int] = (0, 0)  # Width and height of the frame.
    advice: tuple[Advice, ...] = ()
    gaps: tuple[Span, ...] = ()
    hidden_places: tuple[HiddenPlace, ...] = ()
    frame_s: float = 0.0
    play_area: tuple[Point, ...] = ()
    cropped_seats: tuple[int, ...] = ()
    unread_seats: tuple[int, ...] = ()

    def unseen_seats(self, since_t: float) -> set[int]:
        """Those with a place for a card that has not been seen since then."""
        return {*(place.seat for place in self.hidden_places if place.since_t <= since_t), *self.cropped_seats}
