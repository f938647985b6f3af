"""The decks that accuracy is measured with: the built-in one, and those that no model was trained on."""

from collections.abc import Callable
from functools import cache

from tablesim.art import deck_faces
from tablesim.types import Faces
from tablesim.unseen import UNSEEN_DECKS
from vision.cards.deck import Deck
from vision.cards.learn import learn_deck
from vision.cards.network import BUILT_IN_DECK
from vision.cards.reader import DeckReader

DECKS: dict[str, Callable[[], Faces]] = {"built-in": lambda: deck_faces(200), **UNSEEN_DECKS}


@cache
def trial_deck(name: str) -> tuple[Faces, DeckReader]:
    """A deck's artwork and its reader. Other decks than ours are learned as a user would, from one picture a face."""
    faces = DECKS[name]()
    if name not in UNSEEN_DECKS:
        return faces, DeckReader(Deck.load(BUILT_IN_DECK))
    return faces, DeckReader(learn_deck({label: [face] for label, face in faces.items()}, name=name))
