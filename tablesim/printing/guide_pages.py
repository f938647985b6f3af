"""The printed guide to laying out a deck for its photos: one page a photo."""

from collections.abc import Sequence

from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm

from rules import FACE_NAMED, card_phrase
from rules.sentence import Sentence
from rules.shapes import Shape
from tablesim.printing.document import BODY, TITLE, Document, Translator

Rows = Sequence[Sequence[str]]

_MARGIN = 18 * mm
_CARD_WIDTHS = {Shape.RECTANGLE: 34 * mm, Shape.OCTAGON: 46 * mm}
_WAY_UP = {Shape.RECTANGLE: Sentence("upright"), Shape.OCTAGON: Sentence("any way up")}
_GAP = 12 * mm
_LABEL = ParagraphStyle("label", BODY, alignment=TA_CENTER)
_ADVICE = Sentence(
    "Lay your own cards on a plain table as shown: {way_up}, in straight rows, a finger's width apart. Photograph "
    "them from above, all in the picture, with no other card and no glare. If your deck's colours are not red, green "
    "and blue, choose which stands for which and keep to that in every photo."
)


def guide_pdf(
    sheets: Sequence[tuple[str, Rows]], paper: str, shape: Shape = Shape.RECTANGLE, translator: Translator | None = None
) -> bytes:
    """Each sheet is a title and rows of card names. The built-in deck stands in for the owner's in the pictures."""
    document = Document(
        Sentence("Red-Handed: learning your deck"), paper, shape, card_width_px=400, translator=translator
    )
    width = document.width - 2 * _MARGIN
    for number, (title, rows) in enumerate(sheets, 1):
        heading = Sentence("Photo {number} of {photos}: {title}", number=number, photos=len(sheets), title=title)
        top = document.text(heading, _MARGIN, document.height - _MARGIN, width, TITLE)
        top = document.text(_ADVICE.fill(way_up=_WAY_UP[shape]), _MARGIN, top - 3 * mm, width)
        _draw_rows(document, rows, top - 8 * mm)
        document.canvas.showPage()
    return document.finished()


def _draw_rows(document: Document, rows: Rows, top: float) -> None:
    card_width = _CARD_WIDTHS[document.shape]
    scale = card_width / document.card_width
    height, step = scale * document.card_height, card_width + _GAP
    first_left = (document.width - max(map(len, rows)) * step + _GAP) / 2
    for row, labels in enumerate(rows):
        bottom = top - row * (height + _GAP) - height
        for column, label in enumerate(labels):
            left = first_left + column * step
            document.card(label, left, bottom, scale, edged=True)
            document.text(_caption(label, document.translated), left - _GAP / 2, bottom - 1.5 * mm, step, _LABEL)


def _caption(label: str, translated: bool) -> str:
    """In English it is the name that `learn` knows the card by."""
    if label not in FACE_NAMED:
        return Sentence("back")
    return card_phrase(FACE_NAMED[label]) if translated else label.replace("-", " ")
