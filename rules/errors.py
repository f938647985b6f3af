"""The root of every error that a user can cause, and the sentences that errors and notices are made of."""

from collections.abc import Iterable
from functools import reduce
from typing import Self


class Sentence(str):
    """English text that remembers its template and values, so that it can be said again in another language.

    A value that is a `Sentence` is translated too. Any other, such as a name or a path, is left as it is.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        sentence = super().__new__(cls, template.format(**values) if values else template)
        sentence.template, sentence.values = template, values
        return sentence

    def __str__(self) -> str:
        """Itself, so that `str(error)` can still be translated."""
        return self


class UserError(Exception):
    """Bad input or a missing device. Its message is one plain sentence that names the cause.

    Any `values` fill the sentence's holes: `UserError("There is no file {path}.", path=path)`.
    """

    def __init__(self, *args: object, **values: object) -> None:
        super().__init__(*([Sentence(str(args[0]), **values)] if values else args))


def as_clause(text: str) -> Sentence:
    """The sentence without its capital and full stop, to stand inside another."""
    template, values = (text.template, text.values) if isinstance(text, Sentence) else (text, {})
    return Sentence(template[:1].lower() + template[1:].removesuffix("."), **values)


def either(choices: Iterable[str]) -> str:
    """The choices, with "or" between them."""
    return reduce(lambda one, other: Sentence("{one} or {other}", one=one, other=other), choices)


def why(error: OSError) -> Sentence:
    """The system's word for the cause, to end a sentence with: "no space left on device"."""
    return as_clause(error.strerror or str(error))
