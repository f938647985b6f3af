"""Learning without labelling: the owner lays the cards out as a sheet shows, and each place names its card."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

import numpy as np

from rules import BACK, COUNTS, LIGHTS_OUT, THEFT_KINDS, Card, Colour, Kind
from rules.sentence import Sentence
from vision.cards import crop
from vision.cards.deck import DeckError
from vision.cards.embedding import COLOUR, COUNT, describe
from vision.cards.finder import OWNERS_WORD, PLAIN_SCORE, CardFinder
from vision.cards.outline import Outline
from vision.cards.priors import log_odds
from vision.cards.whole import is_cut_off
from vision.types import Image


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
_SLOPES_RAD = np.radians(np.arange(-40, 41, 2))  # further than this, a row could as well be a column
_WHOLE = 0.85  # the least share in view of a card that was laid out
_CROSSED = 0.3  # how much better colours and counts must fit the transposed sheet before it counts as on its side


class LayoutError(DeckError):
    """A photo does not show the sheet's cards in its rows. `found` equals `expected` if all are there.

    `outlines` are those of the cards that were found, to show which one was missed.
    """

    def __init__(
        self, sheet: Sheet, outlines: Sequence[Outline], *, sideways: bool = False, cut_off: bool = False
    ) -> None:
        self.outlines, self.sideways, self.cut_off = outlines, sideways, cut_off
        self.found, self.expected = len(outlines), sum(map(len, sheet.rows))
        rows = ", ".join(str(len(row)) for row in sheet.rows)
        fault = "the cards do not lie in such rows" if self.found == self.expected else f"the photo shows {self.found}"
        fault = "the photo seems to lie on its side" if sideways else fault
        fault = "a card is cut off by the edge of the photo" if cut_off else fault
        super().__init__(f'The sheet "{sheet.title}" has {self.expected} cards, in rows of {rows}, but {fault}.')


def read_sheet(image: Image, finder: CardFinder, sheet: Sheet) -> dict[str, list[Image]]:
    """One example for each place of the sheet. The photo may be askew or tilted, and each card may lie at any angle."""
    labels = [label for row in sheet.rows for label in row]
    outlines = _laid_out(finder.find(image, support=lambda _: OWNERS_WORD), len(labels))
    if len(outlines) != len(labels) or not (ordered := _in_reading_order(outlines, [len(row) for row in sheet.rows])):
        raise LayoutError(sheet, outlines)
    # Two of three symbols would be learned as a face, and then every card with two would be in doubt.
    if any(is_cut_off(outline, crop.frame(*image.shape[1::-1])) for outline in ordered):
        raise LayoutError(sheet, outlines, cut_off=True)
    shape = mode(outline.shape for outline in ordered)
    exact = finder.refine(image, [outline.corners for outline in ordered], shape)
    cards = [crop.cut_out(image, outline.corners, shape) for outline in exact]
    if len(cards) == len(Colour) * len(COUNTS) and _on_its_side(cards):
        raise LayoutError(sheet, outlines, sideways=True)
    return {label: [card] for label, card in zip(labels, cards, strict=True)}


def _laid_out(outlines: list[Outline], expected: int) -> list[Outline]:
    """With too many, forget those that are cut off, such as a pile at the edge, and then the doubtful ones."""
    if len(outlines) <= expected:
        return outlines
    whole = sorted((each for each in outlines if each.clear > _WHOLE), key=lambda each: -each.score)
    plain = log_odds(PLAIN_SCORE) + OWNERS_WORD
    return whole[:expected] + [each for each in whole[expected:] if log_odds(each.score) > plain]


def _in_reading_order(outlines: list[Outline], lengths: list[int]) -> list[Outline]:
    """Row by row, at the slope that parts the rows best. Empty if they are never further apart than they are ragged."""
    centres, best, order = np.array([outline.centre for outline in outlines]) @ (1, 1j), 0.0, []
    for places in np.exp(-1j * _SLOPES_RAD)[:, None] * centres:
        rows = np.split(np.argsort(places.imag), np.cumsum(lengths)[:-1])
        apart = min(places[lower].imag.min() - places[upper].imag.max() for upper, lower in pairwise(rows))
        if (margin := apart - max(np.ptp(places[row].imag) for row in rows)) > best:
            best, order = margin, [at for row in rows for at in row[np.argsort(places[row].real)]]
    parted = best > min(outline.size_px for outline in outlines) / 8
    return [outlines[at] for at in order] if parted else []


def _on_its_side(cards: list[Image]) -> bool:
    """A sheet's rows share a colour and its columns a count. In a photo on its side it is the other way round."""
    grid = describe([crop.plain_view(card) for card in cards]).reshape(len(Colour), len(COUNTS), -1)

    def agreement(part: slice, axis: int) -> float:
        return float((grid[..., part].mean(axis) ** 2).sum(-1).mean())

    return agreement(COLOUR, 0) + agreement(COUNT, 1) > agreement(COLOUR, 1) + agreement(COUNT, 0) + _CROSSED
