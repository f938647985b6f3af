"""Errors and notices in the players' language.

They are written in English where they arise, as a `Sentence`, and `ro.json` gives the Romanian for each template.
"""

import json
from functools import cache
from pathlib import Path

from rules import Language
from rules.errors import Sentence, as_clause


def translate(text: str, language: Language) -> str:
    """What has no translation, such as a rare word from the operating system, stays in English."""
    if language == "en":
        return text
    template, values = (text.template, text.values) if isinstance(text, Sentence) else (text, {})
    inner = {name: translate(value, language) for name, value in values.items() if isinstance(value, Sentence)}
    return Sentence(_catalogue(language).get(template, template), **values | inner)


@cache
def _catalogue(language: Language) -> dict[str, str]:
    sentences: dict[str, str] = json.loads(Path(__file__).with_name(f"{language}.json").read_bytes())
    return {as_clause(english): as_clause(other) for english, other in sentences.items()} | sentences
