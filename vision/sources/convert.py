"""From FFmpeg's decoded frames to upright BGR pictures."""

import threading
from functools import cache, partial

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, VideoReformatter

from vision.sources.frame import MAX_SIDE_PX, Halving, fitted_size
from vision.sources.hdr import is_hdr, tone_map_for
from vision.sources.source import SourceError
from vision.types import Array, Image

# Over twice 4K. The decoder keeps a dozen frames, and 8K ones alone would break the memory budget.
MAX_VIDEO_MEGAPIXELS = 20
# FFmpeg decodes a little while it opens a file; this stops it from doing so with an enormous frame.
DECODER_LIMITS = {"max_pixels": str(MAX_VIDEO_MEGAPIXELS * 1_000_000)}

# The shares of red and blue in brightness, by FFmpeg's number for a colour matrix: BT.709, and BT.601 stated or not.
_LUMA = {1: (0.2126, 0.0722)} | dict.fromkeys((2, 5, 6), (0.299, 0.114))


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
    decoder = stream.codec_context
    check_frame_size(name, decoder.width, decoder.height)
    decoder.options = dict(DECODER_LIMITS)
    # Up to 1080p one thread keeps well ahead, and a second would add half as much CPU again.
    decoder.thread_count = 1 if max(decoder.width, decoder.height) <= MAX_SIDE_PX else 2
    decoder.thread_type = "AUTO"


class Converter:
    """Gives every frame of a video the size, orientation and exposure that suit its first. Safe from any thread."""

    def __init__(self, first: av.VideoFrame, stream: av.VideoStream) -> None:
        self._width_px, self._height_px = fitted_size(
            first.width * float(stream.sample_aspect_ratio or 1), first.height
        )
        self._transposed, self._flip = _orientation(first)
        # A frame's own `to_ndarray(format=...)` would build a scaler, and its threads, anew each time.
        self._scaler = VideoReformatter()
        self._lock = threading.Lock()
        self._tone_map = tone_map_for(first.color_trc, self._scaled(first)) if is_hdr(first.color_trc) else None
        resized = (self._width_px, self._height_px) != (first.width, first.height)
        self.alters = resized or self._transposed or self._flip is not None or self._tone_map is not None
        """Whether it does more than turn the colours into BGR."""

    def to_bgr(self, frame: av.VideoFrame) -> Image:
        image = self._scaled(frame)
        if self._tone_map:
            image = self._tone_map.apply(image)
        return self._upright(image)

    def halving(self, frame: av.VideoFrame) -> Halving | None:
        """Most video holds its colours at half the size already, so only the brightness has to be shrunk."""
        size_px = self._width_px, self._height_px
        usual = frame.format.name == "yuv420p" and frame.colorspace in _LUMA and frame.color_range != ColorRange.JPEG
        if not usual or self._tone_map or (frame.width, frame.height) != size_px:
            return None
        return Halving((size_px[1], size_px[0]) if self._transposed else size_px, partial(self.to_half_bgr, frame))

    def to_half_bgr(self, frame: av.VideoFrame) -> Image:
        brightness, *colours = map(_pixels, frame.planes)
        halved = cv2.resize(brightness, colours[0].shape[::-1])
        return self._upright(cv2.transform(cv2.merge([halved, *colours]), _yuv_to_bgr(*_LUMA[frame.colorspace])))

    def _upright(self, image: Image) -> Image:
        if self._transposed:
            image = cv2.transpose(image)
        return np.ascontiguousarray(image) if self._flip is None else cv2.flip(image, self._flip)

    def _scaled(self, frame: av.VideoFrame) -> Image:
        with self._lock:
            converted = self._scaler.reformat(
                frame, self._width_px, self._height_px, "bgr24", interpolation="AREA", threads=1
            )
        return converted.to_ndarray()


def _pixels(plane: VideoPlane) -> Array:
    return np.asarray(plane, np.uint8).reshape(plane.height, plane.line_size)[:, : plane.width]


@cache
def _yuv_to_bgr(red: float, blue: float) -> Array:
    """From video's narrow range of levels, with the offsets as a fourth column."""
    luma = np.array([blue, 1 - red - blue, red])
    to_yuv = np.array([219 * luma, 112 * ((1, 0, 0) - luma) / (1 - blue), 112 * ((0, 0, 1) - luma) / (1 - red)]) / 255
    to_bgr = np.linalg.inv(to_yuv)
    return np.column_stack([to_bgr, -to_bgr @ (16, 128, 128)]).astype(np.float32)


def _orientation(frame: av.VideoFrame) -> tuple[bool, int | None]:
    """Whether to swap the axes, and then `cv2.flip`'s code, to show a frame as a player does.

    The whole display matrix is read, because `frame.rotation` takes a mirror image for a half turn.
    """
    tag = frame.side_data.get("DISPLAYMATRIX")
    if tag is None:
        return False, None
    (x_to_x, x_to_y, _), (y_to_x, y_to_y, _), _ = np.frombuffer(bytes(tag), np.int32).reshape(3, 3).tolist()
    transposed = abs(x_to_y) > abs(x_to_x)
    across, down = (y_to_x, x_to_y) if transposed else (x_to_x, y_to_y)
    return transposed, {(True, False): 1, (False, True): 0, (True, True): -1}.get((across < 0, down < 0))
