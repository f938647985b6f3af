"""The decks that accuracy is measured with: the built-in one in both shapes, and those that no model was trained on."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from rules import BACK
from rules.shapes import Shape
from tablesim.art import deck_faces
from tablesim.types import Faces
from tablesim.unseen import OCTAGON_DECKS, UNSEEN_DECKS
from vision.cards.crop import shape_of
from vision.cards.deck import Deck
from vision.cards.reader import DeckReader
from vision.decks.learn import learn_deck
from vision.network import BUILT_IN_DECK

_BUILT_IN = {"built-in": Shape.RECTANGLE, "built-in-octagon": Shape.OCTAGON}

DECKS: dict[str, Callable[[], Faces]] = {
    **{name: partial(deck_faces, 200, shape) for name, shape in _BUILT_IN.items()},
    **UNSEEN_DECKS,
    **OCTAGON_DECKS,
}


class TrialDeck(NamedTuple):
    faces: Faces
    shape: Shape
    reader: DeckReader


@cache
def trial_deck(name: str, learned: Path | None = None) -> TrialDeck:
    """Other decks than ours are learned from one picture a face, unless the folder `learned` already holds them."""
    faces, kept = DECKS[name](), BUILT_IN_DECK if name in _BUILT_IN else learned and learned / f"{name}.deck"
    if kept and kept.exists():
        deck = Deck.load(kept)
    else:
        deck = learn_deck({label: [face] for label, face in faces.items()}, name=name)
        if kept:
            deck.save(kept)
    return TrialDeck(faces, shape_of(faces[BACK]), DeckReader(deck))
