"""The last seconds of the camera, held compressed in memory.

Raw frames would not fit: three seconds of 1080p are 560 MB. So a source's own JPEGs are kept as they come, which
costs no CPU until a clip is wanted. Other frames are encoded as H.264 once, and a clip is a run of those packets.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from redhanded.evidence.h264 import KEY_FRAME_EVERY, Decoder, Encoder, Packet, encode, even, size_of
from vision.sources import Frame
from vision.types import Image

# Time to notice that a grab was missed, say so, and still have the seconds before it.
HOLD_S = 15.0
# JPEGs are ten times the size of H.264. If these bytes do not hold the shorter time, they are encoded after all.
MAX_JPEG_BYTES = 48_000_000
MIN_JPEG_HOLD_S = 8.0
# Each cell of a thumbnail averages 16 pixels, which leaves a dim webcam's noise below this and a fingertip above it.
THUMBNAIL_PX = (128, 72)
STILL_LEVELS = 12


@dataclass(frozen=True)
class Jpeg:
    """A frame as the source compressed it."""

    t: float
    data: bytes


StoredFrame = Packet | Jpeg


class FrameBuffer:
    """Holds every frame of the last `HOLD_S` seconds. Not thread-safe, but its `stored_frames` are immutable."""

    def __init__(self) -> None:
        self._stored: deque[StoredFrame] = deque()
        self._jpeg_bytes = 0
        self.keeps_jpegs = True
        self._encoder: _IdleAwareEncoder | None = None

    @property
    def stored_frames(self) -> tuple[StoredFrame, ...]:
        return tuple(self._stored)

    def add(self, frame: Frame) -> None:
        if self._stored and frame.t <= self._stored[-1].t:
            return
        if frame.jpeg is not None and self.keeps_jpegs:
            self._stored.append(Jpeg(frame.t, frame.jpeg))
            self._jpeg_bytes += len(frame.jpeg)
        else:
            self._stored.append(self._encode(frame))
        while frame.t - self._stored[0].t > HOLD_S or self._jpeg_bytes > MAX_JPEG_BYTES:
            oldest = self._stored.popleft()
            if isinstance(oldest, Jpeg):
                self._jpeg_bytes -= len(oldest.data)
                self.keeps_jpegs &= frame.t - oldest.t >= MIN_JPEG_HOLD_S

    def _encode(self, frame: Frame) -> Packet:
        size_px = even(size_of(frame.image))
        if self._encoder and self._encoder.size_px != size_px:
            # A camera can come back from an unplugging in another mode, and one clip has one size.
            self._stored.clear()
            self._jpeg_bytes, self._encoder = 0, None
        self._encoder = self._encoder or _IdleAwareEncoder(size_px)
        self.keeps_jpegs = False
        return self._encoder.pack(frame.t, frame.image)


def cut(stored_frames: Sequence[StoredFrame], start_t: float, end_t: float) -> Sequence[StoredFrame]:
    """The frames that cover these times, as far as any do, from one that can be decoded by itself."""
    openers = [at for at, stored in enumerate(stored_frames) if isinstance(stored, Jpeg) or stored.key]
    if not openers or stored_frames[openers[0]].t > end_t or stored_frames[-1].t < start_t:
        return ()
    first = max((at for at in openers if stored_frames[at].t <= start_t), default=openers[0])
    last = next((at for at in range(first, len(stored_frames)) if stored_frames[at].t >= end_t), len(stored_frames) - 1)
    return stored_frames[first : last + 1]


def as_frames(stored_frames: Sequence[StoredFrame]) -> Iterator[Frame]:
    """A cut as pictures. A broken JPEG is left out."""
    decoder = Decoder()
    for stored in stored_frames:
        if isinstance(stored, Packet):
            yield decoder.decode(stored)
        elif (image := cv2.imdecode(np.frombuffer(stored.data, np.uint8), cv2.IMREAD_COLOR)) is not None:
            yield Frame(stored.t, image)


def as_packets(stored_frames: Sequence[StoredFrame]) -> list[Packet]:
    """A cut as H.264. JPEGs, which can only come first, are encoded now."""
    jpegs = [stored for stored in stored_frames if isinstance(stored, Jpeg)]
    packets = [stored for stored in stored_frames if isinstance(stored, Packet)]
    return encode(as_frames(jpegs), packets[0].size_px if packets else None) + packets


class _IdleAwareEncoder:
    """Encodes frames, except while nothing moves.

    Once a whole group of frames, from one key frame to the next, has shown no change, its packets stand in for the
    unchanged frames that follow. A clip keeps every frame time, and an idle table costs only a thumbnail a frame.
    """

    def __init__(self, size_px: tuple[int, int]) -> None:
        self.size_px = size_px
        self._encoder = Encoder(size_px)
        self._still: list[Packet] = []
        self._looks_like: Image | None = None
        self._repeats = 0

    def pack(self, t: float, image: Image) -> Packet:
        thumbnail = _thumbnail(image)
        moved = self._looks_like is None or cv2.norm(thumbnail, self._looks_like, cv2.NORM_INF) > STILL_LEVELS
        if not moved and len(self._still) == KEY_FRAME_EVERY:
            self._repeats += 1
            return replace(self._still[(self._repeats - 1) % KEY_FRAME_EVERY], t=t)
        packet = self._encoder.encode(t, image, key=self._repeats > 0)
        self._repeats = 0
        if packet.key:
            self._still, self._looks_like = [packet], thumbnail
        elif moved:
            self._still = []
        elif self._still:
            self._still.append(packet)
        return packet


def _thumbnail(image: Image) -> Image:
    # Sampling, then halving twice, is five times quicker than averaging the whole frame.
    width, height = THUMBNAIL_PX
    sampled = cv2.resize(image, (width * 4, height * 4), interpolation=cv2.INTER_NEAREST)
    half = cv2.resize(sampled, (width * 2, height * 2), interpolation=cv2.INTER_AREA)
    return cv2.resize(half, THUMBNAIL_PX, interpolation=cv2.INTER_AREA)
