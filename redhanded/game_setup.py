"""Everything that is chosen before a game. The command line and the page both start games from this value."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from redhanded.box import BoxSettings
from redhanded.locales import Language
from redhanded.referee.events import NO_CAMERA, NO_SEAT, Start, View
from redhanded.referee.lineup import MAX_NAME_LENGTH, checked_names
from rules.errors import UserError
from vision.observations import Point
from vision.sources import ANY_CAMERA, Source

__all__ = ["MAX_AREA_POINTS", "MAX_COACH_S", "MAX_NAME_LENGTH", "GameSetup", "SetupError"]

MAX_COACH_S = 600.0
MAX_AREA_POINTS = 64
# Of the picture. Points that enclose less lie in a line or on top of each other.
_LEAST_AREA = 0.001


class SetupError(UserError):
    """A game cannot be played like that."""


@dataclass(frozen=True)
class GameSetup:
    """Places are fractions of the picture's width and height."""

    source: str | Callable[[], Source] = ANY_CAMERA
    """A camera, video file or stream URL, something that opens a source, or `NO_CAMERA`."""
    deck: str | None = None
    detector: Path | None = None
    players: tuple[str, ...] = ("Player 1", "Player 2")
    """Clockwise at the table, which a mirrored picture shows the other way round."""
    seats: tuple[Point, ...] = ()
    """By default evenly round the table, with the first at the bottom edge."""
    diamond: Point | None = None
    quick: bool = False
    show_me: bool = False
    coach_s: float | None = None
    language: Language = "en"
    port: str = "auto"
    box: BoxSettings | None = None
    """None for the saved settings."""
    games: Path | None = None
    clips: bool = True
    clip_budget_mb: float | None = None
    resume: Path | None = None
    """The folder of a game to carry on with. Its players and rules then replace those given here."""
    real_time: bool = False
    """Play a file at its own pace, for someone to watch, instead of as fast as it can be read."""
    stop_at_end: bool = False
    """Stop watching once the game is won. Otherwise a correction can still set it going again."""
    mirrored: bool | None = None
    """Whether the camera shows a mirror image. None is no, or as before for a resumed game."""
    play_area: tuple[Point, ...] = ()
    """A polygon, outside which nothing is play. By default the whole picture."""
    table_corners: tuple[Point, ...] = ()
    """The four corners of the table, or of anything oblong on it. By default its plane is found from the cards."""
    buttons: tuple[int, ...] = ()
    """The seat of each key or button, from the first. By default they are in the order of the seats."""
    clear_first: bool = False
    """Cards that lie face up at the start are the last game's: wait until they have been cleared away."""
    whole_picture: bool = False
    """Keep all of the picture in clips and stills, with whoever sits behind the table."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", checked_names(self.players, SetupError))
        if self.seats and len(self.seats) != len(self.players):
            raise SetupError(
                "There are {players} players but {seats} seats.", players=len(self.players), seats=len(self.seats)
            )
        if not all(_in_picture(seat) for seat in self.seats):
            raise SetupError("A seat is two fractions of the picture, each from 0 to 1.")
        if self.diamond is not None and not _in_picture(self.diamond):
            raise SetupError("The diamond's place is two fractions of the picture, each from 0 to 1, such as 0.5,0.5.")
        if self.play_area and not (len(self.play_area) <= MAX_AREA_POINTS and _enclose_an_area(self.play_area)):
            raise SetupError(
                "The play area is 3 to {limit} points round a part of the picture, in fractions from 0 to 1.",
                limit=MAX_AREA_POINTS,
            )
        if self.table_corners and not (len(set(self.table_corners)) == 4 and _enclose_an_area(self.table_corners)):
            raise SetupError("The table's corners are four points that are not in a line, in fractions from 0 to 1.")
        if self.buttons and sorted(seat for seat in self.buttons if seat != NO_SEAT) != list(range(len(self.players))):
            raise SetupError("Each player needs one button of their own.")
        if self.source == NO_CAMERA and (self.show_me or self.coach_s is not None):
            raise SetupError("The coach and show me need a camera to read the cards.")
        if self.coach_s is not None and not 0 <= self.coach_s <= MAX_COACH_S:
            raise SetupError("The coach waits from 0 to {limit:.0f} seconds.", limit=MAX_COACH_S)
        if self.clip_budget_mb is not None and not 0 < self.clip_budget_mb < math.inf:
            raise SetupError("The budget for clips must be a number of megabytes above 0.")

    def rematch(self) -> "GameSetup":
        """The same again, which may be started while the last game's cards still lie there."""
        return replace(self, resume=None, clear_first=True)

    def carrying_on(self, start: Start, view: View) -> "GameSetup":
        """This set-up for a game that began with `start` and was last seen in `view`.

        A deck, detector or part of the view that is chosen here is kept.
        """
        mirrored = view.mirrored if self.mirrored is None else self.mirrored
        return replace(
            self,
            players=start.players,
            seats=view.seats if mirrored == view.mirrored else tuple((round(1 - x, 4), y) for x, y in view.seats),
            buttons=start.buttons,
            quick=start.quick,
            show_me=start.show_me,
            coach_s=start.coach_s,
            diamond=self.diamond or view.diamond,
            mirrored=mirrored,
            play_area=self.play_area or view.play_area,
            table_corners=self.table_corners or view.table_corners,
            deck=self.deck or start.deck_source,
            detector=self.detector or (Path(start.detector) if start.detector else None),
        )


def _enclose_an_area(points: tuple[Point, ...]) -> bool:
    return all(map(_in_picture, points)) and any(
        abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2 >= _LEAST_AREA
        for (ax, ay), (bx, by), (cx, cy) in combinations(points, 3)
    )


def _in_picture(place: Point) -> bool:
    return len(place) == 2 and all(0 <= fraction <= 1 for fraction in place)
