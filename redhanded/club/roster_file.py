"""`roster.json`, beside the games: the roster, and the earlier ones that Undo brings back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from redhanded.club.errors import ClubError
from redhanded.club.roster import Roster
from redhanded.settings_file import rewrite
from redhanded.storage.versioned import read_versioned
from rules.errors import why

ROSTER_NAME = "roster.json"
VERSION = 1
# An evening's tidying up. Each step holds a whole roster, so there has to be a limit.
MAX_UNDO_STEPS = 30

Action = Literal["add", "rename", "merge", "apart", "term", "drop-term", "restore"]


@dataclass(frozen=True)
class RosterStep:
    action: Action
    names: tuple[str, ...]
    before: Roster


@dataclass(frozen=True)
class RosterFile:
    version: int = VERSION
    roster: Roster = field(kw_only=True)
    steps: tuple[RosterStep, ...] = ()
    """The latest is last."""


ROSTER_FILE = TypeAdapter(RosterFile)


def read_roster(games_dir: Path) -> RosterFile:
    path = games_dir / ROSTER_NAME
    return read_versioned(path, ROSTER_FILE, VERSION, ClubError) if path.exists() else RosterFile(roster=Roster())


def change_roster(games_dir: Path, action: Action, names: tuple[str, ...], change: Callable[[Roster], Roster]) -> None:
    """`action` and `names` are how Undo describes the change."""

    def changed(saved: RosterFile) -> RosterFile:
        if (roster := change(saved.roster)) == saved.roster:
            return saved
        return RosterFile(
            roster=roster, steps=(*saved.steps, RosterStep(action, names, saved.roster))[-MAX_UNDO_STEPS:]
        )

    _update(games_dir, changed)


def undo_roster_step(games_dir: Path) -> None:
    def undone(saved: RosterFile) -> RosterFile:
        if not saved.steps:
            raise ClubError("There is nothing to undo.")
        return RosterFile(roster=saved.steps[-1].before, steps=saved.steps[:-1])

    _update(games_dir, undone)


def strike_from_roster(games_dir: Path, name: str) -> None:
    """The steps go too, since they hold the name."""
    _update(games_dir, lambda saved: RosterFile(roster=saved.roster.without(name)))


def _update(games_dir: Path, change: Callable[[RosterFile], RosterFile]) -> None:
    path = games_dir / ROSTER_NAME
    try:
        rewrite(path, lambda: ROSTER_FILE.dump_python(change(read_roster(games_dir)), mode="json"))
    except OSError as error:
        raise ClubError("{path} cannot be written: {cause}.", path=path, cause=why(error)) from None
