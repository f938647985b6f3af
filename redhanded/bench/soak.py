"""One very long game, to see whether memory stays flat."""

import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from redhanded.bench.figure import Figure
from redhanded.bench.probes import in_fresh_process, memory_mb
from redhanded.bench.trial_game import MEMORY_TARGET_MB, CallSummary, calls_in, trial_setup, wrong_calls
from redhanded.demo import FilmSource
from redhanded.session import Session
from tablesim.games import Film, SimulatedCamera, endless_game

# What could pile up comes with cards, grabs and events. Half the usual frames halves the wait and loses none of those.
_FPS = 15
# Small, so that the removal of old clips is part of the trial.
_CLIP_BUDGET_MB = 100
# Flat, allowing for a log that must grow: a few kilobytes a grab are kept for undo and the page.
_GROWTH_TARGET_MB = 50


def measure_soak(folder: Path, minutes: float) -> Iterator[Figure]:
    samples_mb, calls = in_fresh_process(_referee, minutes, folder / "games")
    tenth = max(1, len(samples_mb) // 10)
    early, late = statistics.median(samples_mb[tenth : 2 * tenth] or samples_mb), statistics.median(samples_mb[-tenth:])
    yield Figure(
        "soak.memory_mb", "memory at its peak, the renderer's included", max(samples_mb), "MB", at_most=MEMORY_TARGET_MB
    )
    yield Figure(
        "soak.growth_mb", "growth from the second tenth to the last", late - early, "MB", at_most=_GROWTH_TARGET_MB
    )
    yield wrong_calls("soak.wrong_calls", calls, endless_game(60 * minutes))


def _referee(minutes: float, games: Path) -> tuple[list[float], list[CallSummary]]:
    film = Film(endless_game(60 * minutes), camera=SimulatedCamera(fps=_FPS))
    setup = replace(trial_setup(lambda: FilmSource(film), games), clip_budget_mb=_CLIP_BUDGET_MB)
    with Session(setup) as session:
        samples_mb = [memory_mb()]
        while not session.wait(0.25):
            samples_mb.append(memory_mb())
    if session.failure:
        raise session.failure
    return samples_mb, calls_in(session.events)
