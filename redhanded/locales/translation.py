"""A sentence in the players' language.

An adjective agrees with its noun by the catalogue alone. Its translation names its other forms, as in
`albastru @f albastră @mp albaștri`, and the sentence round it asks for one, as in `doi hoți {colour:@mp}`.
"""

import re
from string import Formatter

from redhanded.locales.catalogue import ENGLISH, Language, catalogue_of, decimal_mark
from rules.sentence import Sentence

_FORM_NAME = re.compile(r" @(\w+) ")


def translate(text: str, language: Language) -> str:
    """What has no translation, such as a rare word from the operating system, stays in English."""
    return forms(text, language)[""]


def forms(text: str, language: Language) -> dict[str, str]:
    """The translation under "", and any other grammatical forms of it under their names."""
    english = str.__str__(text)
    if language == ENGLISH:
        return {"": english}
    sentence = text if isinstance(text, Sentence) else Sentence(text)
    found = catalogue_of(language).find(sentence.template, sentence.context, sentence.quantity)
    if found is None and sentence.quantity not in (None, 1):
        return {"": english}
    usual, *others = _FORM_NAME.split(found) if found else [sentence.template]
    templates = {"": usual, **dict(zip(others[::2], others[1::2], strict=True))}
    if not sentence.values:
        return templates
    filler, recase = _Filler(language), sentence.recase or str
    try:
        return {name: recase(filler.vformat(template, (), sentence.values)) for name, template in templates.items()}
    except (LookupError, ValueError):  # A translator's slip in a hole must not stop a game.
        return {"": english}


class _Filler(Formatter):
    def __init__(self, language: Language) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        spec, _, form = format_spec.partition("@")
        if isinstance(value, Sentence):
            said = forms(value, self._language)
            return format(said.get(form, said[""]), spec)
        text = format(value, spec)
        return text.replace(".", decimal_mark(self._language)) if isinstance(value, float) else text
