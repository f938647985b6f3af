"""The set-up as the page edits it: remembered settings, overruled by the command line's flags.

A request can only pick from the cameras and decks listed here, so it can never name a file or an address.
"""

import math
import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from redhanded.decks import BUILT_IN, find_deck, list_decks
from redhanded.demo import SOURCE_NAME, open_demo
from redhanded.game_setup import GameSetup
from redhanded.locales import Language, Sentence, translate
from redhanded.page.errors import NotFoundError
from redhanded.paths import decks_dir
from redhanded.settings import Settings, load_settings, save_settings
from rules.errors import UserError
from vision.observations import Point
from vision.sources import Source, list_cameras
from vision.sources.stream import without_secrets

# Stands for the source that the command line named. It is never remembered.
GIVEN_SOURCE = "--source"


@dataclass(frozen=True)
class CameraChoice:
    name: str
    source: str | Callable[[], Source]


class Choices:
    """Only what is changed on the page is remembered. Change it from one thread at a time."""

    def __init__(self, setup: GameSetup, given: Collection[str]) -> None:
        self.revision = 0
        self._setup = setup
        self._remembered = load_settings()
        flags = {name: getattr(setup, name) for name in given if name in Settings.model_fields}
        if callable(setup.source):  # The demo brings its own players, deck and table.
            flags |= {"players": setup.players, "deck": None, "diamond": None}
        if "players" in flags:
            flags["seats"] = setup.seats
        self._source_given = "source" in given or callable(setup.source)
        if self._source_given:
            flags["camera"] = GIVEN_SOURCE
        self.settings = self._remembered.changed(flags)
        self._first_deck = _deck_id(self.settings.deck)
        self.settings = self.settings.changed({"deck": self._first_deck})

    def cameras(self) -> dict[str, CameraChoice]:
        cameras, seen = {}, Counter[str]()
        if self._source_given:
            cameras[GIVEN_SOURCE] = CameraChoice(_source_name(self._setup.source), self._setup.source)
        for camera in list_cameras():
            seen[camera.name] += 1
            name = camera.name if seen[camera.name] == 1 else f"{camera.name} ({seen[camera.name]})"
            cameras[name] = CameraChoice(name, camera.source)
        return cameras

    def decks(self) -> dict[str | None, str]:
        """Names by id. None is the built-in deck."""
        ids = [None, self._first_deck, *(name for name in list_decks() if name != BUILT_IN)]
        return {deck: Path(deck or BUILT_IN).stem for deck in ids}

    def camera_id(self) -> str | None:
        """The chosen camera or, if that is unplugged, the first."""
        cameras = self.cameras()
        return self.settings.camera if self.settings.camera in cameras else next(iter(cameras), None)

    def change(self, changes: Mapping[str, object]) -> None:
        settings = self.settings.changed(changes)
        if "camera" in changes and settings.camera not in (None, *self.cameras()):
            raise NotFoundError("camera")
        if "deck" in changes and settings.deck not in self.decks():
            raise NotFoundError("deck")
        self.settings = settings
        self.revision += 1
        kept = {name: value for name, value in changes.items() if (name, value) != ("camera", GIVEN_SOURCE)}
        self._remembered = self._remembered.changed(kept)

    def remember(self) -> None:
        save_settings(self._remembered)

    def equipment(self) -> GameSetup:
        """The chosen camera, deck and diamond, whatever the state of the players' names."""
        camera = self.cameras().get(self.camera_id() or "")
        source = camera.source if camera else self._setup.source
        settings = self.settings
        chosen = settings.model_dump(include={"deck", "diamond", "language", "clips"})
        return replace(self._setup, source=source, resume=None, **chosen)

    def resuming(self, folder: Path, watched: str) -> GameSetup:
        """`watched` is the source in the game's log. A recording carries on; a real game gets today's camera."""
        setup = replace(self.equipment(), deck=None, resume=folder)
        if watched == SOURCE_NAME or is_recording(watched):
            return replace(setup, source=open_demo if watched == SOURCE_NAME else watched, diamond=None)
        if is_recording(setup.source):  # Its grabs must not end up in a real game.
            cameras = {name: camera for name, camera in self.cameras().items() if name != GIVEN_SOURCE}
            camera = cameras.get(self._remembered.camera or "") or next(iter(cameras.values()), None)
            return replace(setup, source=camera.source if camera else GameSetup().source, diamond=None)
        return setup

    def game_setup(self) -> GameSetup:
        settings = self.settings
        order = _clockwise(settings.seats) or range(len(settings.players))
        return replace(
            self.equipment(),
            players=tuple(settings.players[at].strip() or _unnamed(at, settings.language) for at in order),
            seats=tuple(settings.seats[at] for at in order if settings.seats),
            **settings.model_dump(include={"quick", "show_me", "coach_s"}),
        )


def is_recording(source: str | Callable[[], Source]) -> bool:
    if callable(source):
        return True
    return not source.isdecimal() and os.path.isfile(source)  # noqa: PTH113 (Path raises on an overlong URL)


def _clockwise(seats: tuple[Point, ...]) -> list[int]:
    """The seats in the order in which cards are shared out, from the first, wherever they were dragged."""
    turns = [math.atan2(0.5 - x, y - 0.5) for x, y in seats]
    return sorted(range(len(seats)), key=lambda at: (turns[at] - turns[0]) % math.tau)


def _deck_id(text: str | None) -> str | None:
    """A saved deck's name or a whole path. None for the built-in deck, which also stands in for one that is gone."""
    if text is None or text.casefold() == BUILT_IN:
        return None
    try:
        path = find_deck(text)
    except UserError:
        return None
    return path.stem if path.parent == decks_dir() else str(path.resolve())


def _source_name(source: str | Callable[[], Source]) -> str:
    if callable(source):
        return ""
    return without_secrets(source) if "://" in source else Path(source).name


def _unnamed(at: int, language: Language) -> str:
    return translate(Sentence("Player {number}", number=at + 1), language)
