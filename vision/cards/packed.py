"""A face's example pictures, kept as the deck's file holds them. A game reads cards without them."""

from collections.abc import Sequence
from typing import overload

from vision.cards.crop import as_example
from vision.sources.pictures import load_picture
from vision.types import Image


class PackedExamples(Sequence[Image]):
    """Each is decoded whenever it is asked for."""

    def __init__(self, pngs: Sequence[bytes]) -> None:
        self._pngs = pngs

    def __len__(self) -> int:
        return len(self._pngs)

    @overload
    def __getitem__(self, at: int) -> Image: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Image]: ...
    def __getitem__(self, at: int | slice) -> Image | Sequence[Image]:
        if isinstance(at, slice):
            return PackedExamples(self._pngs[at])
        return as_example(load_picture(self._pngs[at], keep_alpha=True))
