"""Builds the sketch and the simulator with Debian's toolchain.

`python -m firmware.build` rewrites the shipped `.hex`; with Debian 12's packages it comes out the same byte for byte.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from firmware import SHIPPED_HEX, SKETCH
from rules.errors import UserError

APT_PACKAGES = "gcc libc6-dev arduino-builder arduino-core-avr libsimavr-dev libelf-dev"
AVR_GCC, ARDUINO_CORE = "5.4.0", "1.8.7"
ARDUINO_HARDWARE = Path("/usr/share/arduino/hardware")
_BUILDER_HARDWARE = Path("/usr/share/arduino-builder")
_SIMAVR_HEADERS = Path("/usr/include/simavr")


class ToolchainError(UserError):
    """The programs that build the firmware or its simulator are missing, or failed."""


def require_sketch_toolchain() -> None:
    _require("arduino-builder", ARDUINO_HARDWARE / "arduino" / "avr", "The Arduino toolchain")


def require_reference_toolchain() -> None:
    """Any other compiler or core makes a `.hex` that works as well, but differs from the shipped one."""
    require_sketch_toolchain()
    platform = (ARDUINO_HARDWARE / "arduino" / "avr" / "platform.txt").read_text(encoding="utf-8").splitlines()
    if run_tool("avr-gcc", "-dumpversion").strip() != AVR_GCC or f"version={ARDUINO_CORE}" not in platform:
        raise ToolchainError(f"The shipped .hex is built with Debian 12's avr-gcc {AVR_GCC} and core {ARDUINO_CORE}.")


def require_simulator_toolchain() -> None:
    _require("cc", _SIMAVR_HEADERS, "The simavr simulator")


def build_sketch(folder: Path, board: str = "uno") -> Path:
    """Compile into `folder` and return the `.hex`. The `.elf` lies beside it."""
    require_sketch_toolchain()
    run_tool(
        "arduino-builder",
        "-compile",
        *("-hardware", ARDUINO_HARDWARE, "-hardware", _BUILDER_HARDWARE, "-tools", _BUILDER_HARDWARE),
        *("-fqbn", f"arduino:avr:{board}", "-build-path", folder.resolve()),
        # Debian's avr-gcc lacks this macro, which the Arduino core uses.
        *("-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"),
        SKETCH,
    )
    return folder / f"{SKETCH.name}.hex"


def build_harness(folder: Path) -> Path:
    """Compile the simulator into `folder` and return the program."""
    require_simulator_toolchain()
    program = folder / "harness"
    source = Path(__file__).with_name("harness.c")
    run_tool("cc", "-O2", "-Wall", "-isystem", _SIMAVR_HEADERS, source, "-o", program, "-lsimavr")
    return program


def run_tool(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise ToolchainError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def _require(program: str, folder: Path, what: str) -> None:
    if not (shutil.which(program) and folder.is_dir()):
        raise ToolchainError(f"{what} is not installed; on Debian or Ubuntu: sudo apt-get install {APT_PACKAGES}")


def main() -> None:
    try:
        require_reference_toolchain()
        with tempfile.TemporaryDirectory() as folder:
            shutil.copyfile(build_sketch(Path(folder)), SHIPPED_HEX)
    except ToolchainError as problem:
        sys.exit(str(problem))
    print(f"Wrote {SHIPPED_HEX}")


if __name__ == "__main__":
    main()
