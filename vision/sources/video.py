"""Video files, read by their own presentation times.

A file may be of any length, since it is read a frame at a time. The limit on pixels is in `convert`.
"""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from rules.errors import Sentence
from vision.sources.container import open_container
from vision.sources.convert import DECODER_LIMITS, Converter, set_up_decoder
from vision.sources.files import open_media_file
from vision.sources.frame import Frame
from vision.sources.packets import PacketCollector
from vision.sources.source import Notify, Source, SourceError

# Only containers that hold their own pictures, and no protocol at all: a playlist, or a
# reference inside a file, would otherwise make FFmpeg open other files and network addresses.
_SELF_CONTAINED = {
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,ivf,h264,hevc,mpjpeg,yuv4mpegpipe",
    "protocol_whitelist": "none",
}
# HEIC and AVIF photos live in the same container as MP4.
_PHOTO_BRANDS = ("heic", "heix", "mif1", "avif")
# These have an index, and true times for every frame.
_INDEXED = ("mov", "matroska")
# A whole file's last frame ends within a frame or two of its stated length.
_MISSING_END_S = 0.25
# A timestamp further back than this is a join of two recordings, not jitter.
_REWIND_S = 1.0
# The watcher looks at one frame in four to ten, and passes over the others at once. Larger frames come in smaller
# batches, to spare memory.
_BATCH_PIXELS, _MOST_BATCH_FRAMES = 8 * 1280 * 720, 8
# The decoder gets ahead during a grab, and the watcher catches up after it.
_BATCHES_AHEAD = 4


