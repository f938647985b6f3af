"""Live sources: drained in a thread, timed by when they were taken, and reopened when they fail."""

import threading
import time
from collections.abc import Callable, Iterator

from rules.errors import Sentence
from vision.sources.capture_clock import CaptureClock
from vision.sources.feed import Feed, RawFrame
from vision.sources.frame import Frame
from vision.sources.freeze import FreezeDetector
from vision.sources.source import Notify, Source, SourceError

# Longer than any hiccup at 15 fps, shorter than it takes to turn a card and grab.
FROZEN_AFTER_S = 0.5
# How often the last picture is repeated to the reader while no new one comes.
FROZEN_REPEAT_S = 0.2
# Reopening takes a camera a second or more, so a short freeze is waited out.
REOPEN_AFTER_S = 3.0
RETRY_S = 0.5


class LiveSource(Source):
    """Yields the newest frame and never ends by itself.

    A short loss of the picture shows as a gap in the frames' times. In a longer one the last picture is repeated as
    `frozen`.
    """

    live = True

    def __init__(self, name: str, connect: Callable[[], Feed], on_notice: Notify | None = None) -> None:
        super().__init__(name, on_notice)
        self._connect = connect
        self._arrival = threading.Condition()
        self._clock, self._freeze = CaptureClock(), FreezeDetector()
        feed = connect()
        self.mode = feed.mode
        try:
            first = feed.read()
        except SourceError:
            feed.close()
            raise
        self._started_at = self._fresh_at = now = time.monotonic()
        self._freeze.is_stale(first, now)
        self._newest = self._timed(first, now)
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
            if frame.t <= t:  # It was held up for so long that a frozen frame has stood in for it.
                continue
            if frame.frozen != frozen:
                frozen = frame.frozen
                self._notice(self._about_the_picture(frozen))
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
                raw = feed.read()
            except SourceError:
                return
            now = time.monotonic()
            if not self._freeze.is_stale(raw, now):
                self._fresh_at = now
                self._deliver(self._timed(raw, now))
            elif feed.repeats_when_unplugged and now - max(self._fresh_at, opened_at) > REOPEN_AFTER_S:
                return

    def _timed(self, raw: RawFrame, arrived: float) -> Frame:
        captured_at = self._clock.captured_at(raw.device_s, arrived)
        return Frame(captured_at - self._started_at, raw.image, captured_at, jpeg=raw.jpeg)

    def _deliver(self, frame: Frame) -> None:
        with self._arrival:
            self._newest = frame
            self._arrival.notify_all()
        self._serve_taps(frame)

    def _reconnect(self) -> Feed | None:
        while not self._closed.wait(RETRY_S):
            try:
                return self._connect()
            except SourceError:
                continue
        return None
