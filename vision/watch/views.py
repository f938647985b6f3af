"""The clearest picture of each card, kept for a while after the card has gone."""

from collections.abc import Sequence

from rules.shapes import Shape
from vision.cards import crop
from vision.sources.jpeg import decode_jpeg
from vision.sources.pictures import encode_jpeg
from vision.tracking.track import Track
from vision.types import Image

# A tenth of the memory, and no loss that shows when a card is saved or taught.
_QUALITY = 97

_View = tuple[bytes, Shape]


class CardViews:
    """Holds those of the `most` recent cards. Only `of` may be called from other threads."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._by_id: dict[int, _View] = {}
        self._unreported: dict[Track, _View] = {}

    def of(self, card_id: int) -> Image | None:
        if (view := self._by_id.get(card_id)) is None or (card := decode_jpeg(view[0])) is None:
            return None
        return crop.shaped(card, view[1])

    def follow(self, tracks: Sequence[Track], clearer: dict[Track, Image]) -> None:
        """`clearer` are new pictures, as they were cut out. A track's picture waits until that has an id."""
        views = self._unreported | {
            track: (encode_jpeg(card[..., :3], _QUALITY), crop.shape_of(card)) for track, card in clearer.items()
        }
        self._unreported = {track: views[track] for track in tracks if track in views and track.id is None}
        self._by_id.update((track.id, views[track]) for track in tracks if track in views and track.id is not None)
        while len(self._by_id) > self._most:
            del self._by_id[next(iter(self._by_id))]
