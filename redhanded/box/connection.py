"""One conversation with a box, from opening its port to losing it."""

import itertools
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from redhanded.box import protocol
from redhanded.box.clock import BoxClock
from redhanded.box.errors import BoxError
from redhanded.box.ports import PORT_FAILURES, close_port, open_port
from redhanded.box.protocol import Boot, InputKind, Message, Reply, TimedInput
from redhanded.box.settings import BoxSettings
from redhanded.box.signals import STAND_INS

# Opening the port resets the board, and an old Nano's bootloader then takes about two seconds.
BOOT_S = 4.0
# A reply takes milliseconds; after this long the command or the reply was lost.
RESEND_S = 0.2
HEARTBEAT_S = 0.25
# Counted, not timed, so that a laptop waking from sleep does not blame the box.
MISSED_HEARTBEATS = 10


@dataclass(frozen=True)
class BoxInput:
    """A button press (with its seat, from 0), or the diamond's lift or return. `at` is `time.monotonic()`."""

    kind: InputKind
    seat: int | None
    at: float


class LinkLostError(BoxError):
    """The port failed, or the box does not answer."""


class RestartedError(Exception):
    """The box has reset itself. The port is fine, but the conversation must start again."""


class Connection:
    """For one thread, except `wake` and `abort`. A thread of its own reads the port and stamps each line."""

    def __init__(self, device: str, on_input: Callable[[BoxInput], None]) -> None:
        self.device = device
        self.outdated = False
        """Whether the firmware has turned out to lack a signal."""
        self._on_input = on_input
        self._port = open_port(device, protocol.BAUD)
        self._inbox: queue.SimpleQueue[tuple[Message | None, float]] = queue.SimpleQueue()
        self._broken = threading.Event()
        # Heartbeats count apart, or they would soon bring round the tag of a signal that the box still remembers.
        self._request_tags = itertools.cycle(range(1, protocol.MAX_TAG + 1, 2))
        self._ping_tags = itertools.cycle(range(2, protocol.MAX_TAG + 1, 2))
        self._clock = BoxClock()
        self._pings: dict[int, float] = {}  # When each unanswered one was sent.
        self._heartbeat_due = 0.0
        self._reader = threading.Thread(target=self._read, name="box reader", daemon=True)
        self._reader.start()

    def hears_boot(self) -> bool:
        """Listen, without writing a byte, for the line with which a box starts."""
        deadline = time.monotonic() + BOOT_S
        try:
            while time.monotonic() < deadline:
                self._receive(deadline)
        except RestartedError:
            return True
        return False

    def greet(self, settings: BoxSettings) -> None:
        """Shake hands, however long the board takes to start, then set it up and read its clock."""
        deadline = time.monotonic() + BOOT_S
        while time.monotonic() < deadline:
            self._clock = BoxClock()
            self._pings.clear()
            try:
                if reply := self._request("hello", deadline):
                    self._check_version(protocol.version_in(reply))
                    self.configure(settings)
                    while not self._clock.is_set:
                        self.idle()
                    return
            except RestartedError:
                continue
        raise LinkLostError(
            "No box answers on {device}: if the board is new, run 'redhanded flash'.", device=self.device
        )

    def configure(self, settings: BoxSettings) -> None:
        if not self._request(protocol.set_command(settings), time.monotonic() + HEARTBEAT_S * MISSED_HEARTBEATS):
            raise self._lost()

    def play(self, signal: str, not_after: float) -> None:
        """Sound a signal at most once. The box is told `not_after` too, in case the line is held up on its way."""
        final = ("LATE", "BAD-ARGUMENT") if signal in STAND_INS else ("LATE",)
        reply = self._request(f"play {signal} {self._clock.to_box(not_after)}", not_after, final)
        if reply and reply.detail == "BAD-ARGUMENT":
            self.outdated = True
            self.play(STAND_INS[signal], not_after)

    def idle(self) -> None:
        """Keep the heartbeat going and pass inputs on, until something happens or `wake` is called."""
        now = time.monotonic()
        if now >= self._heartbeat_due:
            if len(self._pings) >= MISSED_HEARTBEATS:
                raise self._lost()
            tag = next(self._ping_tags)
            self._pings[tag], self._heartbeat_due = now, now + HEARTBEAT_S
            self._write(tag, "ping")
        self._receive(self._heartbeat_due)

    def wake(self) -> None:
        self._inbox.put((None, 0.0))

    def abort(self) -> None:
        """Make whatever is waiting on this connection raise LinkLostError."""
        self._broken.set()
        self.wake()

    def close(self) -> None:
        self.abort()
        self._reader.join()
        close_port(self._port)

    def _check_version(self, version: int | None) -> None:
        if version != protocol.VERSION:
            raise LinkLostError(
                "The box on {device} has another version of the firmware: run 'redhanded flash'.", device=self.device
            )

    def _request(self, command: str, deadline: float, final_refusals: tuple[str, ...] = ()) -> Reply | None:
        """Repeat a command, under one tag, until the box obeys it or gives one of `final_refusals`."""
        tag = next(self._request_tags)
        while (now := time.monotonic()) < deadline:
            self._write(tag, command)
            resend_at = min(now + RESEND_S, deadline)
            while time.monotonic() < resend_at:
                reply = self._receive(resend_at)
                # Any other refusal means that noise garbled the command.
                if reply and reply.tag == tag and (reply.ok or reply.detail in final_refusals):
                    return reply
        return None

    def _receive(self, deadline: float) -> Reply | None:
        """Deal with the next message, and return it if it is the reply to a request."""
        if self._broken.is_set():
            raise self._lost()
        try:
            message, arrived = self._inbox.get(timeout=max(0.0, deadline - time.monotonic()))
        except queue.Empty:
            return None
        match message:
            case Boot():
                raise RestartedError
            case TimedInput(kind, seat, at_us) if self._clock.is_set:
                self._on_input(BoxInput(kind, seat, self._clock.input_time(at_us)))
            case Reply(True, tag, detail) if tag in self._pings and detail.isdecimal():
                self._clock.add_reading(int(detail), self._pings[tag], arrived)
                self._pings = {later: sent for later, sent in self._pings.items() if sent > self._pings[tag]}
            case Reply():
                return message
        return None

    def _write(self, tag: int, command: str) -> None:
        try:
            self._port.write(protocol.encode(tag, command))
        except PORT_FAILURES:
            raise self._lost() from None

    def _read(self) -> None:
        lines = protocol.LineSplitter()
        try:
            while not self._broken.is_set():
                data = self._port.read(self._port.in_waiting or 1)
                for message in filter(None, map(protocol.parse_line, lines.feed(data))):
                    self._inbox.put((message, time.monotonic()))
        except PORT_FAILURES:
            self.abort()

    def _lost(self) -> LinkLostError:
        return LinkLostError("The box on {device} stopped answering.", device=self.device)
