"""The trials of `redhanded bench`, each under its heading. A trial runs when its figures are asked for."""

import platform
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from firmware.build import ToolchainError
from redhanded.bench import baseline, box, history
from redhanded.bench.commands import measure_commands
from redhanded.bench.figure import Figure
from redhanded.bench.live import measure_idle, measure_live
from redhanded.bench.video import measure_video

_BOX_SIGNALS = 40


class Trial(NamedTuple):
    heading: str
    figures: Iterator[Figure]


def machine() -> str:
    """With how busy it already is, since other work spoils every figure of elapsed time."""
    busy = psutil.cpu_percent(interval=0.5)
    return f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores, {busy:.0f}% busy before the start"


def speed_trials(folder: Path, seconds: float) -> list[Trial]:
    """`folder` is scratch space, and `seconds` the least length of each busy game."""
    without = "" if baseline.is_installed() else " (the train extra would add the Ultralytics baseline)"
    return [
        Trial("Commands that need no camera", measure_commands()),
        Trial(f"A busy 720p video, with the log and clips on{without}", measure_video(folder, seconds)),
        Trial("A still table, live at 720p with the page open", measure_idle(folder)),
        Trial("A busy game, live at 1080p with the page open", measure_live(folder, seconds)),
        Trial(f"A history of {history.GAMES:,} such games", history.measure_history(folder)),
        Trial("The box: its real firmware on a simulated board, where simavr is installed", _measure_box()),
    ]


def _measure_box() -> Iterator[Figure]:
    try:
        latency = box.measure_box(_BOX_SIGNALS)
    except ToolchainError:
        return
    label = f"serial write to pin, 95th percentile of {latency.signals}"
    yield Figure("box.pin_p95_ms", label, latency.p95_ms, "ms", at_most=box.TARGET_MS)
    yield Figure("box.board_worst_ms", "of that, the wire and the firmware, at worst", latency.board_worst_ms, "ms")
