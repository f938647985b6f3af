"""The 60 cards, nine to a sheet, with their backs on the other side."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from rules import BACK, FULL_DECK
from tablesim.art.palette import INK, PAPER
from tablesim.printing.document import CARD_HEIGHT, CARD_WIDTH, Document
from tablesim.printing.rules_page import draw_rules

_COLUMNS = _ROWS = 3
_CARD_WIDTH_PX = 882
"""400 dots an inch."""
_BLEED = 1.5 * mm
_MARK_FROM, _MARK_TO = 2 * mm, 6 * mm
"""A cut mark's distance from the cards. Letter paper leaves only 9 mm above and below them."""
_ADVICE = "Print at 100% on card, two-sided, turning on the long edge. Cut along the marks: cards are 56 × 87 mm."


def deck_pdf(paper: str) -> bytes:
    """Fronts on odd pages, backs on even pages, and the rules last. ``paper`` is ``a4`` or ``letter``."""
    document = Document("Red-Handed: the deck", paper, _CARD_WIDTH_PX)
    names = [card.name for card in FULL_DECK]
    sheets = [names[start : start + _COLUMNS * _ROWS] for start in range(0, len(names), _COLUMNS * _ROWS)]
    for number, sheet in enumerate(sheets, 1):
        _draw_sheet(document, sheet, f"Red-Handed, sheet {number} of {len(sheets)}. {_ADVICE}")
        # Every row is full and the columns are centred, so the same places line up when the sheet is turned over.
        _draw_sheet(document, [BACK] * len(sheet), f"Back of sheet {number}")
    draw_rules(document)
    return document.finished()


def _draw_sheet(document: Document, labels: Sequence[str], note: str) -> None:
    canvas = document.canvas
    left, top = (document.width - _COLUMNS * CARD_WIDTH) / 2, (document.height + _ROWS * CARD_HEIGHT) / 2
    xs = [left + column * CARD_WIDTH for column in range(_COLUMNS + 1)]
    ys = [top - row * CARD_HEIGHT for row in range(len(labels) // _COLUMNS + 1)]
    right, bottom = xs[-1], ys[-1]
    canvas.setFillColor(PAPER)
    canvas.rect(left - _BLEED, bottom - _BLEED, right - left + 2 * _BLEED, top - bottom + 2 * _BLEED, stroke=0, fill=1)
    for index, label in enumerate(labels):
        row, column = divmod(index, _COLUMNS)
        document.card(label, xs[column], ys[row + 1])
    canvas.setLineWidth(0.4)
    for edge, outwards in ((top, 1), (bottom, -1)):
        canvas.lines([(x, edge + outwards * _MARK_FROM, x, edge + outwards * _MARK_TO) for x in xs])
    for edge, outwards in ((right, 1), (left, -1)):
        canvas.lines([(edge + outwards * _MARK_FROM, y, edge + outwards * _MARK_TO, y) for y in ys])
    canvas.setFillColor(INK)
    canvas.setFont("Helvetica", 8)
    canvas.rotate(90)
    canvas.drawCentredString(document.height / 2, 10 * mm - left, note)
    canvas.showPage()
