"""How much faster a file is refereed than by another version of the program, on this computer and in this run."""

import os
import subprocess
import time
from pathlib import Path

import redhanded
from redhanded.bench.commands import COMMAND
from redhanded.bench.errors import BenchError
from redhanded.bench.figure import Figure
from redhanded.bench.trial_game import PLAYERS

_SPEEDUP_TARGET = 1.7


def measure_speedup(video: Path, checkout: Path) -> Figure:
    """`checkout` holds the other version's source, which runs on this one's libraries."""
    ours_s = _seconds_to_referee(video, Path(redhanded.__file__).parents[1])
    speedup = _seconds_to_referee(video, checkout) / ours_s
    return Figure(
        "video.speedup", f"speed, against the version in {checkout.name}", speedup, "×", at_least=_SPEEDUP_TARGET
    )


def _seconds_to_referee(video: Path, source: Path) -> float:
    """From the game's first event, so that start-up is left out."""
    flags = ["--source", str(video), "--players", ",".join(PLAYERS), "--port", "none", "--headless", "--json"]
    env = os.environ | {"PYTHONPATH": str(source.resolve()), "REDHANDED_HOME": str(video.parent / "home")}
    with subprocess.Popen(
        [*COMMAND, "play", *flags], env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as play:
        printed_at = [time.monotonic() for _ in play.stdout or ()]
    if play.returncode or not printed_at:
        raise BenchError("The version in {folder} could not referee the video.", folder=source)
    return time.monotonic() - printed_at[0]
