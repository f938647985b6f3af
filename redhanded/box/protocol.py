"""The box's line protocol (see docs/protocol.md): what we say, and what its lines mean."""

import re
from dataclasses import dataclass
from typing import Literal

from redhanded.box.settings import BoxSettings

BAUD = 115200
VERSION = 1
CLOCK_WRAP_US = 2**32
# Short tags keep commands short, and at this rate every character delays the buzzer by 0.1 ms.
MAX_TAG = 999
# The box's longest line has under 40 characters.
MAX_LINE = 80

InputKind = Literal["press", "lift", "return"]


@dataclass(frozen=True)
class Boot:
    """The board has just started, and has forgotten its settings."""


@dataclass(frozen=True)
class Reply:
    ok: bool
    tag: int
    detail: str


@dataclass(frozen=True)
class TimedInput:
    """A button or the diamond switch, at a time on the box's clock. Seats count from 0."""

    kind: InputKind
    seat: int | None
    at_us: int


Message = Boot | Reply | TimedInput


def parse_line(line: bytes) -> Message | None:
    """None for anything that the box would not say: noise, a torn line, another device."""
    text = line.decode("ascii", "replace").strip()
    if re.fullmatch(r"BOOT RED-HANDED \d+", text):
        return Boot()
    if reply := re.fullmatch(r"(OK|ERR) (\d{1,5})(?: ([ -~]+))?", text):
        return Reply(reply[1] == "OK", int(reply[2]), reply[3] or "")
    if press := re.fullmatch(r"PRESS ([1-6]) (\d{1,10})", text):
        return TimedInput("press", int(press[1]) - 1, int(press[2]))
    if diamond := re.fullmatch(r"(LIFT|RETURN) (\d{1,10})", text):
        return TimedInput("lift" if diamond[1] == "LIFT" else "return", None, int(diamond[2]))
    return None


def version_in(hello_reply: Reply) -> int | None:
    identity = re.fullmatch(r"RED-HANDED (\d+)", hello_reply.detail)
    return int(identity[1]) if identity else None


def encode(tag: int, command: str) -> bytes:
    """The leading newline ends any half line that noise left in the box's buffer."""
    return f"\n{tag} {command.upper()}\n".encode("ascii")


def set_command(settings: BoxSettings) -> str:
    sound = "mute" if settings.mute else "sound"
    return f"set {settings.buzzer} buzzer-{settings.buzzer_on} leds-{settings.leds_on} {sound}"


class LineSplitter:
    """Whole lines from bytes that come in any pieces. An overlong line is dropped to its end."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[: MAX_LINE + 1]
        return [line for line in lines if len(line) <= MAX_LINE]
