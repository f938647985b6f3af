"""`python -m redhanded.locales [CODE ...]`: bring every catalogue up to date, and start one for each new CODE."""

import sys

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from redhanded.locales.catalogue import ENGLISH, FOLDER, LANGUAGES, as_tuple
from redhanded.locales.extraction import all_messages

_HEADER = "# Red-Handed in {name}. docs/translating.md says how to work on this file."


def update(language: str, source: Catalog) -> str:
    """A translation whose English has changed a little is kept, marked fuzzy, and is not used until that is removed."""
    path = FOLDER / f"{language}.po"
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    else:
        locale = Locale.parse(language, sep="-")
        header = _HEADER.format(name=locale.english_name)
        catalogue = Catalog(locale, header_comment=header, project="Red-Handed", charset="utf-8", fuzzy=False)
    catalogue.update(source, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "100% on" for a hole.
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    to_do = sum(message.fuzzy or not all(as_tuple(message.string)) for message in catalogue if message.id)
    return f"{path.name}: {len(catalogue)} messages, {to_do} to translate"


if __name__ == "__main__":
    messages = all_messages()
    for code in sorted({*LANGUAGES, *(word.lower().replace("_", "-") for word in sys.argv[1:])} - {ENGLISH}):
        try:
            print(update(code, messages))
        except (UnknownLocaleError, ValueError) as error:
            sys.exit(f"{code}: {error}. A language's code looks like fr or pt-br.")
