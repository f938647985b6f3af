"""`redhanded learn`: learn a deck from pictures of its cards."""

import os
from pathlib import Path
from typing import Annotated

import typer

from redhanded.cli.output import emit, notice, say
from rules import Colour
from rules.errors import UserError


def learn(
    out: Annotated[str, typer.Option(metavar="DECK", help="A file to write, or a plain name to save the deck under.")],
    pictures: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FOLDER_OR_PHOTO...",
            help="Folders with a subfolder for each card, or photos of the four sheets of `print --guide`.",
        ),
    ] = None,
    colours: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="What you call the red, green and blue slots.")
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Add these pictures to those that DECK holds.")] = False,
    restore: Annotated[
        bool, typer.Option("--restore", help="Learn nothing, but bring back the deck that DECK replaced.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Learn your own deck from one picture a face."""
    if bool(pictures) == restore:
        raise typer.BadParameter("give either folders or photos to learn from, or --restore.")

    from rich.console import Console
    from rich.progress import Progress

    from redhanded.decks import BUILT_IN, SUFFIX, find_deck, open_deck, write_deck
    from vision.cards.finder import CardFinder
    from vision.decks.contact import contact_sheet, problems
    from vision.decks.gather import gather
    from vision.decks.learn import learn_deck
    from vision.sources.pictures import save_picture

    name, path = _destination(out)
    if not pictures:
        _restore(path, as_json)
        return
    colour_names = _colour_names(colours)
    examples = gather(pictures, CardFinder(), notice)
    if add:
        known = open_deck(out)
        path = path if out.casefold() == BUILT_IN else find_deck(out)
        name, colour_names = known.name, colour_names or dict(known.colour_names)
        examples = {
            label: [*known.examples.get(label, ()), *examples.get(label, ())] for label in {*known.examples, *examples}
        }

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Learning", total=1)
        deck = learn_deck(
            examples, name=name, colour_names=colour_names, progress=lambda done: bar.update(task, completed=done)
        )
    if kept := write_deck(deck, path):
        notice(f'The deck that was there is kept as {kept}; `redhanded learn --restore --out "{out}"` brings it back.')
    sheet, found = path.with_name(f"{path.name.removesuffix(SUFFIX)}-contact-sheet.png"), problems(deck)
    save_picture(sheet, contact_sheet(deck))
    if as_json:
        listed = [{"kind": problem.kind, "cards": problem.labels} for problem in found]
        emit({"deck": str(path), "contact_sheet": str(sheet), "faces": len(deck.examples), "problems": listed})
        return
    say(f"Learned {len(deck.examples)} faces from {sum(map(len, deck.examples.values()))} pictures, into {path}.")
    for problem in found:
        say(str(problem))
    say(f'Look over {sheet}, then play with --deck "{out}".')


def _destination(out: str) -> tuple[str, Path]:
    """The deck's name and its file."""
    from redhanded.decks import SUFFIX, checked_name, saved_path
    from vision.cards.deck import MAX_NAME_LENGTH, is_deck_file

    if not out.strip() or out.endswith(("/", "\\")):
        raise UserError("--out needs a name for the deck, such as family or decks/family.deck.")
    # Unlike Path, os.path takes an overlong name calmly.
    if Path(out).name != out or out.endswith(SUFFIX) or os.path.isfile(out):  # noqa: PTH113
        name, path = Path(out).name.removesuffix(SUFFIX)[:MAX_NAME_LENGTH], Path(out)
    else:
        name, path = checked_name(out), saved_path(checked_name(out))
    if os.path.exists(path) and not is_deck_file(path):  # noqa: PTH110
        raise UserError(f"{path} already exists and is not a deck, so it was left alone; choose another --out.")
    return name, path


def _restore(path: Path, as_json: bool) -> None:
    from redhanded.deck_archive import archived_in, restore

    earlier = next((deck for deck in archived_in(path.parent) if deck.origin == path), None)
    if earlier is None:
        raise UserError(f"No earlier deck is kept for {path}.")
    restore(earlier)
    if as_json:
        emit({"deck": str(path)})
    else:
        say(f"{path} is again as it was until {earlier.when.astimezone():%Y-%m-%d %H:%M}.")


def _colour_names(text: str | None) -> dict[str, str]:
    if text is None:
        return {}
    names = [name.strip() for name in text.replace(";", ",").split(",")]
    if len({name.casefold() for name in names if name}) != len(Colour) or len(names) != len(Colour):
        raise UserError("--colours takes three different names with commas between them, such as red,yellow,purple.")
    return {slot.value: name for slot, name in zip(Colour, names, strict=True)}
