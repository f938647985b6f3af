"""A card in words, with a deck's own names for its colours."""

import unicodedata
from collections.abc import Mapping

from rules.cards import Card, Colour, Kind
from rules.sentence import Sentence, in_context

_CARDS = {
    (Kind.DIAMOND, 1): Sentence("one {colour} diamond"),
    (Kind.DIAMOND, 2): Sentence("two {colour} diamonds"),
    (Kind.DIAMOND, 3): Sentence("three {colour} diamonds"),
    (Kind.THIEF, 1): Sentence("one {colour} thief"),
    (Kind.THIEF, 2): Sentence("two {colour} thieves"),
    (Kind.THIEF, 3): Sentence("three {colour} thieves"),
    (Kind.FINGERPRINTS, 1): Sentence("one {colour} fingerprint"),
    (Kind.FINGERPRINTS, 2): Sentence("two {colour} fingerprints"),
    (Kind.FINGERPRINTS, 3): Sentence("three {colour} fingerprints"),
    (Kind.POLICE, None): Sentence("the {colour} police"),
    (Kind.LIGHTS_OUT, None): Sentence("lights out"),
}
SLOT_WORDS: Mapping[str, str] = {
    Colour.RED: in_context("colour", "red"),
    Colour.GREEN: in_context("colour", "green"),
    Colour.BLUE: in_context("colour", "blue"),
}


def card_phrase(card: Card, colour_words: Mapping[str, str] = SLOT_WORDS) -> Sentence:
    """Such as "two red thieves". `colour_words` has a word for each slot."""
    return _CARDS[card.kind, card.count].fill(colour=colour_words.get(str(card.colour)))


def without_accents(text: str) -> str:
    """In lower case, too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
