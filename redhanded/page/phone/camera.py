"""The frames that a phone posts, as a live source."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from redhanded.page.errors import PageError, RefusedError
from redhanded.page.phone.clock import PhoneClock
from redhanded.referee.events import PHONE_SOURCE
from vision.sources import Frame, Source
from vision.sources.frame import MAX_SIDE_PX
from vision.sources.jpeg import decode_jpeg, jpeg_size
from vision.sources.live import FROZEN_AFTER_S, FROZEN_REPEAT_S
from vision.types import Image

# While nobody watches, the phone sends a frame a second to say that it is there.
GONE_AFTER_S = 3.0


class Pose(NamedTuple):
    """How the phone is held. Seats and places mean nothing in any other pose."""

    width_px: int
    height_px: int
    angle_deg: int


@dataclass(frozen=True)
class _Posted:
    jpeg: bytes
    pose: Pose
    captured_at: float

    def image(self) -> Image:
        return np.asarray(decode_jpeg(self.jpeg))


class PhoneCamera:
    """Takes frames from any thread. Calling it opens a source, as `GameSetup.source` expects."""

    def __init__(self, on_news: Callable[[bool], None]) -> None:
        """`on_news` hears that the phone is back or turned, and whether it is one that has not sent before."""
        self._on_news = on_news
        self._sender: int | None = None
        self._clock = PhoneClock()
        self._newest: _Posted | None = None
        self._source: PhoneSource | None = None
        self._lock = threading.Lock()

    @property
    def sending(self) -> bool:
        newest = self._newest
        return newest is not None and time.monotonic() - newest.captured_at < GONE_AFTER_S

    @property
    def pose(self) -> Pose | None:
        newest = self._newest
        return newest.pose if newest else None

    @property
    def watched(self) -> bool:
        return self._source is not None and not self._source.closed

    @property
    def turned(self) -> bool:
        """Whether the phone has been turned since the source that is open began."""
        source, newest = self._source, self._newest
        return source is not None and newest is not None and not source.closed and source.pose != newest.pose

    def receive(self, sender: int, jpeg: bytes, phone_s: float, angle_deg: int, arrived: float) -> None:
        pose = Pose(*_checked_size(jpeg), angle_deg)
        with self._lock:
            if is_new := sender != self._sender:
                self._sender, self._clock = sender, PhoneClock()
            posted = _Posted(jpeg, pose, self._clock.captured_at(phone_s, arrived))
            if self._newest and posted.captured_at <= self._newest.captured_at and not is_new:
                return  # Several are under way at once, and this one was overtaken.
            is_news = is_new or not self.sending or self.pose != pose
            self._newest = posted
            if self._source:
                self._source.offer(posted)
        if is_news:
            self._on_news(is_new)

    def __call__(self) -> Source:
        with self._lock:
            if self._newest is None or not self.sending:
                raise PageError("no-phone", "The phone is not sending a picture.")
            self._source = PhoneSource(self._newest)
            return self._source


class PhoneSource(Source):
    """Yields the newest frame. While the phone is locked, turned or out of reach, it repeats the last as `frozen`."""

    live = True

    def __init__(self, first: _Posted) -> None:
        super().__init__(PHONE_SOURCE)
        self.pose = first.pose
        self._started_at = first.captured_at
        self._newest = self._frame(first)
        self._arrival = threading.Condition()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def offer(self, posted: _Posted) -> None:
        if posted.pose == self.pose and not self.closed:
            with self._arrival:
                self._newest = frame = self._frame(posted)
                self._arrival.notify_all()
            self._serve_taps(frame)

    def close(self) -> None:
        super().close()
        with self._arrival:
            self._arrival.notify_all()

    def _frame(self, posted: _Posted) -> Frame:
        """It counts as arrived when it was taken, so that a button's press falls on the right frame."""
        return Frame(posted.captured_at - self._started_at, posted.image, posted.captured_at, jpeg=posted.jpeg)

    def _has_news(self, after_t: float) -> bool:
        return self._newest.t > after_t or self.closed

    def _frames(self) -> Iterator[Frame]:
        t, frozen = -1.0, False
        while not self.closed:
            with self._arrival:
                self._arrival.wait_for(partial(self._has_news, t), FROZEN_REPEAT_S if frozen else FROZEN_AFTER_S)
                frame = self._newest
            if frozen := frame.t <= t:
                # Dated a little back: frames that are still under way were taken before now, and must not be too old.
                at = max(time.monotonic() - FROZEN_AFTER_S, self._started_at + t + FROZEN_REPEAT_S / 2)
                frame = Frame(at - self._started_at, frame.image, at, frozen=True, jpeg=frame.jpeg)
            t = frame.t
            yield frame


def _checked_size(jpeg: bytes) -> tuple[int, int]:
    size_px = jpeg_size(jpeg)
    if not size_px or max(size_px) > MAX_SIDE_PX or not jpeg.endswith(b"\xff\xd9") or decode_jpeg(jpeg, 4) is None:
        raise RefusedError("A frame must be a whole JPEG of at most {limit} pixels a side.", limit=MAX_SIDE_PX)
    return size_px
