"""A large PNG, a strip at a time. Pillow decodes only whole pictures, at four bytes a pixel."""

import io
import os
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import PIL.Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# By colour type. Grey and palette pictures take a quarter or half of the memory, and are decoded whole.
_MODES = {2: "RGB", 6: "RGBA"}
# The chunks that can say which way up it is.
_TAGS = (b"eXIf", b"tEXt", b"zTXt", b"iTXt")
_READ_BYTES = 1 << 20


class PngRows:
    """Ask for the rows in order. Each strip is handed to Pillow behind the row above it, which its filters refer to."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(len(_SIGNATURE) + 8)
        self._width, _, self._depth, self._colour_type, _, _, interlaced = struct.unpack(">IIBBBBB", file.read(13))
        self._mode = _MODES.get(self._colour_type, "")
        self.possible = bool(self._mode) and not interlaced
        self._inflater, self._compressed = zlib.decompressobj(), self._pixel_data()
        self._above = b""

    def tags(self) -> PIL.Image.Image:
        """A picture of one pixel with this one's tags. Pillow would reach those at the end only by decoding it all."""
        header = struct.pack(">IIBBBBB", 1, 1, self._depth, self._colour_type, 0, 0, 0)
        tags = [_chunk(kind, self._file.read(size)) for kind, size in self._chunks() if kind in _TAGS]
        pixel = _chunk(b"IDAT", zlib.compress(bytes(1 + len(self._mode) * self._depth // 8)))
        stub = b"".join([_SIGNATURE, _chunk(b"IHDR", header), *tags, pixel, _chunk(b"IEND", b"")])
        return PIL.Image.open(io.BytesIO(stub), formats=["PNG"])

    def __call__(self, top: int, bottom: int) -> PIL.Image.Image:
        count, row_bytes = bottom - top, self._width * len(self._mode)
        rows = np.frombuffer(self._inflated(count * (1 + row_bytes * self._depth // 8)), np.uint8).reshape(count, -1)
        # Filters work on each byte by itself, so the high bytes of 16 bits are a filtered picture of their own.
        filtered = np.hstack([rows[:, :1], rows[:, 1 :: self._depth // 8]]).tobytes()
        stored = zlib.compress(b"\0" + (self._above or bytes(row_bytes)) + filtered, 0)
        strip = PIL.Image.frombytes(self._mode, (self._width, count + 1), stored, "zip", self._mode)
        self._above = strip.crop((0, count, self._width, count + 1)).tobytes()
        return strip.crop((0, 1, self._width, count + 1))

    def _inflated(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            more = self._inflater.unconsumed_tail or next(self._compressed, b"")
            data += (piece := self._inflater.decompress(more, size - len(data)))
            if not more and not piece:
                raise EOFError
        return data

    def _pixel_data(self) -> Iterator[bytes]:
        for kind, size in self._chunks():
            for at in range(0, size if kind == b"IDAT" else 0, _READ_BYTES):
                yield self._file.read(min(_READ_BYTES, size - at))

    def _chunks(self) -> Iterator[tuple[bytes, int]]:
        """The kind and size of each, with the file at its data."""
        at, end = len(_SIGNATURE), self._file.seek(0, os.SEEK_END)
        while at + 8 <= end:
            self._file.seek(at)
            size, kind = struct.unpack(">I4s", self._file.read(8))
            if kind == b"IEND":
                return
            yield kind, min(size, end - at - 8)
            at += size + 12


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
