"""Decks for measuring how well an unknown deck is learned. No model may be trained on them.

They share no drawing code with the built-in deck or with the invented decks used in training.
"""

from collections.abc import Callable

from tablesim.types import Faces, Image
from tablesim.unseen.bandits import bandits_deck
from tablesim.unseen.comic import comic_deck
from tablesim.unseen.harbour import harbour_deck
from tablesim.unseen.museum import museum_deck
from tablesim.unseen.neon import neon_deck
from tablesim.unseen.poster import poster_deck
from tablesim.unseen.skyline import skyline_deck
from tablesim.unseen.storybook import storybook_deck

UNSEEN_DECKS: dict[str, Callable[[], dict[str, Image]]] = {
    "poster": poster_deck,
    "neon": neon_deck,
    "storybook": storybook_deck,
    "skyline": skyline_deck,
}

OCTAGON_DECKS: dict[str, Callable[[], Faces]] = {
    "comic": comic_deck,
    "bandits": bandits_deck,
    "museum": museum_deck,
    "harbour": harbour_deck,
}
"""Square BGRA pictures, transparent outside the card. All but the first are full-bleed."""
