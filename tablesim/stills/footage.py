"""Pictures of a table as a webcam or a phone delivers them: soft, grainy, and squeezed by a codec."""

from fractions import Fraction

import av
import cv2
import numpy as np

from tablesim.stills import paint
from tablesim.stills.paint import Rng
from tablesim.types import Array


def filmed_pair(rng: Rng, before: Array, now: Array) -> list[Array]:
    """By one camera in one light, at half the size. Both are square, and of floats."""
    side_px = len(now)
    exposure = rng.triangular(-1, 0.1, 0.45) + rng.normal(0, 0.08, 3) + 0.15 * paint.noise(rng, 16, 16, 1)[..., None]
    light = cv2.resize(np.exp(exposure).astype(np.float32), (side_px, side_px))
    curve = (255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.15))).astype(np.uint8)
    flare, grain, blur_px = rng.exponential(4), rng.exponential(1.8), rng.uniform(0.3, 1.2)
    blotches, hunting = rng.exponential(0.5), paint.pick(rng, [0.1, 0.35], [4, 1])  # the focus may hunt
    blotch_px, noisiness = 6, [1.0, 1.0]
    if rng.random() < 0.25:  # a cheap webcam in the evening
        light = light * np.float32(rng.uniform(0.5, 1))
        grain, blotches, blotch_px = rng.uniform(1, 7), rng.uniform(0.5, 6), int(rng.integers(1, 5))
        noisiness[0] = rng.uniform(0.3, 1)  # What is remembered may be a mean of several frames.
    pictures = []
    for picture, noise in zip((before, now), noisiness, strict=True):
        soft: Array = cv2.GaussianBlur(picture * light + flare, (0, 0), blur_px * np.exp(rng.normal(0, hunting)))
        soft += noise * grain * rng.standard_normal((side_px, side_px, 1), dtype=np.float32)
        colours = rng.standard_normal((side_px // blotch_px, side_px // blotch_px, 3), np.float32)
        soft += noise * blotches * cv2.resize(colours, (side_px, side_px))
        pictures.append(cv2.LUT(soft.clip(0, 255).astype(np.uint8), curve))
    squeezed = paint.pick(rng, [_as_jpegs, _as_video], [2, 3])(rng, pictures)
    halves = (cv2.resize(each, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for each in squeezed)
    return [cv2.GaussianBlur(each, (3, 3), 0) for each in halves]


def poorly_filmed(rng: Rng, image: Array) -> Array:
    """Out of focus, dim or burnt out, and noisy in its colours too. A view from the side is softer one way."""
    height, width = image.shape[:2]
    exposure = paint.pick(rng, [rng.uniform(0.5, 1), rng.uniform(1, 1.6)], [3, 1])
    across_px, down_px = rng.uniform(0.4, 1.7) * np.exp(rng.normal(0, 0.2, 2))
    soft: Array = cv2.GaussianBlur(image * np.float32(exposure), (0, 0), across_px, sigmaY=down_px)
    grain = min(rng.exponential(3.5), 11)
    soft += grain * rng.standard_normal((height, width, 1), np.float32)
    blotches = cv2.resize(rng.standard_normal((height // 2, width // 2, 3), np.float32), (width, height))
    soft += grain * rng.uniform(0, 1.2) * blotches
    return paint.pick(rng, [_as_jpegs, _as_video], [3, 2])(rng, [soft.clip(0, 255).round().astype(np.uint8)])[0]


def _as_jpegs(rng: Rng, pictures: list[Array]) -> list[Array]:
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45, 98))]
    return [np.asarray(cv2.imdecode(cv2.imencode(".jpg", each, quality)[1], cv2.IMREAD_COLOR)) for each in pictures]


def _as_video(rng: Rng, pictures: list[Array]) -> list[Array]:
    """H.264 wipes the grain from whatever changes, if only by a shadow. Either picture may be the key frame."""
    encoder, decoder = av.CodecContext.create("libx264", "w"), av.CodecContext.create("h264", "r")
    encoder.height, encoder.width = pictures[0].shape[:2]
    encoder.pix_fmt, encoder.time_base = "yuv420p", Fraction(1, 30)
    encoder.thread_count = decoder.thread_count = 1
    encoder.options = {
        "preset": paint.pick(rng, ["ultrafast", "veryfast"]),
        "qp": str(rng.integers(17, 34)),
        "x264-params": f"bframes=0:ipratio={rng.uniform(1, 2.5):.2f}:keyint={paint.pick(rng, [1, 9], [1, 3])}",
    }
    order, packets = paint.pick(rng, [1, -1], [3, 1]), []
    for number, picture in enumerate(pictures[::order]):
        frame = av.VideoFrame.from_ndarray(picture, format="bgr24").reformat(format="yuv420p", threads=1)
        frame.pts = number
        packets += encoder.encode(frame)
    frames = [frame for packet in [*packets, *encoder.encode(None), None] for frame in decoder.decode(packet)]
    return [frame.reformat(format="bgr24", threads=1).to_ndarray() for frame in frames[::order]]
