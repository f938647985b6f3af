"""The built-in deck, drawn in code. It has no lettering, so it needs no font and no translation."""

from tablesim.art.faces import deck_faces
from tablesim.art.palette import SWATCHES
from tablesim.art.pen import CARD_MM, SIZES_MM

__all__ = ["CARD_MM", "SIZES_MM", "SWATCHES", "deck_faces"]
