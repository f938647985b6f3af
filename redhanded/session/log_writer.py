"""Put events on the disk, and only then show them."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from redhanded.game_log.log import GameLog, LogError
from redhanded.publisher import Publisher
from redhanded.referee.events import Event
from redhanded.referee.ledger import Bookkeeper


class LogWriter:
    """It writes on a thread of its own, so a slow disk delays what is shown but never a verdict."""

    def __init__(self, log: GameLog) -> None:
        self.publisher: Publisher[Event] = Publisher(log.events)
        self._book = Bookkeeper(log.events)
        self.ledger = self._book.ledger
        self.failure: LogError | None = None
        """A fault other than the disk's. Nothing is written after it, so the log stays fit to resume."""
        self._log = log
        self._thread = ThreadPoolExecutor(1, "log")

    def record(self, events: Sequence[Event]) -> Future[None]:
        """The future is done when the events are written and shown."""
        return self._thread.submit(self._write, events)

    def close(self) -> None:
        self._thread.shutdown()

    def _write(self, events: Sequence[Event]) -> None:
        if self.failure:
            return
        try:
            for event in events:
                self._log.append(event)
                self._book.add(event)
            self.ledger = self._book.ledger
        except Exception as error:  # Left in the future, it would be read by nobody.
            logging.getLogger(__name__).exception("The log could not be written.")
            self.failure = LogError(
                "The game's log could not be written ({kind}), so the referee has stopped.", kind=type(error).__name__
            )
            return
        for event in events:
            self.publisher.publish(event)
