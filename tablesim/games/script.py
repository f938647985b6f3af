"""A scripted game: what moves where, for the renderer, and what really happened, for whoever marks the referee."""

from dataclasses import dataclass
from enum import Enum, auto

from tablesim.games.cloth import Drag
from tablesim.games.layout import Layout, Seat
from tablesim.games.track import Keyframes, TablePose


@dataclass(frozen=True)
class Landing:
    """A card came to rest face up."""

    t: float
    seat: int
    card: str


@dataclass(frozen=True)
class TrueGrab:
    """The truth about one grab."""

    t: float
    """When the hand reached the diamond."""
    lifted_t: float
    seat: int
    verdict: str
    table: tuple[str, ...]
    """The cards that counted, sorted."""
    piles: tuple[int, ...]
    """After the cards were collected."""
    heaps: tuple[int, ...]
    case: str
    """``plain``, or what made it hard: any of ``race``, ``late`` and ``hidden``, joined by ``+``."""
    rival: int | None
    gap_s: float | None
    """How much later the rival's hand arrived."""
    cleared_t: float | None = None
    """When the table was clear, the diamond back and the hands gone; None if the script ends first."""


@dataclass(frozen=True)
class CardPath:
    """One card from when it leaves a pile until it is swept out of the picture."""

    card: str
    seat: int
    track: Keyframes
    gone_t: float = float("inf")


class BodyPart(Enum):
    """What a gesture brings over the table, and so what its track follows."""

    HAND = auto()  # The point under the knuckles.
    OTHER_HAND = auto()
    HEAD = auto()  # The point of the table that it hides from the camera.
    ARM_SHADOW = auto()  # The arm is held high, out of the picture.
    BODY_SHADOW = auto()  # The shadow of the head of someone who stands before the lamp.


@dataclass(frozen=True)
class Gesture:
    """A part of a player, from when it comes over the table until it has left."""

    seat: int
    track: Keyframes
    part: BodyPart = BodyPart.HAND


@dataclass(frozen=True)
class Script:
    """Seats are numbered clockwise round the table, from 0 at the bottom edge. Times are in seconds."""

    quick: bool
    seconds: float
    diamond: tuple[float, float]
    """Where it stands at the start, in fractions of a picture from straight above."""
    grabs: tuple[TrueGrab, ...]
    feints: tuple[float, ...]
    """When a hand or a shadow was over the diamond and did not lift it."""
    landings: tuple[Landing, ...]
    winners: tuple[int, ...]
    """Empty if the script stops before the game's end."""

    layout: Layout
    seats: tuple[Seat, ...]
    clutter: tuple[TablePose, ...]
    pile_sizes: tuple[tuple[tuple[float, int], ...], ...]
    """For each seat, the times at which its pile changed, each with the new size."""
    card_paths: tuple[CardPath, ...]
    gestures: tuple[Gesture, ...]
    diamond_track: Keyframes
    drags: tuple[Drag, ...] = ()

    @property
    def players(self) -> int:
        return len(self.seats)
