"""The languages that there are: English, and one for each `.po` file in this folder.

The files are read as they are, with no compiled copy to go stale. Babel is slow to import, so English never loads it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING, Literal

FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

if TYPE_CHECKING:
    Language = str
else:  # So that pydantic refuses any other.
    Language = Literal[LANGUAGES]


@dataclass(frozen=True)
class Catalogue:
    """`texts` has the finished translations by context and English, each with one text for every plural form."""

    texts: Mapping[tuple[str | None, str], tuple[str, ...]]
    plural_form: Callable[[int], int]

    def find(self, english: str, context: str | None = None, quantity: int | None = None) -> str | None:
        texts = self.texts.get((context, english))
        if texts is None:
            return None
        return texts[0 if quantity is None else min(self.plural_form(quantity), len(texts) - 1)]


@cache
def catalogue_of(language: Language) -> Catalogue:
    from babel.messages.pofile import read_po

    with (FOLDER / f"{language}.po").open("rb") as file:
        messages = read_po(file, ignore_obsolete=True)
    texts = {
        (message.context, as_tuple(message.id)[0]): as_tuple(message.string)
        for message in messages
        if message.id and not message.fuzzy and all(as_tuple(message.string))
    }
    return Catalogue(texts, c2py(messages.plural_expr))


def as_tuple(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Babel gives one text, or one for each plural form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


@cache
def decimal_mark(language: Language) -> str:
    if language == ENGLISH:
        return "."
    from babel import Locale
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(Locale.parse(language, sep="-"))


def own_name(language: Language) -> str:
    """What its speakers call it, such as "Română"."""
    from babel import Locale

    return (Locale.parse(language, sep="-").display_name or language).title()
