"""The decks that rendered games are played with."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from redhanded.decks import open_deck
from rules.shapes import Shape
from tablesim.art import deck_faces
from tablesim.types import Faces
from tablesim.unseen import OCTAGON_DECKS, UNSEEN_DECKS
from vision.cards.deck import Deck
from vision.cards.learn import learn_deck
from vision.cards.reader import DeckReader

_BUILT_IN = {"built-in": Shape.RECTANGLE, "built-in-octagon": Shape.OCTAGON}

DECKS: dict[str, Callable[[], Faces]] = {
    **{name: partial(deck_faces, 200, shape) for name, shape in _BUILT_IN.items()},
    **UNSEEN_DECKS,
    **OCTAGON_DECKS,
}


class PlayedDeck(NamedTuple):
    faces: Faces
    shape: Shape
    reader: DeckReader


@cache
def played_deck(name: str, learned: Path | None = None) -> PlayedDeck:
    """Other decks than ours are learned from one picture a face, unless the folder `learned` already holds them."""
    faces = DECKS[name]()
    if name in _BUILT_IN:
        return PlayedDeck(faces, _BUILT_IN[name], DeckReader(open_deck()))
    kept = learned and learned / f"{name}.deck"
    if kept and kept.exists():
        deck = Deck.load(kept)
    else:
        deck = learn_deck({label: [face] for label, face in faces.items()}, name=name)
        if kept:
            deck.save(kept)
    return PlayedDeck(faces, Shape.OCTAGON if name in OCTAGON_DECKS else Shape.RECTANGLE, DeckReader(deck))
