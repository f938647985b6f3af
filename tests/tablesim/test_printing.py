"""The printed deck is the whole deck, and its backs land behind its fronts."""

import re
from collections import Counter, defaultdict

import pytest
from reportlab.lib.units import mm

from rules import FULL_DECK
from rules.shapes import Shape
from tablesim.art import SIZES_MM
from tablesim.printing import card_sheets, deck_pdf
from tablesim.printing.document import PAGE_SIZES, Document


@pytest.fixture
def pages(monkeypatch):
    """For each page, the cards drawn on it with their lower left corners."""
    pages = defaultdict(list)
    draw = Document.card

    def note_and_draw(document, label, left, bottom, *size, **options):
        pages[document.canvas.getPageNumber()].append((label, left, bottom))
        draw(document, label, left, bottom, *size, **options)

    monkeypatch.setattr(Document, "card", note_and_draw)
    monkeypatch.setattr(card_sheets, "_DOTS_AN_INCH", 20)
    return pages


@pytest.mark.parametrize("paper", PAGE_SIZES)
@pytest.mark.parametrize(("shape", "sheets"), [(Shape.RECTANGLE, 7), (Shape.OCTAGON, 5)])
def test_sixty_cards_with_a_back_behind_each_and_then_the_rules(pages, paper, shape, sheets):
    (width, height), pdf = PAGE_SIZES[paper], deck_pdf(paper, shape)
    card_width, card_height = (length * mm for length in SIZES_MM[shape])
    fronts = [pages[number] for number in range(1, 2 * sheets, 2)]
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2 * sheets + 1
    assert Counter(label for page in fronts for label, _, _ in page) == Counter(card.name for card in FULL_DECK)
    for number, front in enumerate(fronts):
        turned_over = {("back", round(width - left - card_width, 2), round(bottom, 2)) for _, left, bottom in front}
        assert {
            (label, round(left, 2), round(bottom, 2)) for label, left, bottom in pages[2 * number + 2]
        } == turned_over
    for _, left, bottom in (card for page in pages.values() for card in page):
        assert min(left, bottom) > 9 * mm
        assert bottom + card_height < height - 9 * mm
