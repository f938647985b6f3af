"""The printed guide to laying out a deck for its photos: one page a photo."""

from collections.abc import Sequence

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm

from tablesim.printing.document import BODY, CARD_HEIGHT, CARD_WIDTH, TITLE, Document

Rows = Sequence[Sequence[str]]

_MARGIN = 18 * mm
_CARD_WIDTH = 34 * mm
_GAP = 12 * mm
_LABEL = ParagraphStyle("label", BODY, alignment=TA_CENTER)
_ADVICE = (
    "Lay your own cards on a plain table as shown: upright, in straight rows, a finger's width apart. Photograph them "
    "from above, all in the picture, with no other card and no glare. If your deck's colours are not red, green and "
    "blue, choose which stands for which and keep to that in every photo."
)


def guide_pdf(sheets: Sequence[tuple[str, Rows]], paper: str) -> bytes:
    """Each sheet is a title and rows of card names. The built-in deck stands in for the owner's in the pictures."""
    document = Document("Red-Handed: learning your deck", paper, card_width_px=400)
    width = document.width - 2 * _MARGIN
    for number, (title, rows) in enumerate(sheets, 1):
        top = document.text(
            f"Photo {number} of {len(sheets)}: {title}", _MARGIN, document.height - _MARGIN, width, TITLE
        )
        top = document.text(_ADVICE, _MARGIN, top - 3 * mm, width)
        _draw_rows(document, rows, top - 8 * mm)
        document.canvas.showPage()
    return document.finished()


def _draw_rows(document: Document, rows: Rows, top: float) -> None:
    height, step = _CARD_WIDTH * CARD_HEIGHT / CARD_WIDTH, _CARD_WIDTH + _GAP
    first_left = (document.width - max(map(len, rows)) * step + _GAP) / 2
    for row, labels in enumerate(rows):
        bottom = top - row * (height + _GAP) - height
        for column, label in enumerate(labels):
            left = first_left + column * step
            document.card(label, left, bottom, _CARD_WIDTH, edged=True)
            document.text(label.replace("-", " "), left - _GAP / 2, bottom - 1.5 * mm, step, _LABEL)
