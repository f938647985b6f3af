"""`redhanded print`: the built-in deck, or the guide for learning another, as a PDF."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from redhanded.cli.flags import InLanguage
from redhanded.cli.output import say
from redhanded.locales import ENGLISH, Sentence, translate
from rules.errors import UserError, why
from rules.shapes import Shape


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class ShapeName(StrEnum):
    RECTANGLE = "rectangle"
    OBLONG = "oblong"
    OCTAGON = "octagon"

    @property
    def shape(self) -> Shape:
        return Shape.OCTAGON if self is ShapeName.OCTAGON else Shape.RECTANGLE


class PrintError(UserError):
    """The PDF cannot be written where it was asked for."""


def print_deck(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="Default: redhanded-deck.pdf or redhanded-guide.pdf.")
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The paper's size.")] = Paper.A4,
    guide: Annotated[bool, typer.Option("--guide", help="Print how to lay out your own deck for `learn`.")] = False,
    shape: Annotated[
        ShapeName, typer.Option(case_sensitive=False, help="The cards' shape. An oblong is a rectangle.")
    ] = ShapeName.RECTANGLE,
    language: InLanguage = "en",
) -> None:
    """Write the 60 cards, their backs and the rules as a PDF."""
    path = out or Path("redhanded-guide.pdf" if guide else "redhanded-deck.pdf")
    if path.suffix.lower() != ".pdf":
        raise PrintError("Cannot write {path}: give --out a file name that ends in .pdf.", path=path)
    translator = None if language == ENGLISH else partial(translate, language=language)
    pdf = (_guide_pdf if guide else _deck_pdf)(paper, shape.shape, translator)
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        path.write_bytes(pdf)
    except OSError as error:
        raise PrintError("Cannot write {path}: {cause}.", path=path, cause=why(error)) from error
    if guide:
        say(Sentence("Wrote {path}.", path=path))
    else:
        say(Sentence("Wrote {path}. Print it at 100%, two-sided, turning on the long edge.", path=path))


def _deck_pdf(paper: Paper, shape: Shape, translator: Callable[[str], str] | None) -> bytes:
    from tablesim.printing import deck_pdf

    return deck_pdf(paper, shape, translator)


def _guide_pdf(paper: Paper, shape: Shape, translator: Callable[[str], str] | None) -> bytes:
    from tablesim.printing import guide_pdf
    from vision.decks.guide import SHEETS

    return guide_pdf([(sheet.title, sheet.rows) for sheet in SHEETS], paper, shape, translator)
