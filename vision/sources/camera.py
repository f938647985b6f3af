"""Cameras attached to this computer, through OpenCV."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from vision.sources.frame import fitted_size
from vision.sources.live import Mode, Shot
from vision.sources.source import SourceError
from vision.types import Image

# The driver picks its nearest mode. At 720p a card on a family table is about 60 px wide, which is enough.
WANTED_WIDTH_PX, WANTED_HEIGHT_PX, WANTED_FPS = 1280, 720, 30
# Some cameras fail their first reads while they warm up.
WARM_UP_READS = 3

# In order of preference. DirectShow drives some cameras that Media Foundation cannot open.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}.get(
    sys.platform, (cv2.CAP_V4L2,)
)


@dataclass(frozen=True)
class Camera:
    number: int
    name: str

    @property
    def source(self) -> str:
        """What to give `open_source` or `--source`."""
        return str(self.number)


def list_cameras(backend: int = _BACKENDS[0]) -> list[Camera]:
    """The attached cameras by number, found without switching any on."""
    try:
        found = enumerate_cameras(backend)
    except (NotImplementedError, OSError):
        return []
    return sorted((Camera(each.index, each.name or "Camera") for each in found), key=lambda camera: camera.number)


def find_camera(text: str) -> Camera | None:
    """The camera that a number, a device path or a part of its name stands for. A number need not be listed."""
    cameras = list_cameras()
    digits = os.path.realpath(text).removeprefix("/dev/video") if text.startswith("/dev/") else text
    if digits.isdecimal() and len(digits) <= 3:
        return next((camera for camera in cameras if camera.number == int(digits)), Camera(int(digits), ""))
    return next((camera for camera in cameras if text.casefold() in camera.name.casefold()), None)


class CameraFeed:
    """An open camera."""

    repeats_when_unplugged = True

    def __init__(self, camera: Camera) -> None:
        with _opencv_silenced():
            self._capture = _open(camera)
        fourcc = int(self._capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
        encoding = "".join(filter(str.isalnum, fourcc.to_bytes(4, "little").decode("ascii", "ignore")))
        self.mode = Mode(encoding, self._capture.get(cv2.CAP_PROP_FPS) or None)

    def read(self) -> Shot:
        image = _read(self._capture)
        if image is None:
            raise SourceError("The camera stopped sending pictures.")
        size = fitted_size(image.shape[1], image.shape[0])
        if size != (image.shape[1], image.shape[0]):
            image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        return Shot(image, zlib.crc32(image[::16].tobytes()))

    def close(self) -> None:
        self._capture.release()


def _open(camera: Camera) -> cv2.VideoCapture:
    for backend in _BACKENDS:
        capture = cv2.VideoCapture(_number_now(camera, backend), backend)
        if capture.isOpened():
            # Left to itself OpenCV takes raw YUYV, of which USB 2 carries only 10 fps at 720p.
            # V4L2 wants the encoding before the size, DirectShow after it.
            mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            size = (cv2.CAP_PROP_FRAME_WIDTH, WANTED_WIDTH_PX), (cv2.CAP_PROP_FRAME_HEIGHT, WANTED_HEIGHT_PX)
            rate = (cv2.CAP_PROP_FPS, WANTED_FPS)
            for setting, value in (*size, rate, mjpg) if backend == cv2.CAP_DSHOW else (mjpg, *size, rate):
                capture.set(setting, value)
            if any(_read(capture) is not None for _ in range(WARM_UP_READS)):
                return capture
        capture.release()
    raise _why_not(camera)


def _read(capture: cv2.VideoCapture) -> Image | None:
    try:
        delivered, image = capture.read()
    except cv2.error:  # A torn MJPG frame.
        return None
    return image if delivered else None


def _number_now(camera: Camera, backend: int) -> int:
    """A camera may come back under another number, and its old one may pass to the laptop's own camera."""
    listed = list_cameras(backend)
    if not camera.name or not listed or camera in listed:
        return camera.number
    for other in listed:
        if other.name == camera.name:
            return other.number
    raise _why_not(camera)


def _why_not(camera: Camera) -> SourceError:
    cameras, number = list_cameras(), camera.number
    if not cameras:
        return SourceError(
            "There is no camera {number}: plug one in, or give a video file as the source.", number=number
        )
    if camera not in cameras:
        others = ", ".join(f"{other.number} ({other.name})" for other in cameras)
        return SourceError("There is no camera {number}: choose one of {others}.", number=number, others=others)
    device = Path(f"/dev/video{number}")
    if device.exists() and not os.access(device, os.R_OK | os.W_OK):
        return SourceError(
            "You may not use camera {number}: run 'sudo usermod -aG video $USER' and log in again.", number=number
        )
    return SourceError(
        "Camera {number} ({name}) gives no picture: close other programs that use it, "
        "and allow camera access in the system's privacy settings.",
        number=number,
        name=camera.name,
    )


@contextmanager
def _opencv_silenced() -> Iterator[None]:
    """OpenCV prints its own warnings about a camera that is not there, twice a second while we wait for it."""
    level = cv2.utils.logging.getLogLevel()
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        yield
    finally:
        cv2.utils.logging.setLogLevel(level)
