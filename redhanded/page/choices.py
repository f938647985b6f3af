"""The set-up as the page edits it: remembered settings, overruled by the command line's flags.

A request can only pick from the cameras and decks listed here, so it can never name a file or an address.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from redhanded.decks import BUILT_IN, find_deck, saved_decks
from redhanded.demo import SOURCE_NAME, open_demo
from redhanded.game_setup import GameSetup
from redhanded.locales import Language, Sentence, translate
from redhanded.page.errors import NotFoundError
from redhanded.page.phone.camera import PhoneCamera
from redhanded.page.seats import clockwise, seats_of
from redhanded.paths import decks_dir
from redhanded.referee.events import NO_CAMERA, View
from redhanded.settings import Settings, load_settings, update_settings
from rules.errors import UserError
from vision.sources import ANY_CAMERA, Source, list_cameras
from vision.sources.stream import without_secrets

# Stands for the source that the command line named. It is never remembered.
GIVEN_SOURCE = "--source"
PHONE, ANY, NONE = "--phone", "--any", "--none"
# What was marked on one camera's picture means nothing on another's.
NOTHING_MARKED: dict[str, object] = {"diamond": None, "play_area": (), "table_corners": (), "mirrored": False}


@dataclass(frozen=True)
class CameraChoice:
    name: str
    source: str | Callable[[], Source]


class Choices:
    """Only what is changed on the page is remembered, and nothing in the demo. Change it from one thread at a time."""

    def __init__(self, setup: GameSetup, given: Collection[str], phone: PhoneCamera | None = None) -> None:
        self.revision = 0
        self._setup = setup
        self._phone = phone
        self._remembered = load_settings()
        self._unsaved: dict[str, object] = {}
        self._flags = {name: getattr(setup, name) for name in given if name in Settings.model_fields}
        if "players" in self._flags:
            self._flags["seats"] = setup.seats
        self._source_given = "source" in given or callable(setup.source)
        self.settings = self._fresh(demo=callable(setup.source))
        if setup.source == NO_CAMERA:
            self._source_given, self.settings = False, self.settings.changed({"camera": NONE})
        elif self._source_given:
            self.settings = self.settings.changed({"camera": GIVEN_SOURCE})
        self._first_deck = self.settings.deck

    @property
    def in_demo(self) -> bool:
        return callable(self._setup.source) and self.settings.camera == GIVEN_SOURCE

    def cameras(self) -> dict[str, CameraChoice]:
        cameras, seen = {}, Counter[str]()
        if self._source_given:
            cameras[GIVEN_SOURCE] = CameraChoice(_source_name(self._setup.source), self._setup.source)
        if len(attached := list_cameras()) > 1:  # The first on the list may be one that gives no picture.
            cameras[ANY] = CameraChoice("", ANY_CAMERA)
        for camera in attached:
            seen[camera.name] += 1
            name = camera.name if seen[camera.name] == 1 else f"{camera.name} ({seen[camera.name]})"
            cameras[name] = CameraChoice(name, camera.source)
        if self._phone and (self._phone.sending or self.settings.camera == PHONE):
            cameras[PHONE] = CameraChoice("", self._phone)
        return cameras | {NONE: CameraChoice("", NO_CAMERA)}

    def decks(self) -> dict[str | None, str]:
        """Names by id. None is the built-in deck."""
        saved = {deck.id: deck.name for deck in saved_decks() if deck.id != BUILT_IN}
        first = self._first_deck
        elsewhere = {first: Path(first).stem} if first and Path(first).is_absolute() else {}
        return {None: BUILT_IN, **elsewhere, **saved}  # type: ignore[dict-item]

    def camera_id(self) -> str | None:
        """The chosen camera or, if that is unplugged, the first. Playing without one is always a choice."""
        cameras = self.cameras()
        return self.settings.camera if self.settings.camera in cameras else _first_of(cameras)

    def table_digest(self) -> str:
        """It changes with whatever the ready check proves. Names and rules are no part of that."""
        proved = self.settings.model_dump_json(include={"deck", "seats", *NOTHING_MARKED})
        pose = self._phone.pose if self._phone and self.settings.camera == PHONE else None
        text = ascii([self.camera_id(), pose, len(self.settings.players), proved])
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def change(self, changes: Mapping[str, object]) -> None:
        if "camera" in changes and changes["camera"] != self.camera_id():
            changes = {**NOTHING_MARKED, **changes}
        settings, was_in_demo = self.settings.changed(changes), self.in_demo
        GameSetup(play_area=settings.play_area, table_corners=settings.table_corners)  # Refuses points in a line.
        if "camera" in changes and settings.camera not in (None, *self.cameras()):
            raise NotFoundError("camera")
        if "deck" in changes and settings.deck not in self.decks():
            raise NotFoundError("deck")
        self.settings = settings
        if self.in_demo != was_in_demo:
            self.settings = self._fresh(demo=self.in_demo).changed({"language": settings.language, **changes})
        self.revision += 1
        if not self.in_demo:
            kept = {name: value for name, value in changes.items() if (name, value) != ("camera", GIVEN_SOURCE)}
            if "players" in kept or "seats" in kept:  # Either is useless beside the other from a different game.
                kept |= self.settings.model_dump(include={"players", "seats"})
            self._remembered = self._remembered.changed(kept)
            self._unsaved |= kept

    def remember(self) -> None:
        if self._unsaved:
            update_settings(self._unsaved)
            self._unsaved = {}

    def names(self) -> list[str]:
        return [name.strip() or _unnamed(at, self.settings.language) for at, name in enumerate(self.settings.players)]

    def equipment(self) -> GameSetup:
        """The chosen camera, deck and marks on the picture, whatever the state of the players' names."""
        camera = self.cameras().get(self.camera_id() or "")
        source = camera.source if camera else self._setup.source
        chosen = self.settings.model_dump(include={"deck", "language", "clips", *NOTHING_MARKED})
        return replace(self._setup, source=source, resume=None, **chosen)

    def view(self) -> View:
        """With the seats in the order of the list of names."""
        settings = self.settings
        return View(seats_of(settings), **settings.model_dump(include=set(NOTHING_MARKED)))

    def resuming(self, folder: Path, watched: str) -> GameSetup:
        """`watched` is the source in the game's log. A recording carries on; a real game gets today's camera."""
        setup = replace(self.equipment(), deck=None, resume=folder)
        unmarked = replace(setup, diamond=None, play_area=(), table_corners=(), mirrored=False)
        if watched in (SOURCE_NAME, NO_CAMERA) or is_recording(watched):
            return replace(unmarked, source=open_demo if watched == SOURCE_NAME else watched)
        if is_recording(setup.source):  # Its grabs must not end up in a real game.
            cameras = {name: camera for name, camera in self.cameras().items() if name != GIVEN_SOURCE}
            camera = cameras.get(self._remembered.camera or "") or cameras.get(_first_of(cameras) or "")
            return replace(unmarked, source=camera.source if camera else GameSetup().source)
        return setup

    def game_setup(self) -> GameSetup:
        """Players go round by their seats, and each keeps the number that stands by their name in the list."""
        settings, names, order = self.settings, self.names(), clockwise(self.settings)
        return replace(
            self.equipment(),
            players=tuple(names[at] for at in order),
            seats=tuple(settings.seats[at] for at in order if settings.seats),
            buttons=tuple(order.index(at) for at in range(len(order))),
            quick=settings.quick,
            show_me=settings.show_me and settings.camera != NONE,
            coach_s=None if settings.camera == NONE else settings.coach_s,
        )

    def _fresh(self, *, demo: bool) -> Settings:
        settings = self._remembered.changed(self._flags)
        if demo:  # It brings its own players, deck and table.
            own = {"players": self._setup.players, "seats": self._setup.seats, "deck": None}
            return settings.changed(own | NOTHING_MARKED)
        return settings.changed({"deck": deck_id(settings.deck)})


def is_recording(source: str | Callable[[], Source]) -> bool:
    if callable(source):
        return not isinstance(source, PhoneCamera)
    return not source.isdecimal() and os.path.isfile(source)  # noqa: PTH113 (Path raises on an overlong URL)


def deck_id(text: str | None) -> str | None:
    """A saved deck's id or a whole path. None for the built-in deck, which also stands in for one that is gone."""
    if text is None or text.casefold() == BUILT_IN:
        return None
    try:
        path = find_deck(text)
    except UserError:
        return None
    return path.stem if path.parent == decks_dir() else str(path.resolve())


def _first_of(cameras: Mapping[str, CameraChoice]) -> str | None:
    return next((key for key in cameras if key != NONE), None)


def _source_name(source: str | Callable[[], Source]) -> str:
    if callable(source):
        return ""
    return without_secrets(source) if "://" in source else Path(source).name


def _unnamed(at: int, language: Language) -> str:
    return translate(Sentence("Player {number}", number=at + 1), language)
