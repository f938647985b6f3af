"""The real firmware in simavr, and an ear and an eye on its pins."""

import functools
import os
import random
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import pytest

from firmware import build
from firmware.simulator import Edge, Pins, SimulatedBoard
from redhanded.box import SIGNALS

# Longer than half a wave of the lowest note, shorter than the shortest rest.
SILENCE_S = 0.01
# By how much the serial port's interrupts may move an edge of the sound.
JITTER_S = 1e-4

_BUILDS = tempfile.TemporaryDirectory(prefix="redhanded-firmware-")


def need(requirement: Callable[[], None]) -> None:
    """Skip for want of the toolchain, except in CI, which must have it."""
    try:
        requirement()
    except build.ToolchainError as missing:
        (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(str(missing))


@functools.cache
def harness() -> Path:
    need(build.require_simulator_toolchain)
    return build.build_harness(Path(_BUILDS.name))


@functools.cache
def built_sketch(board: str = "uno") -> Path:
    need(build.require_sketch_toolchain)
    return build.build_sketch(Path(tempfile.mkdtemp(dir=_BUILDS.name)), board)


@dataclass(frozen=True)
class Tone:
    t: float
    hz: float
    ms: float
    led: str | None
    precision: float
    """The share by which `hz` may be out. It matters only for a note that was cut off after a few waves."""


@dataclass(frozen=True)
class Played:
    """A signal known by its pitches and colours. A newer one may have cut it short."""

    name: str
    notes: tuple[Tone, ...]

    @property
    def leds(self) -> set[str | None]:
        return {note.led for note in self.notes}


class Board(SimulatedBoard):
    """`tones` and `played` take it to be wired as by default: a passive buzzer, and everything on when high."""

    def spans(self, pin: str, level: str) -> list[tuple[float, float]]:
        """The start and end of each finished stretch for which "buzzer", "green" or "red" was at a level."""
        changes = [next(run) for _, run in groupby(self.pins[:], key=lambda pins: getattr(pins, pin))]
        return [(start.t, end.t) for start, end in pairwise(changes) if getattr(start, pin) == level]

    def tones(self) -> list[Tone]:
        """The notes that have ended."""
        now, bursts = self.now, []
        for before, pins in pairwise(self.pins[:]):
            if pins.buzzer == "1" and before.buzzer != "1":
                if not bursts or not _same_note(bursts[-1], pins):
                    bursts.append([])
                bursts[-1].append(pins)
        return [_tone(rises) for rises in bursts if len(rises) > 4 and now - rises[-1].t > SILENCE_S]

    def played(self) -> list[Played]:
        tones, heard = self.tones(), []
        while tones:
            name = max(SIGNALS, key=lambda signal: _notes_in_common(signal, tones))
            count = _notes_in_common(name, tones)
            assert count, f"no signal starts with {tones[0]}"
            heard.append(Played(name, tuple(tones[:count])))
            tones = tones[count:]
        return heard

    def wait_for_signals(self, count: int) -> list[Played]:
        """Wait until `count` signals have been heard and the buzzer has fallen silent; return all that were."""

        def silent() -> bool:
            last_sound = next((pins.t for pins in reversed(self.pins) if pins.buzzer == "1"), None)
            return last_sound is not None and self.now - last_sound > 0.35  # Longer than any rest.

        self.wait_until(lambda: silent() and len(self.played()) >= count)
        return self.played()


def _same_note(rises: list[Pins], rise: Pins) -> bool:
    gap_s = rise.t - rises[-1].t
    if len(rises) < 4:
        return gap_s < SILENCE_S
    period_s = (rises[-1].t - rises[1].t) / (len(rises) - 2)
    return (
        gap_s < SILENCE_S
        and (rise.green, rise.red) == (rises[-1].green, rises[-1].red)
        and (abs(gap_s - period_s) < max(0.1 * period_s, JITTER_S))
    )


def _tone(rises: list[Pins]) -> Tone:
    # The first wave is longer, by the time that tone() takes to set its timer.
    timed_s = rises[-1].t - rises[2].t
    hz = (len(rises) - 3) / timed_s
    led = {"10": "green", "01": "red", "11": "both"}.get(rises[2].green + rises[2].red)
    return Tone(rises[0].t, hz, (rises[-1].t - rises[0].t + 0.5 / hz) * 1000, led, JITTER_S / timed_s)


def _notes_in_common(signal: str, tones: list[Tone]) -> int:
    matches = [
        abs(tone.hz / note.hz - 1) < max(0.02, tone.precision) and tone.led == note.led
        for note, tone in zip(SIGNALS[signal], tones, strict=False)
    ]
    return [*matches, False].index(False)


def bouncing(pin, level, start_s, seed):
    """A contact that rattles for up to 12 ms before it settles at `level`."""
    dice = random.Random(seed)
    times = [0.0, *sorted(dice.uniform(0.0001, 0.012) for _ in range(10))]
    return [Edge(start_s + t, pin, level ^ step % 2) for step, t in enumerate(times)]


@pytest.fixture
def board(tmp_path: Path) -> Iterator[Board]:
    with Board(harness(), tmp_path / "box-port") as board:
        yield board


OLD_NANO, OPTIBOOT = "old-nano", "optiboot"


@functools.cache
def _bootloader(kind: str) -> tuple[Path, int]:
    need(build.require_sketch_toolchain)
    folder = build.ARDUINO_HARDWARE / "arduino" / "avr" / "bootloaders"
    if kind == OLD_NANO:
        return folder / "atmega" / "ATmegaBOOT_168_atmega328.hex", 0x7800
    # Debian's own optiboot .hex overflows the boot section; without the LED blinks it fits.
    elf = Path(_BUILDS.name) / "optiboot.elf"
    flags = (
        "-Os -fno-inline-small-functions -fno-split-wide-types -mmcu=atmega328p -nostartfiles -nostdlib"
        " -DF_CPU=16000000L -DBAUD_RATE=115200 -DLED_START_FLASHES=0"
        " -Wl,--section-start=.text=0x7e00,--section-start=.version=0x7ffe,--relax,--gc-sections"
    )
    build.run_tool("avr-gcc", *flags.split(), folder / "optiboot" / "optiboot.c", "-o", elf)
    build.run_tool("avr-objcopy", "-j", ".text", "-O", "ihex", elf, elf.with_suffix(".hex"))
    return elf.with_suffix(".hex"), 0x7E00


def board_with_bootloader(kind: str, port: Path, *programs: Path) -> Board:
    """As it comes from the shop: each reset runs the bootloader first."""
    bootloader, start_address = _bootloader(kind)
    return Board(harness(), port, [bootloader, *programs], start_address)
