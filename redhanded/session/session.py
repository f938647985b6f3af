"""The loop of a running game, and the ways in and out of it."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Self

from redhanded.box import BoxInput
from redhanded.decks import open_deck
from redhanded.game_setup import GameSetup
from redhanded.publisher import Publisher
from redhanded.referee.events import NO_CAMERA, Event
from redhanded.referee.inputs import Input, InputError, Press, SwitchLift
from redhanded.referee.ledger import Phase
from redhanded.referee.referee import Referee
from redhanded.right_of_way import VERDICTS
from redhanded.session.buzzer import Buzzer
from redhanded.session.clocks import PlaybackPacer, SourceClock
from redhanded.session.load_shedding import LoadShedder, Saving
from redhanded.session.log_writer import LogWriter
from redhanded.session.resources import open_resources, wall_clock
from redhanded.session.snapshot import Snapshot, Stopped
from rules.errors import UserError
from vision.cards.deck import Deck
from vision.observations import Observation
from vision.sources import Frame, refresh_camera_list
from vision.watch import TableWatcher

# The winning grab's clip runs on after the touch, so watching does not stop the moment that the game is won.
AFTER_THE_END_S = 1.5
# How long a caller is kept waiting for a slow disk or a stalled listener.
PATIENCE_S = 3.0
NOTICES_SHOWN = 20


class Session:
    """One game. Building it opens the source, deck, box and log, or raises a `UserError`.

    Every method may be called from any thread. Use it as a context manager, or call `start` and `stop`.
    """

    def __init__(self, setup: GameSetup, watcher: TableWatcher | None = None) -> None:
        """With a `watcher` of the caller's own, no deck or model is loaded."""
        self.frame: Frame | None = None
        """The latest. One that was skipped would be decoded only to be shown, which only moving hands are worth."""
        self.observation: Observation | None = None
        self.failure: Exception | None = None
        """What stopped the watching, if anything did."""
        self._lock = threading.Lock()
        self._notices: Publisher[str] = Publisher()
        self._resources = opened = open_resources(setup, watcher, self._notices.publish, self._hear_box)
        self.setup, self.folder = opened.setup, opened.log.folder
        self.box, self.recorder, self.watcher = opened.box, opened.recorder, opened.watcher
        self._referee, self._writer = Referee(opened.log.events), LogWriter(opened.log)
        self._clock, self._buzzer = SourceClock(), Buzzer(opened.box.signal)
        self._shedder = LoadShedder(self._notices.publish)
        self._stopped: Stopped | None = None
        self._stopping, self._watched, self._unpaused = threading.Event(), threading.Event(), threading.Event()
        self._unpaused.set()
        self._stop_lock = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)

    @cached_property
    def deck(self) -> Deck:
        return self._resources.deck or open_deck(self.setup.deck)

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event that is in the log."""
        return self._writer.publisher.items

    @property
    def saved(self) -> bool:
        """Once it has stopped: whether the whole game is on the disk."""
        return self._resources.log.whole and not self._writer.failure

    def start(self) -> None:
        with self._lock:
            if self.setup.resume:
                opened = self._resources
                self._publish(self._referee.resume(wall_clock(), same_clock=opened.same_video, view=opened.view))
        self._thread.start()

    def wait(self, timeout_s: float | None = None) -> bool:
        """Whether the watching has ended, within that time."""
        refresh_camera_list()
        return self._watched.wait(timeout_s)

    def stop(self, patience_s: float | None = PATIENCE_S) -> None:
        """Let go of the camera, the port and the log. An unfinished game can be resumed.

        Listeners get `patience_s` to hear the last events; with None, as long as they need.
        """
        with self._stop_lock:
            if not self._stopping.is_set():
                with self._lock:
                    self._stopping.set()
                    self._hold_film()
                self._resources.source.close()
                if self._thread.is_alive():
                    self._thread.join()
                with self._lock:
                    self._stopped = "stopped"
                self._watched.set()
                self._writer.close()
                self._resources.close()
        self._writer.publisher.close(patience_s)
        self._notices.close(patience_s)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def submit(self, told: Input) -> None:
        """Tell the referee something; raises `InputError` if it does not fit the game.

        The time of a press or a lift is a `time.monotonic()` reading. Any other input shows in the next snapshot.
        """
        with self._lock:
            if self._stopped == "stopped":
                raise InputError("This game has been stopped: resume it first.")
            if isinstance(told, Press | SwitchLift):
                at = time.monotonic() if told.t is None else told.t
                told = replace(told, t=None if self._stopped else self._clock.source_t(at))
            events = self._referee.tell(told)
            shown = self._publish(events + self._referee.finish() if self._stopped else events)
            self._follow_players()
            self._hold_film()
        if shown and not isinstance(told, Press | SwitchLift):
            wait([shown], PATIENCE_S)
            if self._writer.failure:
                raise InputError(str(self._writer.failure))

    def subscribe(self, listener: Callable[[Event], object], *, past: bool = True) -> Callable[[], None]:
        """Hear each event once it is on the disk, from the start if `past`. Returns what unsubscribes."""
        return self._writer.publisher.subscribe(listener, past=past)

    def on_notice(self, listener: Callable[[str], object]) -> Callable[[], None]:
        """Hear each warning about the camera, the box or the disk, past ones included."""
        return self._notices.subscribe(listener)

    def snapshot(self) -> Snapshot:
        ledger = self._writer.ledger
        with self._lock:
            table = self._referee.table
        notices, error = self._notices.items[-NOTICES_SHOWN:], str(self.failure) if self.failure else None
        return Snapshot(ledger, table, notices, self._resources.log.trouble, self._stopped, error)

    def _run(self) -> None:
        try:
            stopped = self._watch()
        except Exception as error:
            self.failure, stopped = error, "error"
            if not isinstance(error, UserError):
                logging.getLogger(__name__).exception("The referee failed; the game can be resumed.")
        with self._lock:
            self._stopped = stopped
            last = self._publish(self._referee.finish()) if stopped == "source-ended" else None
        wait([last or self._writer.record([])], PATIENCE_S)
        self.failure = self.failure or self._writer.failure
        self._watched.set()

    def _watch(self) -> Stopped:
        source, pacer = self._resources.source, PlaybackPacer(self._stopping)
        seen_before_t = self._writer.ledger.logged_t if self._resources.same_video else 0.0
        playing_t = 0.0
        if source.live:
            source.tap(self.recorder.frame)
        self.box.signal("ready")
        for frame in source:
            if self._writer.failure:
                raise self._writer.failure
            if source.live:
                self._see_live(frame)
            else:
                self._unpaused.wait()
                if self.setup.real_time and frame.t >= seen_before_t:
                    pacer.wait_for(frame.t)
                self.recorder.frame(frame)
                self._see(frame, time.monotonic())
            if self._writer.ledger.phase is not Phase.OVER:
                playing_t = frame.t
            elif self.setup.stop_at_end and frame.t >= playing_t + AFTER_THE_END_S:
                return "won"
        return "stopped" if self._stopping.is_set() else "source-ended"

    def _see_live(self, frame: Frame) -> None:
        began_at = time.monotonic()
        self._see(frame.coarser() if self._shedder.saving >= Saving.SMALLER_SIZE else frame, frame.arrived)
        self._shedder.note(began_at, time.monotonic())
        if self.observation:
            VERDICTS.note(self.observation)

    def _see(self, frame: Frame, shown_at: float) -> None:
        observation = self.watcher.see(frame)
        self.recorder.observe(observation)
        with self._lock:
            self._clock.tick(frame.t, shown_at)
            self._publish(self._referee.observe(observation))
        if (frame.decoded or observation.hands) and self._shedder.may_show(time.monotonic()):
            self.frame = frame
        self.observation = observation

    def _publish(self, events: list[Event]) -> Future[None] | None:
        """The buzzer comes first, and does not wait for the disk."""
        for event in events:
            self._buzzer.event(event)
        self._buzzer.catch_up()
        for event in () if self.setup.source == NO_CAMERA else events:
            self.recorder.event(event)
        return self._writer.record(events) if events else None

    def _follow_players(self) -> None:
        start = self._referee.ledger.start
        if start.players != self.setup.players:
            self.setup = replace(self.setup, players=start.players, seats=start.seats, buttons=start.buttons)
            self.watcher.move_seats(start.seats)

    def _hold_film(self) -> None:
        """A camera cannot be held, but a file can wait out a pause."""
        if self._referee.ledger.paused and not self._stopping.is_set():
            self._unpaused.clear()
        else:
            self._unpaused.set()

    def _hear_box(self, heard: BoxInput) -> None:
        if self.observation is None:  # The box may speak while the rest is still being opened.
            return
        with suppress(InputError):  # A box may have more buttons than the game has players.
            if heard.kind == "lift":
                self.submit(SwitchLift(heard.at))
            elif heard.kind == "press" and heard.seat is not None:
                self.submit(Press(self._writer.ledger.start.seat_of_button(heard.seat), "button", heard.at))
