"""What the referee announces and the log keeps. Times are seconds on the source's own clock.

Counts of cards are by player's name. They record what was announced; the ledger works them out afresh.
"""

from dataclasses import dataclass, field
from typing import Literal

from redhanded.referee.inputs import Author, Change
from redhanded.referee.table import CardName, TableCard
from rules import Verdict
from rules.doubt import UnseenCard
from vision.observations import Point, Span

DEMO_SOURCE = "the demo"
PHONE_SOURCE = "a phone"
NO_CAMERA = "none"
"""The source of a game that is played with buttons, keys or taps alone."""
NO_SEAT = -1
"""The seat of a button whose player has left."""

Via = Literal["camera", "key", "tap", "button", "switch", "told"]


@dataclass(frozen=True)
class View:
    """How the camera sees the table. Places are fractions of the picture, as in `Start`."""

    seats: tuple[Point, ...] = ()
    diamond: Point | None = None
    mirrored: bool = False
    play_area: tuple[Point, ...] = ()
    table_corners: tuple[Point, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Start:
    """The first event of a game: who plays, by which rules, and what reads the cards."""

    event: Literal["start"] = "start"
    t: float = 0.0
    players: tuple[str, ...]
    quick: bool = False
    show_me: bool = False
    coach_s: float | None = None
    """How long a valid combination lies before the coach points it out; None for no coach."""
    started: str = ""
    """The wall clock, in ISO 8601 with its offset."""
    source: str = ""
    seats: tuple[Point, ...] = ()
    diamond: Point | None = None
    mirrored: bool = False
    play_area: tuple[Point, ...] = ()
    table_corners: tuple[Point, ...] = ()
    buttons: tuple[int, ...] = ()
    """The seat of each key or button, from the first; empty if they are in the order of the seats."""
    deck: str = ""
    deck_source: str | None = None
    """The path or saved name that opens the deck again; None for the built-in one."""
    deck_fingerprint: str = ""
    colour_names: dict[str, str] = field(default_factory=dict)
    model: str = ""
    detector: str | None = None
    clear_first: bool = False
    """Whether cards that lie face up at the start are the last game's, and so not in play."""

    @property
    def view(self) -> View:
        return View(self.seats, self.diamond, self.mirrored, self.play_area, self.table_corners)

    @property
    def demo(self) -> bool:
        return self.source == DEMO_SOURCE

    @property
    def no_camera(self) -> bool:
        return self.source == NO_CAMERA

    def seat_of_button(self, index: int) -> int:
        """`index` counts from 0. A button that belongs to nobody gives a seat that does not exist."""
        if not self.buttons:
            return index
        return self.buttons[index] if 0 <= index < len(self.buttons) else NO_SEAT


@dataclass(frozen=True)
class Reach:
    """A hand reached the diamond, or a button was pressed, at `t` give or take `error_s`."""

    player: str | None
    t: float
    error_s: float = 0.0
    via: Via = "camera"


@dataclass(frozen=True)
class Question:
    """Something that only people can settle. Play goes on meanwhile.

    card: which of `options` is the card `id`? (`SetCard`)
    player: which of `options` was first? (`Amend`)
    claim: which cards does the grabber show? (`Claim`)
    late: did the card `id` land after the touch? (`SetCard`)
    verdict: not all of the table was seen, so what was it? (`Amend`)
    turns: with no camera, how many cards did each player turn? (`Amend`)
    missed: the table was cleared unseen, so who grabbed, if anyone? (`Amend`)
    """

    grab: int
    about: Literal["card", "player", "claim", "late", "verdict", "turns", "missed"]
    options: tuple[str | None, ...] = ()
    id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Grab:
    """The call as it was made. Corrections never change it."""

    event: Literal["grab"] = "grab"
    number: int
    t: float
    decided_t: float
    player: str | None
    verdict: Verdict
    table: tuple[CardName, ...]
    reason: str = ""
    thefts: tuple[tuple[CardName, ...], ...] = ()
    arrests: tuple[tuple[CardName, ...], ...] = ()
    questions: tuple[Question, ...] = ()
    via: tuple[Via, ...] = ("camera",)
    arrivals: tuple[Reach, ...] = ()
    blind: bool = False
    """The picture was missing or too poor to go by, so the cards are only a guess."""
    cards: tuple[TableCard, ...] = ()
    unseen: tuple[UnseenCard, ...] = ()
    touch: Span | None = None
    """When the diamond can have been touched, if that is not known to be `t`."""
    gap: Span | None = None
    """A time in which nothing was seen, and the table may have been cleared and laid again."""

    @property
    def touched(self) -> Span:
        return self.touch or Span(self.t, self.t)


@dataclass(frozen=True, kw_only=True)
class LateCards:
    """All the cards of a grab that have come into view since it was called, and those that are still unseen."""

    event: Literal["late"] = "late"
    grab: int
    t: float
    cards: tuple[TableCard, ...]
    unseen: tuple[UnseenCard, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """The table was cleared though no grab was seen. It is numbered with the grabs, as it may have been one."""

    event: Literal["sweep"] = "sweep"
    number: int
    t: float
    cards: tuple[TableCard, ...]
    gap: Span | None = None
    """The time in which nothing was seen, if that is when it happened or may have. `cards` are those seen before."""


@dataclass(frozen=True, kw_only=True)
class Settle:
    """The cards of a grab have been collected."""

    event: Literal["settle"] = "settle"
    grab: int
    t: float
    piles: dict[str, int]
    heaps: dict[str, int] = field(default_factory=dict)
    takes: dict[str, int] = field(default_factory=dict)
    provisional: bool = False
    late: tuple[TableCard, ...] = ()
    """Cards first seen after the call, and collected with the rest."""
    left: tuple[int, ...] = ()
    """The ids of cards that were left lying, and so belong to the next round."""
    uncounted: bool = False
    """Whether late cards may have come and gone in a gap."""
    by: Author = "referee"


@dataclass(frozen=True, kw_only=True)
class Ready:
    """The table is clear and the diamond is back."""

    event: Literal["ready"] = "ready"
    t: float


@dataclass(frozen=True, kw_only=True)
class Hint:
    """The coach points out a valid combination."""

    event: Literal["hint"] = "hint"
    t: float
    verdict: Verdict
    cards: tuple[CardName, ...]


@dataclass(frozen=True, kw_only=True)
class Correction:
    """A correction, an answer, or a change that people make to the game."""

    event: Literal["correction"] = "correction"
    t: float
    change: Change


@dataclass(frozen=True, kw_only=True)
class Undone:
    """The latest step that still stood is taken back; with a `grab`, the latest about that grab."""

    event: Literal["undo"] = "undo"
    t: float
    grab: int | None = None


@dataclass(frozen=True, kw_only=True)
class Redone:
    """The step that was last undone is put back; with a `grab`, the last about that grab."""

    event: Literal["redo"] = "redo"
    t: float
    grab: int | None = None


@dataclass(frozen=True, kw_only=True)
class Notice:
    """Something keeps the referee from doing its job, or no longer does. `notices.py` has the codes."""

    event: Literal["notice"] = "notice"
    t: float
    code: str
    active: bool


@dataclass(frozen=True, kw_only=True)
class Recount:
    """How things stand after a correction, an undo or a card that came into view; with the call concerned, if any."""

    event: Literal["recount"] = "recount"
    t: float
    piles: dict[str, int]
    heaps: dict[str, int] = field(default_factory=dict)
    provisional: bool = False
    winners: tuple[str, ...] = ()
    grab: int | None = None
    player: str | None = None
    verdict: Verdict | None = None
    void: bool = False


@dataclass(frozen=True, kw_only=True)
class Paused:
    event: Literal["pause"] = "pause"
    t: float
    paused: bool


@dataclass(frozen=True, kw_only=True)
class Resumed:
    """The referee was started again. Unless it reads the same video again, its clock has begun anew."""

    event: Literal["resume"] = "resume"
    t: float
    started: str = ""
    same_clock: bool = False
    view: View | None = None
    """How the camera sees the table from here on; None if as before."""


@dataclass(frozen=True, kw_only=True)
class PlayedOut:
    """The last cards of a quick game are down, and allow no grab."""

    event: Literal["played-out"] = "played-out"
    t: float
    cards: tuple[TableCard, ...]


@dataclass(frozen=True, kw_only=True)
class End:
    """The game is won. If a correction changes the winners, another `End` follows."""

    event: Literal["end"] = "end"
    t: float
    winners: tuple[str, ...]
    provisional: bool = False


Event = (
    Start
    | Grab
    | LateCards
    | Sweep
    | Settle
    | Ready
    | Hint
    | Notice
    | Correction
    | Undone
    | Redone
    | Recount
    | Paused
    | Resumed
    | PlayedOut
    | End
)
