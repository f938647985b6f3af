"""From FFmpeg's decoded frames to upright BGR pictures."""

import threading

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from vision.sources.frame import MAX_SIDE_PX, fitted_size
from vision.sources.hdr import tone_map_for
from vision.sources.source import SourceError
from vision.types import Image

# Over twice 4K. The decoder keeps a dozen frames, and 8K ones alone would break the memory budget.
MAX_VIDEO_MEGAPIXELS = 20
# FFmpeg decodes a little while it opens a file; this stops it from doing so with an enormous frame.
DECODER_LIMITS = {"max_pixels": str(MAX_VIDEO_MEGAPIXELS * 1_000_000)}

# FFmpeg's rotation tag counts anticlockwise.
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


def check_frame_size(name: str, width_px: int, height_px: int) -> None:
    if width_px * height_px > MAX_VIDEO_MEGAPIXELS * 1e6:
        size = f"{width_px} × {height_px}"
        raise SourceError(
            "{name} is {size} pixels, over the limit of {limit} megapixels a frame.",
            name=name,
            size=size,
            limit=MAX_VIDEO_MEGAPIXELS,
        )


def set_up_decoder(name: str, stream: av.VideoStream) -> None:
    """Refuse a stream whose frames are too large, and choose the cheapest way to decode any other."""
    check_frame_size(name, stream.width, stream.height)
    decoder = stream.codec_context
    decoder.options = dict(DECODER_LIMITS)
    # Up to 1080p one thread keeps well ahead, and a second would add half as much CPU again.
    decoder.thread_count = 1 if max(stream.width, stream.height) <= MAX_SIDE_PX else 2
    decoder.thread_type = "AUTO"


class Converter:
    """Gives every frame of a video the size and rotation that suit its first. Safe from any thread."""

    def __init__(self, first: av.VideoFrame, stream: av.VideoStream) -> None:
        self._width_px, self._height_px = fitted_size(
            first.width * float(stream.sample_aspect_ratio or 1), first.height
        )
        self._turn = _TURNS.get(round(first.rotation / 90) * 90 % 360)
        self._tone_map = tone_map_for(first.color_trc)
        # A frame's own `to_ndarray(format=...)` would build a scaler, and its threads, anew each time.
        self._scaler = VideoReformatter()
        self._lock = threading.Lock()

    def to_bgr(self, frame: av.VideoFrame) -> Image:
        with self._lock:
            converted = self._scaler.reformat(
                frame, self._width_px, self._height_px, "bgr24", interpolation="AREA", threads=1
            )
        image = converted.to_ndarray()
        if self._tone_map:
            image = self._tone_map.apply(image)
        return np.ascontiguousarray(image) if self._turn is None else cv2.rotate(image, self._turn)
