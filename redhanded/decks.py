"""The built-in deck, and the decks that the user has saved.

A saved deck has a *name*, which is any text, and an *id*, which is its file's stem. Either opens it. Names that differ
only in letter case or punctuation are one name, as they would be one file on Windows and macOS.
"""

import hashlib
import json
import os
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from redhanded import deck_archive
from redhanded.paths import decks_dir, safe_name
from rules.errors import why
from vision.cards.crop import as_example
from vision.cards.deck import MAX_NAME_LENGTH, Deck, DeckError
from vision.decks.learn import learn_deck
from vision.network import BUILT_IN_DECK
from vision.types import Image

BUILT_IN = "built-in"
SUFFIX = ".deck"
# Such a file holds the new id of a renamed deck, since saved games and settings know it by the old one.
_RENAMED = ".renamed"
_MAX_MANIFEST_BYTES = 100_000


@dataclass(frozen=True)
class SavedDeck:
    id: str
    name: str
    path: Path


@dataclass(frozen=True)
class ReplacedDeck:
    """A saved deck as it was until `when`. Its `id` is for `restore_deck`."""

    id: str
    name: str
    when: datetime


def open_deck(name_or_path: str | Path | None = None) -> Deck:
    """A deck's file, a saved deck by its name or id, or the built-in one."""
    path = find_deck(name_or_path or BUILT_IN)
    deck = Deck.load(path)
    if deck.refitted and path.parent == decks_dir():
        with suppress(DeckError):  # on a read-only disk it is only fitted again next time
            deck.save(path)
    return deck


def find_deck(name_or_path: str | Path) -> Path:
    text = str(name_or_path)
    is_folder = False
    with suppress(OSError):  # a name may be too long for a path
        if Path(text).is_file():
            return Path(text)
        is_folder = Path(text).is_dir()
    name = (Path(text).name if Path(text).parent == decks_dir() else text).removesuffix(SUFFIX)
    if saved := deck_called(name) or _renamed_from(name):
        return saved.path
    if text.casefold() == BUILT_IN:
        return BUILT_IN_DECK
    if is_folder:
        raise DeckError("{text} is a folder, not a deck: run `redhanded learn` on it first.", text=text)
    raise _no_such_deck(text)


def saved_decks() -> list[SavedDeck]:
    """In the order of their ids. A saved copy of the built-in deck has the id BUILT_IN."""
    return [SavedDeck(path.stem, _name_in(path), path) for path in sorted(decks_dir().glob(f"*{SUFFIX}"))]


def list_decks() -> list[str]:
    """The ids of the saved decks."""
    return sorted(path.stem for path in decks_dir().glob(f"*{SUFFIX}"))


def deck_called(name: str) -> SavedDeck | None:
    """The saved deck that this name or id opens, and that saving under it would replace."""
    decks, wanted = saved_decks(), _id_for(name)
    best_first = [
        *(deck for deck in decks if deck.id == name),
        *(deck for deck in decks if deck.id == wanted),
        *(deck for deck in decks if _folded(deck.id) == _folded(wanted)),
        *(deck for deck in decks if _folded(deck.name) == _folded(name)),
    ]
    return best_first[0] if best_first else None


