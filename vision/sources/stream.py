"""Network cameras and phone camera apps: MJPEG over HTTP, RTSP and the like."""

import errno
import io
import re
import time
import zlib
from collections.abc import Iterator
from functools import partial

import av
import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from rules.errors import why
from vision.sources.container import open_container
from vision.sources.convert import DECODER_LIMITS, Converter, check_frame_size, set_up_decoder
from vision.sources.frame import fitted_size
from vision.sources.live import REOPEN_AFTER_S, Mode, Shot
from vision.sources.source import SourceError
from vision.types import Image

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


def without_secrets(url: str) -> str:
    """The address as it may be shown or logged: no user, password or query."""
    return re.sub(r"(?<=://)[^/]*@", "", url).partition("?")[0]


class StreamFeed:
    """An open stream."""

    # A phone app that has a still table in view may well send one picture over and over; reconnecting would not help.
    repeats_when_unplugged = False

    def __init__(self, url: str) -> None:
        self._name = without_secrets(url)
        try:
            self._container = open_container(url, _OPTIONS, (CONNECT_TIMEOUT_S, REOPEN_AFTER_S))
        except av.FFmpegError as problem:
            raise _why_not(self._name, problem) from None
        try:
            stream = self._video_stream()
        except SourceError:
            self.close()
            raise
        self.mode = Mode(stream.codec_context.name.upper(), claimed_fps=None)
        self._shot_at = time.monotonic()
        packets = self._packets(stream)
        is_jpeg = stream.codec_context.name == "mjpeg"
        self._shots = _jpeg_shots(self._name, packets) if is_jpeg else _decoded_shots(packets, stream)

    def read(self) -> Shot:
        try:
            shot = next(self._shots)
        except (av.FFmpegError, StopIteration):
            raise SourceError("{name} stopped sending pictures.", name=self._name) from None
        self._shot_at = time.monotonic()
        return shot

    def close(self) -> None:
        self._container.close()

    def _video_stream(self) -> av.VideoStream:
        streams = self._container.streams.video
        if not streams or streams[0].codec_context is None:
            raise SourceError("{name} holds no video.", name=self._name)
        # Drained like a camera it would be over in a moment, and then start again.
        if self._container.duration and self._container.duration > av.time_base:
            raise SourceError(
                "{name} is a recording, not a live stream: download it, and give the file.", name=self._name
            )
        set_up_decoder(self._name, streams[0])
        return streams[0]

    def _packets(self, stream: av.VideoStream) -> Iterator["av.Packet[av.VideoStream]"]:
        for packet in self._container.demux(stream):
            if time.monotonic() - self._shot_at > CONNECT_TIMEOUT_S:
                raise SourceError("{name} sends no picture that can be decoded.", name=self._name)
            if packet.size:
                yield packet


def _why_not(name: str, problem: av.FFmpegError) -> SourceError:
    if isinstance(problem, av.ExitError):
        return SourceError("{name} did not answer within {seconds:.0f} s.", name=name, seconds=CONNECT_TIMEOUT_S)
    if isinstance(problem, av.InvalidDataError | av.EOFError) or problem.errno == errno.EIO:
        return SourceError(
            "{name} is not a video stream that can be reached: "
            "check the address (a camera app's often ends in /video).",
            name=name,
        )
    cause = why(OSError(problem.errno, problem.strerror))
    return SourceError("{name} cannot be opened: {cause}.", name=name, cause=cause)


def _jpeg_shots(name: str, packets: Iterator["av.Packet[av.VideoStream]"]) -> Iterator[Shot]:
    """Each JPEG stands alone, so only those that somebody looks at are decoded."""
    decoder: _JpegDecoder | None = None
    for packet in packets:
        jpeg = bytes(packet)
        if packet.is_corrupt or (size := _jpeg_size(jpeg)) is None:
            continue
        check_frame_size(name, *size)
        if decoder is None:
            if (first := _decode_jpeg(jpeg)) is None:
                continue
            decoder = _JpegDecoder(first)
        yield Shot(partial(decoder.to_bgr, jpeg), zlib.crc32(jpeg), jpeg if size == decoder.size else None)


def _decoded_shots(packets: Iterator["av.Packet[av.VideoStream]"], stream: av.VideoStream) -> Iterator[Shot]:
    converter: Converter | None = None
    for packet in packets:
        try:
            pictures = stream.codec_context.decode(packet)
        except av.InvalidDataError:  # We joined between two key frames.
            continue
        for picture in pictures:
            converter = converter or Converter(picture, stream)
            # These codecs smooth a still table into identical pictures, so it is the packets that are compared.
            yield Shot(partial(converter.to_bgr, picture), zlib.crc32(packet))


class _JpegDecoder:
    """Gives every picture the size that suits the first, and the last good one in place of a torn one."""

    def __init__(self, first: Image) -> None:
        self.size = fitted_size(first.shape[1], first.shape[0])
        self._last_good = first

    def to_bgr(self, jpeg: bytes) -> Image:
        image = _decode_jpeg(jpeg)
        self._last_good = image = self._last_good if image is None else image
        if (image.shape[1], image.shape[0]) == self.size:
            return image
        return cv2.resize(image, self.size, interpolation=cv2.INTER_AREA)


def _jpeg_size(jpeg: bytes) -> tuple[int, int] | None:
    """From the header alone."""
    try:
        return JpegImageFile(io.BytesIO(jpeg)).size
    except (OSError, SyntaxError, ValueError):
        return None


def _decode_jpeg(jpeg: bytes) -> Image | None:
    try:
        return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        return None
