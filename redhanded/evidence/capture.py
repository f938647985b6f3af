"""A misread card as one small file, to attach to a bug report and to turn into a test.

It holds the card's picture and no more: no names, and nothing else of the table.
"""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter

from redhanded.evidence.grab_folder import EvidenceError, GrabFolder
from redhanded.game_log.log import read_log
from redhanded.referee.table import CardName
from redhanded.storage.versioned import read_versioned
from vision.cards import crop
from vision.cards.belief import Belief
from vision.cards.finder import Outline
from vision.cards.reader import DeckReader
from vision.sources.pictures import load_picture

SUFFIX = ".capture.json"
VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Capture:
    """`read` is what the referee made of the card, best first, and `truth` what it is. None is "not a game card"."""

    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    version: int = VERSION
    read: tuple[CardName | None, ...]
    truth: CardName | None
    deck: str
    deck_fingerprint: str
    model: str
    jpeg: bytes

    @classmethod
    def load(cls, path: Path) -> "Capture":
        return read_versioned(path, _CAPTURE, VERSION, EvidenceError)

    def reread(self, reader: DeckReader) -> Belief:
        """What a reader makes of the card now."""
        image = load_picture(self.jpeg)
        whole = Outline(crop.frame(*image.shape[1::-1]), score=1.0, clear=1.0, shape=reader.deck.shape_in(image))
        return reader.read(image, [whole])[0]


_CAPTURE = TypeAdapter(Capture)


def capture_card(game: Path, number: int, card_id: int, truth: str | None) -> bytes:
    """The content of a capture file for one card of a grab, as the referee first read it."""
    call = read_log(game).ledger.call(number)
    card = next((card for card in call.original.cards if card.id == card_id), None)
    view = GrabFolder(game, number).card(card_id)
    if card is None or not view.is_file():
        raise EvidenceError(
            "Grab {number} has no picture of a card with the id {card_id}.", number=number, card_id=card_id
        )
    start = call.start
    capture = Capture(
        read=card.plausible,
        truth=truth,
        deck=start.deck,
        deck_fingerprint=start.deck_fingerprint,
        model=start.model,
        jpeg=view.read_bytes(),
    )
    return _CAPTURE.dump_json(capture, indent=2) + b"\n"
