"""Where frames come from: video files, cameras and network streams. Still pictures are in `pictures`."""

import os
import re
from functools import partial
from pathlib import Path

from vision.sources.camera import Camera, CameraFeed, find_camera, list_cameras
from vision.sources.frame import Frame
from vision.sources.live import LiveSource
from vision.sources.source import Notify, Source, SourceError
from vision.sources.stream import SCHEMES, StreamFeed, without_secrets
from vision.sources.video import VideoFile

__all__ = ["Camera", "Frame", "Source", "SourceError", "VideoFile", "list_cameras", "open_source"]


def open_source(text: str | Path, on_notice: Notify | None = None) -> Source:
    """Open a camera (by number, device or name), a stream URL or a video file, or raise SourceError.

    `on_notice` hears each sentence that is added to the source's `notices`, on the thread that iterates.
    """
    # A file called "0" must not hide the camera. Unlike Path, os.path takes an overlong name calmly.
    if isinstance(text, Path) or (os.path.isfile(text) and not text.isdecimal()):  # noqa: PTH113
        return VideoFile(text, on_notice=on_notice)
    text = text.strip().strip('"')  # Windows' "Copy as path" adds quotes.
    if not text:
        raise SourceError("The source is empty: give a camera's number, a video file or a stream URL.")
    if "://" in text:
        return _open_stream(text, on_notice)
    if re.match(r"[\w.-]+:\d+(/|$)", text):
        raise SourceError("{text} looks like a stream's address: put http:// or rtsp:// in front of it.", text=text)
    if camera := find_camera(text):
        return LiveSource(f"camera {camera.number}", partial(CameraFeed, camera), on_notice)
    return VideoFile(text, on_notice=on_notice)


def _open_stream(url: str, on_notice: Notify | None) -> Source:
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in SCHEMES:
        raise SourceError(
            "{name} is not a stream address: those start with http:// or rtsp://.", name=without_secrets(url)
        )
    return LiveSource(without_secrets(url), partial(StreamFeed, f"{scheme.lower()}://{rest}"), on_notice)
