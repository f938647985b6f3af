"""The deck's inks, as ``#rrggbb``."""

PAPER = "#FBF3E0"
WHITE = "#FFFFFF"
INK = "#1E1B33"
NIGHT = "#12142B"
PLUM = "#4A2154"
GOLD = "#F5B83D"

SWATCHES = {"red": "#D92B2B", "green": "#4FCB95", "blue": "#1F55C8"}
"""The green is much lighter than the red, because lightness is what remains to eyes that confuse the two hues."""


def channels(colour: str) -> tuple[int, int, int]:
    """Red, green and blue, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


def mix(colour: str, other: str, share: float) -> str:
    """``colour`` with ``share`` of ``other`` stirred in."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()
