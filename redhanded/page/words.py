"""The page's words in each language: static/words/en.json, put through the catalogues with each key as its context."""

import json
from pathlib import Path

from babel import Locale
from fastapi import APIRouter

from redhanded.locales import ENGLISH, LANGUAGES, Language, own_name
from redhanded.locales.catalogue import catalogue_of
from redhanded.page.errors import NotFoundError

Entry = str | dict[str, str]
"""A text, or one for each plural category that a browser's `Intl.PluralRules` names."""

_ENGLISH_WORDS = Path(__file__).parent / "static" / "words" / "en.json"
# Every plural category of whole numbers that a game can reach has an example among these.
_SAMPLE_COUNTS = (*range(1, 200), 0)

router = APIRouter()


@router.get("/languages.json")
def languages() -> dict[str, str]:
    return {language: own_name(language) for language in LANGUAGES}


@router.get("/{language}.json")
def words_in(language: str) -> dict[str, Entry]:
    if language not in LANGUAGES:
        raise NotFoundError("language")
    english: dict[str, Entry] = json.loads(_ENGLISH_WORDS.read_bytes())
    if language == ENGLISH:
        return english
    return {key: _translated(key, entry, language) or entry for key, entry in english.items()}


def _translated(key: str, entry: Entry, language: Language) -> Entry | None:
    catalogue = catalogue_of(language)
    if isinstance(entry, str):
        return catalogue.find(entry, key)
    category = Locale.parse(language, sep="-").plural_form
    return {category(count): text for count in _SAMPLE_COUNTS if (text := catalogue.find(entry["one"], key, count))}
