"""A busy 720p video read as fast as possible: CPU a frame, stage by stage, against the usual way of doing it."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from redhanded.bench import baseline
from redhanded.bench.figure import Figure
from redhanded.bench.other_version import measure_speedup
from redhanded.bench.probes import TURNS, StageClock, in_fresh_process, memory_mb
from redhanded.bench.trial_game import MEMORY_TARGET_MB, CallSummary, calls_in, trial_setup, wrong_calls
from redhanded.evidence.clip_writer import ClipWriter, RunningClip
from redhanded.evidence.frame_buffer import FrameBuffer
from redhanded.game_log.log import GameLog
from redhanded.referee.referee import Referee
from redhanded.session import Session
from tablesim.games import Film, Layout, SimulatedCamera, endless_game, write_video
from tablesim.games.layout import WIDTH_ROUND_A_LAPTOP
from vision.cards.detector import Detector
from vision.cards.finder import CardFinder
from vision.cards.reader import DeckReader
from vision.sources import VideoFile
from vision.sources.convert import Converter
from vision.watch import TableWatcher

_STAGES: dict[str, tuple[str, list[tuple[type, str]]]] = {
    "decode": ("decoding", [(VideoFile, "_decode_packet"), (Converter, "to_bgr"), (Converter, "to_half_bgr")]),
    "watch": ("watching: changes, arms, diamond, memory", [(TableWatcher, "see")]),
    "detect": ("finding cards with YOLO", [(Detector, "boxes")]),
    "refine": ("checking their corners", [(CardFinder, "find"), (CardFinder, "refine")]),
    "name": ("naming them", [(DeckReader, "examine")]),
    "referee": ("refereeing", [(Referee, "observe")]),
    "log": ("the log", [(GameLog, "append")]),
    "clips": ("clips and stills", [(FrameBuffer, "add"), (RunningClip, "add"), (ClipWriter, "save")]),
}


_EDGE_DEG = 50
_DECODING_TARGET = 2.5
_STOCK_TARGETS = {"video": ("baseline", 6), "edge": ("edge_baseline", 8)}
"""The key of each trial's comparison with stock YOLO, and the percentage of its CPU that we may use."""


@dataclass(frozen=True)
class _Run:
    wall_s: float
    cpu_s: float
    stages_s: dict[str, float]
    peak_mb: float
    calls: list[CallSummary]


def measure_video(
    folder: Path, seconds: float, other_version: Path | None = None, turns: int = TURNS
) -> Iterator[Figure]:
    path = folder / "busy.mp4"
    yield from _measure("video", Film(endless_game(seconds)), path, turns)
    if other_version:
        yield measure_speedup(path, other_version)


def measure_edge_video(folder: Path, seconds: float) -> Iterator[Figure]:
    script = endless_game(seconds, layout=Layout(width=WIDTH_ROUND_A_LAPTOP))
    yield from _measure("edge", Film(script, camera=SimulatedCamera(edge_deg=_EDGE_DEG)), folder / "edge.mp4", TURNS)


def _measure(key: str, film: Film, path: Path, turns: int) -> Iterator[Figure]:
    write_video(path, film)
    frames = len(film.camera.frame_times(film.script.seconds))
    runs, ratios = [], []
    for _ in range(turns):
        runs.append(in_fresh_process(_referee, path, path.parent / "games"))
        ratios.append(runs[-1].cpu_s / in_fresh_process(baseline.decoding_cpu_s, path))
    run, ratio = sorted(runs, key=lambda run: run.cpu_s)[turns // 2], statistics.median(ratios)
    cpu_ms = 1000 * run.cpu_s / frames
    yield Figure(f"{key}.cpu_ms", f"CPU a frame, over {frames} frames", cpu_ms, "ms")
    for stage, (label, _) in _STAGES.items():
        yield Figure(f"{key}.{stage}_ms", f"  {label}", 1000 * run.stages_s.get(stage, 0) / frames, "ms")
    yield Figure(f"{key}.other_ms", "  everything else", 1000 * (run.cpu_s - sum(run.stages_s.values())) / frames, "ms")
    most = None if film.camera.edge_deg else _DECODING_TARGET
    yield Figure(f"{key}.decoding_ratio", "CPU, against only decoding the video", ratio, "×", at_most=most)
    yield Figure(f"{key}.speed", "speed, against real time", film.script.seconds / run.wall_s, "×", at_least=3)
    peak_mb = max(each.peak_mb for each in runs)
    yield Figure(f"{key}.memory_mb", "memory at its peak", peak_mb, "MB", at_most=MEMORY_TARGET_MB)
    yield wrong_calls(f"{key}.wrong_calls", run.calls, film.script)
    if baseline.is_installed():
        stock_cpu_ms, stock_wall_ms = in_fresh_process(baseline.predict_ms, path, frames)
        stock, most = _STOCK_TARGETS[key]
        yield Figure(f"{stock}.cpu_ms", "stock yolov8n-obb at 640: CPU a frame", stock_cpu_ms, "ms")
        yield Figure(f"{stock}.wall_ms", "stock yolov8n-obb at 640: time a frame", stock_wall_ms, "ms")
        yield Figure(f"{stock}.share", "our CPU as a share of that", 100 * cpu_ms / stock_cpu_ms, "%", at_most=most)


def _referee(path: Path, games: Path) -> _Run:
    clock = StageClock()
    for stage, (_, methods) in _STAGES.items():
        for owner, method in methods:
            clock.time(stage, owner, method)
    session = Session(trial_setup(str(path), games))
    clock.spent_s.clear()
    began, began_cpu, peak_mb = time.monotonic(), time.process_time(), memory_mb()
    with session:
        while not session.wait(0.1):
            peak_mb = max(peak_mb, memory_mb())
    if session.failure:
        raise session.failure
    wall_s, cpu_s = time.monotonic() - began, time.process_time() - began_cpu
    return _Run(wall_s, cpu_s, dict(clock.spent_s), peak_mb, calls_in(session.events))
