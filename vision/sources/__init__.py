"""Where frames come from: video files, cameras and network streams. Still pictures are in `pictures`."""

import os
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
    if isinstance(text, Path):
        return VideoFile(text, on_notice=on_notice)
    if not text.strip():
        raise SourceError("The source is empty: give a camera's number, a video file or a stream URL.")
    scheme, is_url, rest = text.strip().partition("://")
    if is_url:
        url = f"{scheme.lower()}://{rest}"
        if scheme.lower() not in SCHEMES:
            raise SourceError(f"{without_secrets(url)} is not a stream address: those start with http:// or rtsp://.")
        return LiveSource(without_secrets(url), partial(StreamFeed, url), on_notice)
    names_a_file = os.path.isfile(text) and not text.isdecimal()  # noqa: PTH113 (Path raises on an overlong name)
    if not names_a_file and (camera := find_camera(text.strip())):
        return LiveSource(f"camera {camera.number}", partial(CameraFeed, camera), on_notice)
    return VideoFile(text, on_notice=on_notice)
