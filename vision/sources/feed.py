"""What a camera and a network stream each offer to `LiveSource`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from vision.types import Image


@dataclass(frozen=True)
class RawFrame:
    """A picture as a device delivers it."""

    image: Image | Callable[[], Image]
    fingerprint: int | None
    """Equal for two that are the very same picture. None where each is known to be newly taken."""
    device_s: float | None = None
    """When it was taken, on the device's own clock."""
    jpeg: bytes | None = None


@dataclass(frozen=True)
class Mode:
    """What a device says that it agreed to. Only counting frames gives its true rate."""

    encoding: str
    claimed_fps: float | None


class Feed(Protocol):
    """An open connection to a device. Opening it, or reading it once it has failed, raises SourceError."""

    mode: Mode
    repeats_when_unplugged: bool

    def read(self) -> RawFrame: ...

    def close(self) -> None: ...
