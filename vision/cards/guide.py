"""Learning without labelling: the owner lays the cards out as a sheet shows, and each place names its card."""

from dataclasses import dataclass

import numpy as np

from rules import BACK, COUNTS, LIGHTS_OUT, THEFT_KINDS, Card, Colour, Kind
from rules.sentence import Sentence
from vision.cards import crop
from vision.cards.deck import DeckError
from vision.cards.finder import CardFinder, Outline
from vision.types import Array, Image


@dataclass(frozen=True)
class Sheet:
    key: str
    title: str
    rows: tuple[tuple[str, ...], ...]  # labels, from the top left


_TITLES = {
    Kind.DIAMOND: Sentence("Diamonds"),
    Kind.THIEF: Sentence("Thieves"),
    Kind.FINGERPRINTS: Sentence("Fingerprints"),
}
SHEETS = (
    *(
        Sheet(kind.value, _TITLES[kind], tuple(tuple(Card(kind, colour, n).name for n in COUNTS) for colour in Colour))
        for kind in THEFT_KINDS
    ),
    Sheet(
        "special",
        Sentence("Special cards"),
        (tuple(Card(Kind.POLICE, c).name for c in Colour), (LIGHTS_OUT.name, BACK)),
    ),
)


class LayoutError(DeckError):
    """A photo does not show the sheet's cards in its rows. `found` equals `expected` when only the rows are wrong."""

    def __init__(self, sheet: Sheet, found: int) -> None:
        self.found, self.expected = found, sum(map(len, sheet.rows))
        rows = ", ".join(str(len(row)) for row in sheet.rows)
        fault = "the cards do not lie in such rows" if found == self.expected else f"the photo shows {found}"
        super().__init__(f'The sheet "{sheet.title}" has {self.expected} cards, in rows of {rows}, but {fault}.')


def read_sheet(image: Image, finder: CardFinder, sheet: Sheet) -> dict[str, list[Image]]:
    """One example for each place of the sheet. The photo may be askew or tilted, but not on its side."""
    expected = sum(map(len, sheet.rows))
    outlines = _laid_out(finder.find(image), expected)
    if len(outlines) != expected:
        raise LayoutError(sheet, len(outlines))
    places = _squared_up(outlines)
    order = list(np.argsort(places[:, 1]))
    shortest_px = min(crop.sides(outline.corners)[0] for outline in outlines)
    examples, floor_px = {}, -np.inf
    for labels in sheet.rows:
        row, order = order[: len(labels)], order[len(labels) :]
        if places[row, 1].min() - floor_px < shortest_px / 2:
            raise LayoutError(sheet, expected)
        floor_px = places[row, 1].max()
        for label, at in zip(labels, sorted(row, key=lambda at: places[at, 0]), strict=True):
            examples[label] = [crop.cut_out(image, outlines[at].corners)]
    return examples


def _laid_out(outlines: list[Outline], expected: int) -> list[Outline]:
    """With too many, forget those that are doubtful or cut off, such as a pile at the edge."""
    return outlines if len(outlines) <= expected else [o for o in outlines if o.score > 0.8 and o.clear > 0.85]


def _squared_up(outlines: list[Outline]) -> Array:
    """The cards' centres, turned by the smallest angle that makes their rows level."""
    edges = np.concatenate([o.corners - np.roll(o.corners, 1, 0) for o in outlines]) @ (1, 1j)
    # The sides that run across show the rows' slope; those that run down converge in a tilted photo.
    across = edges[np.abs(edges.real) >= np.abs(edges.imag)]
    slope = np.angle((across * np.sign(across.real)).sum())
    centres = np.array([o.corners.mean(0) for o in outlines]) @ (1, 1j) * np.exp(-1j * slope)
    return np.stack([centres.real, centres.imag], 1)
