"""Cameras attached to this computer, through OpenCV."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from vision.sources.camera_list import Camera, list_cameras, ways_to_open
from vision.sources.feed import Mode, RawFrame
from vision.sources.frame import fitted_size
from vision.sources.macos import require_camera_permission
from vision.sources.source import SourceError
from vision.types import Image

# The driver picks its nearest mode. At 720p a card on a family table is about 60 px wide, which is enough.
WANTED_WIDTH_PX, WANTED_HEIGHT_PX, WANTED_FPS = 1280, 720, 30
# Some cameras fail their first reads while they warm up, and any may tear a frame.
READ_TRIES = 3


class CameraFeed:
    """An open camera."""

    repeats_when_unplugged = True

    def __init__(self, camera: Camera) -> None:
        require_camera_permission()
        with _opencv_silenced():
            self._capture = _open(camera)
        fourcc = int(self._capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
        encoding = "".join(filter(str.isalnum, fourcc.to_bytes(4, "little").decode("ascii", "ignore")))
        self.mode = Mode(encoding, self._capture.get(cv2.CAP_PROP_FPS) or None)

    def read(self) -> RawFrame:
        image = _read(self._capture)
        if image is None:
            raise SourceError("The camera stopped sending pictures.")
        size = fitted_size(image.shape[1], image.shape[0])
        if size != (image.shape[1], image.shape[0]):
            image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        # V4L2 and Media Foundation give the driver's timestamp here; the others give a constant.
        device_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        return RawFrame(image, zlib.crc32(image[::16].tobytes()), device_s)

    def close(self) -> None:
        self._capture.release()


def _open(camera: Camera) -> cv2.VideoCapture:
    for number, backend in ways_to_open(camera):
        capture = cv2.VideoCapture(number, backend)
        if capture.isOpened():
            # Left to itself OpenCV takes raw YUYV, of which USB 2 carries only 10 fps at 720p.
            # V4L2 wants the encoding before the size, DirectShow after it.
            mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            size = (cv2.CAP_PROP_FRAME_WIDTH, WANTED_WIDTH_PX), (cv2.CAP_PROP_FRAME_HEIGHT, WANTED_HEIGHT_PX)
            rate = (cv2.CAP_PROP_FPS, WANTED_FPS)
            for setting, value in (*size, rate, mjpg) if backend == cv2.CAP_DSHOW else (mjpg, *size, rate):
                capture.set(setting, value)
            if _read(capture) is not None:
                return capture
        capture.release()
    raise _why_not(camera)


def _read(capture: cv2.VideoCapture) -> Image | None:
    for _ in range(READ_TRIES):
        with suppress(cv2.error):  # A torn MJPG frame.
            delivered, image = capture.read()
            if delivered:
                return image
    return None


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
