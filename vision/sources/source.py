"""What video files, cameras and streams have in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Self

from rules.errors import UserError
from vision.sources.frame import Frame

Notify = Callable[[str], None]


class SourceError(UserError):
    """A video, camera or stream that cannot be used."""


class Source(ABC):
    """Frames in order of time. Iterate once, from one thread; `close` may come from any, and ends the iteration."""

    live = False
    """Whether frames come at their own pace, so that a slow reader skips some."""

    def __init__(self, name: str = "", on_notice: Notify | None = None) -> None:
        self.name = name
        self.notices: list[str] = []
        self._on_notice = on_notice
        self._taps: list[Callable[[Frame], None]] = []
        self._closed = threading.Event()

    @abstractmethod
    def _frames(self) -> Iterator[Frame]: ...

    def __iter__(self) -> Iterator[Frame]:
        for frame in self._frames():
            if self._closed.is_set():
                return
            if not self.live:  # A live source serves its taps as frames arrive.
                self._serve_taps(frame)
            yield frame

    def tap(self, callback: Callable[[Frame], None]) -> None:
        """Show `callback` every frame, also those that the reader skips. It must return at once."""
        self._taps.append(callback)

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _serve_taps(self, frame: Frame) -> None:
        for callback in self._taps:
            callback(frame)

    def _notice(self, sentence: str) -> None:
        self.notices.append(sentence)
        if self._on_notice:
            self._on_notice(sentence)