class VideoFile(Source):
    """Every frame from `start_s` on. Time 0 is the file's first frame.

    A damaged or cut file is read as far as it goes, with a notice. `duration_s` is the length
    that the file states, if it does; `fps` is its average rate, which no frame's time relies on.
    """

    def __init__(self, path: Path | str, start_s: float = 0.0, on_notice: Notify | None = None) -> None:
        super().__init__(str(path), on_notice)
        self.path = Path(path)
        self._start_s = start_s
        self._damaged = False
        self._reached_s = 0.0
        with self._opened() as (container, stream), closing(self._decode(container, stream)) as pictures:
            self.fps = float(stream.average_rate or stream.guessed_rate or 30)
            self.duration_s = _stated_duration_s(container, stream)
            # AVI stores no presentation times, and FFmpeg's guesses come out shuffled around B-frames.
            self._by_decoding_time = container.format.name == "avi"
            first = next(pictures, None)
            if first is None:
                # Frames over the limit leave no trace of their size, unless we look again without any decoder.
                with self._opened(codec_whitelist="none"):
                    raise SourceError("{name} is damaged or cut short before its first frame.", name=self.name)
            self._origin_s = self._stamp_s(first, stream) or 0.0
            self._converter = Converter(first, stream)
            self._batch_frames = min(max(1, _BATCH_PIXELS // (first.width * first.height)), _MOST_BATCH_FRAMES)
            # What every browser plays, and shows as we do.
            plain = (stream.codec_context.name, first.format.name) == ("h264", "yuv420p") and not self._converter.alters
            self._copyable = plain and container.format.name.startswith(_INDEXED) and not start_s

    def _frames(self) -> Iterator[Frame]:
        """They are decoded on the other core, while the reader works on those before."""
        with closing(self._timed_frames()) as frames, ThreadPoolExecutor(1, "decoder") as decoder:
            coming = deque(decoder.submit(self._next_batch, frames) for _ in range(_BATCHES_AHEAD))
            while batch := coming.popleft().result():
                coming.append(decoder.submit(self._next_batch, frames))
                while batch:  # A frame that has been handed on is not held here, with all that was made of it.
                    yield batch.popleft()

    def _next_batch(self, frames: Iterator[Frame]) -> deque[Frame]:
        return deque(islice(frames, self._batch_frames))

    def _timed_frames(self) -> Generator[Frame]:
        step_s = 1 / self.fps
        t, origin_s = -step_s, self._origin_s
        with self._opened() as (container, stream), ExitStack() as stack:
            self._seek(container, stream)
            collector = PacketCollector(stream, origin_s) if self._copyable else None
            for picture in stack.enter_context(closing(self._decode(container, stream, collector))):
                stamp_s = self._stamp_s(picture, stream)
                if stamp_s is not None and stamp_s - origin_s < t - _REWIND_S:
                    origin_s = stamp_s - (t + step_s)
                t = t + step_s if stamp_s is None else max(stamp_s - origin_s, t + 1e-4)
                if t >= self._start_s - 1e-6:
                    packets = collector.take(round(t, 6), picture) if collector and not self._damaged else None
                    image, halving = partial(self._converter.to_bgr, picture), self._converter.halving(picture)
                    plain = None if packets is None else picture
                    yield Frame(round(t, 6), image, packets=packets, halving=halving, picture=plain)
        if self.duration_s and self._reached_s < self.duration_s - max(_MISSING_END_S, 2 * step_s):
            self._notice(
                Sentence(
                    "{name} is cut short: it ends at {t:.1f} s of {duration_s:.1f} s.",
                    name=self.name,
                    t=t,
                    duration_s=self.duration_s,
                )
            )
        elif self._damaged:
            self._notice(
                Sentence(
                    "{name} is damaged or cut short: it was read as far as it goes, to {t:.1f} s.", name=self.name, t=t
                )
            )

    @contextmanager
    def _opened(self, **options: str) -> Iterator[tuple[InputContainer, av.VideoStream]]:
        with open_media_file(self.path, SourceError) as file:
            is_mp4 = file.read(8)[4:] == b"ftyp"
            if is_mp4 and file.read(4).decode("latin-1") in _PHOTO_BRANDS:
                raise SourceError("{name} is a photo, not a video.", name=self.name)
            file.seek(0)
            options |= _SELF_CONTAINED | DECODER_LIMITS
            try:
                container = open_container(file, options)
            except (av.FFmpegError, OSError):
                if is_mp4:
                    raise SourceError(
                        "{name} is cut short and lacks its index, so it cannot be played.", name=self.name
                    ) from None
                raise SourceError("{name} is not a video (MP4, MOV, MKV, WebM or AVI).", name=self.name) from None
            with container:
                yield container, self._video_stream(container)

    def _video_stream(self, container: InputContainer) -> av.VideoStream:
        cover_art = av.stream.Disposition.attached_pic
        stream = next((each for each in container.streams.video if not each.disposition & cover_art), None)
        if stream is None:
            raise SourceError("{name} holds no video.", name=self.name)
        if stream.codec_context is None:
            raise SourceError(
                "{name} uses a video codec that cannot be decoded here; convert it to H.264.", name=self.name
            )
        set_up_decoder(self.name, stream)
        return stream

    def _seek(self, container: InputContainer, stream: av.VideoStream) -> None:
        """Go to the key frame before `start_s`. Other containers seek by guesswork, so they are read through."""
        if self._start_s > 0 and stream.time_base and container.format.name.startswith(_INDEXED):
            try:
                container.seek(int((self._origin_s + self._start_s) / stream.time_base), stream=stream)
            except av.FFmpegError:
                self._damaged = True

    def _decode(
        self, container: InputContainer, stream: av.VideoStream, collector: PacketCollector | None = None
    ) -> Generator[av.VideoFrame]:
        """The frames that can be decoded, noting how far the file went and whether any part was bad."""
        start_s = (container.start_time or 0) / av.time_base
        try:
            # Where only the whole file has a length, it may be the sound that runs to the end.
            for packet in container.demux(stream) if stream.duration else container.demux():
                if packet.size == 0:
                    continue
                if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                    end_s = float((stamp + (packet.duration or 0)) * packet.time_base) - start_s
                    self._reached_s = max(self._reached_s, end_s)
                if packet.stream_index == stream.index:
                    self._damaged |= packet.is_corrupt
                    pictures = self._decode_packet(stream, packet)
                    if collector and not self._damaged:
                        collector.add(packet)
                    yield from pictures
        except (av.FFmpegError, OSError):
            self._damaged = True
        yield from self._decode_packet(stream, None)

    def _decode_packet(self, stream: av.VideoStream, packet: "av.Packet[Any] | None") -> list[av.VideoFrame]:
        try:
            return stream.codec_context.decode(packet)
        except av.FFmpegError:
            self._damaged = True
            return []

    def _stamp_s(self, picture: av.VideoFrame, stream: av.VideoStream) -> float | None:
        stamp = picture.dts if self._by_decoding_time else picture.pts
        return None if stamp is None or not stream.time_base else float(stamp * stream.time_base)


def _stated_duration_s(container: InputContainer, stream: av.VideoStream) -> float | None:
    # FFmpeg shrinks a cut AVI's duration to fit the file, but leaves its count of frames.
    ticks = stream.frames if container.format.name == "avi" else stream.duration
    if ticks and stream.time_base:
        return float(ticks * stream.time_base)
    if not container.duration:
        return None
    # Matroska states when it ends, not how long it lasts.
    lead_in = max(0, container.start_time or 0) if container.format.name.startswith("matroska") else 0
    return (container.duration - lead_in) / av.time_base
