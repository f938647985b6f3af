"""The typeface for languages other than English. Helvetica needs no embedding, but lacks letters such as ă, ș and ț."""

from functools import cache
from importlib.metadata import distribution

from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont

_REGULAR, _BOLD, _ITALIC, _BOLD_ITALIC = (f"SourceSansPro-{face}" for face in ("Regular", "Bold", "It", "BoldIt"))


def wider_font(helvetica: str) -> str:
    """The font that stands in for this face of Helvetica."""
    _register()
    return _BOLD if helvetica.endswith("Bold") else _REGULAR


@cache
def _register() -> None:
    package = distribution("font-source-sans-pro")
    for name in (_REGULAR, _BOLD, _ITALIC, _BOLD_ITALIC):
        registerFont(TTFont(name, str(package.locate_file(f"font_source_sans_pro/files/{name}.ttf"))))
    registerFontFamily(_REGULAR, _REGULAR, _BOLD, _ITALIC, _BOLD_ITALIC)
