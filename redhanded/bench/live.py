"""Live play from an MJPEG stream on loopback, with the page open: a busy 1080p game, and a still table."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from firmware.build import ToolchainError, build_harness
from firmware.simulator import SimulatedBoard
from redhanded.bench.cued_film import CuedFilm
from redhanded.bench.figure import Figure
from redhanded.bench.live_run import LiveRun, referee_live
from redhanded.bench.probes import in_fresh_process
from redhanded.bench.trial import MEMORY_TARGET_MB, PLAYERS, wrong_calls
from redhanded.evidence.clip_writer import AFTER_S, BEFORE_S
from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.referee.events import Grab
from tablesim.games import Camera, Director, Film, endless_game
from tablesim.stream import MjpegStream

# The stream's 30, less the jitter of a short run.
_FULL_RATE_FPS = 29.5
_IDLE_S = 4.0
# Before the idle seconds: long enough for the last cards to be named and taken for part of the table.
_CALMING_S = 1.5


def measure_live(folder: Path, seconds: float) -> Iterator[Figure]:
    film = Film(endless_game(seconds), camera=Camera(height=1080))
    jpegs = CuedFilm(film, folder / "busy")
    with _serial_port(folder) as port, MjpegStream(jpegs) as stream:
        run = in_fresh_process(referee_live, stream.url, jpegs.cues, folder / "games", port)
    span_s = max(run.arrived) - min(run.arrived)
    yield Figure(
        "live.fps", "frames taken in", round((len(run.arrived) - 1) / span_s, 1), "fps", at_least=_FULL_RATE_FPS
    )
    yield Figure(
        "live.refereed_fps", "frames refereed", (len(run.refereed) - 1) / span_s, "fps", at_least=_FULL_RATE_FPS
    )
    yield Figure("live.page_fps", "pictures sent to the page", run.pictures_viewed / span_s, "fps")
    yield Figure("live.cpu", "CPU, of one core", _cpu_percent(run, span_s), "%")
    missing = sum(_missing_from_clip(run, grab) for grab in run.grabs)
    yield Figure("live.missing_frames", f"frames missing from {len(run.grabs)} clips", missing, at_most=0)
    delays_s = [done - run.arrived[t] for t, done in run.refereed.items() if t in run.arrived]
    yield Figure(
        "live.frame_p95_ms", "any frame's arrival to its observation, 95th percentile", _p95_ms(delays_s), "ms"
    )
    if latencies_s := [latency_s for grab in run.grabs if (latency_s := run.latency_s(grab)) is not None]:
        goal = "the box's thread (no simavr)" if port == "none" else "serial write"
        label = f"deciding frame to {goal}, 95th percentile of {len(latencies_s)}"
        yield Figure("live.latency_p95_ms", label, _p95_ms(latencies_s), "ms", at_most=100)
    yield Figure("live.silent_calls", "calls that never sounded", len(run.grabs) - len(latencies_s), at_most=0)
    yield Figure("live.memory_mb", "memory at its peak", run.peak_mb, "MB", at_most=MEMORY_TARGET_MB)
    yield wrong_calls("live.wrong_calls", run.calls, film.script)


def measure_idle(folder: Path) -> Iterator[Figure]:
    director = Director(len(PLAYERS)).turn("diamond-red-1", "thief-green-2", "thief-blue-1", "police-red")
    jpegs = CuedFilm(Film(director.wait(_CALMING_S + _IDLE_S).script()), folder / "idle")
    with MjpegStream(jpegs) as stream:
        launched = time.monotonic()
        run = in_fresh_process(referee_live, stream.url, jpegs.cues, folder / "games", "none")
    ready_s = min(run.refereed.values()) - launched
    yield Figure("idle.ready_s", "from launch to the first frame refereed", ready_s, "s", at_most=3)
    yield Figure("idle.cpu", "CPU while nothing moves, of one core", _cpu_percent(run, _IDLE_S), "%", at_most=15)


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


def _p95_ms(seconds: Sequence[float]) -> float:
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
