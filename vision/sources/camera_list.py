"""The cameras that are attached to this computer, found without switching any on."""

import os
import re
import sys
from collections import Counter
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

# OpenCV's drivers, in order of preference. OBS and many phone apps offer their picture through DirectShow alone.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
# Linux lists the stages of an Intel IPU's or a Raspberry Pi's image processor as cameras, dozens of them and ahead of
# any webcam. They give raw sensor data or nothing, and can take half a minute to say so.
_RAW_NODE = re.compile(r"Intel IPU\d|ipu\d-|unicam|rp1-cfe|pispbe|bcm2835-(isp|codec)", re.IGNORECASE)


@dataclass(frozen=True)
class Camera:
    number: int
    name: str

    @property
    def source(self) -> str:
        """What to give `open_source` or `--source`."""
        return str(self.number)


def list_cameras() -> list[Camera]:
    """By number. Those that only a later driver knows are numbered on from the others."""
    first, *others = _backends()
    cameras = _known_to(first)
    for backend in others:
        extra = Counter(each.name for each in _known_to(backend)) - Counter(each.name for each in cameras)
        cameras += [Camera(number, name) for number, name in enumerate(extra.elements(), len(cameras))]
    return cameras


def find_camera(text: str) -> Camera | None:
    """The camera that a number, a device path or a part of its name stands for. A number need not be listed."""
    cameras = list_cameras()
    digits = os.path.realpath(text).removeprefix("/dev/video") if text.startswith("/dev/") else text
    if digits.isdecimal() and len(digits) <= 3:
        return next((camera for camera in cameras if camera.number == int(digits)), Camera(int(digits), ""))
    return next((camera for camera in cameras if text.casefold() in camera.name.casefold()), None)


def ways_to_open(camera: Camera) -> list[tuple[int, int]]:
    """Each driver's number for the camera now, with that driver.

    It goes by name: drivers count differently, a camera may come back under another number, and its old one may pass
    to the laptop's own camera.
    """
    if not camera.name:
        return [(camera.number, backend) for backend in _backends()]
    namesakes = [other for other in list_cameras() if other.name == camera.name]
    rank = namesakes.index(camera) if camera in namesakes else 0
    return [
        (known.number, backend)
        for backend in _backends()
        for known in [other for other in _known_to(backend) if other.name == camera.name][rank : rank + 1]
    ]


def _backends() -> tuple[int, ...]:
    return _BACKENDS.get(sys.platform, (cv2.CAP_V4L2,))


def _known_to(backend: int) -> list[Camera]:
    try:
        found = sorted(enumerate_cameras(backend), key=lambda each: each.index)
    except (NotImplementedError, OSError):
        return []
    return [Camera(each.index, each.name or "Camera") for each in found if not _RAW_NODE.match(each.name or "")]
