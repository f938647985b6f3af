"""How long the box takes from the host's write to its first pin: the real firmware, in simavr.

A real board adds its USB transfer, which no simulator has. Run alone: `python -m redhanded.bench.box`.
"""

import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import serial

from firmware.build import build_harness
from firmware.simulator import SimulatedBoard
from redhanded.box import protocol
from redhanded.box.ports import open_port

TARGET_MS = 5.0
# The worst case: the longest name, under the longest tag, with a deadline of ten digits.
_LONGEST_COMMAND = "play false-alarm 1000000000"


@dataclass(frozen=True)
class BoxLatency:
    """Milliseconds from just before the write to the pin's change, on the board's clock."""

    signals: int
    median_ms: float
    p95_ms: float
    worst_ms: float
    board_worst_ms: float
    """The share of the wire and the firmware, which does not depend on how busy this computer is."""

    def __str__(self) -> str:
        return (
            f"Box, write to pin (simulated board, {self.signals} signals): median {self.median_ms:.1f} ms, "
            f"95th percentile {self.p95_ms:.1f} ms, worst {self.worst_ms:.1f} ms "
            f"(wire and firmware: {self.board_worst_ms:.1f} ms at most); the target is {TARGET_MS:g} ms"
        )


def measure_box(signals: int = 100) -> BoxLatency:
    """Raises ToolchainError where simavr is not installed."""
    with (
        tempfile.TemporaryDirectory() as folder,
        SimulatedBoard(build_harness(Path(folder)), Path(folder, "port")) as board,
        open_port(board.port, protocol.BAUD) as port,
    ):
        board.run_for(0.1)  # Opening the port has reset it.
        commands = (protocol.encode(protocol.MAX_TAG - count % 100, _LONGEST_COMMAND) for count in range(signals))
        delays_ms, board_ms = zip(*(_delays_ms(board, port, command) for command in commands), strict=True)
    p95_ms = statistics.quantiles(delays_ms, n=20, method="inclusive")[-1]
    return BoxLatency(signals, statistics.median(delays_ms), p95_ms, max(delays_ms), max(board_ms))


def _delays_ms(board: SimulatedBoard, port: serial.Serial, command: bytes) -> tuple[float, float]:
    """To the first sound: from the write, and from when the simulator took the bytes."""
    last_heard_at = board.heard_at
    port.write(protocol.encode(0, "set"))  # Silences the last signal.
    board.wait_until(lambda: last_heard_at < board.heard_at < board.now - 0.01)
    port.reset_input_buffer()
    known, written = len(board.pins), time.monotonic()
    port.write(command)

    def sounds() -> list[float]:
        return [pins.t for pins in board.pins[known:] if pins.buzzer == "1" and pins.t > written]

    board.wait_until(sounds)
    return (sounds()[0] - written) * 1000, (sounds()[0] - board.heard_at) * 1000


if __name__ == "__main__":
    print(measure_box())
