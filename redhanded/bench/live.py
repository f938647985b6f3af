"""Live play from an MJPEG stream on loopback, with the page open: a busy 1080p game, and a still table."""

import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

from firmware.build import ToolchainError, build_harness
from firmware.simulator import SimulatedBoard
from redhanded.bench.figure import Figure
from redhanded.bench.jpeg_frames import JpegFrames
from redhanded.bench.live_run import LiveRun, referee_live
from redhanded.bench.probes import can_pin, in_fresh_process, on_one_core
from redhanded.bench.trial_game import MEMORY_TARGET_MB, PLAYERS, wrong_calls
from redhanded.evidence.clip_writer import AFTER_S, BEFORE_S
from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.referee.events import Grab
from tablesim.games import Director, Film, Script, SimulatedCamera, endless_game
from tablesim.stream import MjpegStream

# The stream's 30, less the jitter of a short run.
_FULL_RATE_FPS = 29.5
_ONE_FRAME_MS = 33
_TOUCH_TARGET_MS = 300
_LIVE_MEMORY_TARGET_MB = 350
_IDLE_S = 4.0
# Before the idle seconds: long enough for the last cards to be named and taken for part of the table.
_CALMING_S = 1.5


@dataclass(frozen=True)
class _Played:
    run: LiveRun
    script: Script
    began_at: float
    """The `time.monotonic()` reading at which the film's first frame was due."""
    simulated_box: bool


