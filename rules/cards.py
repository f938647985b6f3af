"""The 31 faces and the 60 cards of a deck."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    DIAMOND = "diamond"
    THIEF = "thief"
    FINGERPRINTS = "fingerprints"
    POLICE = "police"
    LIGHTS_OUT = "lights-out"


class Colour(StrEnum):
    """One of three slots. A deck may print any colour in a slot and give it its own name."""

    RED = "red"
    GREEN = "green"
    BLUE = "blue"


COUNTS = (1, 2, 3)
THEFT_KINDS = (Kind.DIAMOND, Kind.THIEF, Kind.FINGERPRINTS)


@dataclass(frozen=True, slots=True)
class Card:
    """A face. Police have no count; lights out has neither colour nor count."""

    kind: Kind
    colour: Colour | None = None
    count: int | None = None

    @property
    def name(self) -> str:
        return "-".join(str(part) for part in (self.kind, self.colour, self.count) if part is not None)

    def __str__(self) -> str:
        return self.name


LIGHTS_OUT = Card(Kind.LIGHTS_OUT)
_COUNTED = tuple(Card(kind, colour, count) for kind in THEFT_KINDS for colour in Colour for count in COUNTS)
_POLICE = tuple(Card(Kind.POLICE, colour) for colour in Colour)

FACES = (*_COUNTED, *_POLICE, LIGHTS_OUT)
FULL_DECK = _COUNTED * 2 + _POLICE + (LIGHTS_OUT,) * 3
BACK = "back"
"""What a card that lies face down is called, wherever a face would have its name."""

FACE_NAMED = {card.name: card for card in FACES}
