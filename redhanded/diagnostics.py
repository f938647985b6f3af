"""The examinations behind `redhanded doctor`. Each yields its diagnoses as it makes them."""

import queue
import shutil
import sys
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from redhanded.box import SIGNALS, Box, BoxInput, BoxSettings, open_box
from redhanded.box.ports import usb_ports, why_not_this
from redhanded.box.signals import duration_s
from rules.errors import UserError
from vision.sources import Frame, VideoFile, list_cameras, open_source
from vision.sources.live import LiveSource

# Long enough for a camera to settle on its exposure, which sets its rate.
MEASURE_S = 3.0
# The referee is made for 15 fps and up; a camera that is set to 15 gives a little less.
SLOWEST_FPS = 14.0
# Below this a card on a family table is under 40 px wide.
FEWEST_ROWS = 480
PAUSE_BETWEEN_SIGNALS_S = 0.7


@dataclass(frozen=True)
class Diagnosis:
    """A "problem" says how to mend it. A "failure" is a problem with a device that was asked for by name."""

    kind: Literal["fact", "problem", "failure"]
    text: str


def examine_cameras(source: str | None) -> Iterator[Diagnosis]:
    """List the cameras, and try `source`, or else each of them."""
    cameras = list_cameras()
    for camera in cameras:
        yield Diagnosis("fact", f"Camera {camera.number}: {camera.name}")
    if not cameras and source is None:
        yield Diagnosis("problem", "No camera found. Plug one in, or give a phone camera app's URL as --source.")
    for text in [camera.source for camera in cameras] if source is None else [source]:
        try:
            yield from _examine_source(text)
        except UserError as error:
            yield Diagnosis("problem" if source is None else "failure", str(error))


def _examine_source(text: str) -> Iterator[Diagnosis]:
    with open_source(text) as source:
        if isinstance(source, VideoFile):
            yield Diagnosis("fact", f"{source.name} is a video of {source.fps:.1f} frames a second.")
            return
        assert isinstance(source, LiveSource)
        fps, last, changed = _watch(source)
    if last is None:
        yield Diagnosis("problem", f"The picture from {source.name} is frozen. Uncover the lens, or plug it in again.")
        return
    if not changed:
        yield Diagnosis(
            "problem",
            f"The picture from {source.name} did not change. Try again while you wave; if it is the same, "
            "uncover the lens, or plug it in again.",
        )
    height, width = last.image.shape[:2]
    mode = source.mode
    claim = f" (it claims {mode.claimed_fps:.0f})" if mode.claimed_fps else ""
    yield Diagnosis(
        "fact", f"{source.name} gives {width} × {height} {mode.encoding} at {fps:.1f} frames a second{claim}."
    )
    if fps < SLOWEST_FPS:
        raw = mode.encoding in ("YUYV", "YUY2")
        remedy = (
            "It sends raw video: try a USB 3 socket, with no hub."
            if raw
            else "Cameras slow down in dim light: add a lamp."
        )
        yield Diagnosis("problem", f"That is too slow to tell who was first. {remedy}")
    if min(width, height) < FEWEST_ROWS:
        yield Diagnosis("problem", "That is too coarse to read cards well. Use a camera or a setting of 720p or more.")


def _watch(source: LiveSource) -> tuple[float, Frame | None, bool]:
    """The rate at which frames arrive over MEASURE_S, the last of them, and whether that differs from the first."""
    times: list[float] = []
    first, last = next(iter(source)), deque[Frame](maxlen=1)
    source.tap(lambda frame: times.append(frame.t))
    source.tap(last.append)
    time.sleep(MEASURE_S)
    source.close()
    if len(times) < 2:
        return 0.0, None, False
    return (len(times) - 1) / (times[-1] - times[0]), last[0], not np.array_equal(first.image, last[0].image)


