"""Network cameras and phone camera apps: MJPEG over HTTP, RTSP and the like."""

import errno
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import Any

import av
from av.container import InputContainer

from rules.errors import why
from vision.sources import mjpeg
from vision.sources.address import for_ffmpeg, without_secrets
from vision.sources.container import open_container
from vision.sources.convert import DECODER_LIMITS, Converter, check_frame_size, set_up_decoder
from vision.sources.feed import Mode, RawFrame
from vision.sources.jpeg import jpeg_size
from vision.sources.live import REOPEN_AFTER_S
from vision.sources.source import SourceError

__all__ = ["SCHEMES", "StreamFeed", "without_secrets"]

SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "tcp", "udp")
# Enough for a phone on Wi-Fi to wake its camera.
CONNECT_TIMEOUT_S = 8.0

_OPTIONS = DECODER_LIMITS | {
    # No "file": a playlist from the network must not reach into the disk.
    "protocol_whitelist": ",".join((*SCHEMES, "tls", "rtp", "crypto")),
    # The picture goes straight from the address that was given, whatever proxy the environment names.
    "http_proxy": "",
    # Lost UDP packets smear the picture until the next key frame.
    "rtsp_flags": "prefer_tcp",
    # By default FFmpeg studies five seconds of a stream before it gives the first frame.
    "analyzeduration": "1",
    "fpsprobesize": "0",
}
# For FFmpeg's "data" demuxer, which hands on the bytes as they come.
_AS_BYTES = {"raw_packet_size": "65536", "probesize": "32"}


class StreamFeed:
    """An open stream."""

    # It is the far end that has frozen, so reconnecting would not help.
    repeats_when_unplugged = False

    def __init__(self, url: str) -> None:
        self._url, self._name = for_ffmpeg(url), without_secrets(url)
        self._open = ExitStack()
        self._read_at = time.monotonic()
        try:
            encoding, self._frames = self._open_http_mjpeg() or self._open_video()
        except av.FFmpegError as problem:
            self.close()
            raise _why_not(self._name, problem) from None
        except SourceError:
            self.close()
            raise
        self.mode = Mode(encoding, claimed_fps=None)

    def read(self) -> RawFrame:
        try:
            raw = next(self._frames)
        except (av.FFmpegError, StopIteration):
            raise SourceError("{name} stopped sending pictures.", name=self._name) from None
        self._read_at = time.monotonic()
        return raw

    def close(self) -> None:
        self._open.close()

    def _connect(self, options: dict[str, str], demuxer: str | None = None) -> InputContainer:
        container = open_container(self._url, options, (CONNECT_TIMEOUT_S, REOPEN_AFTER_S), demuxer)
        self._read_at = time.monotonic()
        return self._open.enter_context(container)

    def _open_http_mjpeg(self) -> tuple[str, Iterator[RawFrame]] | None:
        """None if the address serves anything else."""
        if not self._url.startswith("http"):
            return None
        chunks = map(bytes, self._packets(self._connect(_OPTIONS | _AS_BYTES, "data").demux()))
        head = b""
        while not mjpeg.starts_with_jpeg(head):
            if len(head) > mjpeg.MAX_HEADER_BYTES or not (chunk := next(chunks, b"")):
                self._open.close()
                return None
            head += chunk
        parts = mjpeg.whole_jpegs(chain([head], chunks))
        if head.startswith(mjpeg.START_OF_IMAGE):  # With no wrapping at all, only a second picture shows a stream.
            if not (second := list(islice(parts, 1, 2))):
                raise _snapshot_error(self._name)
            parts = chain(second, parts)
        return "MJPEG", _jpeg_frames(self._name, parts)

    def _open_video(self) -> tuple[str, Iterator[RawFrame]]:
        container = self._connect(_OPTIONS)
        streams = container.streams.video
        if not streams or streams[0].codec_context is None:
            raise SourceError("{name} holds no video.", name=self._name)
        stream, codec = streams[0], streams[0].codec_context.name
        if codec in ("png", "webp", "bmp"):
            raise _snapshot_error(self._name)
        # Drained like a camera it would be over in a moment, and then start again.
        if container.duration and container.duration > av.time_base:
            raise SourceError(
                "{name} is a recording, not a live stream: download it, and give the file.", name=self._name
            )
        set_up_decoder(self._name, stream)
        packets = self._packets(container.demux(stream))
        if codec == "mjpeg":
            return "MJPEG", _jpeg_frames(self._name, mjpeg.whole_jpegs(map(bytes, packets)))
        # For a bare stream with no container, FFmpeg makes up times at 25 frames a second.
        timed = container.format.name not in ("h264", "hevc")
        return codec.upper(), _decoded_frames(packets, stream, timed=timed)

    def _packets(self, demuxed: Iterable["av.Packet[Any]"]) -> Iterator["av.Packet[Any]"]:
        for packet in demuxed:
            if time.monotonic() - self._read_at > CONNECT_TIMEOUT_S:
                raise SourceError("{name} sends no picture that can be decoded.", name=self._name)
            if packet.size:
                yield packet


def _snapshot_error(name: str) -> SourceError:
    return SourceError(
        "{name} gives a single snapshot: use the camera's video address, which often ends in /video or :81/stream.",
        name=name,
    )


def _why_not(name: str, problem: av.FFmpegError) -> SourceError:
    if isinstance(problem, av.ExitError):
        return SourceError("{name} did not answer within {seconds:.0f} s.", name=name, seconds=CONNECT_TIMEOUT_S)
    if isinstance(problem, av.HTTPUnauthorizedError | av.HTTPForbiddenError):
        return SourceError(
            "{name} wants the right user name and password: put USER:PASSWORD@ in front of its host.", name=name
        )
    if isinstance(problem, av.InvalidDataError | av.EOFError) or problem.errno == errno.EIO:
        return SourceError(
            "{name} is not a video stream that can be reached: "
            "check the address (a camera app's often ends in /video).",
            name=name,
        )
    cause = why(OSError(problem.errno, problem.strerror))
    return SourceError("{name} cannot be opened: {cause}.", name=name, cause=cause)


def _jpeg_frames(name: str, parts: Iterator[mjpeg.JpegPart]) -> Iterator[RawFrame]:
    """Each JPEG stands alone, so only those that somebody looks at are decoded."""
    decoder: mjpeg.JpegDecoder | None = None
    for part in parts:
        jpeg = part.jpeg
        if (size := jpeg_size(jpeg)) is None:
            continue
        check_frame_size(name, *size)
        if not (decoder := decoder or mjpeg.JpegDecoder.beginning_with(jpeg)):
            continue
        yield RawFrame(
            partial(decoder.to_bgr, jpeg), zlib.crc32(jpeg), part.device_s, jpeg if size == decoder.size else None
        )


def _decoded_frames(packets: Iterator["av.Packet[Any]"], stream: av.VideoStream, *, timed: bool) -> Iterator[RawFrame]:
    converter: Converter | None = None
    for packet in packets:
        try:
            pictures = stream.codec_context.decode(packet)
        except av.InvalidDataError:  # We joined between two key frames.
            continue
        for picture in pictures:
            converter = converter or Converter(picture, stream)
            # These codecs smooth a still table into identical pictures, so every one that comes counts as new.
            yield RawFrame(partial(converter.to_bgr, picture), None, picture.time if timed else None)
