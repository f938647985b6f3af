"""`redhanded read`: name the cards in pictures, and judge each table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from redhanded.cli.output import emit, notice, say
from redhanded.locales import explain

if TYPE_CHECKING:
    from vision.cards.deck import Deck
    from vision.cards.still import Reading
    from vision.sources.pictures import Photo


def read(
    pictures: Annotated[list[Path], typer.Argument(metavar="PICTURE...", help="Photos of a table.", readable=False)],
    deck: Annotated[str | None, typer.Option(help="A deck's file, or the name of a saved deck.")] = None,
    draw: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the pictures here, with outlines.")] = None,
    detector: Annotated[Path | None, typer.Option(metavar="FILE.onnx", help="Your own card detector.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each picture.")] = False,
) -> None:
    """Name the cards in pictures, and say whether they allow a grab."""
    import cv2

    from redhanded.decks import open_deck
    from vision.cards.finder import CardFinder
    from vision.cards.reader import DeckReader
    from vision.cards.still import draw_reading, read_table
    from vision.sources.pictures import PictureError, load_photo, save_picture

    finder, reader, failed = CardFinder(detector), DeckReader(open_deck(deck)), False
    drawn: list[str] = []
    for path in pictures:
        try:
            photo = load_photo(path)
        except PictureError as problem:
            failed = True
            notice(str(problem))
            if as_json:  # a line a picture, so that a program can still pair them up
                blank = dict.fromkeys(("width", "height", "verdict"))
                emit({"file": str(path), **blank, "cards": [], "error": str(problem)})
            continue
        reading = read_table(photo.image, finder, reader)
        if as_json:
            emit({"file": str(path), **_record(reading, photo)})
        else:
            say(f"{path}: {_words(reading, photo, reader.deck)}")
        if draw:
            drawn.append(path.stem.casefold())
            repeat = f"-{drawn.count(drawn[-1])}" if drawn.count(drawn[-1]) > 1 else ""
            try:
                save_picture(
                    draw / f"{path.stem}-read{repeat}.jpg",
                    cv2.resize(draw_reading(photo.image, reading), photo.size_px),
                )
            except PictureError as problem:
                failed, draw = True, None
                notice(str(problem))
        del photo  # decoding the next may need the memory
    if failed:
        raise typer.Exit(1)


def _record(reading: "Reading", photo: "Photo") -> dict[str, object]:
    cards = [
        {
            "card": belief.card,
            "sure": belief.sure,
            "plausible": belief.plausible,
            "corners": photo.at_full_size(outline.corners).round(1).tolist(),
            "outline": photo.at_full_size(outline.polygon).round(1).tolist(),
            "shape": outline.shape,
        }
        for outline, belief in zip(reading.outlines, reading.beliefs, strict=True)
    ]
    width, height = photo.size_px
    return {"width": width, "height": height, "verdict": reading.verdict, "cards": cards, "check": reading.to_check}


def _words(reading: "Reading", photo: "Photo", deck: "Deck") -> str:
    summary = "Unsure: the verdict hangs on a doubtful card."
    lines = [summary if reading.to_check else explain(reading.cards, "en", deck.colour_names)]
    for at, (outline, belief) in enumerate(zip(reading.outlines, reading.beliefs, strict=True)):
        names = " or ".join(label or "not of this deck" for label in belief.plausible)
        names = "a card that cannot be read" if belief.unreadable else names
        x, y = photo.at_full_size(outline.centre)
        lines.append(f"  {names} at {x:.0f}, {y:.0f}" + ("  <- check this card" if at in reading.to_check else ""))
    return "\n".join(lines)
