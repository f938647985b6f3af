"""English text that can be said again in another language, and the ways to build one from others."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Self


class Sentence(str):
    """English text that remembers its template and values: `Sentence("{player} grabbed.", player=name)`.

    A value that is a `Sentence` is translated too. Any other, such as a name or a path, is left as it is.
    """

    template: str
    values: dict[str, object]
    context: str | None = None
    quantity: int | None = None
    recase: Callable[[str], str] | None = None

    def __new__(cls, template: str, /, **values: object) -> Self:
        return cls._saying(template.format(**values) if values else template, template, values)

    @classmethod
    def _saying(cls, english: str, template: str, values: dict[str, object], **details: object) -> Self:
        sentence = super().__new__(cls, english)
        vars(sentence).update(template=template, values=values, **details)
        return sentence

    def __str__(self) -> str:
        """Itself, so that `str(error)` can still be translated."""
        return self

    def fill(self, **values: object) -> "Sentence":
        """For a sentence that was written with its holes open, as in a table of them."""
        return self._saying(self.template.format(**values), self.template, values, context=self.context)


def plural(one: str, many: str, count: int, /, **values: object) -> Sentence:
    """`plural("{count} grab", "{count} grabs", n)`. Each language has as many forms as it needs."""
    values["count"] = count
    return Sentence._saying((one if count == 1 else many).format(**values), one, values, quantity=count)


def in_context(context: str, template: str, /, **values: object) -> Sentence:
    """For English words with several meanings. The `context` tells the translator which this is."""
    return Sentence._saying(Sentence(template, **values), template, values, context=context)


def joined(parts: Iterable[str], separator: str = " ") -> Sentence:
    """Like `separator.join(parts)`, which would lose their translations."""
    values = {f"part{at}": part for at, part in enumerate(parts)}
    return Sentence(separator.join(f"{{{name}}}" for name in values), **values)


def listed(things: Iterable[str]) -> Sentence:
    """With commas between them, and "and" before the last."""
    items = list(things)
    if len(items) < 2:
        return joined(items)
    return Sentence("{others} and {last}", others=joined(items[:-1], ", "), last=items[-1])


def either(choices: Iterable[str]) -> str:
    """The choices, with "or" between them."""
    return reduce(lambda one, other: Sentence("{one} or {other}", one=one, other=other), choices)


def as_clause(text: str) -> Sentence:
    """The sentence without its capital and full stop, to stand inside another."""
    return _recased(text, _clause)


def capitalised(text: str) -> Sentence:
    """The words with a capital, to begin a sentence."""
    return _recased(text, _capital)


def _recased(text: str, recase: Callable[[str], str]) -> Sentence:
    inner = text if isinstance(text, Sentence) else Sentence(text)
    return Sentence._saying(recase(text), "{text}", {"text": inner}, recase=recase)


def _clause(text: str) -> str:
    return text[:1].lower() + text[1:].removesuffix(".")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
