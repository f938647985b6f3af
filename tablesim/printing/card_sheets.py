"""The 60 cards, edge to edge on sheets, with their backs on the other side."""

from collections.abc import Sequence
from itertools import product

from reportlab.lib.units import inch, mm

from rules import BACK, FULL_DECK
from rules.sentence import Sentence, joined
from rules.shapes import Shape
from tablesim.art import SIZES_MM
from tablesim.art.palette import INK, PAPER
from tablesim.printing.document import Document, Translator
from tablesim.printing.rules_page import draw_rules

_COLUMNS = 3
_ROWS = {Shape.RECTANGLE: 3, Shape.OCTAGON: 4}
_DOTS_AN_INCH = 400
_BLEED = 1.5 * mm
_MARK_FROM, _MARK_TO = 2 * mm, 6 * mm
"""A cut mark's distance from the cards. Letter paper leaves only 9 mm above and below them."""
_NOTE_FROM = 7.5 * mm
_PRINTING = Sentence("Print at 100% on card, two-sided, turning on the long edge.")
_CUTTING = {
    Shape.RECTANGLE: Sentence("Cut along the marks: cards are {width:g} × {height:g} mm."),
    Shape.OCTAGON: Sentence("Cut along the marks, then cut off the grey corners: {width:g} mm across."),
}


def deck_pdf(paper: str, shape: Shape = Shape.RECTANGLE, translator: Translator | None = None) -> bytes:
    """Fronts on odd pages, backs on even pages, and the rules last. ``paper`` is ``a4`` or ``letter``."""
    document = Document(
        Sentence("Red-Handed: the deck"),
        paper,
        shape,
        round(SIZES_MM[shape][0] * mm / inch * _DOTS_AN_INCH),
        translator,
    )
    names, a_sheet = [card.name for card in FULL_DECK], _COLUMNS * _ROWS[shape]
    sheets = [names[start : start + a_sheet] for start in range(0, len(names), a_sheet)]
    width_mm, height_mm = SIZES_MM[shape]
    cutting = _CUTTING[shape].fill(width=width_mm, height=height_mm)
    for number, sheet in enumerate(sheets, 1):
        which = Sentence("Red-Handed, sheet {number} of {sheets}.", number=number, sheets=len(sheets))
        _draw_sheet(document, sheet, joined([which, _PRINTING, cutting]))
        # Every row is full and the columns are centred, so the same places line up when the sheet is turned over.
        _draw_sheet(document, [BACK] * len(sheet), Sentence("Back of sheet {number}", number=number))
    draw_rules(document)
    return document.finished()


def _draw_sheet(document: Document, labels: Sequence[str], note: str) -> None:
    canvas, width, height = document.canvas, document.card_width, document.card_height
    left, top = (document.width - _COLUMNS * width) / 2, (document.height + _ROWS[document.shape] * height) / 2
    xs = [left + column * width for column in range(_COLUMNS + 1)]
    ys = [top - row * height for row in range(len(labels) // _COLUMNS + 1)]
    right, bottom = xs[-1], ys[-1]
    canvas.setFillColor(PAPER)
    canvas.rect(left - _BLEED, bottom - _BLEED, right - left + 2 * _BLEED, top - bottom + 2 * _BLEED, stroke=0, fill=1)
    # Only fronts show the waste: a printer's two sides never quite agree, and grey would be left on the backs.
    if document.shape is Shape.OCTAGON and BACK not in labels:
        _grey_the_corners(document, xs, ys)
    for index, label in enumerate(labels):
        row, column = divmod(index, _COLUMNS)
        document.card(label, xs[column], ys[row + 1])
    canvas.setLineWidth(0.4)
    for edge, outwards in ((top, 1), (bottom, -1)):
        canvas.lines([(x, edge + outwards * _MARK_FROM, x, edge + outwards * _MARK_TO) for x in xs])
    for edge, outwards in ((right, 1), (left, -1)):
        canvas.lines([(edge + outwards * _MARK_FROM, y, edge + outwards * _MARK_TO, y) for y in ys])
    _write_note(document, note, left, top)
    canvas.showPage()


def _grey_the_corners(document: Document, xs: Sequence[float], ys: Sequence[float]) -> None:
    """What four octagons leave between them is a square on its point."""
    canvas, reach = document.canvas, Shape.OCTAGON.polygon[0][0] * document.card_width
    canvas.saveState()
    sheet, squares = canvas.beginPath(), canvas.beginPath()
    sheet.rect(xs[0], ys[-1], xs[-1] - xs[0], ys[0] - ys[-1])
    canvas.clipPath(sheet, stroke=0)
    for x, y in product(xs, ys):
        squares.moveTo(x - reach, y)
        for corner in ((x, y + reach), (x + reach, y), (x, y - reach)):
            squares.lineTo(*corner)
        squares.close()
    canvas.setFillGray(0.8)
    canvas.drawPath(squares, stroke=0, fill=1)
    canvas.restoreState()


def _write_note(document: Document, note: str, left: float, top: float) -> None:
    """In the wider margin."""
    canvas, note = document.canvas, document.translate(note)
    canvas.setFillColor(INK)
    canvas.setFont(document.font("Helvetica"), 7.5)
    if left > document.height - top:
        canvas.rotate(90)
        canvas.drawCentredString(document.height / 2, _NOTE_FROM - left, note)
    else:
        canvas.drawCentredString(document.width / 2, top + _NOTE_FROM, note)
