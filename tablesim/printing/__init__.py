"""The built-in deck, its rules and the guide for learning another deck, as PDF."""

from tablesim.printing.card_sheets import deck_pdf
from tablesim.printing.guide_pages import guide_pdf

__all__ = ["deck_pdf", "guide_pdf"]
