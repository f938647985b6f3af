"""The printed deck is the whole deck, and its backs land behind its fronts."""

import re
from collections import Counter, defaultdict

import pytest
from reportlab.lib.units import mm

from rules import FULL_DECK
from tablesim.printing import card_sheets, deck_pdf
from tablesim.printing.document import CARD_HEIGHT, CARD_WIDTH, PAGE_SIZES, Document


@pytest.fixture(params=PAGE_SIZES)
def printed(request, monkeypatch):
    """The paper's size, the PDF, and for each page the cards drawn on it with their lower left corners."""
    pages = defaultdict(list)
    draw = Document.card

    def note_and_draw(document, label, left, bottom, *size, **options):
        pages[document.canvas.getPageNumber()].append((label, left, bottom))
        draw(document, label, left, bottom, *size, **options)

    monkeypatch.setattr(Document, "card", note_and_draw)
    monkeypatch.setattr(card_sheets, "_CARD_WIDTH_PX", 50)
    return PAGE_SIZES[request.param], deck_pdf(request.param), pages


def test_sixty_cards_with_a_back_behind_each_and_then_the_rules(printed):
    (width, height), pdf, pages = printed
    fronts = [pages[number] for number in range(1, 15, 2)]
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 15
    assert Counter(label for page in fronts for label, _, _ in page) == Counter(card.name for card in FULL_DECK)
    for number, front in enumerate(fronts):
        turned_over = {("back", round(width - left - CARD_WIDTH, 2), round(bottom, 2)) for _, left, bottom in front}
        assert {
            (label, round(left, 2), round(bottom, 2)) for label, left, bottom in pages[2 * number + 2]
        } == turned_over
    for _, left, bottom in (card for page in pages.values() for card in page):
        assert min(left, bottom) > 9 * mm
        assert bottom + CARD_HEIGHT < height - 9 * mm
