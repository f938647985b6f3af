"""The camera between games: its picture, and the referee's advice on it."""

import threading
import time
from collections.abc import Callable

from redhanded.decks import open_deck
from redhanded.game_setup import GameSetup
from redhanded.referee.events import View
from redhanded.watcher_factory import watcher_for
from rules.errors import UserError
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.observations import Observation
from vision.sources import Frame, Source, open_source

# The camera is switched off when nobody has asked for its picture for this long.
UNWATCHED_S = 15.0
# How often a camera that would not open is tried again.
RETRY_S = 3.0


class Preview:
    """Runs on a thread of its own from creation until it is closed, or until `keep_alive` is no longer called."""

    def __init__(
        self, setup: GameSetup, view: View, finder: Callable[[], CardFinder], on_seen: Callable[[Observation], None]
    ) -> None:
        self.view = view
        """Set another, and the table is learned afresh from the next frame."""
        self.frame: Frame | None = None
        self.observation: Observation | None = None
        self.problem: UserError | None = None
        self._setup = setup
        self._finder = finder
        self._on_seen = on_seen
        self._closed = threading.Event()
        self._wanted_at = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="preview", daemon=True)
        self._thread.start()

    def keep_alive(self) -> bool:
        """False if it has already ended."""
        self._wanted_at = time.monotonic()
        return self._thread.is_alive()

    def close(self) -> None:
        """On return the camera is free."""
        self._closed.set()
        self._thread.join()

    @property
    def _wanted(self) -> bool:
        return not self._closed.is_set() and time.monotonic() - self._wanted_at < UNWATCHED_S

    def _run(self) -> None:
        opener = self._setup.source
        while self._wanted:
            try:
                with opener() if callable(opener) else open_source(opener) as source:
                    self.problem = None
                    self._watch(source)
            except UserError as error:
                self.problem = error
            while self._wanted and not self._closed.wait(RETRY_S) and not self.problem:
                continue  # A recording keeps its first frame on show.
        self.frame = self.observation = None

    def _watch(self, source: Source) -> None:
        if not source.live:
            self.frame = next(iter(source), None)
            return
        reader, view = DeckReader(open_deck(self._setup.deck)), None
        for frame in source:
            if not self._wanted:
                return
            if view != self.view:
                view = self.view
                watcher = watcher_for(view, len(view.seats), self._finder(), reader)
            self.frame = frame
            self.observation = seen = watcher.see(frame)
            self._on_seen(seen)
