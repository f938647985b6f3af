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

    def __str__(self) -> str:
        return (
            f"Box, write to pin (simulated board, {self.signals} signals): median {self.median_ms:.1f} ms, "
            f"95th percentile {self.p95_ms:.1f} ms, worst {self.worst_ms:.1f} ms; the target is {TARGET_MS:g} ms"
        )


def measure_box(signals: int = 100) -> BoxLatency:
    """Raises ToolchainError where simavr is not installed."""
    with (
        tempfile.TemporaryDirectory() as folder,
        SimulatedBoard(build_harness(Path(folder)), Path(folder, "port")) as board,
        open_port(board.port, protocol.BAUD) as port,
    ):
        board.run_for(0.1)  # Opening the port has reset it.
        delays_ms = []
        for count in range(signals):
            tag = protocol.MAX_TAG - count % 100
            delays_ms.append(_delay_s(board, port, protocol.encode(tag, _LONGEST_COMMAND)) * 1000)
    p95_ms = statistics.quantiles(delays_ms, n=20, method="inclusive")[-1]
    return BoxLatency(signals, statistics.median(delays_ms), p95_ms, max(delays_ms))


def _delay_s(board: SimulatedBoard, port: serial.Serial, command: bytes) -> float:
    port.write(protocol.encode(0, "set"))  # Silences the last signal.
    board.run_for(0.04)
    port.reset_input_buffer()
    known, written = len(board.pins), time.monotonic()
    port.write(command)

    def sounds() -> list[float]:
        return [pins.t for pins in board.pins[known:] if pins.buzzer == "1" and pins.t > written]

    board.wait_until(sounds)
    return sounds()[0] - written


if __name__ == "__main__":
    print(measure_box())
