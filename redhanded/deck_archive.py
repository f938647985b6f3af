"""Decks that were replaced or deleted. They are kept beside the deck's own place, until a person removes them."""

import filecmp
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from redhanded.storage.disk import replacing
from rules.errors import why
from vision.cards.deck import DeckError

FOLDER = "replaced-decks"
_STAMP = "%Y-%m-%d-%H%M%S-%f"


@dataclass(frozen=True)
class ArchivedDeck:
    """`path` is `replaced-decks/<when>/<the deck's file name>`."""

    path: Path
    when: datetime

    @property
    def id(self) -> str:
        return self.path.parent.name

    @property
    def origin(self) -> Path:
        return self.path.parents[2] / self.path.name


def archived_in(folder: Path) -> list[ArchivedDeck]:
    """The decks that once lay in a folder, the latest first."""
    found = []
    for path in (folder / FOLDER).glob("*/[!.]*"):
        try:
            found.append(ArchivedDeck(path, datetime.strptime(path.parent.name, _STAMP).replace(tzinfo=UTC)))
        except ValueError:  # Someone's own folder.
            continue
    return sorted(found, key=lambda deck: deck.when, reverse=True)


def archive(path: Path) -> ArchivedDeck:
    """Keep a copy of the deck's file. An equal copy is moved up to be the latest, so that no space is wasted."""
    when = datetime.now(UTC)
    kept = ArchivedDeck(path.parent / FOLDER / when.strftime(_STAMP) / path.name, when)
    try:
        for older in archived_in(path.parent):
            if older.origin == path and filecmp.cmp(older.path, path, shallow=False):
                older.path.parent.rename(kept.path.parent)
                return kept
        kept.path.parent.mkdir(parents=True, exist_ok=True)
        _copy(path, kept.path)
    except OSError as problem:
        raise DeckError(
            "{path} was left as it is, because no copy of it can be kept: {cause}.", path=path, cause=why(problem)
        ) from None
    return kept


def restore(deck: ArchivedDeck) -> None:
    """Put it back. A deck that has taken its place is archived in turn."""
    try:
        with replacing(deck.origin) as scratch:
            shutil.copyfile(deck.path, scratch)
            if deck.origin.exists():
                archive(deck.origin)
    except OSError as problem:
        raise DeckError(
            "The deck cannot be written to {path}: {cause}.", path=deck.origin, cause=why(problem)
        ) from None


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)