def examine_ports() -> Iterator[Diagnosis]:
    ports = usb_ports()
    for port in ports:
        yield Diagnosis(
            "fact", f"Port {port.device}: {port.description}{'' if port.likely else ' (not a likely board)'}"
        )
        if port.unsupported:
            yield Diagnosis("problem", why_not_this(port))
    if not ports:
        yield Diagnosis("fact", "No USB serial port found.")


def examine_box(port: str, settings: BoxSettings, listen_s: float) -> Iterator[Diagnosis]:
    """Find the box, play every signal, then report buttons and the diamond switch for `listen_s`."""
    inputs: queue.SimpleQueue[BoxInput] = queue.SimpleQueue()
    try:
        box = open_box(port, settings, inputs.put, lambda _: None)
    except UserError as error:
        yield Diagnosis("failure", str(error))
        return
    with box:
        status = box.wait_for_first_search()
        if status.connected:
            yield Diagnosis("fact", f"The box answers on {status.port}.")
            yield from _play_signals(box, settings)
            yield from _show_inputs(inputs, listen_s)
            if not box.status.connected:
                yield Diagnosis("problem", "The box dropped out. Try another cable, and look for a short circuit.")
        elif status.state == "searching":
            yield Diagnosis("problem" if port.lower() == "auto" else "failure", status.problem or _why_no_board())


def _why_no_board() -> str:
    if any(port.unsupported for port in usb_ports()):
        return "No box found; the game plays without one."
    advice = "No box found; the game plays without one. If yours is plugged in, try another cable: some only charge."
    if sys.platform == "win32":
        return f"{advice} A clone may need the CH340 driver."
    if shutil.which("brltty"):
        return f"{advice} brltty takes CH340 clones for braille displays: if you use none, 'sudo apt remove brltty'."
    return advice


def _play_signals(box: Box, settings: BoxSettings) -> Iterator[Diagnosis]:
    yield Diagnosis(
        "fact",
        f"Settings: {settings.buzzer} buzzer, on when {settings.buzzer_on}; LEDs on when {settings.leds_on}"
        + ("; muted (--sound undoes that)." if settings.mute else "."),
    )
    for name, notes in SIGNALS.items():
        lights = {note.led for note in notes}
        colour = next(iter(lights)) if lights in ({"green"}, {"red"}) else "red and green"
        yield Diagnosis("fact", f"Playing {name}: {len(notes)} {'note' if len(notes) == 1 else 'notes'}, {colour}.")
        box.signal(name)
        time.sleep(duration_s(name) + PAUSE_BETWEEN_SIGNALS_S)
    if box.outdated:
        yield Diagnosis("problem", "This box plays unsure in place of notice: 'redhanded flash' updates its firmware.")
    yield Diagnosis("fact", "Only clicks? Use --buzzer passive. A rasp with no tune? Use --buzzer active.")
    yield Diagnosis("fact", "Sound or light between the signals? Use --buzzer-on or --leds-on with the other level.")
    yield Diagnosis("fact", "One LED stays dark? Turn it round: its long leg goes towards the pin.")


def _show_inputs(inputs: queue.SimpleQueue[BoxInput], listen_s: float) -> Iterator[Diagnosis]:
    if listen_s <= 0:
        return
    yield Diagnosis("fact", f"Press each button and lift the diamond; listening for {listen_s:g} s.")
    deadline, previous = time.monotonic() + listen_s, None
    while (left_s := deadline - time.monotonic()) > 0:
        try:
            event = inputs.get(timeout=min(left_s, 0.5))  # Windows hears Ctrl-C only between waits.
        except queue.Empty:
            continue
        what = (
            f"Diamond {'lifted' if event.kind == 'lift' else 'back'}"
            if event.seat is None
            else f"Button {event.seat + 1}"
        )
        gap_s = event.at - previous.at if previous else float("inf")
        yield Diagnosis("fact", f"{what}, {gap_s * 1000:.1f} ms later." if gap_s < 1 else f"{what}.")
        previous = event
    if previous is None:
        yield Diagnosis("fact", "Nothing was pressed. Buttons go between D2 to D7 and GND, the diamond switch on D8.")
