"""Where frames come from: video files, cameras and network streams. Still pictures are in `pictures`."""

import os
from functools import partial
from pathlib import Path

from vision.sources.address import lacks_scheme, without_secrets
from vision.sources.camera import CameraFeed
from vision.sources.camera_list import Camera, find_camera, list_cameras
from vision.sources.frame import Frame
from vision.sources.live import LiveSource
from vision.sources.macos import refresh_camera_list
from vision.sources.source import Notify, Source, SourceError
from vision.sources.stream import SCHEMES, StreamFeed
from vision.sources.video import VideoFile

__all__ = [
    "ANY_CAMERA",
    "Camera",
    "Frame",
    "Source",
    "SourceError",
    "VideoFile",
    "list_cameras",
    "open_source",
    "refresh_camera_list",
    "without_secrets",
]

ANY_CAMERA = "auto"
"""As a source: the first camera that gives a picture."""


def open_source(text: str | Path, on_notice: Notify | None = None) -> Source:
    """Open a camera (by number, device or name), a stream URL or a video file, or raise SourceError.

    `on_notice` hears each sentence that is added to the source's `notices`, on the thread that iterates.
    """
    # A file called "0" must not hide the camera. Unlike Path, os.path takes an overlong name calmly.
    if isinstance(text, Path) or (os.path.isfile(text) and not text.isdecimal() and text != ANY_CAMERA):  # noqa: PTH113
        return VideoFile(text, on_notice=on_notice)
    text = text.strip().strip('"')  # Windows' "Copy as path" adds quotes.
    if not text:
        raise SourceError("The source is empty: give a camera's number, a video file or a stream URL.")
    if "://" in text:
        return _open_stream(text, on_notice)
    if lacks_scheme(text):
        raise SourceError(
            "{text} looks like a stream's address: put http:// or rtsp:// in front of it.", text=without_secrets(text)
        )
    if text.lower() == ANY_CAMERA:
        return _open_any_camera(on_notice)
    if camera := find_camera(text):
        return _open_camera(camera, on_notice)
    return VideoFile(text, on_notice=on_notice)


def _open_camera(camera: Camera, on_notice: Notify | None) -> Source:
    return LiveSource(f"camera {camera.number}", partial(CameraFeed, camera), on_notice)


def _open_any_camera(on_notice: Notify | None) -> Source:
    problems = []
    for camera in list_cameras() or [Camera(0, "")]:  # A system that cannot list its cameras may still have one.
        try:
            return _open_camera(camera, on_notice)
        except SourceError as problem:
            problems.append(problem)
    raise problems[0]


def _open_stream(url: str, on_notice: Notify | None) -> Source:
    if url.partition("://")[0].lower() not in SCHEMES:
        raise SourceError(
            "{name} is not a stream address: those start with http:// or rtsp://.", name=without_secrets(url)
        )
    return LiveSource(without_secrets(url), partial(StreamFeed, url), on_notice)
