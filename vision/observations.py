"""What the camera saw in one frame, as plain values: the referee can be scripted with these and no pixels.

Times are seconds on the source's own clock. Places are pixels of the frame. A seat is an index into the players.
"""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]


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
    """What is wrong with the set-up."""

    TOO_DARK = "too-dark"
    TOO_BRIGHT = "too-bright"
    BLURRED = "blurred"
    TOO_FAR = "too-far"
    NO_DIAMOND = "no-diamond"


@dataclass(frozen=True)
class SeenCard:
    """A card that lies face up, or may. It keeps its id while it is hidden or nudged, and ids are never reused.

    `plausible` holds its readings, best first: card names, or None for "not a face-up card of this deck".
    `since_t` is when it came to rest in view. A card is first reported a few frames after that.
    """

    id: int
    plausible: tuple[str | None, ...]
    seat: int
    since_t: float
    corners: tuple[Point, ...] = ()
    hidden: bool = False
    last_seen_t: float = 0.0

    @property
    def card(self) -> str | None:
        """The best reading."""
        return self.plausible[0]

    @property
    def sure(self) -> bool:
        return len(self.plausible) == 1


@dataclass(frozen=True)
class Arrival:
    """A hand reached the diamond at `t`, give or take `error_s`. `seat` is None if its arm could not be placed."""

    seat: int | None
    t: float
    error_s: float = 0.0


@dataclass(frozen=True)
class Lift:
    """The diamond, touched at `t`, has left its place. `arrivals` are in order of time.

    `seat` is the grabber, or None when the hands were too close to tell: then ask.
    """

    t: float
    seat: int | None
    arrivals: tuple[Arrival, ...] = ()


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