class LiveGame:
    """One busy 1080p game, rendered when first needed and streamed once for each trial."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder = folder
        self._film = Film(endless_game(seconds), camera=SimulatedCamera(height=1080))

    def measure(self) -> Iterator[Figure]:
        played = self._undisturbed
        run = played.run
        yield from _rates("live", run, refereed_at_least=_FULL_RATE_FPS)
        delays_s = [done - run.arrived[t] for t, done in run.refereed.items() if t in run.arrived]
        yield Figure(
            "live.frame_p95_ms", "any frame's arrival to its observation, 95th percentile", p95_ms(delays_s), "ms"
        )
        yield from _latencies("live", played, at_most_ms=_ONE_FRAME_MS)
        yield Figure("live.memory_mb", "memory at its peak", run.peak_mb, "MB", at_most=_LIVE_MEMORY_TARGET_MB)
        yield from _faults("live", played)

    def measure_disputed(self) -> Iterator[Figure]:
        """The look is at the undisturbed game, whose clip is there from the first frame of this one."""
        earlier = self._undisturbed.run
        played = self._play(disputed=earlier.folder if earlier.grabs else None)
        yield Figure("disputed.second_looks", "second looks taken meanwhile", played.run.second_looks, at_least=1)
        yield from _latencies("disputed", played, at_most_ms=_ONE_FRAME_MS)
        yield Figure("disputed.memory_mb", "memory at its peak", played.run.peak_mb, "MB", at_most=MEMORY_TARGET_MB)
        yield from _faults("disputed", played)

    def measure_on_one_core(self) -> Iterator[Figure]:
        if can_pin():
            played = self._play(pinned=True)
            yield from _rates("one_core", played.run)
            yield from _latencies("one_core", played)
            yield from _faults("one_core", played)

    @cached_property
    def _jpegs(self) -> JpegFrames:
        return JpegFrames(self._film, self._folder / "busy")

    @cached_property
    def _undisturbed(self) -> _Played:
        return self._play()

    def _play(self, *, disputed: Path | None = None, pinned: bool = False) -> _Played:
        jpegs, fps = self._jpegs, self._film.camera.fps
        jpegs.rewind()
        with (
            _serial_port(Path(mkdtemp(dir=self._folder))) as port,
            MjpegStream(jpegs, fps) as stream,
            on_one_core() if pinned else nullcontext(),
        ):
            run = in_fresh_process(referee_live, stream.url, jpegs.flags, self._folder / "games", port, disputed)
        # A frame is never sent before it is due, so the promptest tells when the stream began.
        first_due_at = min(at - number / fps for number, at in stream.sent_at.items())
        return _Played(run, self._film.script, first_due_at + (jpegs.began_at_frame or 0) / fps, port != "none")


def measure_idle(folder: Path) -> Iterator[Figure]:
    director = Director(len(PLAYERS)).turn("diamond-red-1", "thief-green-2", "thief-blue-1", "police-red")
    jpegs = JpegFrames(Film(director.wait(_CALMING_S + _IDLE_S).script()), folder / "idle")
    with MjpegStream(jpegs) as stream:
        launched = time.monotonic()
        run = in_fresh_process(referee_live, stream.url, jpegs.flags, folder / "games", "none")
    ready_s = min(run.refereed.values()) - launched
    yield Figure("idle.ready_s", "from launch to the first frame refereed", ready_s, "s", at_most=3)
    yield Figure("idle.cpu", "CPU while nothing moves, of one core", _cpu_percent(run, _IDLE_S), "%", at_most=5)


def _rates(key: str, run: LiveRun, refereed_at_least: float | None = None) -> Iterator[Figure]:
    span_s = max(run.arrived) - min(run.arrived)
    taken_fps, refereed_fps = round((len(run.arrived) - 1) / span_s, 1), (len(run.refereed) - 1) / span_s
    yield Figure(f"{key}.fps", "frames taken in", taken_fps, "fps", at_least=_FULL_RATE_FPS)
    yield Figure(f"{key}.refereed_fps", "frames refereed", refereed_fps, "fps", at_least=refereed_at_least)
    yield Figure(f"{key}.page_fps", "pictures sent to the page", run.pictures_viewed / span_s, "fps")
    yield Figure(f"{key}.cpu", "CPU, of one core", _cpu_percent(run, span_s), "%")


def _latencies(key: str, played: _Played, at_most_ms: float | None = None) -> Iterator[Figure]:
    run, goal = played.run, "serial write" if played.simulated_box else "the box's thread (no simavr)"
    if latencies_s := [latency_s for grab in run.grabs if (latency_s := run.latency_s(grab)) is not None]:
        label = f"deciding frame to {goal}, 95th percentile of {len(latencies_s)}"
        yield Figure(f"{key}.latency_p95_ms", label, p95_ms(latencies_s), "ms", at_most=at_most_ms)
    touches = (run.touch_to_signal_s(played.began_at + grab.t, grab.verdict) for grab in played.script.grabs)
    if waits_s := [wait_s for wait_s in touches if wait_s is not None]:
        label = f"true touch to {goal}, median of {len(waits_s)}"
        most_ms = at_most_ms and _TOUCH_TARGET_MS
        yield Figure(f"{key}.touch_ms", label, 1000 * statistics.median(waits_s), "ms", at_most=most_ms)
    yield Figure(f"{key}.silent_calls", "calls that never sounded", len(run.grabs) - len(latencies_s), at_most=0)


def _faults(key: str, played: _Played) -> Iterator[Figure]:
    run = played.run
    missing = sum(_missing_from_clip(run, grab) for grab in run.grabs)
    yield Figure(f"{key}.missing_frames", f"frames missing from {len(run.grabs)} clips", missing, at_most=0)
    yield wrong_calls(f"{key}.wrong_calls", run.calls, played.script)


def _cpu_percent(run: LiveRun, last_s: float) -> float:
    """Over the stream's last seconds."""
    end = max(run.arrived.values())
    before, after = np.interp([end - last_s, end], list(run.cpu_s), list(run.cpu_s.values()))
    return float(100 * (after - before) / last_s)


def _missing_from_clip(run: LiveRun, grab: Grab) -> int:
    """Counted by decoding the clip, not from what the recorder says about it."""
    due = [t for t in run.arrived if grab.t - BEFORE_S <= t <= grab.t + AFTER_S]
    try:
        kept = np.array([frame.t for frame in GrabFolder(run.folder, grab.number).frames()])
    except EvidenceError:
        return len(due)
    return sum(bool(np.abs(kept - t).min() > 0.002) for t in due)


def p95_ms(seconds: Sequence[float]) -> float:
    """Never between two samples, so with fewer than twenty it is the worst."""
    return 1000 * float(np.percentile(seconds, 95, method="inverted_cdf"))


@contextmanager
def _serial_port(folder: Path) -> Iterator[str]:
    """The port of the real firmware in simavr, or "none" where that cannot be built."""
    try:
        harness = build_harness(folder)
    except ToolchainError:
        yield "none"
        return
    with SimulatedBoard(harness, folder / "port") as board:
        yield board.port
