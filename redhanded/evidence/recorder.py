"""Keeps the last seconds in memory, and saves the evidence of each grab without ever holding up a verdict."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from redhanded.evidence.budget import DEFAULT_BUDGET_MB, ClipBudget
from redhanded.evidence.clip_writer import BEFORE_S, ClipWriter, Footage
from redhanded.evidence.frame_buffer import HOLD_S, FrameBuffer, cut
from redhanded.evidence.grab_folder import GrabFolder
from redhanded.evidence.recent_pictures import RecentPictures
from redhanded.locales import Sentence, listed, plural
from redhanded.referee.calls import Call
from redhanded.referee.events import Event, Grab, Start, Sweep
from rules.errors import why
from vision.observations import Observation, Picture
from vision.sources import Frame
from vision.sources.pictures import load_picture
from vision.types import Image

# Raw frames that wait for the encoder: 0.6 s of 1080p or 1.4 s of 720p, enough to ride out a busy moment.
_LIVE_BACKLOG_BYTES = 115_000_000
# A file waits for the encoder instead, so it needs only enough to keep both cores working.
_FILE_BACKLOG_BYTES = 40_000_000
# Waking the intake thread costs more than storing a compressed frame or an observation, so those wait for company.
_BATCH_JOBS = 8


class Recorder:
    """Every method may be called from any thread. With a `live` source only `close` and `last_seconds` wait.

    One thread fills the frame buffer and another writes, so a slow disk costs no frames. No failure reaches the caller:
    each kind is told to `warn` once. Without `clips` a grab still gets its still, card views and times.
    What is saved is blank outside the play area, unless the `whole_picture` is asked for.
    """

    def __init__(
        self,
        folder: Path,
        start: Start,
        *,
        live: bool,
        best_view: Callable[[int], Image | None],
        warn: Callable[[str], None],
        clips: bool = True,
        budget_mb: float = DEFAULT_BUDGET_MB,
        whole_picture: bool = False,
    ) -> None:
        self.dropped_frames, self._closed = 0, False
        self._folder, self._start, self._live = folder, start, live
        self._best_view, self._warn, self._whole_picture = best_view, warn, whole_picture
        self._unsaved: list[int] = []
        """The grabs whose evidence is lost, of which people have not been told yet."""
        self._budget = ClipBudget(folder.parent, budget_mb)
        self._warned: set[str] = set()
        self._room = threading.Condition()
        self._backlog_bytes = 0
        self._frame_bytes = 1920 * 1080 * 3  # Until an observation gives the true size.
        self._inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._intake = ThreadPoolExecutor(1, "recorder")
        self._writer = ThreadPoolExecutor(1, "evidence")
        # From here on, only the intake thread touches these.
        self._buffer = FrameBuffer() if clips and budget_mb > 0 else None
        self._observations: deque[Observation] = deque()
        self._recent = RecentPictures()
        self._latest: Frame | None = None
        self._waiting: list[ClipWriter] = []
        self._looked_at = Footage((), ())

    def frame(self, frame: Frame) -> None:
        """Give it every frame, also those that the referee skips."""
        size, compressed = self._frame_bytes, frame.packets is not None
        if (jpeg := frame.jpeg) is not None and self._buffer and self._buffer.keeps_jpegs:
            # Waiting here, the frame itself would keep alive the picture that the referee decodes from it.
            frame, size = Frame(frame.t, partial(load_picture, jpeg), frame.arrived, frame.frozen, jpeg), len(jpeg)
            compressed = True
        with self._room:
            if not self._live:
                self._room.wait_for(lambda: self._backlog_bytes < _FILE_BACKLOG_BYTES)
            elif self._backlog_bytes >= _LIVE_BACKLOG_BYTES:
                self.dropped_frames += 1
                return
            can_wait = compressed and self._backlog_bytes + size < _FILE_BACKLOG_BYTES
            if self._post(lambda: self._take_in(frame, size), can_wait=can_wait):
                self._backlog_bytes += size

    def observe(self, observation: Observation) -> None:
        self._frame_bytes = observation.size_px[0] * observation.size_px[1] * 3 or self._frame_bytes
        self._post(lambda: self._remember(observation), can_wait=observation.picture is not Picture.FROZEN)

    def event(self, event: Event) -> None:
        """Give it new events only, not those of a resumed game's past."""
        if isinstance(event, Grab | Sweep):
            self._post(lambda: self._expect(event))

    def last_seconds(self) -> Footage:
        """What is in memory now. It is set aside, so that a missed grab found in it can still get its clip."""
        try:
            return self._intake.submit(self._set_aside).result()
        except RuntimeError:  # Closed, so no other thread is left to touch the buffer.
            return self._footage()

    def close(self) -> None:
        """Save what is still waiting, with as much of a clip as there is."""
        self._post(lambda: self._hand_over(float("inf")))
        self._closed = True
        self._intake.shutdown()
        self._writer.shutdown()
        self._tell_losses()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take_in(self, frame: Frame, size: int) -> None:
        try:
            if not frame.frozen:
                self._keep(frame)
            self._hand_over(frame.t)
        finally:
            with self._room:
                self._backlog_bytes -= size
                self._room.notify()
        if self.dropped_frames and self._buffer:
            self._warn_once(Sentence("This computer is too busy to record every frame, so clips may skip a few."))

    def _keep(self, frame: Frame) -> None:
        self._latest, seen = frame, self._observations[-1] if self._observations else None
        if self._buffer and seen and seen.play_area and not self._whole_picture:
            self._recent.add(frame, BEFORE_S, seen.frame_s)  # A clip that is blanked cannot be copied.
        else:
            self._recent.add(frame)
        if self._buffer:
            self._buffer.add(frame)
        for clip in self._waiting:
            if clip.running:
                clip.running.add(frame)

    def _remember(self, observation: Observation) -> None:
        self._observations.append(observation)
        while observation.t - self._observations[0].t > HOLD_S:
            self._observations.popleft()
        if observation.picture is Picture.FROZEN:  # No more frames may come.
            self._hand_over(observation.t)

    def _expect(self, event: Grab | Sweep) -> None:
        call = Call.of(self._start, event)
        views = {card.id: view for card in event.cards if (view := self._best_view(card.id)) is not None}
        clip = ClipWriter(call, views, self._latest, self._whole_picture, self._recent.first_from(call.t))
        if self._looked_at.stored_frames and self._looked_at.stored_frames[-1].t >= clip.end_t:
            self._write(clip, self._looked_at)
        else:
            self._waiting.append(clip.begun(self._recent, self._observations) if self._buffer else clip)
            self._hand_over(self._latest.t if self._latest else 0.0)
        self._looked_at = Footage((), ())

    def _hand_over(self, now_t: float) -> None:
        for clip in [clip for clip in self._waiting if clip.end_t <= now_t]:
            self._waiting.remove(clip)
            self._write(clip, self._footage())

    def _footage(self) -> Footage:
        return Footage(self._buffer.stored_frames if self._buffer else (), tuple(self._observations))

    def _set_aside(self) -> Footage:
        self._empty_inbox()
        self._looked_at = self._footage()
        return self._looked_at

    def _write(self, clip: ClipWriter, footage: Footage) -> None:
        footage = Footage(cut(footage.stored_frames, clip.start_t, clip.end_t), footage.observations)
        self._later(self._writer, lambda: self._save(clip, footage))

    def _save(self, clip: ClipWriter, footage: Footage) -> None:
        folder = GrabFolder(self._folder, clip.call.number)
        try:
            clip.save(folder, footage)
        except Exception:
            self._unsaved.append(folder.number)
            raise
        self._tell_losses()
        if folder.clip.exists() and (notice := self._budget.make_room(folder)):
            self._warn(notice)

    def _tell_losses(self) -> None:
        numbers, self._unsaved = self._unsaved, []
        if numbers:
            self._warn(
                plural(
                    "The replay of grab {numbers} is lost.",
                    "The replays of grabs {numbers} are lost.",
                    len(numbers),
                    numbers=listed(map(str, numbers)),
                )
            )

    def _post(self, job: Callable[[], None], *, can_wait: bool = False) -> bool:
        """Leave a job for the intake thread, which does them in order. After `close` it is not taken on."""
        if self._closed:
            return False
        self._inbox.put(job)
        return (can_wait and self._inbox.qsize() < _BATCH_JOBS) or self._later(self._intake, self._empty_inbox)

    def _empty_inbox(self) -> None:
        while not self._inbox.empty():
            self._guarded(self._inbox.get())

    def _later(self, thread: ThreadPoolExecutor, job: Callable[[], None]) -> bool:
        """Whether the job was taken on: after `close` it is not."""
        with suppress(RuntimeError):
            thread.submit(self._guarded, job)
            return True
        return False

    def _guarded(self, job: Callable[[], None]) -> None:
        try:
            job()
        except OSError as error:
            self._warn_once(
                Sentence("Clips and stills are not being saved ({cause}), but play goes on.", cause=why(error))
            )
        except Exception as error:  # The game matters more than its evidence, whatever an encoder chokes on.
            self._warn_once(
                Sentence("Some evidence could not be recorded ({kind}), but play goes on.", kind=type(error).__name__)
            )

    def _warn_once(self, sentence: str) -> None:
        if sentence not in self._warned:
            self._warned.add(sentence)
            self._warn(sentence)
