"""The built-in deck, and the decks that the user has saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from redhanded.paths import decks_dir, safe_name
from vision.cards.deck import Deck, DeckError
from vision.cards.learn import learn_deck
from vision.cards.network import BUILT_IN_DECK
from vision.types import Image

BUILT_IN = "built-in"
SUFFIX = ".deck"


def open_deck(name_or_path: str | Path | None = None) -> Deck:
    """A deck's file, a saved deck by its name, or the built-in one."""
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
    for name in list_decks():
        if name.casefold() == safe_name(text.removesuffix(SUFFIX)).casefold():
            return saved_path(name)
    if text.casefold() == BUILT_IN:
        return BUILT_IN_DECK
    if is_folder:
        raise DeckError("{text} is a folder, not a deck: run `redhanded learn` on it first.", text=text)
    known = ", ".join(dict.fromkeys([BUILT_IN, *list_decks()]))
    raise DeckError('There is no deck file or saved deck called "{text}"; you have: {known}.', text=text, known=known)


def list_decks() -> list[str]:
    """The names of the saved decks, as `open_deck` takes them."""
    return sorted(path.stem for path in decks_dir().glob(f"*{SUFFIX}"))


def saved_path(name: str) -> Path:
    return decks_dir() / f"{safe_name(name)}{SUFFIX}"


def save_deck(deck: Deck) -> str:
    """Keep it among the saved decks, in place of any of the same name. Returns the name that opens it."""
    path = saved_path(deck.name)
    deck.save(path)
    return path.stem


def add_example(deck: Deck, label: str, image: Image) -> Deck:
    """Learn again with one more picture, and save. The built-in deck gets a saved copy, which then stands for it."""
    examples = {**deck.examples, label: [*deck.examples.get(label, ()), image]}
    learned = learn_deck(examples, name=deck.name, colour_names=deck.colour_names)
    path = deck.path if deck.path and deck.path != BUILT_IN_DECK else saved_path(deck.name)
    learned = replace(learned, swatches=deck.swatches, path=path)
    learned.save(path)
    return learned
