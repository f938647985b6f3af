"""Live sources: drained in a thread, stamped on arrival, and reopened when they fail."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from rules.errors import Sentence
from vision.sources.frame import Frame
from vision.sources.source import Notify, Source, SourceError
from vision.types import Image

# Longer than any hiccup at 15 fps, shorter than it takes to turn a card and grab.
FROZEN_AFTER_S = 0.5
# How often the last picture is repeated to the reader while no new one comes.
FROZEN_REPEAT_S = 0.2
# Reopening takes a camera a second or more, so a short freeze is waited out.
REOPEN_AFTER_S = 3.0
RETRY_S = 0.5


@dataclass(frozen=True)
class Shot:
    """A picture as a device delivers it. Two shots with one `fingerprint` are the very same picture."""

    image: Image | Callable[[], Image]
    fingerprint: int
    jpeg: bytes | None = None


@dataclass(frozen=True)
class Mode:
    """What a device says that it agreed to. Only counting frames gives its true rate."""

    encoding: str
    claimed_fps: float | None


class Feed(Protocol):
    """An open connection to a device. Opening it, or reading it once it has failed, raises SourceError."""

    mode: Mode
    repeats_when_unplugged: bool

    def read(self) -> Shot: ...

    def close(self) -> None: ...


class LiveSource(Source):
    """Yields the newest frame and never ends by itself: without a picture, it repeats the last one as `frozen`."""

    live = True

    def __init__(self, name: str, connect: Callable[[], Feed], on_notice: Notify | None = None) -> None:
        super().__init__(name, on_notice)
        self._connect = connect
        self._arrival = threading.Condition()
        self._fingerprint: int | None = None
        feed = connect()
        self.mode = feed.mode
        try:
            first = feed.read()
        except SourceError:
            feed.close()
            raise
        self._started_at = self._changed_at = time.monotonic()
        self._newest = self._stamp(first)
        self._thread = threading.Thread(target=self._drain, args=(feed,), name="source", daemon=True)
        self._thread.start()

    def close(self) -> None:
        super().close()
        with self._arrival:
            self._arrival.notify_all()
        if threading.current_thread() is not self._thread:
            # Wait for the device to be let go, so that it can be opened again, but not for a driver that hangs.
            self._thread.join(timeout=1.0)

    def _frames(self) -> Iterator[Frame]:
        taken: Frame | None = None
        frozen = False
        t = -1.0
        while not self._closed.is_set():
            with self._arrival:
                if self._newest is taken:
                    self._arrival.wait(FROZEN_REPEAT_S if frozen else FROZEN_AFTER_S)
                newest, now = self._newest, time.monotonic()
            if self._closed.is_set():
                return
            frame = newest if newest is not taken else self._repeat(newest, now)
            taken = newest
            if frame.frozen != frozen:
                frozen = frame.frozen
                self._notice(self._about_the_picture(frozen))
            if frame.t > t:  # Windows' clock can give two frames one time.
                t = frame.t
                yield frame

    def _about_the_picture(self, frozen: bool) -> Sentence:
        if frozen:
            return Sentence("The picture from {name} has frozen; waiting for it.", name=self.name)
        return Sentence("The picture from {name} is back.", name=self.name)

    def _repeat(self, last: Frame, now: float) -> Frame:
        return Frame(now - self._started_at, last.image, now, frozen=True, jpeg=last.jpeg)

    def _drain(self, feed: Feed | None) -> None:
        while feed is not None:
            try:
                self._read_until_it_fails(feed)
            finally:
                feed.close()
            feed = self._reconnect()

    def _read_until_it_fails(self, feed: Feed) -> None:
        opened_at = time.monotonic()
        while not self._closed.is_set():
            try:
                shot = feed.read()
            except SourceError:
                return
            with self._arrival:
                self._newest = frame = self._stamp(shot)
                self._arrival.notify_all()
            self._serve_taps(frame)
            if feed.repeats_when_unplugged and frame.arrived - max(self._changed_at, opened_at) > REOPEN_AFTER_S:
                return

    def _stamp(self, shot: Shot) -> Frame:
        now = time.monotonic()
        # A real sensor's noise never gives the same picture twice.
        if shot.fingerprint != self._fingerprint:
            self._fingerprint, self._changed_at = shot.fingerprint, now
        return Frame(now - self._started_at, shot.image, now, now - self._changed_at > FROZEN_AFTER_S, shot.jpeg)

    def _reconnect(self) -> Feed | None:
        while not self._closed.wait(RETRY_S):
            try:
                return self._connect()
            except SourceError:
                continue
        return None
