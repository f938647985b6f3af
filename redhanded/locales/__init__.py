"""Every language but English, as one gettext catalogue each, and the one way to say something in it.

Text is written in English where it arises, as a `Sentence`, and goes through `translate` where it is shown.
"""

from redhanded.locales.cards import describe, explain
from redhanded.locales.catalogue import ENGLISH, LANGUAGES, Language, decimal_mark, own_name
from redhanded.locales.translation import forms, translate
from rules.sentence import Sentence, as_clause, capitalised, either, in_context, joined, listed, plural

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Language",
    "Sentence",
    "as_clause",
    "capitalised",
    "decimal_mark",
    "describe",
    "either",
    "explain",
    "forms",
    "in_context",
    "joined",
    "listed",
    "own_name",
    "plural",
    "translate",
]
