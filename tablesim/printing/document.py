"""A PDF in the making, on which any card of the built-in deck can be drawn. Lengths are in points."""

from collections.abc import Callable
from io import BytesIO

import PIL.Image
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import Paragraph

from rules.shapes import Shape
from tablesim.art import SIZES_MM, deck_faces
from tablesim.art.palette import INK, PLUM
from tablesim.printing.fonts import wider_font

Translator = Callable[[str], str]
"""Says an English sentence in the language of the print."""

PAGE_SIZES = {"a4": A4, "letter": LETTER}

# Helvetica is one of the faces that every PDF reader must supply.
BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=9.6, leading=12.4, textColor=HexColor(INK))
CAPTION = ParagraphStyle("caption", BODY, fontSize=8.6, leading=10.6)
HEADING = ParagraphStyle(
    "heading", BODY, fontName="Helvetica-Bold", fontSize=12.5, leading=15, textColor=HexColor(PLUM)
)
TITLE = ParagraphStyle("title", HEADING, fontSize=24, leading=28)


class Document:
    def __init__(
        self, title: str, paper: str, shape: Shape, card_width_px: int, translator: Translator | None = None
    ) -> None:
        self.translated = translator is not None
        self.translate: Translator = translator or str
        self.shape = shape
        self.card_width, self.card_height = (length * mm for length in SIZES_MM[shape])
        self.width, self.height = PAGE_SIZES[paper]
        self._file = BytesIO()
        self.canvas = Canvas(self._file, (self.width, self.height), invariant=True)
        self.canvas.setTitle(self.translate(title))
        self.canvas.setAuthor("Red-Handed")
        self.canvas.setViewerPreference("PrintScaling", "None")
        for label, face in deck_faces(card_width_px, shape).items():
            self.canvas.beginForm(label)
            self.canvas.clipPath(self._outline(), stroke=0)
            picture = ImageReader(PIL.Image.fromarray(face[..., 2::-1]))
            self.canvas.drawImage(picture, 0, 0, self.card_width, self.card_height)
            self.canvas.endForm()

    def card(self, label: str, left: float, bottom: float, scale: float = 1.0, *, edged: bool = False) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(left, bottom)
        canvas.scale(scale, scale)
        canvas.doForm(label)
        if edged:
            canvas.setStrokeGray(0.65)
            canvas.drawPath(self._outline())
        canvas.restoreState()

    def text(self, markup: str, left: float, top: float, width: float, style: ParagraphStyle = BODY) -> float:
        """Write a paragraph downwards from ``top``, and return where it ends."""
        paragraph = Paragraph(self.translate(markup), style.clone(style.name, fontName=self.font(style.fontName)))
        _, height = paragraph.wrap(width, self.height)
        paragraph.drawOn(self.canvas, left, top - height)
        return top - height

    def font(self, helvetica: str) -> str:
        return wider_font(helvetica) if self.translated else helvetica

    def finished(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def _outline(self) -> PDFPathObject:
        first, *others = [(x * self.card_width, y * self.card_height) for x, y in self.shape.polygon]
        path = self.canvas.beginPath()
        path.moveTo(*first)
        for corner in others:
            path.lineTo(*corner)
        path.close()
        return path
