"""A file's own H.264, handed on beside its frames, so that a clip can be copied out of it and need not be encoded."""

import math
import re
from dataclasses import dataclass
from typing import Any

import av
from av.bitstream import BitStreamFilterContext

# Containers also flag frames that only begin a recovery, which lack the headers and may lean on earlier frames.
_IDR_SLICE = re.compile(rb"\x00\x00\x01[\x25\x45\x65]")


@dataclass(frozen=True)
class Packet:
    """One frame of H.264 in Annex B form, shown at `t` on the source's clock. A key frame carries the headers."""

    t: float
    data: bytes
    key: bool
    size_px: tuple[int, int]
    copied: bool = False
    """Whether it is a file's own. Those may come out of order, and many seconds after their key frame."""


class PacketCollector:
    """Gathers packets in the order of decoding, and stops for good at the first that would spoil a copy."""

    def __init__(self, stream: av.VideoStream, origin_s: float) -> None:
        self._origin_s = origin_s
        self._size_px = stream.codec_context.width, stream.codec_context.height
        self._to_annex_b = BitStreamFilterContext("h264_mp4toannexb", stream)
        self._gathered: list[Packet] | None = []
        self._key_t = math.inf
        self._unshown: set[float] = set()

    def add(self, packet: "av.Packet[Any]") -> None:
        """Call it once the packet has been decoded, since this empties it."""
        copy = None if self._gathered is None else self._copy(packet)
        if copy and copy.key:
            self._key_t = copy.t
        if self._gathered is None or copy is None or copy.t < self._key_t or copy.t in self._unshown:
            self._gathered = None
        else:
            self._unshown.add(copy.t)
            self._gathered.append(copy)

    def take(self, t: float, picture: av.VideoFrame) -> tuple[Packet, ...] | None:
        """Those that the decoder took in between the last picture and this one, which is shown at `t`."""
        as_promised = t == min(self._unshown, default=None) and (picture.width, picture.height) == self._size_px
        if self._gathered is None or not as_promised or picture.is_corrupt or picture.interlaced_frame:
            self._gathered = None
            return None
        self._unshown.remove(t)
        taken, self._gathered = self._gathered, []
        return tuple(taken)

    def _copy(self, packet: "av.Packet[Any]") -> Packet | None:
        if packet.pts is None or packet.is_discard:
            return None
        t, flagged = round(float(packet.pts * packet.time_base) - self._origin_s, 6), packet.is_keyframe
        try:
            data = b"".join(map(bytes, self._to_annex_b.filter(packet)))
        except av.FFmpegError:
            return None
        return Packet(t, data, flagged and bool(_IDR_SLICE.search(data)), self._size_px, copied=True)
