"""Collecting a deck's examples from what the owner has: named folders, named pictures, or photos of the sheets."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rules import BACK, UnknownCardError, parse_card
from rules.errors import why
from vision.cards.deck import MAX_EXAMPLES, DeckError
from vision.cards.finder import CardFinder
from vision.decks.guide import SHEETS, LayoutError, Sheet, read_sheet
from vision.decks.snapshot import CardPhoto, read_snapshot
from vision.sources.pictures import PICTURE_SUFFIXES, PictureError, load_photo
from vision.types import Image

_BACK_NAMES = {"back", "backs", "spate", "verso"}
_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx", "@eadir"}
_SHEET_WORDS = {"diamond": "diam", "thief": "thie", "fingerprints": "finger", "special": "special"}


def gather(paths: Sequence[Path], finder: CardFinder, on_notice: Callable[[str], None]) -> dict[str, list[Image]]:
    """Examples by label. A named picture that cannot be read is left out with a notice."""
    files = [file for path in paths for file in _files(path, on_notice)]
    if not files:
        raise DeckError(f"There are no pictures in {', '.join(map(str, paths))}.")
    if len(files) > MAX_EXAMPLES:
        raise DeckError(f"That is {len(files)} pictures, and a deck can hold at most {MAX_EXAMPLES}.")
    examples = _named([(label, file) for label, file in files if label], finder, on_notice)
    for sheet, file in _with_sheets([file for label, file in files if not label], bool(examples), on_notice):
        try:
            for label, images in read_sheet(load_photo(file).image, finder, sheet).items():
                examples.setdefault(label, []).extend(images)
        except LayoutError as problem:
            raise DeckError(f"{file}: {problem}") from problem
    return examples


def _named(
    files: list[tuple[str, Path]], finder: CardFinder, on_notice: Callable[[str], None]
) -> dict[str, list[Image]]:
    """Where most pictures of one size show a card on a table, the rest are from that camera too, and no scans."""
    snapshots: list[tuple[str, Path, CardPhoto]] = []
    for label, file in files:
        try:
            snapshots.append((label, file, read_snapshot(load_photo(file, keep_alpha=True).image, finder)))
        except PictureError as problem:
            on_notice(f"Left out: {problem}")
    votes: Counter[tuple[int, ...]] = Counter()
    for _, _, snapshot in snapshots:
        votes[snapshot.size_px] += 1 if snapshot.on_a_table else -1
    examples: dict[str, list[Image]] = {}
    for label, file, snapshot in snapshots:
        if snapshot.card is not None and (snapshot.on_a_table or votes[snapshot.size_px] <= 0):
            examples.setdefault(label, []).append(snapshot.card)
        else:
            on_notice(f"Left out {file}, as no whole card can be found in it.")
    return examples


def _label(name: str) -> str:
    return BACK if name.strip().casefold() in _BACK_NAMES else parse_card(name).name


def _label_if_any(name: str) -> str | None:
    try:
        return _label(name)
    except UnknownCardError:
        return None


def _files(path: Path, on_notice: Callable[[str], None]) -> Iterator[tuple[str | None, Path]]:
    """Each picture under `path`, with the card that its folder or its own name says it is."""
    if not path.exists():
        raise DeckError(f"There is no folder or picture called {path}.")
    label = _label_if_any(path.resolve().name) if path.is_dir() else None
    entries = _entries(path) if path.is_dir() else [path]
    for entry in entries:
        if entry.is_dir() and len(entries) == 1 and not entry.is_symlink():  # as unzipping leaves it
            yield from _files(entry, on_notice)
        elif entry.is_dir():
            try:
                inner = _label(entry.name)
            except UnknownCardError as problem:
                on_notice(f"Left out the folder {entry}. {problem}")
            else:
                yield from ((inner, file) for file in _entries(entry) if file.is_file())
        elif label or entry == path or entry.suffix.lower() in PICTURE_SUFFIXES:
            yield label or _label_if_any(entry.stem), entry


def _entries(folder: Path) -> list[Path]:
    """In the order in which a person counts, so that photo 9 comes before photo 10."""
    try:
        entries = [e for e in folder.iterdir() if not e.name.startswith(".") and e.name.lower() not in _SYSTEM_NAMES]
    except OSError as problem:
        raise DeckError(f"The folder {folder} cannot be read: {why(problem)}.") from problem
    return sorted(entries, key=lambda entry: re.sub(r"\d+", lambda digits: digits[0].zfill(20), entry.name.casefold()))


def _with_sheets(photos: list[Path], optional: bool, on_notice: Callable[[str], None]) -> list[tuple[Sheet, Path]]:
    """Which sheet each photo shows: by a word in its name, or else by the guide's order."""
    named = [(sheet, photo) for photo in photos for sheet in SHEETS if _SHEET_WORDS[sheet.key] in photo.stem.casefold()]
    if [photo for _, photo in named] == photos:
        return named
    if len(photos) % len(SHEETS) == 0:
        return [(SHEETS[at % len(SHEETS)], photo) for at, photo in enumerate(photos)]
    if optional:
        on_notice(f"Left out, as no card or sheet is named so: {', '.join(map(str, photos))}.")
        return []
    for photo in photos:
        load_photo(photo)  # a file that is no picture is the plainer fault
    raise DeckError(
        f"The guide has {len(SHEETS)} sheets, not {len(photos)}: give a photo of each in order, "
        "or name the photos diamonds, thieves, fingerprints and special."
    )
