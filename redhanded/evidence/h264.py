"""H.264 with true frame times: pictures in, packets out, and packets into an MP4 that a browser plays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from vision.sources import Frame
from vision.types import Image

TICKS_PER_S = 90_000
# A clip can only begin on a key frame, and a browser steps backwards by decoding from the last one.
KEY_FRAME_EVERY = 15

_COARSEST_QUANTISER = 35


@dataclass(frozen=True)
class Quality:
    """x264's own rate control would double the CPU, so the quantiser is fixed from one key frame to the next.

    It is raised while frames take more than `most_bits_a_pixel`: a dim room's grain would otherwise make a clip twenty
    times the size and three times the work.
    """

    preset: str
    quantiser: int
    most_bits_a_pixel: float


# At 25 a card 40 px wide stays readable.
FAST = Quality("ultrafast", 25, 0.2)
# For reports, which are sent by mail or chat.
SMALL = Quality("veryfast", 29, 0.08)


@dataclass(frozen=True)
class Packet:
    """One encoded frame. `t` is on the source's clock."""

    t: float
    data: bytes
    key: bool
    size_px: tuple[int, int]


class Encoder:
    """Gives one packet for each picture, at once. Packets depend only on those since the last key frame."""

    def __init__(self, size_px: tuple[int, int], quality: Quality = FAST) -> None:
        self.size_px = even(size_px)
        self._quality, self._quantiser = quality, quality.quantiser
        self._codec = self._open()
        self._count = 0
        self._group_bytes: list[int] = []

    def encode(self, t: float, image: Image, *, key: bool = False) -> Packet:
        width, height = self.size_px
        if even(size_of(image)) != self.size_px:
            image = cv2.resize(image, self.size_px, interpolation=cv2.INTER_AREA)
        planes = cv2.cvtColor(image[:height, :width], cv2.COLOR_BGR2YUV_I420)
        frame = av.VideoFrame.from_numpy_buffer(np.asarray(planes, np.uint8), format="yuv420p")
        frame.pts, self._count = self._count, self._count + 1
        if key or len(self._group_bytes) == KEY_FRAME_EVERY:
            self._begin_group()
            frame.pict_type = PictureType.I
        (packet,) = self._codec.encode(frame)
        self._group_bytes.append(packet.size)
        return Packet(t, bytes(packet), packet.is_keyframe, self.size_px)

    def _begin_group(self) -> None:
        sizes, self._group_bytes = self._group_bytes, []
        if len(sizes) < KEY_FRAME_EVERY:
            return
        load = 8 * sum(sizes) / (len(sizes) * self.size_px[0] * self.size_px[1]) / self._quality.most_bits_a_pixel
        step = 4 if load > 3 else 2 if load > 1 else -1 if load < 0.25 else 0
        quantiser = min(max(self._quantiser + step, self._quality.quantiser), _COARSEST_QUANTISER)
        if quantiser != self._quantiser:
            self._quantiser = quantiser
            self._codec = self._open()

    def _open(self) -> av.VideoCodecContext:
        codec = av.CodecContext.create("libx264", "w")
        codec.width, codec.height = self.size_px
        codec.pix_fmt = "yuv420p"
        codec.time_base = Fraction(1, 30)  # Nominal: the true times are given to the container.
        codec.thread_count = 1  # The other core belongs to the verdict.
        codec.options = {
            "preset": self._quality.preset,
            "qp": str(self._quantiser),
            "tune": "zerolatency",
            "forced-idr": "1",
            # Stitchable: the same headers at every quantiser. And OpenCV converts with BT.601, where a browser
            # would assume BT.709 and shift the cards' colours.
            "x264-params": "stitchable=1:scenecut=0:colormatrix=smpte170m:colorprim=bt709:transfer=iec61966-2-1",
        }
        return codec


class Decoder:
    """The inverse of `Encoder`. Give it every packet from a key frame on."""

    def __init__(self) -> None:
        self._codec = av.CodecContext.create("h264", "r")
        self._codec.thread_count = 1
        self._scaler = VideoReformatter()

    def decode(self, packet: Packet) -> Frame:
        (picture,) = self._codec.decode(av.Packet(packet.data))
        return Frame(packet.t, partial(self._to_bgr, picture))

    def _to_bgr(self, picture: av.VideoFrame) -> Image:
        return np.ascontiguousarray(self._scaler.reformat(picture, format="bgr24", threads=1).to_ndarray(), np.uint8)


def encode(frames: Iterable[Frame], size_px: tuple[int, int] | None = None, quality: Quality = FAST) -> list[Packet]:
    """All these frames, at `size_px` or else at the size of the first."""
    encoder, packets = None, []
    for frame in frames:
        encoder = encoder or Encoder(size_px or size_of(frame.image), quality)
        packets.append(encoder.encode(frame.t, frame.image))
    return packets


def write_mp4(path: Path, packets: Sequence[Packet]) -> None:
    """Write packets, the first a key frame, so that each is shown at its own time less the first one's."""
    ticks = [round((packet.t - packets[0].t) * TICKS_PER_S) for packet in packets]
    ends = [*ticks[1:], ticks[-1] + TICKS_PER_S // 30]
    with av.open(str(path.absolute()), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        width, height = packets[0].size_px
        stream = container.add_mux_stream("h264", width=width, height=height)
        stream.time_base = Fraction(1, TICKS_PER_S)
        for packet, tick, end in zip(packets, ticks, ends, strict=True):
            muxed = av.Packet(packet.data)
            muxed.stream, muxed.time_base = stream, Fraction(1, TICKS_PER_S)
            muxed.pts = muxed.dts = tick
            muxed.duration, muxed.is_keyframe = end - tick, packet.key
            container.mux(muxed)


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def even(size_px: tuple[int, int]) -> tuple[int, int]:
    """The size less an odd row or column, which yuv420p cannot hold."""
    return size_px[0] & ~1, size_px[1] & ~1
