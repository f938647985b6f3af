"""Cards and verdicts in the players' language, with a deck's own names for its colours."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from redhanded.locales.catalogue import ENGLISH, Language
from redhanded.locales.translation import forms, translate
from rules import Card, Colour, card_phrase, reason
from rules.card_words import SLOT_WORDS, without_accents
from rules.sentence import in_context

# A deck may call a colour anything. These are the names that can be made to agree with their nouns.
_KNOWN_COLOURS = (
    *SLOT_WORDS.values(),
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
    return translate(card_phrase(card, _colour_words(language, colour_names)), language)


def explain(
    cards: Iterable[Card],
    language: Language = "en",
    colour_names: Mapping[str, str] | None = None,
    *,
    shown: Iterable[Card] | None = None,
) -> str:
    """The verdict on these face-up cards and its reason; with `shown`, the verdict on that claim.

    `colour_names` gives a deck's own names for the three colour slots.
    """
    return translate(reason(cards, _colour_words(language, colour_names), shown=shown), language)


def _colour_words(language: Language, colour_names: Mapping[str, str] | None) -> dict[str, str]:
    names = {slot.value: (colour_names or {}).get(slot.value) or slot.value for slot in Colour}
    return names if language == ENGLISH else {slot: _recognised(name, language) for slot, name in names.items()}


@lru_cache(maxsize=64)
def _recognised(name: str, language: Language) -> str:
    """The known colour that `name` is, in English or in any form in this language. Otherwise `name` as it was typed."""
    for known in _KNOWN_COLOURS:
        if without_accents(name.strip()) in map(without_accents, (known, *forms(known, language).values())):
            return known
    return name
