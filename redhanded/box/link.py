"""The box as the game sees it: always there to be told, whether or not a board is."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

from redhanded.box.connection import BOOT_S, BoxInput, Connection, RestartedError
from redhanded.box.errors import BoxError
from redhanded.box.ports import likely_ports
from redhanded.box.settings import BoxSettings, load_box_settings
from redhanded.box.signals import SIGNALS
from redhanded.locales import Sentence

# Later than this, players would take a signal for the verdict on something else.
STALE_S = 1.0
SEARCH_EVERY_S = 1.0


@dataclass(frozen=True)
class BoxStatus:
    state: Literal["off", "searching", "connected"]
    port: str | None = None
    problem: str | None = None

    @property
    def connected(self) -> bool:
        return self.state == "connected"


class Box:
    """Finds, keeps and regains the link on a thread of its own, which also makes both callbacks.

    `signal`, `configure` and `status` never wait for the port.
    """

    def __init__(
        self, port: str, settings: BoxSettings, on_input: Callable[[BoxInput], None], on_notice: Callable[[str], None]
    ) -> None:
        self.status = BoxStatus("off" if port.lower() == "none" else "searching")
        self._named_port = None if port.lower() in ("auto", "none") else port
        self._settings = settings
        self._on_input, self._on_notice = on_input, on_notice
        self._signals: deque[tuple[str, float]] = deque(maxlen=8)  # Each with the time at which it goes stale.
        self._other_devices: set[str] = set()
        self._trusted_port = self._named_port
        self._told_missing = False
        self._searched = threading.Event()
        self._closing = threading.Event()
        self._connection = Connection(port, on_input) if self._named_port else None
        self._thread = threading.Thread(target=self._run, name="box", daemon=True)
        self._thread.start()

    def signal(self, name: str) -> None:
        """Play one of SIGNALS now, or never."""
        if name not in SIGNALS:
            raise BoxError("The box has no signal {name!r}; it knows {signals}.", name=name, signals=", ".join(SIGNALS))
        # The first "ready" is no verdict, and may wait for the board to start.
        patience_s = BOOT_S if name == "ready" and not self._searched.is_set() else STALE_S
        self._signals.append((name, time.monotonic() + patience_s))
        self._wake()

    @property
    def outdated(self) -> bool:
        """Whether a signal has had to be replaced by another, because the firmware is older than it."""
        return bool((connection := self._connection) and connection.outdated)

    def configure(self, settings: BoxSettings) -> None:
        self._settings = settings
        self._wake()

    def wait_for_first_search(self, timeout_s: float | None = None) -> BoxStatus:
        """Wait until a box has answered, or every candidate has been tried once."""
        self._searched.wait(timeout_s)
        return self.status

    def close(self) -> None:
        """Send what is still fresh, such as the winner's tune, and let the port go."""
        self._closing.set()
        self._wake()
        if (connection := self._connection) and not self.status.connected:
            connection.abort()
        self._thread.join(STALE_S + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _wake(self) -> None:
        if connection := self._connection:
            connection.wake()

    def _run(self) -> None:
        while self.status.state != "off":
            problem = None
            for device in self._candidates():
                try:
                    self._use(device)
                except BoxError as error:
                    problem = str(error)
                if self._closing.is_set() or self.status.connected:
                    break
            if not self._closing.is_set():
                self._report_missing(problem)
            if self._closing.wait(SEARCH_EVERY_S):
                self.status = BoxStatus("off")
        self._searched.set()

    def _candidates(self) -> list[str]:
        if self._named_port:
            return [self._named_port]
        devices = [port.device for port in likely_ports()]
        # Opening a port resets its board, so any other device is left alone until it has been unplugged.
        self._other_devices.intersection_update(devices)
        return [device for device in devices if device not in self._other_devices]

    def _use(self, device: str) -> None:
        """Talk to the box on this port until we close; BoxError says why that ended sooner."""
        self._connection = connection = self._connection or Connection(device, self._on_input)
        try:
            # The same chips sit in 3D printers and radios, so a port that is new to us must speak first.
            if device != self._trusted_port and not connection.hears_boot():
                self._other_devices.add(device)
                raise BoxError("The board on {device} is not a box yet: 'redhanded flash' makes it one.", device=device)
            while True:
                try:
                    return self._serve(connection)
                except RestartedError:
                    continue
        finally:
            self._connection = None
            connection.close()

    def _serve(self, connection: Connection) -> None:
        settings = self._settings
        connection.greet(settings)
        self._report_connected(connection.device)
        while self._signals or not self._closing.is_set():
            if settings != self._settings:
                settings = self._settings
                connection.configure(settings)
            elif self._signals:
                connection.play(*self._signals.popleft())
            else:
                connection.idle()

    def _report_connected(self, device: str) -> None:
        self._trusted_port = device
        self.status = BoxStatus("connected", device)
        if self._told_missing:
            self._told_missing = False
            self._on_notice(Sentence("The buzzer box is connected on {device}.", device=device))
        self._searched.set()

    def _report_missing(self, problem: str | None) -> None:
        was_connected = self.status.connected
        self.status = BoxStatus("searching", None, problem or (self.status.problem if self._other_devices else None))
        if not self._told_missing:
            self._told_missing = True
            if was_connected:
                self._on_notice(
                    Sentence("The buzzer box is gone; the game goes on, and takes it back when it returns.")
                )
            elif problem:
                self._on_notice(Sentence("Playing without a buzzer box. {problem}", problem=problem))
            else:
                self._on_notice(Sentence("Playing without a buzzer box."))
        self._searched.set()


def open_box(
    port: str,
    settings: BoxSettings | None,
    on_input: Callable[[BoxInput], None],
    on_notice: Callable[[str], None],
) -> Box:
    """`port` is "auto", "none" or a device; `settings` of None means the saved ones.

    A named port that cannot be opened raises BoxError. One that opens is given time to answer
    before this returns, so that a video read at full speed does not outrun the board's start.
    """
    box = Box(port, settings or load_box_settings(), on_input, on_notice)
    if port.lower() != "auto":
        box.wait_for_first_search(BOOT_S + 1)
    return box