def checked_name(name: str) -> str:
    """The name as a deck would bear it, or DeckError."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise DeckError("Give the deck a name.")
    if len(name) > MAX_NAME_LENGTH:
        raise DeckError("The name of a deck or a colour can have at most {limit} characters.", limit=MAX_NAME_LENGTH)
    return name


def saved_path(name: str) -> Path:
    """Where a deck of this name is, or would be, saved."""
    known = deck_called(name)
    return known.path if known else decks_dir() / f"{_id_for(name)}{SUFFIX}"


def write_deck(deck: Deck, path: Path) -> Path | None:
    """Save a deck. Whatever was at `path` is kept first, and where is returned."""
    kept = deck_archive.archive(path).path if os.path.isfile(path) else None  # noqa: PTH113 (calm about a long name)
    deck.save(path)
    return kept


def save_deck(deck: Deck) -> str:
    """Keep it among the saved decks, and return its id. One of the same name joins the `replaced_decks`."""
    name = checked_name(deck.name)
    path = saved_path(name)
    write_deck(replace(deck, name=name), path)
    return path.stem


def rename_deck(name_or_id: str, new_name: str) -> str:
    """Returns its new id. The old one still opens it, until another deck takes that. It never replaces a deck."""
    old, new_name = _existing(name_or_id), checked_name(new_name)
    if deck_called(new_name) not in (None, old) or _folded(_id_for(new_name)) == BUILT_IN:
        raise DeckError('There is already a deck called "{name}".', name=new_name)
    same_file = _folded(_id_for(new_name)) == _folded(old.id)
    path = old.path if same_file else decks_dir() / f"{_id_for(new_name)}{SUFFIX}"
    replace(Deck.load(old.path), name=new_name).save(path)
    if not same_file:
        try:
            if old.id != BUILT_IN:  # That id goes back to the deck that is shipped.
                for note in {old.path.with_suffix(_RENAMED), *_notes_pointing_at(old.id)}:
                    note.write_text(path.stem, encoding="utf-8")
            old.path.unlink()
        except OSError as problem:
            raise _not_removed(old.path, problem) from None
    return path.stem


def delete_deck(name_or_id: str) -> None:
    """It joins the `replaced_decks`."""
    path = _existing(name_or_id).path
    deck_archive.archive(path)
    try:
        path.unlink()
    except OSError as problem:
        raise _not_removed(path, problem) from None


def replaced_decks() -> list[ReplacedDeck]:
    """Every saved deck that was replaced or deleted, the latest first."""
    return [ReplacedDeck(old.id, _name_in(old.path), old.when) for old in deck_archive.archived_in(decks_dir())]


def restore_deck(replaced_id: str) -> str:
    """Bring back one of the `replaced_decks`, and return its id. A deck that has taken its name joins them."""
    for old in deck_archive.archived_in(decks_dir()):
        if old.id == replaced_id:
            deck_archive.restore(old)
            return old.origin.stem
    raise DeckError("That earlier deck is no longer kept.")


def add_example(deck: Deck, label: str, image: Image) -> Deck:
    """Learn again with one more picture, and save. The built-in deck gets a saved copy, which then stands for it."""
    examples = {**deck.examples, label: [*deck.examples.get(label, ()), as_example(image, deck.shape_in(image))]}
    learned = learn_deck(examples, name=deck.name, colour_names=deck.colour_names)
    path = deck.path if deck.path and deck.path != BUILT_IN_DECK else saved_path(deck.name)
    learned = replace(learned, swatches=deck.swatches, path=path)
    write_deck(learned, path)
    return learned


def _id_for(name: str) -> str:
    """The name's letters and digits. If it has more to it than those, such as an emoji, a digest stands for that."""
    meaning = "".join(char for char in _folded(name) if unicodedata.category(char)[0] not in "PZ")
    if meaning.isalnum():
        return safe_name(name)
    digest = hashlib.sha256((meaning or name).encode(errors="backslashreplace")).hexdigest()
    return f"{safe_name(name)[:50]}-{digest[:8]}"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _name_in(path: Path) -> str:
    """Read without the pictures. A damaged deck goes by its file's name, and says what is wrong when it is opened."""
    with (
        suppress(OSError, zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, RuntimeError, EOFError),
        zipfile.ZipFile(path) as deck,
        deck.open("deck.json") as manifest,
    ):
        return str(json.loads(manifest.read(_MAX_MANIFEST_BYTES))["name"])[:MAX_NAME_LENGTH] or path.stem
    return path.stem


def _renamed_from(name: str) -> SavedDeck | None:
    for old_id in (name, _id_for(name)):
        for note in decks_dir().glob(f"*{_RENAMED}"):
            if _folded(note.stem) == _folded(old_id):
                return deck_called(note.read_text(encoding="utf-8", errors="replace"))
    return None


def _notes_pointing_at(deck_id: str) -> list[Path]:
    return [note for note in decks_dir().glob(f"*{_RENAMED}") if note.read_bytes() == deck_id.encode()]


def _existing(name_or_id: str) -> SavedDeck:
    if deck := deck_called(name_or_id):
        return deck
    raise _no_such_deck(name_or_id)


def _no_such_deck(text: str) -> DeckError:
    known = ", ".join(dict.fromkeys([BUILT_IN, *(deck.name for deck in saved_decks())]))
    return DeckError('There is no deck file or saved deck called "{text}"; you have: {known}.', text=text, known=known)


def _not_removed(path: Path, problem: OSError) -> DeckError:
    return DeckError("{path} cannot be removed: {cause}.", path=path, cause=why(problem))
