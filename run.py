#!/usr/bin/env python3
"""Set up Red-Handed in `.venv`, then run it.

python3 run.py demo      or any other `redhanded` command, with its flags
python3 run.py test      the tests; further arguments go to pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Debian's names. OpenCV needs the first two; the rest build and simulate the box, and show the page and the PDF.
TO_PLAY = {"libGL.so.1": "libgl1", "libglib-2.0.so.0": "libglib2.0-0"}
TO_TEST = ["gcc", "libc6-dev", "arduino-builder", "arduino-core-avr", "libsimavr-dev", "libelf-dev", "chromium"]
TO_TEST += ["poppler-utils"]


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    """Set-up talks on standard error, so that `--json` output stays clean."""
    out = subprocess.DEVNULL if quiet else sys.stderr
    return subprocess.run([str(word) for word in command], stdout=out, stderr=out, check=False).returncode == 0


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


def install_project(extra: str) -> None:
    """Once, and again whenever pyproject.toml changes."""
    stamp = VENV / f"installed{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return
    tell("Setting up. This needs the internet once, and takes a minute or two.")
    if not succeeds(sys.executable, "-m", "venv", VENV):
        if shutil.which("apt-get"):
            install_system_packages(["python3-venv"])
        if not succeeds(sys.executable, "-m", "venv", VENV):
            sys.exit(f"Python could not make a virtual environment in {VENV}.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extra}"):
        sys.exit("pip could not install the dependencies; its reason is above.")
    stamp.write_text(wanted, encoding="ascii")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs first
        sys.exit(f"Red-Handed needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux" and shutil.which("apt-get"):
        libraries = [package for library, package in TO_PLAY.items() if not loads(library)]
        install_system_packages(libraries + (TO_TEST if testing else []))
    install_project("[dev]" if testing else "")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # two test workers already fill two cores
    command = ["pytest", "-n", "2", *arguments[1:]] if testing else ["redhanded", *arguments]
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too, which ends the game in order
        return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
