"""A card in words, in any language and with a deck's own names for its colours."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from locales import ENGLISH, Language, Sentence, forms, in_context, translate
from rules.cards import Card, Colour, Kind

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
# A deck may call a colour anything. These are the names that can be made to agree with their nouns.
_KNOWN_COLOURS = (
    in_context("colour", "red"),
    in_context("colour", "green"),
    in_context("colour", "blue"),
    in_context("colour", "yellow"),
    in_context("colour", "orange"),
    in_context("colour", "purple"),
    in_context("colour", "pink"),
    in_context("colour", "brown"),
    in_context("colour", "black"),
    in_context("colour", "white"),
    in_context("colour", "grey"),
    in_context("colour", "gold"),
    in_context("colour", "silver"),
)


def describe(card: Card, language: Language = "en", colour_names: Mapping[str, str] | None = None) -> str:
    """A card in words, such as "two red thieves"."""
    return translate(card_phrase(card, language, colour_names or {}), language)


def card_phrase(card: Card, language: Language, colour_names: Mapping[str, str]) -> Sentence:
    return _CARDS[card.kind, card.count].fill(colour=colour_word(card.colour, language, colour_names))


def colour_word(colour: Colour | None, language: Language, colour_names: Mapping[str, str]) -> str:
    name = colour_names.get(str(colour)) or str(colour)
    return name if language == ENGLISH else _recognised(name, language)


@lru_cache(maxsize=64)
def _recognised(name: str, language: Language) -> str:
    """The known colour that `name` is, in English or in any form in this language. Otherwise `name` as it was typed."""
    for known in _KNOWN_COLOURS:
        if without_accents(name.strip()) in map(without_accents, (known, *forms(known, language).values())):
            return known
    return name


def without_accents(text: str) -> str:
    """In lower case, too."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
