"""A film as JPEGs for a live stream. The game waits for the referee, however long that takes to start."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import overload

from tablesim.games import Film
from vision.sources.pictures import encode_jpeg

_WEBCAM_QUALITY = 80
# Every script begins and ends with a still table for at least this many frames.
_STILL_FRAMES = 20


@dataclass(frozen=True)
class StreamFlags:
    """Two flags that the stream's process and the referee's share, as files."""

    begin: Path
    over: Path


class JpegFrames(Sequence[bytes]):
    """JPEGs by frame number: the still table until the flag to begin, then the film, then its still ending for ever.

    They are put on the disk beforehand, so that serving them takes next to no CPU or memory.
    """

    def __init__(self, film: Film, folder: Path) -> None:
        folder.mkdir()
        self.flags = StreamFlags(folder / "begin", folder / "over")
        self.began_at_frame: int | None = None
        self._paths = []
        for number, (_, image) in enumerate(film):
            self._paths.append(folder / f"{number}.jpg")
            self._paths[-1].write_bytes(encode_jpeg(image, _WEBCAM_QUALITY))

    def rewind(self) -> None:
        """For another stream, which counts its frames from 0 again."""
        self.began_at_frame = None
        self.flags.begin.unlink(missing_ok=True)
        self.flags.over.unlink(missing_ok=True)

    def __len__(self) -> int:
        return sys.maxsize

    @overload
    def __getitem__(self, number: int) -> bytes: ...
    @overload
    def __getitem__(self, number: slice) -> list[bytes]: ...
    def __getitem__(self, number: int | slice) -> bytes | list[bytes]:
        if isinstance(number, slice):
            return [self[each] for each in range(len(self))[number]]
        return self._path(number).read_bytes()

    def _path(self, number: int) -> Path:
        if self.began_at_frame is None:
            if not self.flags.begin.exists():
                return self._paths[number % _STILL_FRAMES]
            self.began_at_frame = number
        if number - self.began_at_frame < len(self._paths):
            return self._paths[number - self.began_at_frame]
        self.flags.over.touch()
        return self._paths[-1 - number % _STILL_FRAMES]
