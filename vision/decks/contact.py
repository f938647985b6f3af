"""What a deck understood, for its owner to check: a contact sheet, and the faces that look wrong."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import cv2
import numpy as np

from rules import BACK, FACES, THEFT_KINDS, Colour
from vision.cards import crop
from vision.cards.belief import LABELS
from vision.cards.deck import Deck
from vision.cards.embedding import COLOUR, COUNT, describe, unit
from vision.cards.lettering import caption
from vision.types import Array, Image

_DOUBLED, _LOOK_ALIKE = 0.997, 0.99  # likeness of two faces' examples
_ODD_MARGIN = 0.25  # how much better a face must match another colour or count before it is pointed out
_CARD_WIDTH_PX, _MARGIN_PX = 120, (20, 42)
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
        faces = np.stack([describe([*map(crop.plain_view, deck.examples[c.name])]).mean(0) for c in cards])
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
    width, height = size_px = (_CARD_WIDTH_PX, round(_CARD_WIDTH_PX * deck.aspect(deck.shape)))
    step_x, step_y = np.add(size_px, _MARGIN_PX).tolist()
    sheet = np.full((step_y * len(rows) + 10, step_x * len(rows[0]), 3), _PAPER, np.uint8)
    for row, labels in enumerate(rows):
        for column, label in enumerate(labels):
            left, top, shape = column * step_x + (step_x - width) // 2, row * step_y + 12, deck.shape
            if images := deck.examples.get(label):
                face, shape = crop.on_ground(images[0], _PAPER), crop.shape_of(images[0])
                sheet[top : top + height, left : left + width] = cv2.resize(face, size_px, interpolation=cv2.INTER_AREA)
            edge = np.rint(np.array(shape.polygon) * size_px + (left, top)).astype(np.int32)
            ink = _ALARM if label in suspect else _INK
            cv2.polylines(sheet, [edge], True, ink, 4 if label in suspect else 1, cv2.LINE_AA)
            caption(sheet, label, (left + width / 2, top + height + 15), 10, ink)
    return sheet
