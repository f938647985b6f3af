"""Room for one job that takes seconds, such as learning a deck or a second look."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from redhanded.page.errors import PageError


class CancelledError(PageError):
    def __init__(self) -> None:
        super().__init__("cancelled", "That was cancelled.")


class JobSlot:
    """One at a time: each takes a core, and the referee needs the other. Impatient taps are refused, not queued."""

    def __init__(self) -> None:
        self.share: float | None = None
        """How much of the present one is done, if it reports that."""
        self._lock = threading.Lock()
        self._closing = self._cancelled = False

    @contextmanager
    def running(self) -> Iterator[None]:
        if self._closing or not self._lock.acquire(blocking=False):
            raise PageError("busy", "The referee is still busy: try again in a moment.")
        self._cancelled = False
        try:
            yield
        finally:
            self.share = None
            self._lock.release()

    def report(self, share: float) -> None:
        """The work's progress callback, which is also where it is broken off."""
        if self._closing:
            raise PageError("closing", "The referee is stopping.")
        if self._cancelled:
            raise CancelledError
        self.share = round(share, 2)

    def cancel(self) -> None:
        """The present one is broken off at its next report."""
        self._cancelled = True

    def close(self) -> None:
        """Wait for the present one to end: leaving while a model runs would abort the process."""
        self._closing = True
        with self._lock:
            return
