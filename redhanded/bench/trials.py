"""The trials of `redhanded bench`, each under its heading. A trial runs when its figures are asked for."""

import platform
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from firmware.build import ToolchainError
from redhanded.bench import baseline, box, history
from redhanded.bench.commands import measure_commands
from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.live import LiveGame, measure_idle
from redhanded.bench.phone import measure_phone
from redhanded.bench.photos import measure_photos
from redhanded.bench.video import measure_edge_video, measure_video

_BOX_SIGNALS = 40


class Trial(NamedTuple):
    heading: str
    figures: Iterator[Figure]


def machine() -> str:
    """With how busy it already is, since other work spoils every figure of elapsed time."""
    busy = psutil.cpu_percent(interval=0.5)
    return f"{platform.system()} {platform.machine()}, {psutil.cpu_count()} cores, {busy:.0f}% busy before the start"


def speed_trials(
    folder: Path, seconds: float, only: Collection[str] = (), other_version: Path | None = None
) -> list[Trial]:
    """`folder` is scratch space, and `seconds` the least length of each busy game. `only` names the trials to run."""
    without = "" if baseline.is_installed() else " (the train extra would add the Ultralytics baseline)"
    live = LiveGame(folder, seconds)
    trials = {
        "command": Trial("Commands that need no camera", measure_commands()),
        "video": Trial(
            f"A busy 720p video, with the log and clips on{without}", measure_video(folder, seconds, other_version)
        ),
        "edge": Trial("Such a video from the table's edge", measure_edge_video(folder, seconds)),
        "idle": Trial("A still table, live at 720p with the page open", measure_idle(folder)),
        "live": Trial("A busy game, live at 1080p with the page open", live.measure()),
        "disputed": Trial("That game while a second look runs", live.measure_disputed()),
        "one_core": Trial("That game on one core, where a process can be pinned", live.measure_on_one_core()),
        "phone": Trial("A busy 720p game, posted as a phone posts it, on loopback", measure_phone(folder, seconds)),
        "history": Trial(f"A history of {history.GAMES:,} such games", history.measure_history(folder)),
        "photo": Trial("redhanded read on the largest photos", measure_photos(folder)),
        "box": Trial("The box: its real firmware on a simulated board, where simavr is installed", _measure_box()),
    }
    if unknown := [name for name in only if name not in trials]:
        raise BenchError(
            'There is no trial called "{name}": choose from {all}.', name=unknown[0], all=", ".join(trials)
        )
    # The history is made of copies of the video's game, and the other version is timed on that video.
    needed = {*only, "video"} if "history" in only or other_version else only
    return [trial for name, trial in trials.items() if name in needed or not only]


def _measure_box() -> Iterator[Figure]:
    try:
        latency = box.measure_box(_BOX_SIGNALS)
    except ToolchainError:
        return
    label = f"serial write to pin, 95th percentile of {latency.signals}"
    yield Figure("box.pin_p95_ms", label, latency.p95_ms, "ms", at_most=box.TARGET_MS)
    yield Figure("box.board_worst_ms", "of that, the wire and the firmware, at worst", latency.board_worst_ms, "ms")
