"""How much faster a file is refereed than by another version of the program, on this computer and in this run."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import redhanded
from redhanded.bench.commands import COMMAND
from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.probes import TURNS
from redhanded.bench.trial_game import PLAYERS

_SPEEDUP_TARGET = 1.7


def measure_speedup(video: Path, checkout: Path) -> Figure:
    """`checkout` holds the other version's source, which runs on this one's libraries."""
    ours = Path(redhanded.__file__).parents[1]
    speedup = statistics.median(
        _seconds_to_referee(video, checkout) / _seconds_to_referee(video, ours) for _ in range(TURNS)
    )
    return Figure(
        "video.speedup", f"speed, against the version in {checkout.name}", speedup, "×", at_least=_SPEEDUP_TARGET
    )


def _seconds_to_referee(video: Path, source: Path) -> float:
    """From the game's first event, so that start-up is left out."""
    flags = ["--source", str(video), "--players", ",".join(PLAYERS), "--port", "none", "--headless", "--json"]
    env = os.environ | {"PYTHONPATH": str(source.resolve()), "REDHANDED_HOME": str(video.parent / "home")}
    with tempfile.TemporaryFile("w+", errors="replace") as complaints:
        with subprocess.Popen(
            [*COMMAND, "play", *flags], env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=complaints
        ) as play:
            printed_at = [time.monotonic() for _ in play.stdout or ()]
        if not play.returncode and printed_at:
            return time.monotonic() - printed_at[0]
        complaints.seek(0)
        last_words = complaints.read().strip().rpartition("\n")[-1].rstrip(".") or "it printed nothing"
    raise BenchError("The version in {folder} could not referee the video: {cause}.", folder=source, cause=last_words)
