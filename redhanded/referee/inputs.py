"""What people and the box can tell the referee.

An answer to a question is the same input as a correction. `grab` is the number of the grab that it is about.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from redhanded.referee.table import CardName, TableCard
from rules import Verdict
from rules.doubt import UnseenCard
from rules.errors import UserError
from vision.observations import Point

Author = Literal["person", "second-look", "referee"]


class InputError(UserError):
    """An input names a grab, a card or a player that the game does not have, or cannot be acted on now."""


@dataclass(frozen=True)
class Press:
    """A player's key, tap or button. It is a grab, or part of one. With no `t` it happens now."""

    seat: int
    via: Literal["key", "tap", "button"] = "tap"
    t: float | None = None
    input: Literal["press"] = field(default="press", kw_only=True)


@dataclass(frozen=True)
class SwitchLift:
    """The switch under the diamond has opened."""

    t: float | None = None
    input: Literal["lift"] = field(default="lift", kw_only=True)


@dataclass(frozen=True)
class Amend:
    """Change a call. What is None stays as it is.

    `player` on a table that was cleared unseen makes it that player's grab. A `void` grab moves no cards.
    `cards` replaces the cards of the grab, but for any late ones that it does not mention; `unseen` are then all
    that may lie there besides. `turns` is how many cards each player turned, in a game with no camera.
    The referee fills in `by_the_cards`: the verdict is what the cards give, so it goes on following them.
    """

    grab: int
    player: str | None = None
    verdict: Verdict | None = None
    void: bool | None = None
    cards: tuple[TableCard, ...] | None = None
    by: Author = "person"
    turns: int | None = None
    unseen: tuple[UnseenCard, ...] = ()
    by_the_cards: bool = False
    input: Literal["amend"] = field(default="amend", kw_only=True)


@dataclass(frozen=True)
class SetCard:
    """Say what a card is, or with no `card` that it is not a game card.

    With no `grab` it is a card that lies on the table now. With no `id` it is one that the referee
    missed, turned by `player`. `late` says whether it landed after the touch.
    """

    grab: int | None
    id: int | None
    card: CardName | None
    player: str | None = None
    late: bool | None = None
    input: Literal["card"] = field(default="card", kw_only=True)


@dataclass(frozen=True)
class Claim:
    """*Show me*: the ids of the cards that the grabber picks out. None at all is giving up."""

    grab: int
    ids: tuple[int, ...]
    input: Literal["claim"] = field(default="claim", kw_only=True)


@dataclass(frozen=True)
class SetPile:
    """The player has counted their face-down pile, or their `heap` in the quick game.

    The referee fills in `face_up`: the cards that the player had on the table at that moment.
    """

    player: str
    count: int
    heap: bool = False
    face_up: int = 0
    input: Literal["pile"] = field(default="pile", kw_only=True)


@dataclass(frozen=True)
class MissedGrab:
    """There was a grab that the referee did not notice, on the table as it lies or as it lay before it was cleared.

    A second look may know the time `t` of the touch, on the source's clock, and the `cards`.
    """

    player: str | None
    t: float | None = None
    cards: tuple[TableCard, ...] | None = None
    by: Author = "person"
    unseen: tuple[UnseenCard, ...] = ()
    input: Literal["missed"] = field(default="missed", kw_only=True)


@dataclass(frozen=True)
class Join:
    """Between rounds, a player sits down on the left of the one they come `after`; by default, last.

    `place` is their seat in fractions of the picture; by default it is halfway between their neighbours.
    """

    player: str
    after: str | None = None
    place: Point | None = None
    input: Literal["join"] = field(default="join", kw_only=True)


@dataclass(frozen=True)
class Leave:
    """Between rounds, a player leaves the game."""

    player: str
    input: Literal["leave"] = field(default="leave", kw_only=True)


@dataclass(frozen=True)
class Finish:
    """End the game now, on the piles as they stand."""

    input: Literal["finish"] = field(default="finish", kw_only=True)


@dataclass(frozen=True)
class Undo:
    """Take back the latest thing that was said and still stands; with a `grab`, the latest about that grab."""

    grab: int | None = None
    input: Literal["undo"] = field(default="undo", kw_only=True)


@dataclass(frozen=True)
class Redo:
    """Put back what was last undone; with a `grab`, what was last undone about that grab."""

    grab: int | None = None
    input: Literal["redo"] = field(default="redo", kw_only=True)


@dataclass(frozen=True)
class Pause:
    """While paused, nothing on the table is a grab."""

    paused: bool = True
    input: Literal["pause"] = field(default="pause", kw_only=True)


@dataclass(frozen=True)
class GoOn:
    """The cards have been collected, whatever the camera thinks: those that it still sees are out of play."""

    input: Literal["go-on"] = field(default="go-on", kw_only=True)


Change = Annotated[Amend | SetCard | Claim | SetPile | Join | Leave | Finish, Field(discriminator="input")]
Input = (
    Press
    | SwitchLift
    | Amend
    | SetCard
    | Claim
    | SetPile
    | Join
    | Leave
    | Finish
    | MissedGrab
    | Undo
    | Redo
    | Pause
    | GoOn
)
