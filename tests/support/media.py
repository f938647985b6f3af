"""Small pictures and videos in the forms that phones, cameras and editors save."""

from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from vision.types import Image

# BGR, and none of them pure, so that a wrong colour matrix or range shows.
CORNER_COLOURS = [[(50, 60, 200), (70, 170, 60)], [(190, 90, 40), (200, 215, 225)]]


def four_colours(width: int = 160, height: int = 96) -> Image:
    """A picture that is different however it is turned or mirrored."""
    return cv2.resize(np.array(CORNER_COLOURS, np.uint8), (width, height), interpolation=cv2.INTER_NEAREST)


def colour_error(image: Image) -> int:
    """The furthest that any channel of any quarter is from `four_colours`."""
    height, width = image.shape[:2]
    quarters = image[height // 4 :: height // 2, width // 4 :: width // 2]
    return int(np.abs(quarters.astype(int) - CORNER_COLOURS).max())


def numbered(number: int) -> Image:
    """`four_colours` with a number up to 1023 in bars along the top."""
    image = four_colours()
    for bit in range(10):
        image[:16, bit * 16 : bit * 16 + 16] = 255 * (number >> bit & 1)
    return image


def with_noise(image: Image, seed: int) -> Image:
    """As a sensor would give it: never twice the same, anywhere."""
    return cv2.add(image, np.random.default_rng(seed).integers(0, 3, image.shape, np.uint8))


def number_in(image: Image) -> int:
    return sum(int(image[8, bit * 16 + 8, 1] > 127) << bit for bit in range(10))


def write_video(
    path: Path,
    images: list[Image],
    times_ms: list[int] | None = None,
    *,
    codec: str = "libx264",
    pixels: str = "yuv420p",
    rotation: int = 0,
    mirrored: bool = False,
    sound_s: float = 0.0,
    colours: dict[str, int] | None = None,
    muxing: dict[str, str] | None = None,
    encoding: dict[str, str] | None = None,
) -> Path:
    """25 fps unless `times_ms` says otherwise. `rotation` is anticlockwise; `colours` are FFmpeg's colour tags."""
    tick = Fraction(1, 1000 if times_ms else 25)
    with av.open(str(path), "w", options=muxing or {}) as container:
        options = {"g": "10"} | ({"x265-params": "log-level=none:pools=1"} if codec == "libx265" else {})
        video = container.add_stream(codec, rate=25, options=options | (encoding or {}))
        encoder = video.codec_context
        encoder.height, encoder.width = images[0].shape[:2]
        encoder.pix_fmt, encoder.time_base, video.time_base = pixels, tick, tick
        for tag, value in (colours or {}).items():
            setattr(encoder, tag, value)
        if rotation or mirrored:
            video.set_display_rotation(rotation, hflip=mirrored)
        sound = container.add_stream("libopus" if path.suffix == ".webm" else "aac", 48000) if sound_s else None
        for index, image in enumerate(images):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), "bgr24")
            if colours:
                frame = _in_colours(frame, pixels, colours)
            frame.pts, frame.time_base = times_ms[index] if times_ms else index, tick
            container.mux(video.encode(frame))
        container.mux(video.encode())
        if sound:
            silence = av.AudioFrame.from_ndarray(np.zeros((2, int(48000 * sound_s)), np.float32), "fltp", "stereo")
            silence.sample_rate, silence.pts = 48000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
    return path


def _in_colours(frame: av.VideoFrame, pixels: str, colours: dict[str, int]) -> av.VideoFrame:
    matrix = {1: "itu709", 9: "bt2020"}.get(colours.get("colorspace", 0))
    return frame.reformat(format=pixels, dst_colorspace=matrix, dst_color_range=colours.get("color_range", 1))
