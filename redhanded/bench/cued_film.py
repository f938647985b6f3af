"""A film for a live stream that waits for its audience, however long the referee takes to start."""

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
class Cues:
    """Two flags that the stream's process and the referee's share, as files."""

    begin: Path
    over: Path


class CuedFilm(Sequence[bytes]):
    """JPEGs by frame number: the still table until the cue, then the film, then its still ending for ever.

    They are put on the disk beforehand, so that serving them takes next to no CPU or memory.
    """

    def __init__(self, film: Film, folder: Path) -> None:
        folder.mkdir()
        self.cues = Cues(folder / "begin", folder / "over")
        self._began_at_frame: int | None = None
        self._paths = []
        for number, (_, image) in enumerate(film):
            self._paths.append(folder / f"{number}.jpg")
            self._paths[-1].write_bytes(encode_jpeg(image, _WEBCAM_QUALITY))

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
        if self._began_at_frame is None:
            if not self.cues.begin.exists():
                return self._paths[number % _STILL_FRAMES]
            self._began_at_frame = number
        if number - self._began_at_frame < len(self._paths):
            return self._paths[number - self._began_at_frame]
        self.cues.over.touch()
        return self._paths[-1 - number % _STILL_FRAMES]
