"""Finding and opening serial ports, and saying what is wrong with one."""

import errno
import os
import sys
from contextlib import suppress
from dataclasses import dataclass

import serial
from serial.tools import list_ports

from redhanded.box.boards import LIKELY_BOARDS, unsupported_board
from redhanded.box.errors import BoxError
from redhanded.locales import Sentence, either

# Without these pyserial waits for ever.
READ_TIMEOUT_S = 0.1
WRITE_TIMEOUT_S = 0.5

if sys.platform == "win32":
    PORT_FAILURES: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    # pyserial lets termios' own error through when a port vanishes.
    PORT_FAILURES: tuple[type[Exception], ...] = (OSError, termios.error)


@dataclass(frozen=True)
class Port:
    device: str
    description: str
    likely: bool
    unsupported: bool = False
    """Whether it is a board that is known not to run the firmware."""


def usb_ports() -> list[Port]:
    """Every USB serial port, found without opening any."""
    ports = []
    for port in sorted(list_ports.comports()):
        if port.vid is not None:
            usb_id = (port.vid, port.pid or 0)
            likely, unsupported = LIKELY_BOARDS.get(usb_id), unsupported_board(*usb_id)
            ports.append(Port(port.device, likely or unsupported or port.description, bool(likely), bool(unsupported)))
    return ports


def likely_ports() -> list[Port]:
    return [port for port in usb_ports() if port.likely]


def choose_board(port: str) -> str:
    """The named port if it exists, or for "auto" the only likely board. Nothing is opened, so no board is reset."""
    if port.lower() != "auto":
        listed = any(each.device.lower() == port.lower() for each in list_ports.comports())
        if not (listed or os.path.exists(port)):  # noqa: PTH110 (Path raises on an overlong name)
            raise BoxError(_no_such_port(port))
        for known in usb_ports():
            if known.unsupported and os.path.realpath(known.device).lower() == os.path.realpath(port).lower():
                raise BoxError(why_not_this(known))
        return port
    match [board.device for board in likely_ports()]:
        case []:
            raise BoxError(_why_no_board())
        case [device]:
            return device
        case devices:
            raise BoxError("There are several boards: choose {devices} with --port.", devices=either(devices))


def why_not_this(port: Port) -> Sentence:
    return Sentence(
        "The {board} on {port} cannot be the box: that takes an Uno up to R3, a classic Nano, or a clone of either.",
        board=port.description,
        port=port.device,
    )


def _why_no_board() -> Sentence:
    """The cable is blamed only when nothing at all has come through it."""
    others = usb_ports()
    if unsupported := next((port for port in others if port.unsupported), None):
        return why_not_this(unsupported)
    if others:
        return Sentence(
            "No Uno (up to R3) or classic Nano was found; if it is {ports}, name that with --port.",
            ports=either([f"{port.device} ({port.description})" for port in others]),
        )
    return Sentence("No Uno or Nano was found: plug it in with a data cable, or name its port with --port.")


def open_port(device: str, baud: int) -> serial.Serial:
    """Open a port for ourselves alone, which resets an Uno or a Nano, or raise BoxError."""
    try:
        return serial.Serial(device, baud, timeout=READ_TIMEOUT_S, write_timeout=WRITE_TIMEOUT_S, exclusive=True)
    except ValueError:
        raise BoxError("{device!r} is not the name of a serial port.", device=device) from None
    except PORT_FAILURES as problem:
        raise BoxError(explain_failure(device, problem)) from None


def close_port(port: serial.Serial) -> None:
    # Linux would wait half a minute to deliver what a stuck port still holds.
    with suppress(*PORT_FAILURES):
        port.reset_output_buffer()
    with suppress(*PORT_FAILURES):
        port.close()


def explain_failure(device: str, problem: Exception) -> Sentence:
    # On Windows pyserial keeps the cause only as text.
    code, text = getattr(problem, "errno", None), str(problem)
    if code in (errno.ENOENT, errno.ENOTDIR, errno.ENAMETOOLONG) or "FileNotFoundError" in text:
        return _no_such_port(device)
    if "not functioning" in text:
        return Sentence(
            "Port {port} cannot be set up: if the board is a CH340 clone, try an older CH340 driver.", port=device
        )
    if code == errno.EACCES:
        return Sentence(
            "You may not use port {port}: run 'sudo usermod -aG dialout $USER' and log in again.", port=device
        )
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return Sentence(
            "Port {port} is busy: close any serial monitor or other game, or wait for ModemManager to let it go.",
            port=device,
        )
    return Sentence("{port} is not a serial port that can be opened.", port=device)


def _no_such_port(device: str) -> Sentence:
    if others := [port.device for port in likely_ports()]:
        return Sentence("There is no port {port}: try {others}.", port=device, others=either(others))
    return Sentence("There is no port {port}: check that the board is plugged in.", port=device)
