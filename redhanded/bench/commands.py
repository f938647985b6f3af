"""How quickly the commands that need no camera answer."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from redhanded.bench.figure import Figure

# -P keeps a user's own rules.py, in the working folder, from shadowing ours.
COMMAND = (sys.executable, "-P", "-m", "redhanded")

_COMMANDS = {"check": ("check", "police-red", "thief-red-2"), "help": ("--help",)}
_RUNS = 5


def measure_commands() -> Iterator[Figure]:
    for key, arguments in _COMMANDS.items():
        seconds = statistics.median(command_seconds(arguments) for _ in range(_RUNS))
        yield Figure(f"command.{key}_s", f"redhanded {arguments[0]}", seconds, "s", at_most=0.3)


def command_seconds(arguments: tuple[str, ...]) -> float:
    began = time.monotonic()
    subprocess.run([*COMMAND, *arguments], check=True, capture_output=True)
    return time.monotonic() - began
