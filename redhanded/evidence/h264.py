"""H.264 with true frame times: pictures in, packets out, and packets into an MP4 that a browser plays."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from redhanded.evidence.planes import Planes, even
from vision.sources import Frame
from vision.sources.packets import Packet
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


class Encoder:
    """Gives one packet for each picture, at once. Packets depend only on those since the last key frame."""

    def __init__(self, size_px: tuple[int, int], quality: Quality = FAST) -> None:
        self.size_px = even(size_px)
        self._quality, self._quantiser = quality, quality.quantiser
        self._codec = self._open()
        self._count = 0
        self._group_bytes: list[int] = []

    def encode(self, t: float, image: Image, *, key: bool = False) -> Packet:
        return self.pack(Planes.of_image(t, image, self.size_px), key=key)

    def pack(self, planes: Planes, *, key: bool = False) -> Packet:
        frame = av.VideoFrame.from_numpy_buffer(planes.at_size(self.size_px).data, format="yuv420p")
        frame.pts, self._count = self._count, self._count + 1
        if key or len(self._group_bytes) == KEY_FRAME_EVERY:
            self._begin_group()
            frame.pict_type = PictureType.I
        (packet,) = self._codec.encode(frame)
        self._group_bytes.append(packet.size)
        return Packet(planes.t, bytes(packet), packet.is_keyframe, self.size_px)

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


def decode(packets: Sequence[Packet]) -> Iterator[Frame]:
    """The frames of packets that begin with a key frame, in the order in which they are shown."""
    scaler = VideoReformatter()
    return (Frame(t, partial(to_bgr, picture, scaler)) for t, picture in _pictures(packets))


def to_bgr(picture: av.VideoFrame, scaler: VideoReformatter) -> Image:
    return np.ascontiguousarray(scaler.reformat(picture, format="bgr24", threads=1).to_ndarray(), np.uint8)


def decode_planes(packets: Sequence[Packet], start_t: float) -> Iterator[Planes]:
    """As `decode`, from `start_t` on."""
    scaler = VideoReformatter()
    return (Planes.of_video(t, picture, scaler) for t, picture in _pictures(packets, start_t))


def _pictures(packets: Sequence[Packet], start_t: float = -math.inf) -> Iterator[tuple[float, av.VideoFrame]]:
    codec = av.CodecContext.create("h264", "r")
    codec.thread_count = 1

    def numbered(number: int) -> "av.Packet[av.VideoStream]":
        packet = cast("av.Packet[av.VideoStream]", av.Packet(packets[number].data))
        packet.pts = number
        # On the way from a far key frame, only what later frames refer to need be decoded.
        codec.skip_frame = "NONREF" if packets[number].t < start_t else "DEFAULT"
        return packet

    for packet in chain(map(numbered, range(len(packets))), [None]):
        for picture in codec.decode(packet):
            if (t := packets[picture.pts or 0].t) >= start_t:
                yield t, picture


def encode(pictures: Iterable[Planes], size_px: tuple[int, int] | None = None, quality: Quality = FAST) -> list[Packet]:
    """All these, at `size_px` or else at the size of the first."""
    encoder, packets = None, []
    for planes in pictures:
        encoder = encoder or Encoder(size_px or planes.size_px, quality)
        packets.append(encoder.pack(planes))
    return packets


def is_compact(packets: Sequence[Packet]) -> bool:
    """Whether they take no more room than `encode` allows itself."""
    width, height = packets[0].size_px
    return 8 * sum(len(packet.data) for packet in packets) <= FAST.most_bits_a_pixel * len(packets) * width * height


def write_mp4(path: Path, packets: Sequence[Packet], start_t: float | None = None) -> None:
    """Write packets, the first a key frame, so that each is shown at its own time less `start_t` or the first one's.

    Those before `start_t` are there for the others to be decoded from, and the file's edit list hides them.
    """
    origin_t = packets[0].t if start_t is None else start_t
    ticks = [round((packet.t - origin_t) * TICKS_PER_S) for packet in packets]
    in_order = sorted(ticks)
    ends = dict(zip(in_order, [*in_order[1:], in_order[-1] + TICKS_PER_S // 30], strict=True))
    # With B-frames the packets are out of order, and each must be decoded before it is due.
    lead = max(turn - tick for turn, tick in zip(in_order, ticks, strict=True))
    with av.open(str(path.absolute()), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        width, height = packets[0].size_px
        stream = container.add_mux_stream("h264", width=width, height=height)
        stream.time_base = Fraction(1, TICKS_PER_S)
        for packet, tick, turn in zip(packets, ticks, in_order, strict=True):
            muxed = av.Packet(packet.data)
            muxed.stream, muxed.time_base = stream, Fraction(1, TICKS_PER_S)
            muxed.pts, muxed.dts = tick, turn - lead
            muxed.duration, muxed.is_keyframe = ends[tick] - tick, packet.key
            container.mux(muxed)
