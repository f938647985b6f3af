"""A simulated box on a serial port of its own, for tests and the benchmark. It needs Linux and simavr."""

import os
import subprocess
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO, NamedTuple, Self

from firmware import SHIPPED_HEX

FIRST_BUTTON_PIN = 2
DIAMOND_PIN = 8
# Only a broken run waits this long.
PATIENCE_S = 60.0


class Pins(NamedTuple):
    """The outputs from time `t` on, each "0", "1" or "z" (floating)."""

    t: float
    buzzer: str
    green: str
    red: str


class Edge(NamedTuple):
    """An input pin goes to `level` at `t`."""

    t: float
    pin: int
    level: int


class SimulatedBoard:
    """Runs `programs` (Intel hex) from `start_address`, behind the serial port `port`.

    Times are on the scale of `time.monotonic()`, but counted in the board's own cycles.
    `pins` and `edges` hold all that has happened up to `now`, across resets and unpluggings.
    `heard_at` is when the host's latest bytes started down the wire.
    """

    def __init__(
        self, harness: Path, port: Path, programs: Sequence[Path] = (SHIPPED_HEX,), start_address: int = 0
    ) -> None:
        self.port = str(port)
        self.pins: list[Pins] = []
        self.edges: list[Edge] = []
        self.heard_at = 0.0
        self.now = 0.0
        self.process: subprocess.Popen[str] | None = None
        self._harness = harness
        self._arguments = [str(start_address), *map(str, programs)]
        self._progress = threading.Condition()
        self.plug_in()

    def plug_in(self) -> None:
        import tty  # Windows has none, and must still be able to import this module.

        master, self._slave = os.openpty()
        tty.setraw(self._slave)
        device = os.ttyname(self._slave)
        self.process = subprocess.Popen(
            [str(self._harness), str(master), device, *self._arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            pass_fds=[master],
        )
        os.close(master)
        before = self.now
        self._listener = threading.Thread(target=self._listen, args=(self.process.stdout,), daemon=True)
        self._listener.start()
        self.wait_until(lambda: self.now > before)
        Path(self.port).symlink_to(device)

    def unplug(self) -> None:
        """Cut the power: the port vanishes under whoever has it open."""
        if self.process is not None:
            Path(self.port).unlink()
            with self.process as process:
                process.kill()
                self._listener.join()
            os.close(self._slave)
            self.process = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def reset(self) -> None:
        self._command("reset")

    def poke(self, address: int, value: int) -> None:
        """Overwrite a 32-bit variable of the running firmware."""
        self._command(f"poke {address} {value}")

    def drive(self, edges: Iterable[Edge]) -> list[Edge]:
        """Play out edges whose `t` counts from now, and return them with the times at which they happened."""
        script, done = sorted(edges, key=lambda edge: edge.t), len(self.edges)
        self._command("edges " + " ".join(f"{round(t * 1e6)} {pin} {level}" for t, pin, level in script))
        self.wait_until(lambda: len(self.edges) >= done + len(script))
        return self.edges[done:]

    def press(self, seat: int) -> float:
        """Press and release the button of a seat, counted from 0. Returns when it went down."""
        pin = FIRST_BUTTON_PIN + seat
        return self.drive([Edge(0, pin, 0), Edge(0.05, pin, 1), Edge(0.12, pin, 1)])[0].t

    def put_back(self) -> float:
        """Stand the diamond on its switch and let it settle. A new board has nothing there."""
        return self.drive([Edge(0, DIAMOND_PIN, 0), Edge(0.3, DIAMOND_PIN, 0)])[0].t

    def lift(self) -> float:
        return self.drive([Edge(0, DIAMOND_PIN, 1), Edge(0.05, DIAMOND_PIN, 1)])[0].t

    def run_for(self, seconds: float) -> None:
        end = self.now + seconds
        self.wait_until(lambda: self.now >= end)

    def wait_until(self, condition: Callable[[], object]) -> None:
        """Wait for anything at all: the condition is tried each time the simulation reports its time."""
        with self._progress:
            if not self._progress.wait_for(condition, PATIENCE_S):
                raise TimeoutError("The simulated board never got there.")

    def _command(self, line: str) -> None:
        assert self.process and self.process.stdin, "the board is unplugged"
        print(line, file=self.process.stdin, flush=True)

    def _listen(self, reports: IO[str]) -> None:
        for report in reports:
            if not report.endswith("\n"):  # Torn off by an unplugging.
                return
            match report.split():
                case ["pins", t, buzzer, green, red]:
                    self.pins.append(Pins(float(t), buzzer, green, red))
                case ["edge", t, pin, level]:
                    self.edges.append(Edge(float(t), int(pin), int(level)))
                case ["heard", t]:
                    self.heard_at = float(t)
                case ["now", t]:
                    with self._progress:
                        self.now = float(t)
                        self._progress.notify_all()
