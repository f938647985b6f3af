"""What a deck understood, for its owner to check: a contact sheet, and the faces that look wrong."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import cv2
import numpy as np

from rules import BACK, FACES, THEFT_KINDS, Colour
from vision.cards.augment import at_look_size
from vision.cards.belief import LABELS
from vision.cards.deck import Deck
from vision.cards.embedding import COLOUR, COUNT, describe, unit
from vision.cards.lettering import caption
from vision.types import Array, Image

_DOUBLED, _LOOK_ALIKE = 0.985, 0.95  # likeness of two faces' examples
_ODD_MARGIN = 0.25  # how much better a face must match another colour or count before it is pointed out
_CARD_PX, _CELL_PX = (120, 180), (140, 222)
_PAPER, _ALARM, _INK = (224, 243, 251), (43, 43, 217), (51, 27, 30)

_SENTENCES = {
    "missing": "There is no picture of {}.",
    "doubled": "The same card seems to stand for both of {}.",
    "look-alike": "These look alike, and may be mixed up: {}.",
    "odd-colour": "The colour of {} does not match the others of its row.",
    "odd-count": "The count of {} does not match the others of its column.",
}


@dataclass(frozen=True)
class Problem:
    kind: Literal["missing", "doubled", "look-alike", "odd-colour", "odd-count"]
    labels: tuple[str, ...]

    def __str__(self) -> str:
        return _SENTENCES[self.kind].format(", ".join(self.labels))


def problems(deck: Deck) -> list[Problem]:
    missing = tuple(label for label in LABELS if label and label not in deck.examples)
    found = [Problem("missing", missing)] if missing else []
    likeness = deck.head.likeness(deck.head.identities)
    for first, second in combinations(deck.examples, 2):
        nearest = likeness[deck.head.owners == LABELS.index(first), LABELS.index(second)].max()
        if nearest > _LOOK_ALIKE:
            found.append(Problem("doubled" if nearest > _DOUBLED else "look-alike", (first, second)))
    cards = [card for card in FACES if card.count and card.name in deck.examples]
    if len(cards) > len(FACES) // 2:  # with fewer, there is no majority to differ from
        faces = np.stack([describe([at_look_size(image) for image in deck.examples[c.name]]).mean(0) for c in cards])
        found += [Problem("odd-colour", (cards[at].name,)) for at in _odd(faces[:, COLOUR], [c.colour for c in cards])]
        found += [Problem("odd-count", (cards[at].name,)) for at in _odd(faces[:, COUNT], [c.count for c in cards])]
    return found


def _odd(vectors: Array, groups: list[object]) -> list[int]:
    """Those that resemble another group more than their own."""
    members = np.array([[group == other for other in groups] for group in groups])
    nearness = unit(vectors) @ unit(members @ vectors).T
    return [int(at) for at in np.flatnonzero(nearness.max(1) - nearness.diagonal() > _ODD_MARGIN)]


def contact_sheet(deck: Deck) -> Image:
    """A row for each colour, with a red frame round every face that `problems` names."""
    rows = [
        [card.name for kind in THEFT_KINDS for card in FACES if (card.kind, card.colour) == (kind, c)] for c in Colour
    ]
    rows.append([*(card.name for card in FACES if not card.count), BACK])
    suspect = {label for problem in problems(deck) for label in problem.labels}
    (width, height), (step_x, step_y) = _CARD_PX, _CELL_PX
    sheet = np.full((step_y * len(rows) + 10, step_x * len(rows[0]), 3), _PAPER, np.uint8)
    for row, labels in enumerate(rows):
        for column, label in enumerate(labels):
            left, top = column * step_x + (step_x - width) // 2, row * step_y + 12
            if images := deck.examples.get(label):
                sheet[top : top + height, left : left + width] = cv2.resize(
                    images[0], _CARD_PX, interpolation=cv2.INTER_AREA
                )
            ink = _ALARM if label in suspect else _INK
            cv2.rectangle(sheet, (left - 1, top - 1), (left + width, top + height), ink, 4 if label in suspect else 1)
            caption(sheet, label, (left + width / 2, top + height + 15), 10, ink)
    return sheet
