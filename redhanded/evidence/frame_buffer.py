"""The last seconds of the camera, held compressed in memory.

Raw frames would not fit: three seconds of 1080p are 560 MB. So a source's own JPEGs or H.264 are kept as they come,
which costs no CPU until a clip is wanted. Other frames are encoded as H.264 once, and a clip is a run of those packets.
"""

import math
import mmap
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2

from redhanded.evidence.h264 import KEY_FRAME_EVERY, Encoder, decode, decode_planes, encode, is_compact
from redhanded.evidence.planes import Planes, even, size_of
from vision.sources import Frame
from vision.sources.jpeg import decode_jpeg
from vision.sources.packets import Packet
from vision.types import Image

# Time to notice that a grab was missed, say so, and still have the seconds before it.
HOLD_S = 15.0
# JPEGs are ten times the size of H.264. If these bytes do not hold the shorter time, they are encoded after all.
MAX_JPEG_BYTES = 48_000_000
MIN_JPEG_HOLD_S = 8.0
_SLAB_BYTES = 2 << 20
# A file's packets are held from a key frame on. Most have one every 10 s; past these they are encoded after all.
MAX_COPIED_S = HOLD_S + 11
MAX_COPIED_BYTES = 48_000_000
# Each cell of a thumbnail averages 16 pixels, which leaves a dim webcam's noise below this and a fingertip above it.
THUMBNAIL_PX = (128, 72)
STILL_LEVELS = 12


@dataclass(frozen=True)
class Jpeg:
    """A frame as the source compressed it."""

    t: float
    data: bytes | memoryview


StoredFrame = Packet | Jpeg


class FrameBuffer:
    """Holds every frame of the last `HOLD_S` seconds. Not thread-safe, but its `stored_frames` are immutable."""

    def __init__(self) -> None:
        self._stored: deque[StoredFrame] = deque()
        self._jpeg_bytes, self._slabs = 0, _Slabs()
        self._latest_t = -math.inf
        self._copied: _CopiedPackets | None = _CopiedPackets()
        self.keeps_jpegs = True
        self._encoder: _IdleAwareEncoder | None = None

    @property
    def stored_frames(self) -> tuple[StoredFrame, ...]:
        return tuple(self._copied or self._stored)

    def add(self, frame: Frame) -> None:
        if frame.t <= self._latest_t:
            return
        self._latest_t = frame.t
        if self._copied is not None and frame.packets is not None and self._copied.has_room:
            self._copied.add(frame.t, frame.packets)
            return
        copied, self._copied = self._copied, None
        for earlier in decode(tuple(copied)) if copied else ():
            if frame.t - HOLD_S <= earlier.t < frame.t:
                self._store(earlier)
        self._store(frame)

    def _store(self, frame: Frame) -> None:
        if frame.jpeg is not None and self.keeps_jpegs:
            self._stored.append(Jpeg(frame.t, self._slabs.keep(frame.jpeg)))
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
    times = [stored.t for stored in stored_frames]
    openers = [at for at, stored in enumerate(stored_frames) if isinstance(stored, Jpeg) or stored.key]
    if not openers or times[openers[0]] > end_t or max(times) < start_t:
        return ()
    first = max((at for at in openers if times[at] <= start_t), default=openers[0])
    last_t = min((t for t in times[first:] if t >= end_t), default=math.inf)
    return stored_frames[first : max(at for at, t in enumerate(times) if t <= last_t) + 1]


def shown_times(stored_frames: Sequence[StoredFrame], start_t: float) -> list[float]:
    """Of a cut, in order. A file's own packets long before `start_t` serve only to decode the others."""
    times = sorted(stored.t for stored in stored_frames)
    if _are_copied(stored_frames):
        return times[max(0, bisect_right(times, start_t) - 1) :]
    return times


def as_frames(stored_frames: Sequence[StoredFrame], start_t: float = -math.inf) -> Iterator[Frame]:
    """A cut as pictures, from `start_t` on. JPEGs can only come first, and a broken one is left out."""
    for stored in stored_frames:
        if isinstance(stored, Jpeg) and stored.t >= start_t and (image := decode_jpeg(stored.data)) is not None:
            yield Frame(stored.t, image)
    packets = [stored for stored in stored_frames if isinstance(stored, Packet)]
    yield from (frame for frame in decode(packets) if frame.t >= start_t)


def as_planes(stored_frames: Sequence[StoredFrame], start_t: float = -math.inf) -> Iterator[Planes]:
    """The same, for an encoder."""
    jpegs = [stored for stored in stored_frames if isinstance(stored, Jpeg) and stored.t >= start_t]
    yield from filter(None, (Planes.of_jpeg(jpeg.t, jpeg.data) for jpeg in jpegs))
    yield from decode_planes([stored for stored in stored_frames if isinstance(stored, Packet)], start_t)


def as_packets(stored_frames: Sequence[StoredFrame], start_t: float) -> list[Packet]:
    """A cut as H.264. JPEGs are encoded now, and so is a file that would use up the clips' disk budget too soon."""
    jpegs = [stored for stored in stored_frames if isinstance(stored, Jpeg)]
    packets = [stored for stored in stored_frames if isinstance(stored, Packet)]
    if _are_copied(packets) and not is_compact(packets):
        return encode(as_planes(packets, start_t))
    return encode(as_planes(jpegs), packets[0].size_px if packets else None) + packets


def _are_copied(stored_frames: Sequence[StoredFrame]) -> bool:
    return any(isinstance(stored, Packet) and stored.copied for stored in stored_frames[:1])


class _Slabs:
    """Packs JPEGs side by side, off the heap. There they would split every hole that a picture could have used."""

    def __init__(self) -> None:
        self._free = memoryview(b"")

    def keep(self, data: bytes) -> memoryview:
        """A slab is given back with the last of its copies."""
        if len(data) >= len(self._free):
            self._free = memoryview(mmap.mmap(-1, max(_SLAB_BYTES, len(data)), access=mmap.ACCESS_COPY))
        kept, self._free = self._free[: len(data)], self._free[len(data) :]
        kept[:] = data
        return kept.toreadonly()


class _CopiedPackets:
    """A file's own packets for the last `HOLD_S` seconds, in whole groups from one key frame to the next."""

    def __init__(self) -> None:
        self.has_room = True
        self._groups: deque[list[Packet]] = deque()
        self._bytes = 0

    def __bool__(self) -> bool:
        return bool(self._groups)

    def __iter__(self) -> Iterator[Packet]:
        return chain.from_iterable(self._groups)

    def add(self, t: float, packets: Sequence[Packet]) -> None:
        for packet in packets:
            if packet.key:
                self._groups.append([])
            self._groups[-1].append(packet)
            self._bytes += len(packet.data)
        while len(self._groups) > 1 and t - self._groups[1][0].t >= HOLD_S:
            self._bytes -= sum(len(packet.data) for packet in self._groups.popleft())
        self.has_room = self._bytes <= MAX_COPIED_BYTES and t - self._groups[0][0].t <= MAX_COPIED_S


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
