#!/usr/bin/env python3
"""Set up Red-Handed in `.venv`, then run it.

python3 run.py demo      or any other `redhanded` command, with its flags
python3 run.py test      the tests; further arguments go to pytest
"""

from __future__ import annotations  # An older Python must get far enough to say so.

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# It is there from the making of a `.venv` until its first installation has succeeded.
UNFINISHED = VENV / "unfinished"

# Every dependency has wheels for these. A newer Python is tried, as its wheels may have come since.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
KNOWN_PYTHONS = "a 64-bit Python from {}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_PYTHON)

# Debian's names. OpenCV needs the first two; the rest build and simulate the box, and show the page and the PDF.
TO_PLAY = {"libGL.so.1": "libgl1", "libglib-2.0.so.0": "libglib2.0-0"}
TO_TEST = ["gcc", "libc6-dev", "arduino-builder", "arduino-core-avr", "libsimavr-dev", "libelf-dev", "chromium"]
TO_TEST += ["poppler-utils"]


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    """Set-up talks on standard error, so that `--json` output stays clean."""
    out = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.run([str(word) for word in command], stdout=out, stderr=out, check=False).returncode == 0
    except OSError:  # There is no such program.
        return False


def loads(library: str) -> bool:
    return succeeds(sys.executable, "-c", f"import ctypes; ctypes.CDLL({library!r})", quiet=True)


def install_system_packages(packages: list[str]) -> None:
    missing = [package for package in packages if not succeeds("dpkg", "-s", package, quiet=True)]
    if not missing:
        return
    tell(f"Installing {', '.join(missing)}.")
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if shutil.which(apt[0]):
        succeeds(*apt, "update")
        # One at a time, so that a package which this system lacks does not hold back the others.
        missing = [name for name in missing if not succeeds(*apt, "install", "-y", "--no-install-recommends", name)]
    if missing:
        tell(f"Could not install {', '.join(missing)}; going on without.")


def known_python() -> list[str] | None:
    """The command for the newest of the known versions that this computer has."""
    for minor in range(NEWEST_PYTHON[1], OLDEST_PYTHON[1] - 1, -1):
        command = ["py", f"-3.{minor}"] if os.name == "nt" else [f"python3.{minor}"]
        if succeeds(*command, "-c", f"import sys; assert sys.version_info[:2] == (3, {minor})", quiet=True):
            return command
    return None


def venv_is_sound() -> bool:
    """Not if it is half built, was made by another version of Python, or has lost the Python that made it."""
    check = f"import pip, sys; assert (sys.version_info[:2], sys.maxsize) == {(sys.version_info[:2], sys.maxsize)}"
    return not UNFINISHED.exists() and succeeds(PYTHON, "-c", check, quiet=True)


def make_venv() -> None:
    create = (sys.executable, "-m", "venv", "--clear", VENV)
    if not succeeds(*create):
        if shutil.which("apt-get"):
            install_system_packages(["python3-venv"])
        if not succeeds(*create):
            sys.exit(f"Python could not make a virtual environment in {VENV}.")
    UNFINISHED.touch()


def install_project(extra: str) -> None:
    """Once, and again whenever pyproject.toml changes or the folder moves."""
    stamp = VENV / f"installed{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    tell("Setting up. This needs the internet once, and takes a minute or two.")
    # Where a release has no wheel, an older one that has will do: building OpenCV or FFmpeg would take hours, and fail.
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "--no-compile")
    if not succeeds(*pip, "--editable", f"{ROOT}{extra}"):
        sys.exit(
            "pip could not install the dependencies; its reason is above. Check the internet connection. "
            f"Red-Handed works with {KNOWN_PYTHONS}, and this is {this_python()}."
        )
    stamp.write_text(wanted, encoding="ascii")
    UNFINISHED.unlink(missing_ok=True)


def set_up(testing: bool) -> None:
    if not venv_is_sound():
        make_venv()
    with ThreadPoolExecutor() as background:  # pip and apt spend much of their time waiting for the network.
        installing = background.submit(install_project, "[dev]" if testing else "")
        if sys.platform == "linux" and shutil.which("apt-get"):
            libraries = [package for library, package in TO_PLAY.items() if not loads(library)]
            install_system_packages(libraries + (TO_TEST if testing else []))
        installing.result()


def this_python() -> str:
    return "{}.{} ({}-bit)".format(*sys.version_info[:2], 64 if sys.maxsize > 2**32 else 32)


def hand_over(*command: object, cwd: Path | None = None) -> int:
    with subprocess.Popen([str(word) for word in command], cwd=cwd) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too, which ends the game in order
        return child.wait()


def main(arguments: list[str]) -> int:
    version = sys.version_info[:2]
    if not OLDEST_PYTHON <= version <= NEWEST_PYTHON and (other := known_python()):
        return hand_over(*other, ROOT / "run.py", *arguments)
    if version < OLDEST_PYTHON:
        sys.exit(f"Red-Handed needs {KNOWN_PYTHONS}, and this is {this_python()}.")
    testing = arguments[:1] == ["test"]
    set_up(testing)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # two test workers already fill two cores
    if testing:
        return hand_over(PYTHON, "-m", "pytest", "-n", "2", *arguments[1:], cwd=ROOT)
    return hand_over(PYTHON, "-m", "redhanded", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
