"""Rendered frames as a video file."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av

from tablesim.types import Image

_TICK_S = Fraction(1, 90_000)


def write_video(path: Path, frames: Iterable[tuple[float, Image]]) -> None:
    """H.264 in the container that the suffix names. Each frame keeps its time, so dropped frames stay dropped."""
    remaining = iter(frames)
    first = next(remaining)
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=30, options={"preset": "superfast", "crf": "22", "bf": "0"})
        stream.codec_context.height, stream.codec_context.width = first[1].shape[:2]
        stream.codec_context.pix_fmt = "yuv420p"
        stream.time_base = stream.codec_context.time_base = _TICK_S
        for t, image in chain([first], remaining):
            frame = av.VideoFrame.from_ndarray(image, format="bgr24")
            frame.pts, frame.time_base = round(t / _TICK_S), _TICK_S
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
