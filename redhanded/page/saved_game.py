"""One game of the history, whether or not it is the one being played."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from redhanded.decks import BUILT_IN, find_deck, open_deck
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.game_log.file_format import LOG_NAME
from redhanded.game_log.log import GameLog, read_log
from redhanded.page.controller import Controller
from redhanded.page.errors import GameNotRunningError, NotFoundError, PageError
from redhanded.referee.calls import Call
from redhanded.referee.events import Event
from redhanded.referee.inputs import Amend, Claim, Finish, Input, Redo, SetCard, SetPile, Undo
from redhanded.referee.ledger import Ledger
from redhanded.referee.referee import Referee
from vision.cards.deck import Deck, DeckError
from vision.sources.pictures import load_picture
from vision.types import Image


class SavedGame:
    """Made for one request: it reads the game once."""

    def __init__(self, controller: Controller, folder: Path) -> None:
        self.folder = folder
        self.session = controller.session_of(folder.name)
        self._controller = controller

    @classmethod
    def named(cls, controller: Controller, name: str) -> Self:
        """The name is only ever compared with those of the games there are, never made into a path."""
        if session := controller.session_of(name):
            return cls(controller, session.folder)
        for folder in controller.games.glob("*"):
            if folder.name == name and (folder / LOG_NAME).is_file():
                return cls(controller, folder)
        raise NotFoundError("game")

    @property
    def events(self) -> Sequence[Event]:
        return self.session.events if self.session else read_log(self.folder).events

    @cached_property
    def ledger(self) -> Ledger:
        return self.session.snapshot().ledger if self.session else read_log(self.folder).ledger

    def call(self, number: int) -> Call:
        if not 1 <= number <= len(self.ledger.calls):
            raise NotFoundError("grab")
        return self.ledger.call(number)

    def tell(self, told: Input) -> None:
        """A game that is not being played can still be corrected."""
        if self.session:
            self.session.submit(told)
            return
        if not isinstance(told, Amend | SetCard | Claim | SetPile | Undo | Redo | Finish):
            raise GameNotRunningError
        with GameLog.resume(self.folder) as log:
            for event in Referee(log.events).tell(told):
                log.append(event)
            if log.trouble:
                raise PageError("not-saved", "The correction could not be saved: the disk is full or read-only.")
        if isinstance(told, Amend | SetCard | Claim) and told.grab:
            GrabFolder(self.folder, told.grab).mark_disputed()
        self._controller.game_changed()

    def deck(self) -> Deck:
        """The deck that it was played with, as that is saved now."""
        return cached_deck(self.ledger.start.deck_source)

    def deck_to_show(self) -> Deck | None:
        """None if it has been deleted since."""
        try:
            return self.session.deck if self.session else self.deck()
        except DeckError:
            return None

    def is_fresh(self, call: Call) -> bool:
        """Whether the running referee made this call, and so still knows the ids of its cards."""
        return self.session is not None and call.number > self._controller.calls_before

    def has_picture(self, call: Call, card_id: int) -> bool:
        return self._saved_picture(call, card_id).is_file() or self._remembered_picture(call, card_id) is not None

    def picture(self, call: Call, card_id: int) -> Image:
        """The camera's best view of one of a call's cards. Cards of the round in play belong to no call."""
        if any(card.id == card_id for card in call.cards):
            if (saved := self._saved_picture(call, card_id)).is_file():
                return load_picture(saved)
            if (remembered := self._remembered_picture(call, card_id)) is not None:
                return remembered
        raise NotFoundError("card")

    def _saved_picture(self, call: Call, card_id: int) -> Path:
        return GrabFolder(self.folder, call.number).card(card_id)

    def _remembered_picture(self, call: Call, card_id: int) -> Image | None:
        return self.session.watcher.best_view(card_id) if self.session and self.is_fresh(call) else None


def cached_deck(name_or_path: str | None) -> Deck:
    """A screen asks for each face by itself, and opening the deck for each would take seconds."""
    path = find_deck(name_or_path or BUILT_IN)
    return _opened(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _opened(path: Path, _changed_at: int) -> Deck:
    return open_deck(path)
